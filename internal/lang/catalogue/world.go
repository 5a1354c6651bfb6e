package catalogue

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/formula"
	"github.com/kinome/kinome/nodes/spatial"
)

// world is what expressions can reach besides keys.
type world struct {
	functions  map[string]*Function
	components map[string]*Component
	space      spatial.Space // of the spatial nodes that the game has registered
}

// Argument works out an argument of a call, and writes it as a Go value of the parameter's type.
type Argument = func(in formula.Input[*bt.Context], into unsafe.Pointer)

// Function is a game's function. Its types lack names unless a file declares it: see [Registry.Signature].
type Function struct {
	Name, Help string
	Parameters []KeyType
	Result     KeyType
	// Call writes the result. It is nil without the game.
	Call func(in formula.Input[*bt.Context], arguments []Argument, into unsafe.Pointer)
}

// Component is a game's component or tag.
type Component struct {
	Name string
	Go   donburi.IComponentType
	// StandsIn is true without the game. Go is then a tag, and Declared the type of the data, if it has any.
	StandsIn bool
	Declared KeyType
}

// ComponentRefType is the type of a property that names a component.
var ComponentRefType = reflect.TypeFor[donburi.IComponentType]()

var standInTags = struct {
	sync.Mutex
	byName map[string]donburi.IComponentType
}{byName: map[string]donburi.IComponentType{}}

// StandInComponent returns a component as a file declares it. donburi never forgets a tag, so each name has one for good.
func StandInComponent(name string, data KeyType) *Component {
	standInTags.Lock()
	defer standInTags.Unlock()
	if standInTags.byName[name] == nil {
		standInTags.byName[name] = donburi.NewTag().SetName(name + " ") // so that HasComponent never takes it for the game's
	}
	return &Component{Name: name, Go: standInTags.byName[name], StandsIn: true, Declared: data}
}

// AddFunction adds a game's function. It hides a built-in one of its name.
func (r *Registry) AddFunction(f *Function) error {
	return addOnce(&r.functions, "function", f.Name, f)
}

// AddComponent adds a game's component or tag.
func (r *Registry) AddComponent(c *Component) error {
	return addOnce(&r.components, "component", c.Name, c)
}

func addOnce[T any](all *map[string]*T, what, name string, one *T) error {
	switch {
	case name == "":
		return fmt.Errorf("a %s needs a name", what)
	case (*all)[name] != nil:
		return fmt.Errorf("the %s %q is registered twice", what, name)
	case *all == nil:
		*all = map[string]*T{}
	}
	(*all)[name] = one
	return nil
}

// Copy returns a registry to which one load can add functions and components of its own.
func (r *Registry) Copy() *Registry {
	own := *r
	own.functions, own.components = maps.Clone(r.functions), maps.Clone(r.components)
	return &own
}

// Function returns a game's function, or nil.
func (r *Registry) Function(name string) *Function { return r.functions[name] }

// FunctionNames lists the game's functions, sorted.
func (r *Registry) FunctionNames() []string { return slices.Sorted(maps.Keys(r.functions)) }

// Component returns a game's component, or nil.
func (r *Registry) Component(name string) *Component { return r.components[name] }

// ComponentNames lists the game's components, sorted.
func (r *Registry) ComponentNames() []string { return slices.Sorted(maps.Keys(r.components)) }

// Space gives entities their positions.
func (r *Registry) Space() spatial.Space { return r.space }

// noteSpace learns the game's Space from one of its Definitions.
func (r *Registry) noteSpace(t *Type) {
	if node, ok := t.Prototype.(interface{ Space() spatial.Space }); ok && isOurs(t.Prototype) {
		r.space = node.Space()
	}
}

// Signature gives a function's types by the names that they have now, since a game may register a type after a function that uses it.
func (r *Registry) Signature(f *Function) (parameters []KeyType, result KeyType) {
	if f.Call == nil {
		return f.Parameters, f.Result
	}
	for _, p := range f.Parameters {
		parameters = append(parameters, r.KeyTypeOf(p.Go))
	}
	return parameters, r.KeyTypeOf(f.Result.Go)
}

// ComponentType gives the type of a component's data. For a tag, its Go is nil.
func (r *Registry) ComponentType(c *Component) KeyType {
	switch t := c.Go.Typ(); {
	case c.StandsIn && c.Declared.Go != nil:
		return c.Declared
	case t == reflect.TypeFor[donburi.Tag]() || t.Size() == 0:
		return KeyType{Name: "tag"}
	default:
		return r.KeyTypeOf(t)
	}
}

// worldTypes lists the Go types of the game's functions and components.
func (r *Registry) worldTypes() (types []reflect.Type) {
	for _, name := range r.FunctionNames() {
		if f := r.functions[name]; f.Call != nil {
			for _, t := range append(slices.Clip(f.Parameters), f.Result) {
				types = append(types, t.Go)
			}
		}
	}
	for _, name := range r.ComponentNames() {
		if c := r.components[name]; !c.StandsIn && r.ComponentType(c).Go != nil {
			types = append(types, c.Go.Typ())
		}
	}
	return types
}

func (e exporter) functionEntries() *mapping {
	entries := newMapping()
	for _, name := range e.FunctionNames() {
		parameters, result := e.Signature(e.Function(name))
		entry := newMapping().add("takes", TypeNames(parameters)).set("gives", result.Name).add("help", e.Function(name).Help)
		entries.set(name, entry)
	}
	return entries
}

func (e exporter) componentEntries() *mapping {
	entries := newMapping()
	for _, name := range e.ComponentNames() {
		if t := e.ComponentType(e.Component(name)); t.Go == nil {
			entries.set(name, "tag")
		} else {
			entries.set(name, newMapping().onOneLine().set("type", t.Name))
		}
	}
	return entries
}

// TypeNames gives the names of some types.
func TypeNames(types []KeyType) []string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.Name
	}
	return names
}
