package btsystem

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/kinome/kinome/internal/base/values"
)

// Value is a property that is a constant, reads a key, or is [Computed]. The zero Value is the constant zero.
type Value[T any] struct{ def *typedDef[T] }

// AnyValue is a [Value] or a [Key] of any type.
type AnyValue interface {
	Key() AnyKey
	Type() reflect.Type
	Peek(b Board) any
	String() string
	source() *keyDef
}

// Const makes a Value that is always v.
func Const[T any](v T) Value[T] {
	return valueOf[T](&keyDef{typ: values.For[T](), initial: unsafe.Pointer(&v)})
}

// From makes a Value that reads a key.
func From[T any](k Key[T]) Value[T] {
	if k.def == nil {
		return valueOf[T](&keyDef{id: undeclared, typ: values.For[T]()})
	}
	return Value[T](k)
}

// undeclared is the id of a zero Key in a Value, which compiling reports.
const undeclared = ^uint32(0)

func valueOf[T any](def *keyDef) Value[T] { return Value[T]{(*typedDef[T])(def)} }

// Get gives the constant, the key's value, or the result of the function.
func (v Value[T]) Get(b Board) (value T) {
	switch def := v.source(); {
	case def == nil:
		return value
	case def.isConstant():
		return *(*T)(def.initial)
	case def.computed == nil:
		return *(*T)(read(b, def))
	case contextOf(b) != nil:
		def.computed.evaluate(contextOf(b), nil, values.Hide(unsafe.Pointer(&value)))
	default:
		def.computed.evaluateOn(b, values.Hide(unsafe.Pointer(&value)))
	}
	return value
}

// Key gives the key that is read, or nil for a constant. A computed Value has a read-only
// key of its own, which can be read and observed as any other.
func (v Value[T]) Key() AnyKey {
	if v.def == nil {
		return nil
	}
	return v.def.public
}

// Type gives T.
func (v Value[T]) Type() reflect.Type { return typeOf[T](v.source()).Go }

// Peek is like [Key.Peek]. For a constant the board may be nil.
func (v Value[T]) Peek(b Board) any {
	switch def := v.source(); {
	case def == nil:
		typ := typeOf[T](nil)
		return typ.Box(typ.Zero)
	case def.isConstant():
		return def.typ.Box(def.initial)
	default:
		return def.typ.Box(read(b, def))
	}
}

// String gives the constant, or the key's name after a dollar sign.
func (v Value[T]) String() string {
	if v.def != nil && !v.source().isConstant() {
		return "$" + v.def.name
	}
	return fmt.Sprint(reflect.ValueOf(v.Peek(nil)).Elem().Interface())
}

func (v Value[T]) source() *keyDef { return (*keyDef)(v.def) }

func (v *Value[T]) bind(def *keyDef) { *v = valueOf[T](def) }
