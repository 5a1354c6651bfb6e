package catalogue

import (
	"fmt"
	"reflect"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// Type is a node type that files may name.
type Type struct {
	Name, Help string
	Kind       bt.Kind
	// Icon is a word that names a picture, as Place.Icon gives; empty for that of the kind. Category is its heading in a palette.
	Icon, Category string
	// Properties are in the order of their declaration.
	Properties []Property
	// Aborts is a decorator's allowed abort modes, the default first; nil for all.
	Aborts []bt.AbortMode
	// Traits are those that every node of the type has.
	Traits bt.Traits
	// Prototype is a struct with the defaults, a ready Node, Decorator or Service, or nil for a type that is only declared.
	Prototype any
	Builtin   bool
}

// Kinds lists the kinds of type, and KindNames their names in files.
var (
	Kinds     = []bt.Kind{bt.KindComposite, bt.KindTask, bt.KindDecorator, bt.KindService}
	KindNames = []string{"composite", "task", "decorator", "service"}
)

// AbortModes lists the abort modes, and AbortNames their names in files.
var (
	AbortModes = []bt.AbortMode{bt.None, bt.Self, bt.LowerPriority, bt.Both}
	AbortNames = words(AbortModes...)
)

// KindName is a kind's name in files.
func KindName(k bt.Kind) string { return KindNames[slices.Index(Kinds, k)] }

// NewType describes a definition. It panics if files could not use it.
func NewType(d bt.Definition) *Type {
	t := &Type{Name: d.Name, Help: d.Help, Kind: d.Kind, Prototype: d.Prototype, Category: GameCategory}
	if d.Name == "" {
		panic("treefile: a node type needs a name")
	}
	switch d.Prototype.(type) {
	case bt.Node, bt.Decorator, bt.Service:
		return t
	}
	t.Prototype = structOf(d.Name, d.Prototype).Interface()
	impl := t.New()
	if pictured, ok := impl.(interface{ Icon() string }); ok {
		t.Icon = pictured.Icon()
	}
	t.Category = categoryOf(t, impl)
	for _, p := range PropertiesOf(impl) {
		if slices.Contains(ReservedFields(d.Kind), p.Name) {
			panic(fmt.Sprintf("treefile: the node type %q has a property %q, a name that files use for something else; rename it with a `bt:\"...\"` tag", d.Name, p.Name))
		}
		absent := p.TakesKey && p.Default == nil || p.It == "-" && IsZero(p.Default) || p.Type == ConditionType && IsZero(p.Default)
		p.Required = absent && !p.Optional
		t.Properties = append(t.Properties, p)
	}
	if limited, ok := impl.(interface{ AbortModes() []bt.AbortMode }); ok {
		t.Aborts = limited.AbortModes()
	} else if d.Kind == bt.KindDecorator && !hasCheck(impl) {
		t.Aborts = []bt.AbortMode{bt.None}
	}
	t.Traits = traitsOf(t)
	return t
}

// New returns a pointer to a copy of a struct prototype.
func (t *Type) New() any {
	impl := reflect.New(reflect.TypeOf(t.Prototype))
	impl.Elem().Set(reflect.ValueOf(t.Prototype))
	return impl.Interface()
}

// KindOf tells a prototype's kind by its hooks. It panics if it has none.
func KindOf(name string, prototype any) bt.Kind {
	switch node := prototype.(type) {
	case bt.Node:
		return node.Kind()
	case bt.Decorator:
		return bt.KindDecorator
	case bt.Service:
		return bt.KindService
	}
	methods := reflect.PointerTo(structOf(name, prototype).Type())
	has := func(hooks ...string) bool {
		return slices.ContainsFunc(hooks, func(hook string) bool { _, ok := methods.MethodByName(hook); return ok })
	}
	switch {
	case has("Execute"):
		return bt.KindTask
	case has("Run"):
		return bt.KindService
	case has("Next", "Join"):
		return bt.KindComposite
	case has("Check", "Enter", "Exit", "Tick", "ChangeResult", "Repeat", "Ready", "Refused", "KeyChanged"):
		return bt.KindDecorator
	}
	panic(fmt.Sprintf("treefile: the node type %q has no hooks; give %T a method Execute (task), Run (service), Next (composite) or Check (decorator)", name, prototype))
}

func structOf(name string, prototype any) reflect.Value {
	value := reflect.Indirect(reflect.ValueOf(prototype))
	if value.Kind() != reflect.Struct {
		panic(fmt.Sprintf("treefile: the node type %q is a %T; register a struct with hooks, or wrap a function in bt.Do, bt.If or bt.Every", name, prototype))
	}
	return value
}
