package catalogue

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

// Registry holds everything that a file may name without declaring it.
type Registry struct {
	types    map[string][]*Type // several only for Stub, which is both a task and a service
	keyTypes []KeyType
	schemas  map[string]func() []Key
	trees    map[string]*bt.Tree
}

// Key is a key of one of the game's schemas.
type Key struct {
	Name    string
	Type    KeyType
	Default any
	// Schema is the Go schema that declares the key; nil for one read from a catalogue.
	Schema *bt.Schema
}

// New returns a registry of the built-in types.
func New() *Registry {
	r := &Registry{
		types:    map[string][]*Type{},
		keyTypes: slices.Clone(builtinKeyTypes),
		schemas:  map[string]func() []Key{},
		trees:    map[string]*bt.Tree{},
	}
	r.AddBuiltins(slices.Concat(structural, nodes.Definitions(), spatial.Space{}.Definitions())...)
	return r
}

// AddBuiltins adds types that a game may replace.
func (r *Registry) AddBuiltins(definitions ...bt.Definition) {
	for _, d := range definitions {
		t := NewType(d)
		t.Builtin = true
		r.types[t.Name] = append(r.types[t.Name], t)
	}
}

// AddType adds a game's type. It replaces a built-in of its name, so that a built-in added in a
// later version breaks no game.
func (r *Registry) AddType(t *Type) error {
	if old := r.Type(t.Name, t.Kind); old != nil && !old.Builtin {
		return fmt.Errorf("the node type %q is registered twice", t.Name)
	}
	r.types[t.Name] = []*Type{t}
	return nil
}

// Type returns the type of a name, or nil. If there are several, it prefers the given kind.
func (r *Registry) Type(name string, kind bt.Kind) *Type {
	types := r.types[name]
	if len(types) == 0 {
		return nil
	}
	return types[max(0, slices.IndexFunc(types, func(t *Type) bool { return t.Kind == kind }))]
}

// Types returns the node types, sorted by name.
func (r *Registry) Types() []*Type {
	all := slices.Concat(slices.Collect(maps.Values(r.types))...)
	slices.SortFunc(all, func(a, b *Type) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind)) })
	return all
}

// TypeNames lists the node types in no order.
func (r *Registry) TypeNames() iter.Seq[string] { return maps.Keys(r.types) }

// AddSchema adds a game's schema. Its keys are read at each use, since package variables may still be declaring them.
func (r *Registry) AddSchema(name string, s *bt.Schema) error {
	return r.AddKeys(name, func() []Key { return r.KeysOf(s) })
}

// AddKeys adds a schema that has no Go counterpart here.
func (r *Registry) AddKeys(name string, keys func() []Key) error {
	if r.schemas[name] != nil {
		return fmt.Errorf("the schema %q is registered twice", name)
	}
	r.schemas[name] = keys
	return nil
}

// KeysOf describes the keys of a Go schema.
func (r *Registry) KeysOf(s *bt.Schema) []Key {
	var keys []Key
	for _, k := range s.Keys() {
		keys = append(keys, Key{Name: k.Name(), Type: r.KeyTypeOf(k.Type()), Default: k.Default(), Schema: s})
	}
	return keys
}

// SchemaNames lists the game's schemas, sorted.
func (r *Registry) SchemaNames() []string { return slices.Sorted(maps.Keys(r.schemas)) }

// Schema returns the keys of one of SchemaNames.
func (r *Registry) Schema(name string) []Key { return r.schemas[name]() }

// AddTree adds a tree that files may call.
func (r *Registry) AddTree(t *bt.Tree) error {
	if r.trees[t.Name()] != nil {
		return fmt.Errorf("the tree %q is registered twice", t.Name())
	}
	r.trees[t.Name()] = t
	return nil
}

// Tree returns a registered tree, or nil.
func (r *Registry) Tree(name string) *bt.Tree { return r.trees[name] }

// TreeNames lists the registered trees, sorted.
func (r *Registry) TreeNames() []string { return slices.Sorted(maps.Keys(r.trees)) }

// usedTypes lists the Go types in the game's schemas, trees and node types.
func (r *Registry) usedTypes() []reflect.Type {
	var used []reflect.Type
	for _, name := range r.SchemaNames() {
		for _, k := range r.Schema(name) {
			used = append(used, k.Type.Go)
		}
	}
	for _, name := range r.TreeNames() {
		for _, k := range r.trees[name].Schema().Keys() {
			used = append(used, k.Type())
		}
	}
	for _, t := range r.Types() {
		for _, p := range t.Properties {
			if !t.Builtin && p.Type != nil {
				used = append(used, p.Type)
			}
		}
	}
	return used
}
