package btsystem

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kinome/kinome/internal/base/values"
)

var durationType = reflect.TypeFor[time.Duration]()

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
	if len(p.Accepts) == 0 || slices.ContainsFunc(p.Accepts, func(family string) bool { return isOfFamily(t, family) }) {
		return true
	}
	k.report(fmt.Sprintf("its property %s does not accept %s, which is %s", p.Name, operand, t), "give it one of: "+strings.Join(p.Accepts, ", "))
	return false
}

func isOfFamily(t reflect.Type, family string) bool {
	isInteger := t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr && t != durationType && t != values.Entity
	isFloat := t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64
	switch family {
	case "number":
		return isInteger || isFloat
	case "integer":
		return isInteger
	case "float":
		return isFloat
	case "bool", "string":
		return t.Kind().String() == family
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	return strings.EqualFold(name, family) || t.String() == family
}

func (k *Compiler) checkConstant(p Property, v reflect.Value) {
	var number float64
	switch {
	case v.CanInt():
		number = float64(v.Int())
	case v.CanUint():
		number = float64(v.Uint())
	case v.Kind() == reflect.Float32: // as it was written: 0.1 as a float32 is more than 0.1
		number, _ = strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'g', -1, 32), 64)
	case v.CanFloat():
		number = v.Float()
	default:
		return
	}
	is := func() string { return fmt.Sprintf("its property %s is %v", p.Name, v.Interface()) }
	switch {
	case math.IsNaN(number) && (p.Type != nil || p.Min != "" || p.Max != ""):
		k.report(is(), "give it a number")
	case p.Min == "" && p.Type != nil && v.Type() == durationType && number < 0:
		k.report(is()+", a negative time", "give it a time of zero or more")
	case p.Min != "" && number < k.bound(p.Min):
		k.report(is(), "give it at least "+p.Min)
	case p.Max != "" && number > k.bound(p.Max):
		k.report(is(), "give it at most "+p.Max)
	}
}

func (k *Compiler) bound(text string) float64 {
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return number
	}
	d, err := time.ParseDuration(text)
	if err != nil {
		k.report(fmt.Sprintf("a min or max tag is %q", text), "write a number or a duration")
	}
	return float64(d)
}
