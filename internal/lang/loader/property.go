package loader

import (
	"fmt"
	"reflect"

	"github.com/kinome/kinome/internal/base/constraint"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

func (s *Scope) setProperties(impl any, owner string, properties []catalogue.Property, fields map[string]*document.Node, at *document.Node) bool {
	return s.readProperties(owner, properties, fields, at, func(p catalogue.Property, n *document.Node, value any) bool {
		err := p.Set(impl, value)
		if err != nil {
			s.load.Report.Add(n, err.Error(), "see the type's reference")
		}
		return err == nil
	})
}

// readProperties reads and checks each property that is given, and hands its value to use.
func (s *Scope) readProperties(owner string, properties []catalogue.Property, fields map[string]*document.Node, at *document.Node,
	use func(p catalogue.Property, n *document.Node, value any) bool,
) bool {
	sound := true
	for _, p := range properties {
		n := fields[p.Name]
		if n == nil {
			if zero, ok := s.zeroWord(p, fields); ok {
				sound = use(p, at, zero) && sound
			}
			if p.Required {
				sound = false
				s.reportMissing(at, owner, p.Name)
			}
			continue
		}
		value, ok := s.property(owner, p, n, s.findIt(s.subjectOf(p, properties, fields), p, properties, fields))
		sound = ok && use(p, n, value) && sound
	}
	return sound
}

// reportMissing keeps quiet if the property is there but misspelt, which has been reported.
func (s *Scope) reportMissing(at *document.Node, owner, name string) {
	if s.load.Report.Full() {
		return
	}
	for _, f := range at.Fields[:min(len(at.Fields), maxProperties)] {
		_, near := document.Nearest(f.Key.Text, []string{name})
		if near && s.load.Report.Has(f.Key) {
			return
		}
	}
	s.load.Report.Add(at, fmt.Sprintf("%s needs the property %q", owner, name), "add `"+name+":`")
}

func (s *Scope) property(owner string, p catalogue.Property, n *document.Node, about subject) (any, bool) {
	if !p.List {
		return s.propertyValue(owner, p, n, about)
	}
	values, sound := []any{}, true
	for _, item := range n.AsList() {
		value, ok := s.propertyValue(owner, p, item, about)
		values, sound = append(values, value), sound && ok
		if !ok && item.IsLeftOpen() {
			break // YAML has made further items of the rest of an expression
		}
	}
	return values, sound
}

func (s *Scope) declaredValue(owner string, p catalogue.Property, n *document.Node) (any, bool) {
	return s.propertyValue(owner, p, n, subject{})
}

func (s *Scope) propertyValue(owner string, p catalogue.Property, n *document.Node, about subject) (any, bool) {
	what := owner + "'s " + p.Name
	for word, value := range p.Words {
		if n.Is(word) {
			return value, true
		}
	}
	if s.takesExpression(p, n) {
		return s.expressionProperty(what, p, n, about)
	}
	if v := s.widenedProperty(p, n, about); v != nil {
		return v, true
	}
	if _, isKey := keyReference(n); isKey && p.TakesKey || !p.TakesConstant {
		return s.keyProperty(what, p, n)
	}
	if p.Choices != nil && (p.Type == nil || p.Type.Kind() != reflect.Slice) {
		if _, ok := s.load.Report.Choice(n, what, p.Choices...); !ok {
			return nil, false
		}
	}
	as := s.load.options.Registry.PropertyType(p)
	if as.Go == nil {
		as = s.typeOfUntyped(p, n, about)
	}
	t := as.Go
	if t == nil {
		return nil, false
	}
	before := s.load.Report.Len()
	target := reflect.New(t).Elem()
	if reflect.TypeOf(p.Default) == t && t.Kind() == reflect.Struct && n.Kind == document.Mapping {
		target.Set(reflect.ValueOf(p.Default)) // the fields that the file leaves out keep their defaults
	}
	ok := s.decode(n, target, expected{as, what})
	value := target.Interface()
	if _, isKey := keyReference(n); !isKey && n.Kind == document.Scalar && s.load.Report.Len() > before {
		s.advise(p, n)
	}
	if ok && p.TakesKey {
		s.warnOfForgottenDollar(n, as, func(k catalogue.KeyType) bool { return !k.Differs(as) || p.Type == nil && !about.exists && p.Admits(k) })
	}
	return value, ok && s.inRange(what, p, n, target)
}

func (s *Scope) keyProperty(what string, p catalogue.Property, n *document.Node) (any, bool) {
	if n.Empty() {
		s.load.Report.Add(n, what+" has no value", "name a key")
		return nil, false
	}
	k := s.Key(n)
	if k == nil {
		return nil, false
	}
	have, want := s.TypeOf(k), s.load.options.Registry.PropertyType(p)
	switch {
	case want.Go != nil && want.Differs(have), p.DeclaredAs.Name != "" && want.Name != have.Name:
		s.reportKeyType(n, k, what, want.Name)
	case !p.Admits(have):
		s.reportKeyType(n, k, what, document.Or(p.Accepts))
	default:
		return k, true
	}
	return nil, false
}

// inRange applies the compiler's rule here too, so that the problem points at the value, and so
// that it holds for a declared property.
func (s *Scope) inRange(what string, p catalogue.Property, n *document.Node, v reflect.Value) bool {
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Array {
		items, sound := n.AsList(), true
		for i := 0; i < v.Len() && len(items) == v.Len(); i++ {
			sound = s.inRange(what, p, items[i], v.Index(i)) && sound
		}
		return sound
	}
	// The compiler looks for NaN and negative times neither behind a pointer nor in a struct's fields.
	limits := constraint.Range{Min: p.Min, Max: p.Max, Typed: p.Type != nil && v.Kind() != reflect.Pointer && s.depth == 0}
	if v = reflect.Indirect(v); !v.IsValid() {
		return true
	}
	if form := p.DeclaredAs.Form; form != nil && v.Type() == catalogue.AnyType {
		return s.formInRange(what, p, n, form)
	}
	breach := limits.Check(v)
	if breach != nil {
		s.load.Report.Add(n, fmt.Sprintf("%s is out of range: %s%s", what, n, breach.Reason), "use "+breach.Wanted)
	}
	return breach == nil
}
