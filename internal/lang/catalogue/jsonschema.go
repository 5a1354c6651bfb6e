package catalogue

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
)

// schema is a JSON Schema of draft 7, which editors support best.
type schema map[string]any

var (
	textSchema  = schema{"type": "string"}
	nameSchema  = schema{"type": []string{"string", "number", "boolean"}}
	keySchema   = schema{"type": "string", "pattern": `^\$`}
	boolSchema  = anyOf(schema{"type": "boolean"}, oneWord("yes", "no", "on", "off"))
	timeSchema  = anyOf(schema{"type": "string", "pattern": `^[-+]?[0-9.].*[A-Za-z]$`}, schema{"enum": []any{0, "never", "forever"}})
	countSchema = schema{"type": "integer", "minimum": 0}
)

func anyOf(options ...schema) schema { return schema{"anyOf": options} }
func oneWord(words ...string) schema { return schema{"enum": words} }
func ref(name string) schema         { return schema{"$ref": "#/definitions/" + name} }
func listOf(item schema) schema      { return schema{"type": "array", "items": item} }
func oneOrList(item schema) schema   { return anyOf(listOf(item), item) }
func byName(value schema) schema     { return schema{"type": "object", "additionalProperties": value} }

func closed(fields schema, required ...string) schema {
	s := schema{"type": "object", "properties": fields, "additionalProperties": false}
	if len(required) > 0 {
		s["required"] = required
	}
	return s
}

// JSONSchema describes tree files, for completion and checking in an editor.
func (r *Registry) JSONSchema() []byte {
	keyType := anyOf(oneWord(slices.Sorted(maps.Keys(r.KeyTypes()))...), textSchema)
	keys := byName(anyOf(keyType, closed(schema{"type": keyType, "default": schema{}, "help": textSchema, "keep": oneWord("all", "latest"), "ttl": timeSchema, "was": oneOrList(nameSchema)}, "type")))
	names := oneOrList(textSchema)
	declared := closed(schema{"type": keyType, "key": oneOrList(oneWord(KeyUseNames...)), "takes": oneWord("key", "constant", "either"), "list": boolSchema, "required": boolSchema,
		"accepts": names, "same-as": textSchema, "it": textSchema, "scalar": boolSchema, "choices": oneOrList(nameSchema), "words": names, "default": schema{}, "min": nameSchema, "max": nameSchema, "help": textSchema})
	event := closed(schema{"update": countSchema, "set": byName(schema{}), "send": byName(schema{}), "remove": names}, "update")
	file := closed(schema{
		"$schema": textSchema, "format": schema{"const": 1}, "include": names, "extends": names, "keys": ref("keys"),
		"schemas": byName(closed(schema{"extends": names, "keys": ref("keys")})),
		"trees": byName(schema{"if": schema{"required": []string{"type"}}, "then": schema{"if": schema{"required": []string{"was"}}, "else": ref("node")},
			"else": closed(schema{"type": ref("node/properties/type"), "extends": names, "keys": ref("keys"), "root": ref("node"), "in-game": boolSchema, "was": oneOrList(nameSchema)})}),
		"key-types":  byName(anyOf(keyType, byName(schema{}))),
		"functions":  byName(closed(schema{"takes": oneOrList(keyType), "gives": keyType, "help": textSchema}, "gives")),
		"components": byName(anyOf(keyType, closed(schema{"type": keyType}, "type"))),
		"types": byName(closed(schema{"kind": oneWord(append([]string{"condition"}, KindNames...)...), "help": textSchema, "icon": textSchema, "category": textSchema,
			"aborts": oneOrList(oneWord(AbortNames...)), "traits": traitsSchema(), "properties": byName(anyOf(keyType, declared))}, "kind")),
		"run":    closed(schema{"tree": textSchema, "step": timeSchema, "updates": countSchema, "seed": countSchema, "events": listOf(event)}),
		"stubs":  byName(schema{"type": []string{"object", "null"}}),
		"expect": schema{"type": []string{"string", "null"}},
	})
	file["$schema"] = "http://json-schema.org/draft-07/schema#"
	file["title"] = "Kinome tree file"
	file["patternProperties"] = schema{"^x-": schema{}}
	file["definitions"] = schema{
		"keys":      keys,
		"node":      r.kindSchema(bt.KindComposite, bt.KindTask),
		"decorator": r.kindSchema(bt.KindDecorator),
		"service":   r.kindSchema(bt.KindService),
	}
	data, err := json.MarshalIndent(file, "", "  ")
	if err != nil {
		panic(err) // a schema holds only what Plain gives
	}
	return append(data, '\n')
}

// kindSchema offers the known types, and leaves room for those that a file declares.
func (r *Registry) kindSchema(kinds ...bt.Kind) schema {
	var names, cases []schema
	for _, t := range r.Types() {
		if slices.Contains(kinds, t.Kind) {
			names = append(names, schema{"const": t.Name, "description": t.Help})
			cases = append(cases, schema{
				"if":   schema{"properties": schema{"type": schema{"const": t.Name}}, "required": []string{"type"}},
				"then": typeSchema(t),
			})
		}
	}
	common := commonSchemas(kinds[0])
	common["type"] = anyOf(append(names, textSchema)...)
	s := schema{"type": "object", "required": []string{"type"}, "properties": common}
	if len(cases) > 0 {
		s["allOf"] = cases
	}
	return s
}

func commonSchemas(kind bt.Kind) schema {
	all := schema{
		"type": textSchema, "name": nameSchema,
		"children": oneOrList(ref("node")), "decorators": oneOrList(ref("decorator")), "services": oneOrList(ref("service")),
		"not": boolSchema, "aborts": oneWord(AbortNames...), "notify": oneWord("result-change", "value-change"),
		"interval": timeSchema, "deviation": timeSchema, "every-entry": boolSchema,
	}
	maps.DeleteFunc(all, func(name string, _ any) bool { return !slices.Contains(CommonFields(kind), name) })
	return all
}

func typeSchema(t *Type) schema {
	fields := schema{}
	for _, name := range t.Fields() {
		fields[name] = schema{} // kindSchema checks these; twice would double the work at every level
	}
	if t.Kind == bt.KindTask {
		delete(fields, "children")
	}
	if t.Aborts != nil {
		fields["aborts"] = oneWord(words(t.Aborts...)...)
	}
	var required []string
	for _, p := range t.Properties {
		fields[p.Name] = propertySchema(p)
		if p.Required {
			required = append(required, p.Name)
		}
	}
	return closed(fields, required...)
}

func propertySchema(p Property) schema {
	options := []schema{textSchema}
	if p.TakesConstant {
		options = []schema{constantSchema(p, p.Type, 0)}
		if p.TakesKey {
			options = append(options, keySchema)
		}
	}
	if p.It != "" {
		options = append(options, nameSchema)
	}
	if len(p.Words) > 0 {
		options = append(options, oneWord(slices.Sorted(maps.Keys(p.Words))...))
	}
	s := anyOf(options...)
	if p.List {
		s = oneOrList(s)
	}
	if p.Help != "" {
		s["description"] = p.Help
	}
	if value := p.plainDefault(); value != nil {
		s["default"] = value
	}
	return s
}

func constantSchema(p Property, t reflect.Type, depth int) schema {
	const deepest = 4 // a type may contain itself
	switch {
	case t == nil || depth > deepest:
		return schema{}
	case t == WritesType:
		return byName(schema{})
	case t.Kind() == reflect.Slice && !ReadsText(t):
		return oneOrList(constantSchema(p, t.Elem(), depth+1))
	case p.Options() != nil:
		return oneWord(p.Options()...)
	case t == ConditionType:
		return ref("decorator")
	case t == DurationType:
		return timeSchema
	case t == TreeType, t == EntityType, t == ComponentRefType:
		return textSchema
	case t == AnyType:
		return schema{}
	case ReadsText(t), t.Kind() == reflect.String:
		return nameSchema
	case t.Kind() == reflect.Bool:
		return boolSchema
	case t.Kind() == reflect.Pointer:
		return constantSchema(p, t.Elem(), depth+1)
	}
	return numberSchema(p, reflect.Zero(t))
}

func numberSchema(p Property, zero reflect.Value) schema {
	s := schema{"type": "integer"}
	if zero.CanFloat() {
		s["type"] = "number"
	} else if !zero.CanInt() && !zero.CanUint() {
		return schema{}
	}
	for name, text := range map[string]string{"minimum": p.Min, "maximum": p.Max} {
		if bound, err := strconv.ParseFloat(text, 64); err == nil {
			s[name] = Plain(bound)
		}
	}
	return s
}
