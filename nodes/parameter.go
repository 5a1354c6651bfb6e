package nodes

import (
	"fmt"
	"reflect"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// Duration is a parameter that takes a length of time, or a key that holds one.
type Duration interface {
	time.Duration | bt.Key[time.Duration] | bt.Value[time.Duration]
}

// Int is a parameter that takes a whole number, or a key that holds one.
type Int interface {
	int | bt.Key[int] | bt.Value[int]
}

// Float is a parameter that takes a number, or a key that holds one.
type Float interface {
	float64 | bt.Key[float64] | bt.Value[float64]
}

// valueOf converts a parameter whose constraint allows a T, a Key[T] or a Value[T].
func valueOf[T, P any](parameter P) bt.Value[T] {
	switch p := any(parameter).(type) {
	case bt.Key[T]:
		return bt.From(p)
	case bt.Value[T]:
		return p
	default:
		return bt.Const(p.(T))
	}
}

// isLeftOut tells the zero Value from a constant of zero.
func isLeftOut[T any](v bt.Value[T]) bool { return v == bt.Value[T]{} }

// optional gives a trailing argument that may be left out.
func optional[T any](what string, given []T) (value T, ok bool) {
	if len(given) > 1 {
		panic(fmt.Sprintf("nodes: %s was given %d times; give it at most once", what, len(given)))
	}
	if len(given) == 0 {
		return value, false
	}
	return given[0], true
}

func checkSameType(key bt.AnyKey, value interface{ Type() reflect.Type }) error {
	if key.Type() == value.Type() {
		return nil
	}
	return fmt.Errorf("key %q has type %v, but %v has type %v; give them the same type",
		key.Name(), key.Type(), value, value.Type())
}

// checkOptionalKey tells a key that was left out from a zero Key, which is a mistake.
func checkOptionalKey(property string, key bt.AnyKey) error {
	if key != nil && key.Name() == "" {
		return fmt.Errorf("its property %s is a zero Key; declare the key with NewKey before the tree is built", property)
	}
	return nil
}

// checkOnePerChild checks a list property that has an entry for each child.
func checkOnePerChild(k *bt.Compiler, what string, count int) error {
	if count == k.Children() {
		return nil
	}
	return fmt.Errorf("it has %d %s for %d children; give one for each child", count, what, k.Children())
}

// eventDriven is embedded by a condition that reads nothing but its Value
// fields, its memory and the clock, so that it is not polled.
type eventDriven struct{}

func (eventDriven) Observes() []bt.AnyKey { return nil }

// actsOnEntry is embedded by a condition that says nothing about a branch that is running.
type actsOnEntry struct{}

func (actsOnEntry) AbortModes() []bt.AbortMode { return []bt.AbortMode{bt.None, bt.LowerPriority} }
