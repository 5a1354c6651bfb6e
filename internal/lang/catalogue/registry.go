package catalogue

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"sync"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

// Registry holds everything that a file may name without declaring it.
type Registry struct {
	types    map[string][]*Type // several only for Stub, which is both a task and a service
	keyTypes []KeyType
	schemas  map[string]func() []Key
	trees    map[string]gameTree
	keyHelp  map[keyName]string
	world
}

// gameTree is a tree that files may call. keys is set if a catalogue declares it.
type gameTree struct {
	tree *bt.Tree
	keys []Key
}

// keyName identifies a Go key.
type keyName struct {
	name string
	typ  reflect.Type
}

// Key is a key of one of the game's schemas.
type Key struct {
	Name    string
	Type    KeyType
	Default any
	Help    string
	Limits  nodes.MessageLimits // of a message
	// Schema is the Go schema that declares the key; nil for one read from a catalogue.
	Schema *bt.Schema
}

// StartsAtZero reports whether the key has no default but its type's.
func (k Key) StartsAtZero() bool {
	return IsZero(k.Default) || k.Type.Go == enum.WordType && k.Default == k.Type.Zero()
}

// New returns a registry of the built-in types.
func New() *Registry {
	r := &Registry{
		types:    map[string][]*Type{},
		keyTypes: slices.Clone(builtinKeyTypes),
		schemas:  map[string]func() []Key{},
		trees:    map[string]gameTree{},
		keyHelp:  map[keyName]string{},
	}
	r.AddBuiltins(slices.Concat(structural, nodes.Definitions(), spatial.Space{}.Definitions())...)
	return r
}

var builtins = sync.OnceValue(New)

// Builtin returns the built-in type of a name, whatever a game has put in its place, or nil.
func Builtin(name string, kind bt.Kind) *Type { return builtins().Type(name, kind) }

// AddBuiltins adds types that a game may replace.
func (r *Registry) AddBuiltins(definitions ...bt.Definition) {
	for _, d := range definitions {
		t := NewType(d)
		t.Builtin = true
		if t.Category == GameCategory {
			t.Category = Categories[0]
		}
		r.types[t.Name] = append(r.types[t.Name], t)
	}
}

// AddType adds a game's type. It replaces a built-in of its name, so that a built-in added in a
// later version breaks no game. For that reason too, such a built-in stays one when it arrives
// among a package's Definitions, and gives way to the game's whichever comes first.
func (r *Registry) AddType(t *Type) error {
	old := r.Type(t.Name, t.Kind)
	t.Builtin = isLaterBuiltin(t)
	r.noteSpace(t)
	switch {
	case old == nil || old.Builtin:
		r.types[t.Name] = []*Type{t}
	case !t.Builtin:
		return fmt.Errorf("the node type %q is registered twice", t.Name)
	}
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
		keys = append(keys, Key{Name: k.Name(), Type: r.KeyTypeOf(k.Type()), Default: k.Default(), Help: r.keyHelp[keyName{k.Name(), k.Type()}], Limits: seam.Of[nodes.MessageLimits]().LimitsOf(s, k), Schema: s})
	}
	return keys
}

// DescribeKey gives a Go key its help.
func (r *Registry) DescribeKey(k bt.AnyKey, help string) {
	r.keyHelp[keyName{k.Name(), k.Type()}] = help
}

// SchemaNames lists the game's schemas, sorted.
func (r *Registry) SchemaNames() []string { return slices.Sorted(maps.Keys(r.schemas)) }

// Schema returns the keys of one of SchemaNames.
func (r *Registry) Schema(name string) []Key { return r.schemas[name]() }

// AddTree adds a tree that files may call. keys describes the keys of one that has no Go counterpart here.
func (r *Registry) AddTree(t *bt.Tree, keys ...Key) error {
	if r.Tree(t.Name()) != nil {
		return fmt.Errorf("the tree %q is registered twice", t.Name())
	}
	r.trees[t.Name()] = gameTree{t, keys}
	return nil
}

// Tree returns a registered tree, or nil.
func (r *Registry) Tree(name string) *bt.Tree { return r.trees[name].tree }

// TreeKeys returns the keys of one of TreeNames.
func (r *Registry) TreeKeys(name string) []Key {
	if t := r.trees[name]; t.keys != nil {
		return t.keys
	}
	return r.KeysOf(r.Tree(name).Schema())
}

// TreeNames lists the registered trees, sorted.
func (r *Registry) TreeNames() []string { return slices.Sorted(maps.Keys(r.trees)) }

// usedTypes lists the Go types in the game's schemas, trees, node types and key types, and those inside them.
func (r *Registry) usedTypes() []reflect.Type {
	var used []reflect.Type
	seen := map[reflect.Type]bool{}
	var use func(t reflect.Type)
	use = func(t reflect.Type) {
		if seen[t] {
			return
		}
		seen[t], used = true, append(used, t)
		for _, part := range partsOf(t) {
			use(part)
		}
	}
	for _, t := range r.keyTypes[len(builtinKeyTypes):] {
		if !t.Distinct {
			use(t.Go)
		}
	}
	for _, t := range r.worldTypes() {
		use(t)
	}
	var keys []Key
	for _, name := range r.SchemaNames() {
		keys = append(keys, r.Schema(name)...)
	}
	for _, name := range r.TreeNames() {
		keys = append(keys, r.TreeKeys(name)...)
	}
	for _, k := range keys {
		if !k.Type.Distinct {
			use(k.Type.Go)
		}
	}
	for _, t := range r.Types() {
		for _, p := range t.Properties {
			if !t.Builtin && !p.Declared && p.Type != nil {
				use(p.Type)
			}
		}
	}
	return used
}
