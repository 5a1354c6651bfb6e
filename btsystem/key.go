package btsystem

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"

	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/base/values"
)

// Key is a typed entry of a blackboard. Its identity is its name and type, so
// a key declared in Go and one declared in a file are the same key.
//
// Values are compared field by field if they hold no references but strings,
// or by a method Equal(T) bool. Otherwise every write is a change. A key of type
// [donburi.Entity] is cleared when its entity is removed.
type Key[T any] struct{ def *typedDef[T] }

// typedDef keeps keys of different types from being converted into each other.
type typedDef[T any] keyDef

// untyped is the type argument of keys and values whose type is known only at run time.
type untyped struct{}

func keyOf[T any](def *keyDef) Key[T] { return Key[T]{(*typedDef[T])(def)} }

// AnyKey is a [Key] of any type. As a node's property it takes the types in the field's accepts tag.
type AnyKey interface {
	Name() string
	Type() reflect.Type
	String() string
	Default() any
	In(b Board) bool
	IsSet(b Board) bool
	Clear(b Board)
	Peek(b Board) any
	Assign(b Board, v any)
	definition() *keyDef
}

// As gives a key its static type, if that is T.
func As[T any](k AnyKey) (Key[T], bool) {
	if def := definitionOf(k); def != nil && def.typ.Go == reflect.TypeFor[T]() {
		return keyOf[T](def), true
	}
	return Key[T]{}, false
}

func definitionOf(k AnyKey) *keyDef {
	if k == nil {
		return nil
	}
	return k.definition()
}

// Get gives a copy of the value, as donburi's GetValue does. It panics if the board has no such key, and gives zero if its agent is gone.
func (k Key[T]) Get(b Board) T { return *(*T)(read(b, (*keyDef)(k.def))) }

// Set writes the key. Observers react in the agent's next watch. If the agent is gone, nothing happens.
func (k Key[T]) Set(b Board, v T) {
	def, value := k.definition(), values.Hide(unsafe.Pointer(&v))
	if def == nil || def.typ.Raw {
		writeRaw(b, def, value)
		return
	}
	// An assignment lets the compiler see that what v points at is kept.
	switch a, cell := locate(b, def, true); {
	case a == nil:
	case cell.isTree:
		a.write(cell, value)
	case !def.typ.Equal(a.at(cell.location), value):
		*(*T)(a.at(cell.location)) = v
		a.changed(cell)
	}
}

// In reports whether the board has the key. The board of an agent that is gone has none.
func (k Key[T]) In(b Board) bool {
	if k.def == nil {
		return false
	}
	_, cell := locateSlowly(b, k.definition(), false)
	return cell != nil
}

// Mapped gives the agent's own key that k stands for where the hook's node is: another one
// inside a subtree that maps k, and otherwise k. Use it to name the same key on another agent.
func (k Key[T]) Mapped(c *Context) Key[T] {
	if k.def != nil {
		if found := c.place.keys.find(k.def.id); found != nil && found.owner == nil {
			return keyOf[T](found.key)
		}
	}
	return k
}

// IsSet reports whether the value is other than zero or empty. A type with a method
// IsSet() bool decides for itself.
func (k Key[T]) IsSet(b Board) bool {
	p := read(b, k.definition())
	return k.def.typ.IsSet(p)
}

// Clear writes the zero value.
func (k Key[T]) Clear(b Board) {
	if a, cell := locate(b, k.definition(), true); a != nil {
		a.write(cell, cell.key.typ.Zero)
	}
}

// Peek gives a *T that points at the live value, without allocating. Do not write through it or keep it.
func (k Key[T]) Peek(b Board) any {
	p := read(b, k.definition())
	return k.def.typ.Box(p)
}

// Assign is Set for code that does not know T. It takes a T or, without allocating, a *T.
func (k Key[T]) Assign(b Board, v any) {
	a, cell := locate(b, k.definition(), true)
	p := k.def.typ.Unbox(v)
	if p == nil {
		misuse("key %q holds %s, and cannot be given a %T", k.def.name, k.def.typ.Go, v)
	}
	if a != nil {
		a.write(cell, cell.key.typ.OrZero(p))
	}
}

// Name gives the key's name, or "" for the zero Key.
func (k Key[T]) Name() string {
	if k.def == nil {
		return ""
	}
	return k.def.name
}

// String gives the key's name.
func (k Key[T]) String() string { return k.Name() }

// Key gives k. With it a Key is an [AnyValue] too, and needs no [From] where one is wanted.
func (k Key[T]) Key() AnyKey { return k }

func (k Key[T]) source() *keyDef { return k.definition() }

// Type gives the type of the key's values.
func (k Key[T]) Type() reflect.Type { return typeOf[T](k.definition()).Go }

// Words lists the words of the key's enum from least to greatest, or nil if it holds none. An enum
// is one that a file declares, or a Go type with a method Choices() []string.
func (k Key[T]) Words() []string {
	typ := typeOf[T](k.definition())
	if e := cmp.Or(typ.Enum, enum.Of(typ.Go)); e != nil {
		return slices.Clone(e.Words)
	}
	return nil
}

// Default gives the value that the key starts with.
func (k Key[T]) Default() any {
	typ := typeOf[T](k.definition())
	value := typ.New()
	if k.def != nil {
		_ = typ.Clone(value, k.def.initial) // declaring the key showed that this works
	}
	return typ.At(value).Interface()
}

func (k Key[T]) definition() *keyDef { return (*keyDef)(k.def) }

func (k *Key[T]) bind(def *keyDef) { *k = keyOf[T](def) }

func typeOf[T any](def *keyDef) *values.Type {
	if def == nil {
		return values.Of(reflect.TypeFor[T]())
	}
	return def.typ
}
