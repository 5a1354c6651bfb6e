package catalogue

import (
	"maps"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v4"
)

// The shape of a catalogue file. It is a tree file that only declares.
type (
	fileEntry struct {
		Format   int                    `yaml:"format"`
		KeyTypes map[string]string      `yaml:"key-types,omitempty"`
		Types    map[string]typeEntry   `yaml:"types,omitempty"`
		Schemas  map[string]schemaEntry `yaml:"schemas,omitempty"`
		Trees    map[string]schemaEntry `yaml:"trees,omitempty"`
	}
	schemaEntry struct {
		Keys   map[string]propertyEntry `yaml:"keys"`
		InGame bool                     `yaml:"in-game,omitempty"`
	}
	typeEntry struct {
		Kind       string                   `yaml:"kind"`
		Help       string                   `yaml:"help,omitempty"`
		Aborts     []string                 `yaml:"aborts,omitempty,flow"`
		Properties map[string]propertyEntry `yaml:"properties,omitempty"`
	}
	propertyEntry struct {
		Type     string   `yaml:"type"`
		Takes    string   `yaml:"takes,omitempty"`
		List     bool     `yaml:"list,omitempty"`
		Required bool     `yaml:"required,omitempty"`
		Accepts  []string `yaml:"accepts,omitempty,flow"`
		Choices  []string `yaml:"choices,omitempty,flow"`
		Words    []string `yaml:"words,omitempty,flow"`
		Default  any      `yaml:"default,omitempty,flow"`
		Min      string   `yaml:"min,omitempty"`
		Max      string   `yaml:"max,omitempty"`
		Help     string   `yaml:"help,omitempty"`
	}
)

// Catalogue writes what the game has registered as a file of declarations.
func (r *Registry) Catalogue() []byte {
	file := fileEntry{Format: 1, KeyTypes: map[string]string{}, Types: map[string]typeEntry{},
		Schemas: map[string]schemaEntry{}, Trees: map[string]schemaEntry{}}
	for name, t := range r.KeyTypes() {
		switch {
		case t.standsIn():
			file.KeyTypes[name] = r.KeyTypeOf(t.Go).Name
		case !slices.Contains(builtinKeyTypes, t):
			file.KeyTypes[name] = standInFor(t.Go)
		}
	}
	for _, t := range r.Types() {
		if !t.Builtin {
			file.Types[t.Name] = r.typeEntry(t)
		}
	}
	for _, name := range r.SchemaNames() {
		file.Schemas[name] = schemaEntry{Keys: keyEntries(r.Schema(name))}
	}
	for name, tree := range r.trees {
		file.Trees[name] = schemaEntry{Keys: keyEntries(r.KeysOf(tree.Schema())), InGame: true}
	}
	data, err := yaml.Dump(file, yaml.WithLineWidth(-1))
	if err != nil {
		panic(err) // the entries hold only what Plain gives
	}
	return append([]byte("# What a game has registered. Generated: do not edit.\n"), data...)
}

func keyEntries(keys []Key) map[string]propertyEntry {
	entries := map[string]propertyEntry{}
	for _, k := range keys {
		entry := propertyEntry{Type: k.Type.Name}
		if !IsZero(k.Default) && k.Type.Go != TreeType {
			entry.Default = Plain(k.Default)
		}
		entries[k.Name] = entry
	}
	return entries
}

func (r *Registry) typeEntry(t *Type) typeEntry {
	entry := typeEntry{Kind: KindName(t.Kind), Help: t.Help, Aborts: words(t.Aborts...), Properties: map[string]propertyEntry{}}
	for _, p := range t.Properties {
		e := propertyEntry{Type: r.PropertyTypeName(p), List: p.List, Required: p.Required, Accepts: p.Accepts, Choices: p.choices(),
			Words: slices.Sorted(maps.Keys(p.Words)), Default: p.plainDefault(), Min: p.Min, Max: p.Max, Help: p.Help}
		switch {
		case !p.TakesKey:
			e.Takes = "constant"
		case !p.TakesConstant:
			e.Takes = "key"
		}
		entry.Properties[p.Name] = e
	}
	return entry
}

// PropertyTypeName is the name in files of a property's type.
func (r *Registry) PropertyTypeName(p Property) string {
	switch {
	case p.TypeName != "":
		return p.TypeName
	case p.Type == nil:
		return "any"
	}
	return r.KeyTypeOf(p.Type).Name
}

// plainDefault is the default as a file writes it, or nil if it goes without saying.
func (p Property) plainDefault() any {
	if IsZero(p.Default) {
		return nil
	}
	return Plain(p.Default)
}

// choices lists the words that a property, or each item of it, may be.
func (p Property) choices() []string {
	switch {
	case p.Choices != nil || p.Type == nil:
		return p.Choices
	case p.Type.Kind() == reflect.Slice:
		return ChoicesOf(p.Type.Elem())
	}
	return ChoicesOf(p.Type)
}
