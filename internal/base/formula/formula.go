// Package formula is how the language of tree files hands the engine a computed value, whose type is known only at run time.
package formula

import (
	"reflect"
	"unsafe"
)

// Input is what one evaluation is given. C is the engine's context.
type Input[C any] struct {
	Context C
	// It points at the extra variable, if the formula takes one.
	It unsafe.Pointer
	// Roll is what was drawn when the node was entered, if the formula is random.
	Roll uint64
}

// Formula describes a computed value. K is the engine's type of keys.
type Formula[C, K any] struct {
	// Name stands where a key's name would.
	Name string
	// Type is the type of the result, and It that of the extra variable, or nil.
	Type, It reflect.Type
	Observes []K
	// Polled is true if it reads more than the keys that it observes.
	Polled bool
	Random bool
	// Evaluate writes the result through into, which it must not keep.
	Evaluate func(in Input[C], into unsafe.Pointer)
	// Test is Evaluate for a bool, and spares conditions a call. It may be nil.
	Test func(in Input[C]) bool
	// Comparisons, if there are any, are all that a Test asks.
	Comparisons []Comparison[K]
	// Explain says how the result comes about. It may be nil.
	Explain func(in Input[C]) string
}
