// Package values compares, copies and inspects the values in keys and node
// memory through bare pointers, so that the engine never boxes one.
package values

import (
	"reflect"
	"sync"
	"time"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/enum"
)

// Type is what is known about one Go type.
type Type struct {
	// width is the size of a type that compares as one integer, or 0.
	width  uintptr
	isWord bool // it is a number of eight bytes, with no Equal method
	equal  func(a, b unsafe.Pointer) bool

	Go reflect.Type
	// Raw types hold no pointers, so they can live in memory that the collector does not scan.
	Raw bool
	// Plain types hold no references but strings and immutable values: a shallow copy is a full one.
	Plain bool
	// Zero points at a zero value, which must not be written.
	Zero unsafe.Pointer
	// Enum is set for a key that holds words of an enum that a file declares.
	Enum *enum.Type

	size        uintptr
	pointerType unsafe.Pointer // the type word of an interface that holds a *T
	knowsIfSet  bool
	entities    bool
	transient   bool
	hashing     func() *hashing
}

// Entity is the type that keys clear and saves map.
var Entity = reflect.TypeFor[donburi.Entity]()

// Immutable is embedded in a struct to have pointers to it compared and copied by identity.
type Immutable struct{}

func (Immutable) immutable() {}

var (
	immutableType = reflect.TypeFor[interface{ immutable() }]()
	timeType      = reflect.TypeFor[time.Time]()
	known         sync.Map
)

// Of classifies a type.
func Of(t reflect.Type) *Type {
	if found, ok := known.Load(t); ok {
		return found.(*Type)
	}
	zero := reflect.New(t)
	pointer := zero.Interface()
	info := &Type{
		Go: t, size: t.Size(), Zero: zero.UnsafePointer(),
		Raw: isRaw(t), Plain: isPlain(t),
		pointerType: (*emptyInterface)(unsafe.Pointer(&pointer)).typ,
		entities:    contains(t, mayBeEntity, map[reflect.Type]bool{}),
		transient:   contains(t, hasTransientField, map[reflect.Type]bool{}),
	}
	info.hashing = sync.OnceValue(info.planHashing)
	_, info.knowsIfSet = pointer.(isSetter)
	info.width, info.equal = equality(t, info.Plain)
	info.isWord = info.width == 8 || t.Kind() == reflect.Float64 && ownEquality(t) == nil
	found, _ := known.LoadOrStore(t, info)
	return found.(*Type)
}

// For is Of, but calls the type's Equal method without reflection.
func For[T any]() *Type {
	info := Of(reflect.TypeFor[T]())
	if _, ok := any((*T)(nil)).(equaler[T]); !ok {
		return info
	}
	typed := *info
	typed.equal = func(a, b unsafe.Pointer) bool { return any((*T)(a)).(equaler[T]).Equal(*(*T)(b)) }
	return &typed
}

type (
	equaler[T any] interface{ Equal(T) bool }
	isSetter       interface{ IsSet() bool }
	emptyInterface struct{ typ, data unsafe.Pointer }
)

// Name tells types apart in a save. It has the path of the type's package, where String has only its name.
func (t *Type) Name() string {
	if path := t.Go.PkgPath(); path != "" {
		return path + "." + t.Go.Name()
	}
	return t.Go.String()
}

// Box gives p as a *T, without allocating.
func (t *Type) Box(p unsafe.Pointer) any {
	boxed := emptyInterface{t.pointerType, p}
	return *(*any)(unsafe.Pointer(&boxed))
}

// Unbox gives a pointer to the T in v, which holds a T or a *T. It gives nil for anything else.
func (t *Type) Unbox(v any) unsafe.Pointer {
	boxed := (*emptyInterface)(unsafe.Pointer(&v))
	switch {
	case boxed.typ == t.pointerType:
		return boxed.data
	case v == nil && !t.Raw:
		return t.Zero
	case v == nil || !reflect.TypeOf(v).AssignableTo(t.Go):
		return nil
	case t.Raw && t.size > 0:
		return boxed.data
	}
	held := reflect.New(t.Go)
	held.Elem().Set(reflect.ValueOf(v))
	return held.UnsafePointer()
}

// At gives the value at p, settable even where it came from an unexported field.
func (t *Type) At(p unsafe.Pointer) reflect.Value { return reflect.ValueOf(t.Box(p)).Elem() }

// New allocates a zero value.
func (t *Type) New() unsafe.Pointer { return reflect.New(t.Go).UnsafePointer() }

// IsSet reports whether a value is other than zero or empty.
func (t *Type) IsSet(p unsafe.Pointer) bool {
	if t.width == 1 && !t.knowsIfSet {
		return *(*byte)(p) != 0
	}
	return t.isSet(p)
}

func (t *Type) isSet(p unsafe.Pointer) bool {
	switch {
	case t.knowsIfSet:
		return t.Box(p).(isSetter).IsSet()
	case t.width == 8:
		return *(*uint64)(p) != 0
	case t.Plain:
		return !t.Equal(p, t.Zero)
	}
	v := t.At(p)
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Map {
		return v.Len() > 0
	}
	if v.Kind() == reflect.Pointer && !v.IsNil() {
		if own, ok := v.Interface().(isSetter); ok {
			return own.IsSet()
		}
	}
	return !v.IsZero()
}

// Transient reports whether a field is left out of saves and snapshots.
func Transient(f reflect.StructField) bool { return f.Tag.Get("bt") == "-" }

// Kept reports whether a field is in saves.
func Kept(f reflect.StructField) bool { return f.Name != "_" && !Transient(f) }

// Field gives a field of an addressable struct, settable even if it is unexported.
func Field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	if f.CanSet() {
		return f
	}
	return reflect.NewAt(f.Type(), unsafe.Pointer(f.UnsafeAddr())).Elem()
}

func isScalar(t reflect.Type) bool { return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Complex128 }

func isShared(t reflect.Type) bool { return t.Kind() == reflect.Pointer && t.Implements(immutableType) }

func isRaw(t reflect.Type) bool { return madeOf(t, isScalar) }

func isPlain(t reflect.Type) bool {
	return madeOf(t, func(t reflect.Type) bool {
		return isScalar(t) || t.Kind() == reflect.String || isShared(t) || t == timeType
	})
}

// madeOf reports whether t is nothing but structs and arrays of accepted types.
func madeOf(t reflect.Type, accepted func(reflect.Type) bool) bool {
	switch {
	case accepted(t):
		return true
	case t.Kind() == reflect.Array:
		return madeOf(t.Elem(), accepted)
	case t.Kind() == reflect.Struct:
		for f := range t.Fields() {
			if !madeOf(f.Type, accepted) {
				return false
			}
		}
		return true
	}
	return false
}

// contains reports whether a wanted type can be reached from t.
func contains(t reflect.Type, wanted func(reflect.Type) bool, seen map[reflect.Type]bool) bool {
	if seen[t] || isShared(t) {
		return false
	}
	seen[t] = true
	if wanted(t) {
		return true
	}
	switch t.Kind() {
	case reflect.Array, reflect.Slice, reflect.Pointer:
		return contains(t.Elem(), wanted, seen)
	case reflect.Map:
		return contains(t.Key(), wanted, seen) || contains(t.Elem(), wanted, seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if contains(f.Type, wanted, seen) {
				return true
			}
		}
	}
	return false
}

func mayBeEntity(t reflect.Type) bool { return t == Entity || t.Kind() == reflect.Interface }

func hasTransientField(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for f := range t.Fields() {
		if Transient(f) {
			return true
		}
	}
	return false
}
