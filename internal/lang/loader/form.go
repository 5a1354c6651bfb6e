package loader

import (
	"fmt"
	"reflect"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// checkForm checks a constant of a game's type against what the catalogue says of it.
func (s *Scope) checkForm(n *document.Node, t catalogue.KeyType, what string) bool {
	report, form := s.load.Report, t.Form
	before := report.Count()
	check := func(n *document.Node, t catalogue.KeyType) {
		if t.Go != nil { // or its declaration has a problem
			s.Constant(n, t, what)
		}
	}
	switch form.Shape {
	case catalogue.Like:
		check(n, form.Item)
	case catalogue.Optional:
		if !n.Empty() {
			check(n, form.Item)
		}
	case catalogue.List:
		if form.Length > 0 && form.Length != len(n.AsList()) {
			s.reportLength(n, what, form.Length)
		}
		for _, item := range n.AsList() {
			check(item, form.Item)
		}
	case catalogue.Map:
		for _, entry := range report.Entries(n, what) {
			check(entry.Key, form.Key)
			check(entry.Value, form.Item)
		}
	case catalogue.Struct:
		if n.Empty() {
			return s.reportNoValue(n, what)
		}
		if fields, ok := s.structFields(n, t.Name, form.Fields, what); ok {
			s.readProperties(what, form.Fields, fields, n, func(catalogue.Property, *document.Node, any) bool { return true })
		}
	}
	return report.Count() == before
}

// structFields returns the values in a constant of a struct type.
func (s *Scope) structFields(n *document.Node, typeName string, properties []catalogue.Property, what string) (map[string]*document.Node, bool) {
	var names []string
	for _, p := range properties {
		names = append(names, p.Name)
	}
	if len(names) == 0 && (n.Kind != document.Mapping || len(n.Fields) > 0) {
		return nil, s.reportNoConstants(n, typeName, what)
	}
	return s.load.Report.Fields(n, what, names...), n.Kind == document.Mapping
}

func (s *Scope) reportLength(n *document.Node, what string, length int) {
	s.load.Report.Add(n, fmt.Sprintf("%s has %d items", what, len(n.AsList())), fmt.Sprintf("give it %d", length))
}

func (s *Scope) reportNoValue(n *document.Node, what string) bool {
	s.load.Report.Add(n, what+" has no value", "give it one, or remove it; text that starts with # needs quotes")
	return false
}

func (s *Scope) reportNoConstants(n *document.Node, typeName, what string) bool {
	s.load.Report.Add(n, fmt.Sprintf("%s has type %s, which has no constants", what, typeName), "leave it out, or use a key")
	return false
}

// formInRange applies a property's range to the numbers in a list, or to one that is optional.
func (s *Scope) formInRange(what string, p catalogue.Property, n *document.Node, form *catalogue.Form) bool {
	if form.Shape == catalogue.Struct || form.Shape == catalogue.Map || form.Item.Go == nil {
		return true
	}
	p.DeclaredAs = catalogue.KeyType{}
	if form.Shape == catalogue.Optional {
		p.Type = nil
	}
	sound := true
	for _, item := range n.AsList() {
		if s.fits(item, form.Item) {
			value, _ := s.Constant(item, form.Item, what)
			sound = s.inRange(what, p, item, reflect.ValueOf(value)) && sound
		}
	}
	return sound
}
