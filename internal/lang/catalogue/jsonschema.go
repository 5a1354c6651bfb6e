package catalogue

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// JSONSchema describes tree files, for completion and checking in an editor. It takes every file
// that loads, and refuses the mistakes that can be seen without knowing a file's keys and trees.
func (r *Registry) JSONSchema() []byte {
	file := closed(r.sectionSchemas())
	file["$schema"] = "http://json-schema.org/draft-07/schema#"
	file["title"] = "Kinome tree file"
	file["patternProperties"].(schema)["^x-"] = anything

	// What a type's name stands for depends on what else the file declares.
	hides := anyOf(namesOneOf("types", r.typeNames(func(t *Type) bool { return t.Builtin })), namesOneOf("stubs", r.typeNames((*Type).Yields)))
	file["allOf"] = []schema{
		{"if": hides, "else": treesOf(ref("node"), ref("root"))},
		{"if": anyOf(has("types"), has("stubs"), has("include"), has("run")), "else": treesOf(ref("known-node"), ref("known-node"))},
	}
	definitions := scalarDefinitions()
	definitions["keys"] = r.keysSchema()
	definitions["run"] = runSchema()
	definitions["typed"] = has("type")
	for name, kinds := range placeKinds {
		definitions[name] = r.partSchema(kinds, false)
		definitions["known-"+name] = r.knownSchema(kinds)
	}
	definitions["root"] = r.partSchema(placeKinds["node"], true)
	for _, t := range r.Types() {
		definitions[definitionName(t)] = r.typeSchema(t)
	}
	file["definitions"] = definitions
	return append(laidOut(file, 2, "\n"), '\n')
}

// laidOut gives each entry a line down to some depth. Indenting all the way would make the file several times as large.
func laidOut(value any, depth int, newLine string) []byte {
	s, isSchema := value.(schema)
	if !isSchema || depth == 0 || len(s) == 0 {
		data, err := json.Marshal(value)
		if err != nil {
			panic(err) // a schema holds only what Plain gives
		}
		return data
	}
	var entries [][]byte
	for _, name := range slices.Sorted(maps.Keys(s)) {
		entries = append(entries, fmt.Appendf(nil, "%s  %s: %s", newLine, laidOut(name, 0, ""), laidOut(s[name], depth-1, newLine+"  ")))
	}
	return fmt.Appendf(nil, "{%s%s}", bytes.Join(entries, []byte(",")), newLine)
}

func (r *Registry) sectionSchemas() schema {
	keyType := r.keyTypeSchema()
	property := closed(schema{
		"type": orNull(keyType), "key": oneOrList(oneWord(KeyUseNames...)), "takes": oneWord("key", "constant", "either"),
		"list": boolSchema, "required": boolSchema, "scalar": boolSchema, "accepts": namesSchema, "choices": namesSchema, "words": namesSchema,
		"same-as": helpSchema, "it": helpSchema, "default": anything, "min": helpSchema, "max": helpSchema, "help": helpSchema,
	})
	properties := byName(orNull(anyOf(keyType, property)))
	form := closed(schema{"enum": namesSchema, "zero": helpSchema, "like": keyType, "fields": properties, "list": keyType, "length": countSchema,
		"map": listOf(keyType), "optional": keyType})
	return schema{
		"$schema": anything, "format": anyOf(schema{"const": 1}, matching(`^\s*1(\.0*)?\s*$`)), "include": namesSchema, "extends": namesSchema, "keys": ref("keys"),
		"schemas": byName(orNull(closed(schema{"extends": namesSchema, "keys": ref("keys")}))),
		"trees": byName(schema{"type": "object", "if": ref("typed"), "else": closed(schema{
			"type": ref("node/else/properties/type"), "extends": namesSchema, "keys": ref("keys"), "root": anything, "in-game": boolSchema, "was": namesSchema,
		})}),
		"key-types":  byName(anyOf(keyType, form)),
		"functions":  byName(closed(schema{"takes": oneOrList(keyType), "gives": keyType, "help": helpSchema}, "gives")),
		"components": byName(anyOf(keyType, closed(schema{"type": keyType}, "type"))),
		"types": byName(closed(schema{
			"kind": oneWord(append([]string{"condition"}, KindNames...)...), "help": helpSchema, "icon": helpSchema, "category": helpSchema,
			"aborts": oneOrList(oneWord(AbortNames...)), "traits": orNull(traitsSchema()), "properties": properties,
		}, "kind")),
		"run": oneOrList(ref("run")), "stubs": stubsSchema, "expect": namesSchema,
	}
}

var stubsSchema = byName(schema{"type": []string{"object", "null"}})

func runSchema() schema {
	point, update := ref("vec2"), anyOf(schema{"type": "integer", "minimum": 1}, ref("integer-text"))
	event := closed(schema{"update": update, "set": byName(anything), "send": byName(anything), "move": byName(point), "remove": namesSchema,
		"finish": byName(oneWord("succeeded", "failed")), "step": timeSchema, "after": nameSchema, "times": update,
		"agent": oneWord("pause", "resume", "end-turn", "stop", "restart"), "enable": byName(anything), "passes": byName(anything)}, "update")
	return orNull(closed(schema{
		"name": nameSchema, "tree": nameSchema, "step": timeSchema, "updates": countSchema, "seed": countSchema, "at": point, "facing": numberSchema,
		"entities": byName(orNull(closed(schema{"at": point, "facing": numberSchema, "tags": namesSchema}))),
		"events":   oneOrList(event), "checks": oneOrList(closed(schema{"update": update, "that": nameSchema}, "update", "that")),
		"stubs": stubsSchema, "expect": namesSchema,
	}))
}

// keyTypeSchema offers the known key types, and leaves room for those that a file declares.
func (r *Registry) keyTypeSchema() schema {
	return anyOf(schema{"enum": slices.Sorted(maps.Keys(r.KeyTypes()))}, textSchema)
}

func (r *Registry) keysSchema() schema {
	keyType, types := r.keyTypeSchema(), r.KeyTypes()
	key := closed(schema{"type": keyType, "default": anything, "help": anything, "keep": oneWord("all", "latest"), "ttl": timeSchema, "was": namesSchema}, "type")
	var defaults []schema
	for _, name := range slices.Sorted(maps.Keys(types)) {
		defaults = append(defaults, schema{
			"if":   schema{"properties": schema{"type": schema{"const": name}}, "required": []string{"type"}},
			"then": schema{"properties": schema{"default": orNull(r.constantSchema(Property{}, types[name], 1))}},
		})
	}
	key["allOf"] = defaults
	return byName(anyOf(keyType, key))
}

// treesOf applies a schema to the root of each tree: one that is under `root`, and one that stands for the tree.
func treesOf(underRoot, bare schema) schema {
	return open(schema{"trees": byName(schema{"if": ref("typed"), "then": bare, "else": open(schema{"root": orNull(underRoot)})})})
}

// namesOneOf matches a file whose section has an entry of one of the names.
func namesOneOf(section string, names []string) schema {
	none := schema{"propertyNames": schema{"not": schema{"enum": names}}}
	return schema{"required": []string{section}, "properties": schema{section: schema{"type": "object", "not": none}}}
}

// typeNames is never empty, as an enum must not be.
func (r *Registry) typeNames(wanted func(*Type) bool) []string {
	var names []string
	for _, t := range r.Types() {
		if wanted(t) && !slices.Contains(names, t.Name) {
			names = append(names, t.Name)
		}
	}
	if names == nil {
		return []string{""}
	}
	return names
}
