package values

import (
	"encoding"
	"reflect"
)

type (
	binaryCodec interface {
		encoding.BinaryMarshaler
		encoding.BinaryUnmarshaler
	}
	textCodec interface {
		encoding.TextMarshaler
		encoding.TextUnmarshaler
	}
)

// Marshals reports whether a type needs and has its own marshalling. A plain type
// goes field by field even if it has some, which maps the entities in it.
func Marshals(t reflect.Type) bool {
	if t != timeType && Of(t).Plain {
		return false
	}
	if t.Kind() != reflect.Pointer {
		t = reflect.PointerTo(t)
	}
	return t.Implements(reflect.TypeFor[binaryCodec]()) || t.Implements(reflect.TypeFor[textCodec]())
}

// Marshal takes an addressable value, other than a nil pointer, of a type that Marshals.
func Marshal(v reflect.Value) ([]byte, error) {
	if codec, ok := receiver(v).(binaryCodec); ok {
		return codec.MarshalBinary()
	}
	return receiver(v).(textCodec).MarshalText()
}

// Unmarshal fills in a zero value.
func Unmarshal(v reflect.Value, data []byte) error {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
	}
	if codec, ok := receiver(v).(binaryCodec); ok {
		return codec.UnmarshalBinary(data)
	}
	return receiver(v).(textCodec).UnmarshalText(data)
}

func receiver(v reflect.Value) any {
	if v.Kind() == reflect.Pointer {
		return v.Interface()
	}
	return v.Addr().Interface()
}
