package btsystem

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/kinome/kinome/internal/base/constraint"
)

// checkProperties checks the properties of b, and notes the keys that they name.
func (k *Compiler) checkProperties(b *behaviour) {
	impl := reflect.ValueOf(b.impl).Elem()
	for _, p := range propertiesOf(impl.Type()) {
		field := impl.FieldByIndex(p.index)
		if p.TakesKey && !p.List && !p.Optional && isLeftOut(field) {
			k.report("its property "+p.Name+" is missing", "give it a key that has been declared")
			continue
		}
		k.checkValue(b, p, field, 0)
	}
}

func isLeftOut(field reflect.Value) bool {
	key, isKey := field.Interface().(AnyKey)
	return field.Interface() == nil || isKey && key.definition() == nil
}

// checkValue looks for keys and constants at any depth of a property.
func (k *Compiler) checkValue(b *behaviour, p Property, v reflect.Value, depth int) {
	const deepest = 8 // a slice or map can contain itself
	if !v.IsValid() || !v.CanInterface() || depth > deepest {
		return
	}
	if readsKeys(v.Type()) {
		k.checkOperand(b, p, v, depth)
		return
	}
	switch v.Kind() {
	case reflect.Interface:
		k.checkValue(b, p, v.Elem(), depth+1)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			k.checkValue(b, p, v.Index(i), depth+1)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			k.checkValue(b, Property{Name: p.Name, Optional: true}, v.Field(i), depth+1)
		}
	default:
		k.checkConstant(p, v)
	}
}

func (k *Compiler) checkOperand(b *behaviour, p Property, v reflect.Value, depth int) {
	if isLeftOut(v) {
		if p.List && !p.Optional && depth == 1 {
			k.report("an item of its property "+p.Name+" is missing", "give it a key that has been declared")
		}
		return
	}
	switch operand := v.Interface().(type) {
	case AnyKey:
		if k.checkKey(operand.definition()) && k.checkAccepted(p, operand) {
			b.named = append(b.named, operand.definition())
			if v.Type() == anyValueType {
				b.inputs = append(b.inputs, operand.definition())
			}
		}
	case AnyValue:
		if def := operand.source(); def == nil || def.isConstant() {
			k.checkAccepted(p, operand)
			k.checkConstant(p, reflect.ValueOf(operand.Peek(nil)).Elem())
		} else if k.checkKey(def) && k.checkAccepted(p, operand) {
			b.named, b.inputs = append(b.named, def), append(b.inputs, def)
		}
	}
}

func (k *Compiler) checkKey(def *keyDef) bool {
	if def == nil || def.id == undeclared {
		k.report("it uses a zero Key", "declare the key with NewKey before the tree is built")
		return false
	}
	if def.computed != nil {
		return k.checkComputed(def.computed)
	}
	switch declared := k.schema.find(def.name); {
	case declared == nil:
		k.report(fmt.Sprintf("key %q is from another schema", def.name), "declare it in the tree's schema, or make that schema a parent")
	case declared.id != def.id:
		k.report(fmt.Sprintf("key %q is %s here, and %s in the tree's schema", def.name, def.typ.Go, declared.typ.Go), "use the schema's own key")
	default:
		return true
	}
	return false
}

func (k *Compiler) checkAccepted(p Property, operand interface {
	Type() reflect.Type
	String() string
},
) bool {
	t := operand.Type()
	if constraint.Accepts(p.Accepts, t) {
		return true
	}
	k.report(fmt.Sprintf("its property %s does not accept %s, which is %s", p.Name, operand, t), "give it one of: "+strings.Join(p.Accepts, ", "))
	return false
}

func (k *Compiler) checkConstant(p Property, v reflect.Value) {
	if breach := (constraint.Range{Min: p.Min, Max: p.Max, Typed: p.Type != nil}).Check(v); breach != nil {
		k.report(fmt.Sprintf("its property %s is %v%s", p.Name, v.Interface(), breach.Reason), "give it "+breach.Wanted)
	}
}
