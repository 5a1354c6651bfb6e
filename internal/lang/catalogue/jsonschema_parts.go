package catalogue

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// placeKinds gives the kinds of type that can stand in each place, by the name of its definition.
var placeKinds = map[string][]bt.Kind{
	"node": {bt.KindComposite, bt.KindTask}, "decorator": {bt.KindDecorator}, "service": {bt.KindService},
}

// definitionName keeps clear of the characters that a reference would have to escape.
func definitionName(t *Type) string {
	return KindName(t.Kind) + "-" + notInReferences.ReplaceAllStringFunc(t.Name, func(odd string) string { return fmt.Sprintf("-%x", odd) })
}

var notInReferences = regexp.MustCompile(`\W`)

// unlessDisabled leaves what is disabled unchecked, as the loader does.
func (r *Registry) unlessDisabled(s schema) schema {
	ownsField := r.typeNames(func(t *Type) bool { return t.HasProperty("disabled") })
	disabled := open(schema{"disabled": ref("true"), "type": schema{"not": schema{"enum": ownsField}}})
	return schema{"type": "object", "if": schema{"allOf": []schema{has("disabled"), disabled}}, "else": s}
}

// partSchema offers the known types, and leaves room for those that a file declares.
// A root that stands for its tree may have the tree's field `was`.
func (r *Registry) partSchema(kinds []bt.Kind, isRoot bool) schema {
	fits := r.typeNames(func(t *Type) bool { return slices.Contains(kinds, t.Kind) })
	misplaced := r.typeNames(func(t *Type) bool { return !slices.Contains(fits, t.Name) })
	var names []schema
	cases := []schema{ref("typed"), open(schema{"type": schema{"not": schema{"enum": misplaced}}})}
	for _, t := range r.Types() {
		if !slices.Contains(kinds, t.Kind) {
			continue
		}
		names = append(names, schema{"const": t.Name, "description": t.Help})
		own := []schema{ref(definitionName(t))}
		if kinds[0] == bt.KindComposite && !isRoot && !t.HasProperty("was") {
			own = append(own, schema{"not": has("was")})
		}
		isType := open(schema{"type": schema{"const": t.Name}})
		isType["allOf"] = []schema{ref("typed")}
		cases = append(cases, schema{"if": isType, "then": schema{"allOf": own}})
	}
	// These are checked here alone: twice would double the work at every level.
	common := fieldSchemas(ReservedFields(kinds[0]))
	common["type"] = anyOf(append(names, nameSchema)...)
	s := open(common)
	s["allOf"] = cases
	return r.unlessDisabled(s)
}

// knownSchema allows only the registered types, at any depth.
func (r *Registry) knownSchema(kinds []bt.Kind) schema {
	fields := schema{"type": schema{"enum": r.typeNames(func(t *Type) bool { return slices.Contains(kinds, t.Kind) })}}
	if kinds[0] == bt.KindComposite {
		fields["children"], fields["decorators"], fields["services"] = oneOrList(ref("known-node")), oneOrList(ref("known-decorator")), oneOrList(ref("known-service"))
	}
	return r.unlessDisabled(open(fields))
}

func fieldSchemas(names []string) schema {
	all := schema{
		"name": helpSchema, "disabled": boolSchema,
		"children": oneOrList(ref("node")), "decorators": oneOrList(ref("decorator")), "services": oneOrList(ref("service")),
		"not": boolSchema, "aborts": oneWord(AbortNames...), "notify": oneWord("result-change", "value-change"),
		"interval": timeSchema, "deviation": timeSchema, "every-entry": boolSchema,
	}
	maps.DeleteFunc(all, func(name string, _ any) bool { return !slices.Contains(names, name) })
	return all
}

func (r *Registry) typeSchema(t *Type) schema {
	fields := fieldSchemas(t.Fields())
	for _, name := range ReservedFields(t.Kind) {
		fields[name] = anything // partSchema checks these
	}
	var required []string
	switch t.Kind {
	case bt.KindTask:
		fields["children"], fields["was"] = schema{"type": "null", "doNotSuggest": true}, anything
	case bt.KindComposite:
		fields["children"], fields["was"] = schema{"type": []string{"array", "object"}, "minItems": 1}, anything
		if ready, ok := t.Prototype.(bt.Node); !ok || ready.Kind() != bt.KindComposite { // a ready one may have its own
			required = append(required, "children")
		} else {
			fields["children"] = anything
		}
	}
	if len(t.Aborts) > 0 {
		fields["aborts"] = oneWord(words(t.Aborts...)...)
	}
	for _, p := range t.Properties {
		fields[p.Name] = r.propertySchema(p, 0)
		_, isCall := t.Prototype.(Subtree)
		if p.Required || isCall && p.Type == TreeType {
			required = append(required, p.Name)
		}
	}
	return closed(fields, required...)
}

func (r *Registry) propertySchema(p Property, depth int) schema {
	options := []schema{nameSchema}
	if p.TakesConstant && p.It == "" {
		options = []schema{r.constantSchema(p, r.PropertyType(p), depth)}
		if p.TakesKey {
			options = append(options, keySchema)
		}
	}
	if len(p.Words) > 0 {
		options = append(options, oneWord(slices.Sorted(maps.Keys(p.Words))...))
	}
	s := anyOf(options...)
	if p.List {
		s = anyOf(listOf(s), schema{"type": "null"}, schema{"allOf": []schema{s, {"not": schema{"type": "array"}}}})
	}
	if p.Help != "" {
		s["description"] = p.Help
	}
	if value := p.plainDefault(); value != nil {
		s["default"] = value
	}
	return s
}
