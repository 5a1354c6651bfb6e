package catalogue

import (
	"maps"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/kinome/kinome/internal/base/constraint"
)

// mapping is a YAML mapping that keeps its order.
type mapping struct{ yaml.Node }

func newMapping() *mapping { return &mapping{yaml.Node{Kind: yaml.MappingNode}} }

// set adds an entry. A mapping goes on lines of its own, and any other value on one.
func (m *mapping) set(name string, value any) *mapping {
	var key, node yaml.Node
	key.SetString(name)
	if inner, ok := value.(*mapping); ok {
		node = inner.Node
	} else if err := node.Encode(value); err != nil {
		panic(err) // the entries hold only what Plain gives
	} else if node.Kind != yaml.ScalarNode {
		node.Style = yaml.FlowStyle
	}
	m.Content = append(m.Content, &key, &node)
	return m
}

// add is set, but leaves out a value that is zero or empty.
func (m *mapping) add(name string, value any) *mapping {
	inner, isMapping := value.(*mapping)
	words, isList := value.([]string)
	if IsZero(value) || isMapping && len(inner.Content) == 0 || isList && len(words) == 0 {
		return m
	}
	return m.set(name, value)
}

func (m *mapping) onOneLine() *mapping {
	m.Style = yaml.FlowStyle
	return m
}

// Catalogue writes what the game has registered as a tree file that only declares.
func (r *Registry) Catalogue() []byte {
	e := exporter{r, r.gameKeyTypes()}
	keyTypes, types, schemas, trees := newMapping(), newMapping(), newMapping(), newMapping()
	for _, t := range e.keyTypes {
		keyTypes.set(t.Name, e.keyType(t))
	}
	for _, t := range r.Types() {
		if !t.Builtin {
			types.set(t.Name, e.nodeType(t))
		}
	}
	for _, name := range r.SchemaNames() {
		schemas.set(name, newMapping().set("keys", keyEntries(r.Schema(name))))
	}
	for _, name := range r.TreeNames() {
		trees.set(name, newMapping().set("keys", keyEntries(r.TreeKeys(name))).set("in-game", true))
	}
	file := newMapping().set("format", 1).add("key-types", keyTypes).add("types", types).add("schemas", schemas).add("trees", trees)
	file.add("functions", e.functionEntries()).add("components", e.componentEntries())
	data, err := yaml.Dump(&file.Node, yaml.WithLineWidth(-1))
	if err != nil {
		panic(err)
	}
	return append([]byte("# What a game has registered. Generated: do not edit.\n"), data...)
}

// exporter writes the entries of a catalogue.
type exporter struct {
	*Registry
	keyTypes []KeyType // the game's own
}

// gameKeyTypes lists the key types that are not built in. Messages come last, since they name their payloads' types.
func (r *Registry) gameKeyTypes() []KeyType {
	var plain, messages []KeyType
	all := r.KeyTypes()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		t := all[name]
		if slices.Contains(builtinKeyTypes, t) {
			continue
		}
		t.Name = name
		if PayloadOf(t.Go) != nil {
			messages = append(messages, t)
		} else {
			plain = append(plain, t)
		}
	}
	return append(plain, messages...)
}

// keyType says how the constants of one of the game's types are written.
func (e exporter) keyType(t KeyType) any {
	nameOf := func(t reflect.Type) string { return e.KeyTypeOf(t).Name }
	m := newMapping().onOneLine()
	switch kind := t.Go.Kind(); {
	case t.standsIn():
		return nameOf(t.Go)
	case PayloadOf(t.Go) != nil:
		return m.set("like", "message<"+nameOf(PayloadOf(t.Go))+">")
	case t.Enum != nil && kind != reflect.Slice:
		m.set("enum", t.Enum.Words)
		if string(t.Enum.Zero) != t.Enum.Words[0] {
			m.set("zero", string(t.Enum.Zero))
		}
		return m
	case ReadsText(t.Go), kind == reflect.Interface && t.Go.NumMethod() == 0:
		return m.set("like", "any")
	}
	for _, builtin := range builtinKeyTypes {
		if builtin.Go.Name() == t.Go.Kind().String() {
			return m.set("like", builtin.Name)
		}
	}
	switch form := e.formOf(t.Go); form.Shape {
	case Optional:
		return m.set("optional", form.Item.Name)
	case List:
		return m.set("list", form.Item.Name).add("length", form.Length)
	case Map:
		return m.set("map", []string{form.Key.Name, form.Item.Name})
	default:
		return newMapping().set("fields", e.properties(form.Fields))
	}
}

func keyEntries(keys []Key) *mapping {
	entries := newMapping()
	for _, k := range keys {
		entry := newMapping().set("type", k.Type.Name)
		if !k.StartsAtZero() && k.Type.Go != TreeType {
			entry.add("default", Plain(k.Default))
		}
		if k.Limits.KeepLatest {
			entry.set("keep", "latest")
		}
		if k.Limits.TTL != 0 {
			entry.set("ttl", Plain(k.Limits.TTL))
		}
		entries.set(k.Name, entry.add("help", k.Help))
	}
	return entries
}

func (e exporter) nodeType(t *Type) *mapping {
	entry := newMapping().set("kind", KindName(t.Kind)).add("help", t.Help).add("icon", t.Icon)
	if t.Category != GameCategory {
		entry.add("category", t.Category)
	}
	return entry.add("aborts", words(t.Aborts...)).add("traits", traitsEntry(t.Traits)).add("properties", e.properties(t.Properties))
}

func (e exporter) properties(properties []Property) *mapping {
	entries := newMapping()
	for _, p := range properties {
		entry := newMapping().set("type", e.PropertyTypeName(p))
		switch {
		case !p.TakesKey:
			entry.set("takes", "constant")
		case !p.TakesConstant:
			entry.set("takes", "key")
		}
		if p.Written || p.Observed {
			entry.set("key", p.KeyUse())
		}
		entry.add("list", p.List).add("required", p.Required).add("accepts", e.accepts(p)).add("same-as", p.SameAs).add("it", p.It).add("scalar", p.Scalar)
		entry.add("choices", p.Options()).add("words", slices.Sorted(maps.Keys(p.Words))).add("default", p.plainDefault())
		entries.set(p.Name, entry.add("min", p.Min).add("max", p.Max).add("help", p.Help))
	}
	return entries
}

// accepts adds the game's types that a property takes, where a stand-in would not show it: files
// know a type neither by its Go name nor, if it is written as text, by its kind.
func (e exporter) accepts(p Property) []string {
	accepts := slices.Clone(p.Accepts)
	for _, t := range e.keyTypes {
		isText := t.Enum != nil || ReadsText(t.Go)
		isShown := func(family string) bool {
			return constraint.IsKind(family) && !isText && constraint.Accepts([]string{family}, t.Go) || t.IsNamed(family)
		}
		if len(p.Accepts) > 0 && constraint.Accepts(p.Accepts, t.Go) && !slices.ContainsFunc(accepts, isShown) {
			accepts = append(accepts, t.Name)
		}
	}
	return accepts
}
