package expr

import (
	"reflect"
	"time"
	"unsafe"

	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/formula"
	"github.com/kinome/kinome/internal/lang/catalogue"
)

type (
	input   = formula.Input[*bt.Context]
	pointer = unsafe.Pointer
	vector  = dmath.Vec2
)

// kind is what the language can do with a type. The comments say what a closure of that kind returns.
type kind uint8

const (
	boolKind     kind = iota // bool
	intKind                  // int64
	durationKind             // int64, in nanoseconds
	enumKind                 // int64, the word's rank
	entityKind               // int64, the entity's bits
	floatKind                // float64
	textKind                 // string
	vectorKind               // vector
	otherKind                // pointer, to a list, a struct or anything else
	wordKind                 // nothing yet: a word waits to be told which enum it belongs to
)

var (
	boolType     = catalogue.KeyType{Name: "bool", Go: reflect.TypeFor[bool]()}
	intType      = catalogue.KeyType{Name: "int", Go: reflect.TypeFor[int]()}
	floatType    = catalogue.KeyType{Name: "float", Go: reflect.TypeFor[float64]()}
	textType     = catalogue.KeyType{Name: "string", Go: reflect.TypeFor[string]()}
	durationType = catalogue.KeyType{Name: "duration", Go: reflect.TypeFor[time.Duration]()}
	entityType   = catalogue.KeyType{Name: "entity", Go: catalogue.EntityType}
	vectorType   = catalogue.KeyType{Name: "vec2", Go: catalogue.VectorType}
)

// kindOf gives the same answer for a game's type as for what a catalogue puts in its place.
func kindOf(t catalogue.KeyType) kind {
	zero := reflect.Zero(t.Go)
	switch {
	case t.Go == catalogue.DurationType:
		return durationKind
	case t.Go == catalogue.EntityType:
		return entityKind
	case t.Go == catalogue.VectorType:
		return vectorKind
	case t.Go == catalogue.AnyType, t.Go.Kind() == reflect.Slice, catalogue.PayloadOf(t.Go) != nil:
		return otherKind
	case t.Enum != nil:
		return enumKind
	case catalogue.ReadsText(t.Go), t.Go.Kind() == reflect.Uintptr:
		return otherKind
	case t.Go.Kind() == reflect.Bool:
		return boolKind
	case t.Go.Kind() == reflect.String:
		return textKind
	case zero.CanInt(), zero.CanUint():
		return intKind
	case zero.CanFloat():
		return floatKind
	}
	return otherKind
}

// value is a compiled part of an expression.
type value struct {
	Span
	typ  catalogue.KeyType
	kind kind
	// closure is a func(input) T, where the kind gives T.
	closure  any
	constant bool

	// key is set if the value is just a key's.
	key bt.AnyKey
	// isSet, if not nil, says whether the value counts as true.
	isSet func(input) bool
	// place has a base for a value that lies in memory.
	place  place
	isSelf bool
	// owner is set if it lies in a component.
	owner *holderOf
	// settle gives a word's value as one of the wanted type, or fails.
	settle func(want catalogue.KeyType) *value
	// word is the bare name that the value was written as, if any.
	word string

	// These are for explanations. A value with no operator is shown as a whole.
	operator string
	parts    []*value
}

func newValue[T any](t catalogue.KeyType, closure func(input) T) *value {
	return &value{typ: t, kind: kindOf(t), closure: closure}
}

func newConstant[T any](t catalogue.KeyType, constant T) *value {
	v := newValue(t, func(input) T { return constant })
	v.constant = true
	return v
}

func closureOf[T any](v *value) func(input) T { return v.closure.(func(input) T) }

func constantOf[T any](v *value) T { return closureOf[T](v)(input{}) }

func (v *value) isNumber() bool { return v.kind == intKind || v.kind == floatKind }

// as gives a value that is shown as v is, but is worked out as other is.
func (v *value) as(other *value) *value {
	converted := *v
	converted.typ, converted.kind, converted.closure = other.typ, other.kind, other.closure
	converted.key, converted.isSet, converted.place, converted.owner, converted.settle = nil, nil, place{}, nil, nil
	converted.constant = v.constant || other.constant
	return converted.folded()
}

// folded works a constant out once and for all.
func (v *value) folded() *value {
	if !v.constant {
		return v
	}
	switch closure := v.closure.(type) {
	case func(input) bool:
		v.closure = fold(closure)
	case func(input) int64:
		v.closure = fold(closure)
	case func(input) float64:
		v.closure = fold(closure)
	case func(input) string:
		v.closure = fold(closure)
	case func(input) vector:
		v.closure = fold(closure)
	}
	return v
}

func fold[T any](closure func(input) T) func(input) T {
	result := closure(input{})
	return func(input) T { return result }
}

// apply1 gives a value that is a function of another.
func apply1[A, R any](t catalogue.KeyType, a *value, f func(A) R) *value {
	first := closureOf[A](a)
	return newValue(t, func(in input) R { return f(first(in)) })
}

// apply2 gives a value that is a function of two others.
func apply2[A, B, R any](t catalogue.KeyType, a, b *value, f func(A, B) R) *value {
	first, second := closureOf[A](a), closureOf[B](b)
	if b.constant {
		constant := second(input{})
		return newValue(t, func(in input) R { return f(first(in), constant) })
	}
	return newValue(t, func(in input) R { return f(first(in), second(in)) })
}

// apply3 gives a value that is a function of three others.
func apply3[A, B, C, R any](t catalogue.KeyType, a, b, c *value, f func(A, B, C) R) *value {
	first, second, third := closureOf[A](a), closureOf[B](b), closureOf[C](c)
	return newValue(t, func(in input) R { return f(first(in), second(in), third(in)) })
}
