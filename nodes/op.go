package nodes

import (
	"cmp"
	"fmt"
	"reflect"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/enum"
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

// relation is a set of ways in which one value may stand to another.
type relation uint8

const (
	below relation = 1 << iota
	same
	above
	unordered
)

var passingRelations = map[Op]relation{
	Less:           below,
	LessOrEqual:    below | same,
	Equal:          same,
	NotEqual:       below | above | unordered,
	GreaterOrEqual: above | same,
	Greater:        above,
}

// comparison is an Op made ready for one key's type.
type comparison struct {
	passing relation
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
		return order(c.words.Rank(*left.(*enum.Word)), c.words.Rank(*right.(*enum.Word)))&c.passing != 0
	}
	return relate(left, right)&c.passing != 0
}

// passing gives the relations between two values of a type that pass.
func (o Op) passing(key bt.AnyKey) (relation, error) {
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
	return passingRelations[o], nil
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
func relate(left, right any) relation {
	switch l := left.(type) { // the usual types need no reflection
	case *int:
		return order(*l, *right.(*int))
	case *float64:
		return order(*l, *right.(*float64))
	case *time.Duration:
		return order(*l, *right.(*time.Duration))
	}
	switch l, r := pointee(left), pointee(right); {
	case l.CanInt():
		return order(l.Int(), r.Int())
	case l.CanUint():
		return order(l.Uint(), r.Uint())
	case l.CanFloat():
		return order(l.Float(), r.Float())
	case l.Kind() == reflect.String:
		return order(l.String(), r.String())
	case l.Equal(r):
		return same
	}
	return unordered
}

func order[T cmp.Ordered](left, right T) relation {
	switch {
	case left < right:
		return below
	case left == right:
		return same
	case left > right:
		return above
	}
	return unordered
}
