package loader

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/kinome/kinome/internal/lang/catalogue"
)

// Without the game, the keys of its structs, slices and maps all have one Go type. This file
// judges the built-ins that look inside such a key, by the catalogue, as the compiler does in the game.

// itemOf gives the type of a list's items, also if the game has a name of its own for the list.
func (s *Scope) itemOf(t catalogue.KeyType) (catalogue.KeyType, bool) {
	if item, ok := t.Item(); ok {
		return item, true
	}
	if t.Go.Kind() == reflect.Slice {
		return s.load.options.Registry.KeyTypeOf(t.Go.Elem()), true
	}
	if isOpaque(t) && t.Form.Shape == catalogue.List && t.Form.Length == 0 {
		return t.Form.Item, t.Form.Item.Go != nil
	}
	return t, false
}

func isOpaque(t catalogue.KeyType) bool { return t.Go == catalogue.AnyType && t.Form != nil }

// keyIn gives the key that a field names, or nil.
func (s *Scope) keyIn(it *item, field string) *key {
	n := it.fields[field]
	if n.Empty() {
		return nil
	}
	name, isKey := keyReference(n)
	if k := s.tree.keys.get(name); k != nil && k.Type.Go != nil && (isKey || field != "value") {
		return k
	}
	return nil
}

// opaqueContents gives what a built-in takes from a list or a message, or puts there, if no Go type but the game's can hold that.
func (s *Scope) opaqueContents(it *item) (catalogue.KeyType, bool) {
	for _, field := range []string{"list", "in"} {
		if k := s.keyIn(it, field); k != nil && isOpaque(k.Type) {
			return s.itemOf(k.Type)
		}
	}
	if k := s.keyIn(it, "message"); k != nil && (s.keyIn(it, "into") != nil || s.keyIn(it, "value") != nil) {
		payload, ok := k.Type.Payload()
		_, isList := catalogue.ElementName(payload.Name)
		return payload, ok && isList && isOpaque(payload)
	}
	return catalogue.KeyType{}, false
}

// checkContents requires that the keys which give or get an item have its type.
func (s *Scope) checkContents(it *item, want catalogue.KeyType) bool {
	for _, field := range []string{"into", "value"} {
		k := s.keyIn(it, field)
		isWidened := k != nil && field == "value" && k.Type.Name == "int" && want.Name == "float"
		if k != nil && k.Type.Name != want.Name && !isWidened {
			s.reportKeyType(it.fields[field], s.Key(it.fields[field]), it.typ.Name+"'s "+field, want.Name)
			return false
		}
	}
	return true
}

// checkOpaqueComparison looks at Compare and CompareKeys.
func (s *Scope) checkOpaqueComparison(it *item) bool {
	k, op := s.keyIn(it, "key"), it.fields["op"]
	switch {
	case !it.typ.HasProperty("op") || k == nil || !isOpaque(k.Type) || k.Type.Form.Shape == catalogue.Like:
		return true
	case !s.isComparable(k.Type, map[*catalogue.Form]bool{}):
		s.load.Report.Add(it.fields["key"], fmt.Sprintf("key %q has type %s, which cannot be compared", k.Name, k.Type.Name), "use IsSet or a condition of your own")
	case op != nil && op.Text != "==" && op.Text != "!=":
		s.load.Report.Add(op, fmt.Sprintf("key %q has type %s, which has no order for %s", k.Name, k.Type.Name, op), "use == or !=")
	default:
		return true
	}
	return false
}

func (s *Scope) isComparable(t catalogue.KeyType, seen map[*catalogue.Form]bool) bool {
	if !isOpaque(t) || seen[t.Form] {
		return t.Go == nil || t.Go.Comparable()
	}
	seen[t.Form] = true
	switch form := t.Form; form.Shape {
	case catalogue.List:
		return form.Length > 0 && s.isComparable(form.Item, seen)
	case catalogue.Struct:
		return !slices.ContainsFunc(form.Fields, func(p catalogue.Property) bool {
			return !s.isComparable(s.load.options.Registry.PropertyType(p), seen)
		})
	default:
		return form.Shape != catalogue.Map
	}
}
