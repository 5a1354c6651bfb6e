package catalogue

import (
	"fmt"
	"reflect"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// Type is a node type that files may name.
type Type struct {
	Name, Help string
	Kind       bt.Kind
	Properties []Property
	// Aborts is a decorator's allowed abort modes, the default first; nil for all.
	Aborts []bt.AbortMode
	// Prototype is a struct with the defaults, a ready Node, Decorator or Service, or nil for a type that is only declared.
	Prototype any
	Builtin   bool
}

// Property is a property of a Type.
type Property struct {
	bt.Property
	// Declared is set if a file describes the property, and no Go field.
	Declared bool
	// TypeName is set for a declared property, whose Type may be only a stand-in.
	TypeName string
	// Default is the value when a file gives none, or nil.
	Default  any
	Required bool
	// Choices is set for a declared property that takes only these words.
	Choices []string
	// Words stand for constants, as forever does for a Loop's count.
	Words map[string]any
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

// CommonFields lists the fields that every type of a kind has besides its properties.
func CommonFields(k bt.Kind) []string {
	switch k {
	case bt.KindDecorator:
		return []string{"type", "name", "not", "aborts", "notify"}
	case bt.KindService:
		return []string{"type", "name", "interval", "deviation", "every-entry"}
	}
	return []string{"type", "name", "decorators", "services", "children"}
}

// NewType describes a definition. It panics if files could not use it.
func NewType(d bt.Definition) *Type {
	t := &Type{Name: d.Name, Help: d.Help, Kind: d.Kind, Prototype: d.Prototype}
	if d.Name == "" {
		panic("treefile: a node type needs a name")
	}
	switch d.Prototype.(type) {
	case bt.Node, bt.Decorator, bt.Service:
		return t
	}
	t.Prototype = structOf(d.Name, d.Prototype).Interface()
	impl := t.New()
	for _, p := range bt.Properties(impl) {
		if slices.Contains(CommonFields(d.Kind), p.Name) {
			panic(fmt.Sprintf("treefile: the node type %q has a property %q, a name that files use for something else; rename it with a `bt:\"...\"` tag", d.Name, p.Name))
		}
		property := Property{Property: p, Default: p.Get(impl)}
		absent := p.TakesKey && property.Default == nil || p.Type == ConditionType && IsZero(property.Default)
		property.Required = absent && !p.Optional
		if p.Name == "count" && isBuiltinLoop(t.Prototype) {
			property.Words = map[string]any{"forever": nodes.Forever}
		}
		t.Properties = append(t.Properties, property)
	}
	if limited, ok := impl.(interface{ AbortModes() []bt.AbortMode }); ok {
		t.Aborts = limited.AbortModes()
	} else if d.Kind == bt.KindDecorator && !reflect.ValueOf(impl).MethodByName("Check").IsValid() {
		t.Aborts = []bt.AbortMode{bt.None}
	}
	return t
}

func isBuiltinLoop(prototype any) bool {
	t := reflect.TypeOf(prototype)
	return t.Name() == "loop" && t.PkgPath() == reflect.TypeFor[nodes.Timer]().PkgPath()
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
