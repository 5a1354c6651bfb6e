package catalogue

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/kinome/kinome/internal/base/enum"
)

// AddKeyType lets files declare keys of a game's type.
func (r *Registry) AddKeyType(t KeyType) error {
	if r.HasKeyType(t.Name) {
		return fmt.Errorf("the key type %q is registered twice, or is built in", t.Name)
	}
	t.Enum = cmp.Or(t.Enum, enumIn(t.Go))
	r.keyTypes = append(r.keyTypes, t)
	return nil
}

// IsBuiltinKeyType reports whether every registry has a key type of the name.
func IsBuiltinKeyType(name string) bool {
	return (&Registry{keyTypes: builtinKeyTypes}).HasKeyType(name)
}

// HasKeyType reports whether a key type is built in or has been added.
func (r *Registry) HasKeyType(name string) bool {
	return slices.ContainsFunc(r.keyTypes, func(t KeyType) bool { return t.Name == name })
}

// KeyTypes returns the key types by every name that has been given one. A game's types that were
// never registered go by their Go names.
func (r *Registry) KeyTypes() map[string]KeyType {
	types := map[string]KeyType{}
	for _, t := range r.usedTypes() {
		if known := r.KeyTypeOf(t); t != ConditionType && t != ComponentRefType && !isList(t) {
			types[known.Name] = known
		}
	}
	for _, t := range r.keyTypes {
		types[t.Name] = t
		if first := r.KeyTypeOf(t.Go); !t.standsIn() {
			types[t.Name] = first // a second name of one Go type is the same type
		}
	}
	return types
}

// standsIn reports whether the type's Go type is another's too.
func (t KeyType) standsIn() bool {
	return t.Distinct || slices.ContainsFunc(builtinKeyTypes, func(b KeyType) bool { return b.Go == t.Go && b.Name != t.Name })
}

// KeyTypeOf returns the name that files know a Go type by.
func (r *Registry) KeyTypeOf(t reflect.Type) KeyType {
	if i := slices.IndexFunc(r.keyTypes, func(k KeyType) bool { return k.Go == t && !k.Distinct }); i >= 0 {
		return r.keyTypes[i]
	}
	switch {
	case t == ComponentRefType:
		return KeyType{Name: "component", Go: t}
	case t == ConditionType:
		return KeyType{Name: "condition", Go: t}
	case isList(t):
		return ListOf(r.KeyTypeOf(t.Elem()))
	}
	return KeyType{Name: t.String(), Go: t, Enum: enumIn(t)}
}

// isList reports whether files call a type list<T>. They have no lists of lists, so one of those goes by its Go name.
func isList(t reflect.Type) bool {
	isBareSlice := func(t reflect.Type) bool { return t.Kind() == reflect.Slice && t.Name() == "" }
	return isBareSlice(t) && !isBareSlice(t.Elem())
}

// enumIn describes the Go enum that a type is, or holds as a list or a message.
func enumIn(t reflect.Type) *enum.Type {
	if isList(t) {
		t = t.Elem()
	}
	return enum.Of(cmp.Or(PayloadOf(t), t))
}
