package nodes

import (
	"fmt"
	"reflect"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/base/formula"
)

// Op is a comparison. A literal such as "<=" will do for one.
type Op string

// The comparisons. Equal and NotEqual take any comparable type; the others take
// numbers, durations, strings and enums. As in Go, NaN passes only NotEqual.
const (
	Less           Op = "<"
	LessOrEqual    Op = "<="
	Equal          Op = "=="
	NotEqual       Op = "!="
	GreaterOrEqual Op = ">="
	Greater        Op = ">"
)

// Choices lists the comparisons as files write them.
func (Op) Choices() []string { return []string{"<", "<=", "==", "!=", ">=", ">"} }

// MarshalText implements [encoding.TextMarshaler].
func (o Op) MarshalText() ([]byte, error) { return []byte(o), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (o *Op) UnmarshalText(text []byte) error { return parseChoice(o, text, o.Choices()) }

// comparison is an Op made ready for one key's type.
type comparison struct {
	passing formula.Relation
	words   *enum.Type // set for an enum of a file, which Go cannot order
}

func (o Op) on(key bt.AnyKey) (c comparison, err error) {
	if listed, ok := key.(interface{ Words() []string }); ok && key.Type() == enum.WordType && listed.Words() != nil {
		c.words = &enum.Type{Words: listed.Words()}
	}
	c.passing, err = o.passing(key)
	return c, err
}

// passes takes two pointers to values of the key's type.
func (c comparison) passes(left, right any) bool {
	if c.words != nil {
		return formula.Order(c.words.Rank(*left.(*enum.Word)), c.words.Rank(*right.(*enum.Word)))&c.passing != 0
	}
	return relate(left, right)&c.passing != 0
}

// passing gives the relations between two values of a type that pass.
func (o Op) passing(key bt.AnyKey) (formula.Relation, error) {
	if err := checkChoice(string(o), o.Choices()); err != nil {
		return 0, fmt.Errorf("op: %w", err)
	}
	switch {
	case !alwaysComparable(key.Type()):
		return 0, fmt.Errorf("key %q has type %v, which cannot be compared; use IsSet or a condition of your own",
			key.Name(), key.Type())
	case o != Equal && o != NotEqual && !isOrdered(key.Type()):
		return 0, fmt.Errorf("key %q has type %v, which has no order for %q; use == or !=", key.Name(), key.Type(), o)
	}
	return formula.Passing[string(o)], nil
}

// alwaysComparable leaves out interfaces, on which == can panic.
func alwaysComparable(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return alwaysComparable(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !alwaysComparable(field.Type) {
				return false
			}
		}
	}
	return t.Comparable() && t.Kind() != reflect.Interface
}

func isOrdered(t reflect.Type) bool { return isNumber(t) || t.Kind() == reflect.String }

func isNumber(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return t != reflect.TypeFor[donburi.Entity]() && (zero.CanInt() || zero.CanUint() || zero.CanFloat())
}

// relate takes two pointers to values of one type.
func relate(left, right any) formula.Relation {
	switch l := left.(type) { // the usual types need no reflection
	case *int:
		return formula.Order(*l, *right.(*int))
	case *float64:
		return formula.Order(*l, *right.(*float64))
	case *time.Duration:
		return formula.Order(*l, *right.(*time.Duration))
	}
	switch l, r := pointee(left), pointee(right); {
	case l.CanInt():
		return formula.Order(l.Int(), r.Int())
	case l.CanUint():
		return formula.Order(l.Uint(), r.Uint())
	case l.CanFloat():
		return formula.Order(l.Float(), r.Float())
	case l.Kind() == reflect.String:
		return formula.Order(l.String(), r.String())
	case l.Equal(r):
		return formula.Same
	}
	return formula.Unordered
}

// keyComparison lets the engine work a condition out by itself.
type keyComparison = formula.Comparison[bt.AnyKey]

// notZero is the comparison that a true bool passes, and a live entity.
func notZero(key bt.AnyKey) []keyComparison {
	return []keyComparison{{Key: key, Passing: formula.Passing["!="], Constant: 0}}
}
