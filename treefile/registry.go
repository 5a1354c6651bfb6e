package treefile

import (
	"reflect"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
)

// Registry holds the node types, key types, schemas and trees that files may name.
// Once it is filled, any number of goroutines may load from it.
type Registry struct{ types *catalogue.Registry }

// NewRegistry returns a registry that knows the composites of package btsystem, and all of
// packages nodes and spatial. The spatial nodes use the zero Space, which is donburi's transform,
// until [Registry.Define] is given the Definitions of another.
func NewRegistry() *Registry { return &Registry{catalogue.New()} }

// Add registers a game's node type. It hides a built-in type of the same name.
//
// node is a struct with hooks, whose exported fields become the type's properties and give their
// defaults. Or it is a ready [bt.Node], [bt.Decorator] or [bt.Service], such as [bt.Do], [bt.If]
// and [bt.Every] make from a function.
func (r *Registry) Add(name, help string, node any) {
	r.Define(bt.Definition{Name: name, Help: help, Kind: catalogue.KindOf(name, node), Prototype: node})
}

// Define registers the node types that a package lists, as [Registry.Add] does one.
func (r *Registry) Define(definitions ...bt.Definition) {
	for _, d := range definitions {
		must(r.registry().AddType(catalogue.NewType(d)))
	}
}

// AddSchema registers keys that are declared in Go. A file takes them with `extends: [name]`.
// If it declares one of them itself, the two declarations must agree.
func (r *Registry) AddSchema(name string, s *bt.Schema) {
	if s == nil {
		panic("treefile: AddSchema was given a nil schema")
	}
	must(r.registry().AddSchema(name, s))
}

// DescribeKey says what a key that is declared in Go is for. The catalogue carries it to the editor.
func (r *Registry) DescribeKey(key bt.AnyKey, help string) { r.registry().DescribeKey(key, help) }

// AddTree lets files call a tree that was built in Go, by its name.
func (r *Registry) AddTree(t *bt.Tree) {
	if t == nil {
		panic("treefile: AddTree was given a nil tree")
	}
	must(r.registry().AddTree(t))
}

// AddKeyType lets files declare keys of type T. Its constants are written as its fields are, or as
// text if it is an [encoding.TextUnmarshaler].
func AddKeyType[T any](r *Registry, name string) {
	must(r.registry().AddKeyType(catalogue.KeyType{Name: name, Go: reflect.TypeFor[T]()}))
}

// Catalogue describes all that the game has registered, as a YAML file. With it the command line
// checks the game's trees without linking the game.
func (r *Registry) Catalogue() []byte { return r.registry().Catalogue() }

// JSONSchema describes tree files with the registered types, for completion in an editor.
func (r *Registry) JSONSchema() []byte { return r.registry().JSONSchema() }

// Reference describes every registered type and its properties, in Markdown.
func (r *Registry) Reference() string { return r.registry().Reference() }

func (r *Registry) registry() *catalogue.Registry {
	if r == nil || r.types == nil {
		panic("treefile: a Registry must come from NewRegistry")
	}
	return r.types
}

func must(err error) {
	if err != nil {
		panic("treefile: " + err.Error())
	}
}
