package values

import (
	"reflect"
	"unsafe"

	dmath "github.com/yohamta/donburi/features/math"
)

// Equal reports whether writing b over a is no change. Without a way to tell, it is a change.
func (t *Type) Equal(a, b unsafe.Pointer) bool {
	switch t.width {
	case 1:
		return *(*uint8)(a) == *(*uint8)(b)
	case 4:
		return *(*uint32)(a) == *(*uint32)(b)
	case 8:
		return *(*uint64)(a) == *(*uint64)(b)
	}
	if t.isWord { // and no integer
		return sameNumber[float64](a, b)
	}
	return t.equal(a, b)
}

// IsSameWord is a part of Equal that is small enough to be inlined: it is true only for equal values of eight bytes.
func (t *Type) IsSameWord(a, b unsafe.Pointer) bool {
	return t.isWord && *(*uint64)(a) == *(*uint64)(b)
}

type comparison = func(a, b unsafe.Pointer) bool

func equality(t reflect.Type, plain bool) (width uintptr, equal comparison) {
	switch own := ownEquality(t); {
	case own != nil:
		return 0, own
	case !plain:
		return 0, func(a, b unsafe.Pointer) bool {
			return reflect.NewAt(t, a).Elem().IsZero() && reflect.NewAt(t, b).Elem().IsZero()
		}
	case t.Kind() <= reflect.Uintptr:
		width = t.Size()
	}
	return width, fieldByField(t)
}

func ownEquality(t reflect.Type) comparison {
	if t == reflect.TypeFor[dmath.Vec2]() { // the commonest by far, and a call by reflection takes a hundred times as long
		return func(a, b unsafe.Pointer) bool { return (*dmath.Vec2)(a).Equal(*(*dmath.Vec2)(b)) }
	}
	holder := reflect.PointerTo(t)
	if t.Kind() == reflect.Pointer {
		holder = t
	}
	m, ok := holder.MethodByName("Equal")
	if !ok || m.Type.NumIn() != 2 || m.Type.In(1) != t || m.Type.NumOut() != 1 || m.Type.Out(0).Kind() != reflect.Bool {
		return nil
	}
	return func(a, b unsafe.Pointer) bool {
		left, right := reflect.NewAt(t, a), reflect.NewAt(t, b).Elem()
		if holder == t {
			if left = left.Elem(); left.IsNil() || right.IsNil() {
				return left.IsNil() == right.IsNil()
			}
		}
		return m.Func.Call([]reflect.Value{left, right})[0].Bool()
	}
}

func same[T comparable](a, b unsafe.Pointer) bool { return *(*T)(a) == *(*T)(b) }

// sameNumber is same, but NaN equals NaN.
func sameNumber[T float32 | float64 | complex64 | complex128](a, b unsafe.Pointer) bool {
	x, y := *(*T)(a), *(*T)(b)
	return x == y || x != x && y != y //nolint:staticcheck // the test for NaN
}

func fieldByField(t reflect.Type) comparison {
	switch t.Kind() {
	case reflect.Float32:
		return sameNumber[float32]
	case reflect.Float64:
		return sameNumber[float64]
	case reflect.Complex64:
		return sameNumber[complex64]
	case reflect.Complex128:
		return sameNumber[complex128]
	case reflect.String:
		return same[string]
	case reflect.Pointer:
		return same[unsafe.Pointer]
	case reflect.Array:
		return sameElements(t)
	case reflect.Struct:
		return sameFields(t)
	}
	return map[uintptr]comparison{1: same[uint8], 2: same[uint16], 4: same[uint32], 8: same[uint64]}[t.Size()]
}

func sameElements(t reflect.Type) comparison {
	element, size, total := fieldByField(t.Elem()), t.Elem().Size(), t.Size()
	return func(a, b unsafe.Pointer) bool {
		for at := uintptr(0); at < total; at += size {
			if !element(unsafe.Add(a, at), unsafe.Add(b, at)) {
				return false
			}
		}
		return true
	}
}

func sameFields(t reflect.Type) comparison {
	type field struct {
		at    uintptr
		equal comparison
	}
	var fields []field
	for f := range t.Fields() {
		if f.Type.Size() > 0 {
			fields = append(fields, field{f.Offset, fieldByField(f.Type)})
		}
	}
	return func(a, b unsafe.Pointer) bool {
		for _, f := range fields {
			if !f.equal(unsafe.Add(a, f.at), unsafe.Add(b, f.at)) {
				return false
			}
		}
		return true
	}
}
