package catalogue

import (
	"reflect"
	"slices"
)

// Form says how the constants of one of a game's key types are written, so that they can be checked without the game.
type Form struct {
	Shape Shape
	// Item is the type of what a form other than a Struct holds, and Key that of a Map's keys.
	Item, Key KeyType
	// Length is the number of items in a List, or 0 for any.
	Length int
	// Fields are those of a Struct.
	Fields []Property
}

// Shape is the kind of a [Form].
type Shape uint8

// The shapes.
const (
	Struct Shape = iota
	List
	Map
	Optional
	// Like is written as its Item is.
	Like
)

// formOf describes a Go type that is neither a scalar nor written as text.
func (r *Registry) formOf(t reflect.Type) *Form {
	switch t.Kind() {
	case reflect.Pointer:
		return &Form{Shape: Optional, Item: r.KeyTypeOf(t.Elem())}
	case reflect.Slice:
		return &Form{Shape: List, Item: r.KeyTypeOf(t.Elem())}
	case reflect.Array:
		return &Form{Shape: List, Item: r.KeyTypeOf(t.Elem()), Length: t.Len()}
	case reflect.Map:
		return &Form{Shape: Map, Key: r.KeyTypeOf(t.Key()), Item: r.KeyTypeOf(t.Elem())}
	}
	return &Form{Shape: Struct, Fields: PropertiesOf(reflect.New(t).Interface())}
}

// partsOf lists the Go types that a constant of type t is written in.
func partsOf(t reflect.Type) []reflect.Type {
	switch {
	case ReadsText(t), t == ConditionType, slices.ContainsFunc(builtinKeyTypes, func(builtin KeyType) bool { return builtin.Go == t }):
		return nil
	case PayloadOf(t) != nil:
		return []reflect.Type{PayloadOf(t)}
	}
	var parts []reflect.Type
	switch t.Kind() {
	case reflect.Map:
		parts = append(parts, t.Key(), t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		parts = append(parts, t.Elem())
	case reflect.Struct:
		for _, p := range PropertiesOf(reflect.New(t).Interface()) {
			if p.Type != nil {
				parts = append(parts, p.Type)
			}
		}
	}
	return parts
}
