package catalogue

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/kinome/kinome/internal/base/constraint"
)

// constantSchema describes the constants of type t that a property takes. depth counts what they lie inside.
func (r *Registry) constantSchema(p Property, t KeyType, depth int) schema {
	const deepest = 4 // a type may contain itself
	inner := func(t KeyType) schema { return r.constantSchema(p, t, depth+1) }
	item, isList := t.Item()
	switch {
	case depth > deepest:
		return anything
	case t.Go == nil:
		return r.untypedSchema(p, depth)
	case t.Go == WritesType:
		return byName(anything)
	case isList:
		return oneOrList(inner(item))
	case t.Form != nil && t.Go == AnyType:
		return r.formSchema(p, t.Form, depth)
	case p.Choices != nil && !ReadsText(t.Go):
		return oneWord(p.Choices...)
	case t.Enum != nil && PayloadOf(t.Go) == nil:
		return enumSchema(t)
	case ChoicesOf(t.Go) != nil:
		return oneWord(ChoicesOf(t.Go)...)
	case t.Go == ConditionType:
		return ref("decorator")
	case t.Go == DurationType:
		return durationSchema(p, depth)
	case t.Go == VectorType:
		return ref("vec2")
	case t.Go == TreeType, t.Go == EntityType:
		return helpSchema
	case t.Go == AnyType:
		return anything
	case ReadsText(t.Go), t.Go.Kind() == reflect.String, t.Go == ComponentRefType:
		return ref("text")
	case t.Go.Kind() == reflect.Bool:
		return boolSchema
	case constraint.Accepts([]string{"number"}, t.Go):
		return rangeSchema(p, t.Go)
	case t.Go.Kind() == reflect.Interface && t.Go.NumMethod() == 0:
		return ref("text")
	}
	return r.formSchema(p, r.formOf(t.Go), depth)
}

// enumSchema leaves room for the numbers that a Go enum with no text form has always taken.
func enumSchema(t KeyType) schema {
	if t.Go.Kind() != reflect.String && !ReadsText(t.Go) {
		return anyOf(oneWord(t.Enum.Words...), rangeSchema(Property{}, t.Go))
	}
	return oneWord(t.Enum.Words...)
}

// untypedSchema describes the constants of a property that takes any type.
func (r *Registry) untypedSchema(p Property, depth int) schema {
	switch {
	case p.Choices != nil:
		return oneWord(p.Choices...)
	case p.SameAs != "", len(p.Accepts) == 0 && !p.Scalar:
		return anything
	case p.Scalar:
		return ref("text")
	}
	var options []schema
	types := r.KeyTypes()
	for _, name := range slices.Sorted(maps.Keys(types)) {
		if t := types[name]; p.Admits(t) && name != "any" {
			options = append(options, r.constantSchema(p, t, depth+1))
		}
	}
	if len(options) == 0 {
		return anything
	}
	return anyOf(options...)
}

func (r *Registry) formSchema(p Property, form *Form, depth int) schema {
	inner := func(p Property, t KeyType) schema { return r.constantSchema(p, t, depth+1) }
	switch form.Shape {
	case List:
		if form.Length > 1 {
			return schema{"type": "array", "items": inner(p, form.Item), "minItems": form.Length, "maxItems": form.Length}
		}
		return oneOrList(inner(p, form.Item))
	case Map:
		return byName(inner(Property{}, form.Item))
	case Optional:
		return orNull(inner(p, form.Item))
	case Like:
		return inner(p, form.Item)
	}
	fields := schema{}
	for _, field := range form.Fields {
		fields[field.Name] = r.propertySchema(field, depth+1)
	}
	return closed(fields)
}

// durationSchema knows of a range only its sign, since a duration is text.
func durationSchema(p Property, depth int) schema {
	limits := constraint.Range{Min: p.Min, Typed: p.Type == DurationType && depth == 0}
	if least, hasLeast := constraint.Bound(p.Min); hasLeast && least < 0 || limits.Check(reflect.ValueOf(-time.Second)) == nil {
		return ref("duration")
	}
	return timeSchema
}

func rangeSchema(p Property, t reflect.Type) schema {
	s, text := schema{"type": "integer"}, ref("integer-text")
	switch zero := reflect.Zero(t); {
	case zero.CanFloat():
		s["type"], text = "number", ref("number-text")
	case zero.CanUint():
		s["minimum"], s["maximum"] = 0, uint64(math.MaxUint64)>>(64-t.Bits())
	case t.Kind() != reflect.Int: // whose size depends on the target
		s["minimum"], s["maximum"] = int64(math.MinInt64)>>(64-t.Bits()), int64(math.MaxInt64)>>(64-t.Bits())
	}
	for name, text := range map[string]string{"minimum": p.Min, "maximum": p.Max} {
		if bound, ok := constraint.Bound(text); ok && !math.IsInf(bound, 0) && !math.IsNaN(bound) {
			s[name] = bound
		}
	}
	return anyOf(s, text)
}

// scalarDefinitions are the spellings that package document reads. Parsers differ on which numbers are numbers, so any may come as text.
func scalarDefinitions() schema {
	const (
		sign     = `^\s*[-+−]?`
		decimal  = `([0-9][0-9_]*\.?[0-9_]*|\.[0-9][0-9_]*)`
		exponent = `([eE][-+]?[0-9]+)?`
		based    = `0[xX][0-9a-fA-F_]+|0[oO][0-7_]+|0[bB][01_]+`
	)
	var units []string
	for _, unit := range strings.Fields("ns us µs μs ms s m h msec millisecond sec second min minute hr hour") {
		units = append(units, anyCase(unit, ""))
	}
	length := `(` + decimal + `[\s\xa0]*(` + strings.Join(units, "|") + `)[sS]?[\s\xa0]*)+$`
	times := []schema{{"const": 0}, matching(sign + `0+\.?0*\s*$`), oneWord("never", "forever")}
	truth := func(value bool, words ...string) schema { return anyOf(schema{"const": value}, oneWord(words...)) }
	return schema{
		"true": truth(true, "true", "yes", "on"), "bool": anyOf(schema{"type": "boolean"}, ref("true"), truth(false, "false", "no", "off")),
		"integer-text": matching(sign + `([0-9][0-9_]*(\.0*)?|` + decimal + `[eE]\+?[0-9]+|` + based + `)\s*$`),
		"number-text":  matching(sign + `(` + decimal + exponent + `|` + based + `|\.?(` + anyCase("inf", "") + `(` + anyCase("inity", "") + `)?|` + anyCase("nan", "") + `))\s*$`),
		"duration":     anyOf(append(slices.Clip(times), matching(sign+length))...),
		"time":         anyOf(append(slices.Clip(times), matching(`^\s*\+?`+length))...),
		"text":         schema{"type": nameSchema["type"], "not": keySchema},
		"vec2": anyOf(schema{"type": "array", "items": numberSchema, "minItems": 2, "maxItems": 2},
			closed(schema{"x": numberSchema, "y": numberSchema})),
	}
}
