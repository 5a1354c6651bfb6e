package edit

import (
	"cmp"
	"slices"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Scope says where a key is declared.
type Scope string

// The scopes, from the nearest.
const (
	TreeScope   Scope = "tree"
	FileScope   Scope = "file"
	SchemaScope Scope = "schema"
	GameScope   Scope = "game"
)

// Key is one declaration of a key.
type Key struct {
	Name string
	// Type has only its Name if the loader does not know it.
	Type          catalogue.KeyType
	Default, Help string
	// Keep and TTL are a message's limits, as the file gives them.
	Keep, TTL string
	Scope     Scope
	// Schema is the name of the schema that declares it, if one does.
	Schema string

	file   *File         // nil for the game's
	holder *splice.Value // the mapping that has the `keys`
	entry  *splice.Entry
}

// keySet is the declarations that a tree sees. A name has several if it is declared again, the nearest first.
type keySet struct {
	nearest []*Key
	byName  map[string][]*Key
	schemas map[string]bool // that it extends, at any remove, with whether each was found
}

func (s *keySet) add(keys ...*Key) {
	for _, k := range keys {
		if len(s.byName[k.Name]) == 0 {
			s.nearest = append(s.nearest, k)
		}
		s.byName[k.Name] = append(s.byName[k.Name], k)
	}
}

// Keys returns the nearest declaration of each key that the tree sees, its own first.
func (t *Tree) Keys() []*Key { return t.keySet().nearest }

// Key returns the nearest declaration of a name, or nil. A nil tree has no keys.
func (t *Tree) Key(name string) *Key {
	if t == nil || len(t.keySet().byName[name]) == 0 {
		return nil
	}
	return t.keySet().byName[name][0]
}

func (t *Tree) keySet() *keySet {
	if t.keys != nil {
		return t.keys
	}
	t.keys = &keySet{byName: map[string][]*Key{}, schemas: map[string]bool{}}
	var header *splice.Value
	if t.hasHeader() {
		header = t.Entry.Value
	}
	t.keys.add(t.Load.declared(t.File, header, TreeScope, "")...)
	t.keys.add(t.Load.declared(t.File, t.File.top(), FileScope, "")...)
	t.Load.inherit(t.keys, header)
	t.Load.inherit(t.keys, t.File.top())
	return t.keys
}

// declared reads the `keys` of a tree, a file or a schema.
func (l *Load) declared(f *File, holder *splice.Value, scope Scope, schema string) (keys []*Key) {
	for _, entry := range holder.Get("keys").Fields() {
		body := entry.Value
		keys = append(keys, &Key{
			Name: entry.Name(), Type: l.keyType(cmp.Or(body.String(), body.Get("type").String())),
			Default: inline(body.Get("default")), Help: body.Get("help").String(),
			Keep: body.Get("keep").String(), TTL: body.Get("ttl").String(),
			Scope: scope, Schema: schema, file: f, holder: holder, entry: entry,
		})
	}
	return keys
}

// inherit adds the keys of the schemas that a holder extends.
func (l *Load) inherit(into *keySet, holder *splice.Value) {
	for _, item := range slices.Backward(holder.Field("extends").Items()) {
		name := item.Value.String()
		if _, seen := into.schemas[name]; seen {
			continue
		}
		into.schemas[name] = slices.Contains(l.Registry.SchemaNames(), name)
		if into.schemas[name] {
			into.add(gameKeys(l.Registry.Schema(name), name)...)
			continue
		}
		for _, f := range l.files() {
			if schema := f.top().Get("schemas").Named(name); schema != nil {
				into.add(l.declared(f, schema.Value, SchemaScope, name)...)
				into.schemas[name] = true
				l.inherit(into, schema.Value)
				break
			}
		}
	}
}

func gameKeys(described []catalogue.Key, schema string) (keys []*Key) {
	for _, k := range described {
		keys = append(keys, &Key{Name: k.Name, Type: k.Type, Default: DefaultText(k.Default), Help: k.Help, Scope: GameScope, Schema: schema})
	}
	return keys
}

// calleeKeys returns the keys of the tree that a Subtree calls, which may be one of the game's.
func (p *Part) calleeKeys() []*Key {
	if callee := p.Callee(); callee != nil {
		return callee.Keys()
	}
	registry, name := p.Tree.Load.Registry, p.Value().Get("tree").String()
	if !p.IsCall() || registry.Tree(name) == nil {
		return nil
	}
	return gameKeys(registry.TreeKeys(name), name)
}

// declaration returns the key as a file would declare it elsewhere.
func (k *Key) declaration() *splice.Entry {
	if k.entry == nil {
		return splice.NewField(k.Name, splice.NewText(k.Type.Name))
	}
	value := k.entry.Value.Copy()
	if value.Is(document.Mapping) {
		value.Remove(value.Field("was")) // the earlier name was the original's
	}
	return splice.NewField(k.Name, value)
}

// formerNames lists the `was` of a key's or a tree's mapping.
func formerNames(body *splice.Value) (names []string) {
	for _, item := range body.Field("was").Items() {
		names = append(names, item.Value.String())
	}
	return names
}
