package catalogue

import (
	"reflect"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/constraint"
	"github.com/kinome/kinome/nodes"
)

// Property is a property of a [Type]: what the engine knows of it, and what files add to that.
type Property struct {
	bt.Property
	// Declared is set if a file describes the property, and no Go field.
	Declared bool
	// DeclaredAs is the type that a declared property names, for which Type may be only a stand-in.
	DeclaredAs KeyType
	// Default is the value when a file gives none, or nil.
	Default  any
	Required bool
	// Choices is set for a declared property that takes only these words.
	Choices []string
	// Words stand for constants, as forever does for a Loop's count.
	Words map[string]any

	// A property of any type gives its constant the type of the key in the property SameAs, as
	// Compare's value has that of its key. Failing that, it takes a type that it accepts.
	// If it accepts all, Scalar lets it take only a bool, a number, a duration or text.
	SameAs string
	Scalar bool
	// IsItem gives it the type of the items of the list in SameAs, as for Push's value.
	IsItem bool
}

// PropertiesOf describes the fields of the struct that impl points to. Their values are the defaults.
func PropertiesOf(impl any) []Property {
	fields, subject := bt.Properties(impl), ""
	if i := slices.IndexFunc(fields, func(p bt.Property) bool { return p.Type == nil && !p.TakesConstant && !p.List }); i >= 0 {
		subject = fields[i].Name
	}
	var properties []Property
	for _, field := range fields {
		p := Property{Property: field, Default: field.Get(impl)}
		if p.Type == nil && p.TakesConstant {
			p.SameAs, p.Scalar = subject, len(p.Accepts) == 0
			_, p.IsItem = impl.(interface{ ValueIsItem() })
		}
		if p.Forever {
			p.Words = map[string]any{"forever": nodes.Forever}
		}
		properties = append(properties, p)
	}
	return properties
}

// PropertyType is the type of a property's value, or of each in a list. Its Go is nil if any type will do.
func (r *Registry) PropertyType(p Property) KeyType {
	switch {
	case p.DeclaredAs.Name != "":
		return p.DeclaredAs
	case p.Type == nil:
		return KeyType{Name: "any"}
	}
	return r.KeyTypeOf(p.Type)
}

// PropertyTypeName is the name in files of a property's type.
func (r *Registry) PropertyTypeName(p Property) string { return r.PropertyType(p).Name }

// Admits reports whether the property's accepts list allows a type.
func (p Property) Admits(t KeyType) bool {
	if len(p.Accepts) == 0 || !p.Declared {
		return constraint.Accepts(p.Accepts, t.Go)
	}
	return slices.ContainsFunc(p.Accepts, func(family string) bool {
		switch {
		case t.IsNamed(family):
			return true
		case t.Go == AnyType: // of which nothing is known, unless a game has described it
			return !t.Distinct && (family == "number" || family == "integer")
		case t.Distinct && !constraint.IsKind(family) && PayloadOf(t.Go) == nil:
			return false // it is only like the type of that name
		}
		return constraint.Accepts([]string{family}, t.Go)
	})
}

// plainDefault is the default as a file writes it, or nil if it goes without saying.
func (p Property) plainDefault() any {
	if IsZero(p.Default) {
		return nil
	}
	return Plain(p.Default)
}

// Options lists the words that a property, or each item of it, may be. It is nil if they are not limited.
func (p Property) Options() []string {
	switch {
	case p.Choices != nil || p.Type == nil:
		return p.Choices
	case p.DeclaredAs.Enum != nil:
		return p.DeclaredAs.Enum.Words
	case p.Type.Kind() == reflect.Slice:
		return ChoicesOf(p.Type.Elem())
	}
	return ChoicesOf(p.Type)
}
