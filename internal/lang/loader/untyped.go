package loader

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// subject is the key that gives a property's untyped constant its type, as Compare's key does its value.
type subject struct {
	exists bool
	key    bt.AnyKey // nil after a problem

	it      catalogue.KeyType // the type of an expression's extra variable, if it has one
	lacksIt bool              // the property that tells it has a problem
}

// subjectOf finds the key in the property that p is the same as.
func (s *Scope) subjectOf(p catalogue.Property, properties []catalogue.Property, fields map[string]*document.Node) (about subject) {
	i := slices.IndexFunc(properties, func(other catalogue.Property) bool { return other.Name == p.SameAs })
	if i < 0 {
		return about
	}
	n := fields[p.SameAs]
	about.key, _ = properties[i].Default.(bt.AnyKey)
	about.exists = n != nil || about.key != nil || properties[i].Required
	if !n.Empty() {
		about.key = s.keyOrExpression(n)
	}
	return about
}

// zeroWord gives the payload of a message that carries an enum of a file, where it is left out. Go's zero is no word.
func (s *Scope) zeroWord(p catalogue.Property, fields map[string]*document.Node) (any, bool) {
	if p.SameAs == "" || p.Declared || p.Required || p.List || p.Default != nil || s.tree == nil || fields[p.SameAs] == nil {
		return nil, false
	}
	k := s.tree.keys.get(strings.TrimPrefix(fields[p.SameAs].Text, "$"))
	if k == nil {
		return nil, false
	}
	payload, isMessage := k.Type.Payload()
	if !isMessage || payload.Go != enum.WordType || !p.Admits(payload) {
		return nil, false
	}
	return payload.Zero(), true
}

// typeOfUntyped gives the type of a constant for a property that takes any. Its Go is nil after a problem.
func (s *Scope) typeOfUntyped(p catalogue.Property, n *document.Node, about subject) catalogue.KeyType {
	registry := s.load.options.Registry
	vector := registry.KeyTypeOf(catalogue.VectorType)
	takesVector := len(p.Accepts) > 0 && p.Admits(vector)
	if takesVector && (len(p.Accepts) == 1 || n.Kind != document.Scalar || len(p.Accepts) == 2 && p.Admits(registry.KeyTypeOf(catalogue.EntityType))) {
		return vector
	}
	if about.exists && about.key == nil {
		return catalogue.KeyType{}
	}
	if about.exists {
		t := s.TypeOf(about.key)
		if payload, ok := t.Payload(); ok {
			t = payload
		}
		if item, ok := s.itemOf(t); ok && p.IsItem {
			t = item
		}
		if p.Admits(t) {
			return t
		}
	}
	if len(p.Accepts) == 0 && !p.Scalar {
		return registry.KeyTypeOf(catalogue.AnyType)
	}
	for _, literal := range literalTypes(n) {
		if t := registry.KeyTypeOf(literal); p.Admits(t) {
			return t
		}
	}
	return s.acceptedType(p, n)
}

// literalTypes lists the types that a constant has by its looks, the likeliest first.
func literalTypes(n *document.Node) (types []reflect.Type) {
	var trial document.Report
	if _, ok := trial.Bool(n, ""); ok {
		types = append(types, reflect.TypeFor[bool]())
	}
	if _, ok := trial.Int(n, "", math.MinInt, math.MaxInt); ok && document.IsInteger(n.Text) {
		types = append(types, reflect.TypeFor[int]())
	}
	if _, ok := trial.Float(n, ""); ok {
		types = append(types, reflect.TypeFor[float64]())
	}
	if _, ok := trial.Duration(n, ""); ok {
		types = append(types, catalogue.DurationType)
	}
	return append(types, reflect.TypeFor[string]())
}

// acceptedType picks the first accepted type of which n is a constant. If there is none, it picks
// one that will say why.
func (s *Scope) acceptedType(p catalogue.Property, n *document.Node) catalogue.KeyType {
	var accepted []catalogue.KeyType
	for _, name := range slices.Sorted(maps.Keys(s.load.keyTypes)) {
		t := s.load.keyTypes[name]
		isAny := t.Go == catalogue.AnyType && !t.Distinct
		isRangedWord := t.Enum != nil && p.Min+p.Max != "" // only the game knows a word's number
		if p.Admits(t) && !isAny && !isRangedWord {
			accepted = append(accepted, t)
		}
	}
	for _, t := range accepted {
		if t.Go == catalogue.TreeType || s.fits(n, t) {
			return t
		}
	}
	switch {
	case len(accepted) > 0:
		return accepted[0]
	case p.Declared:
		return s.load.options.Registry.KeyTypeOf(catalogue.AnyType) // the game may have such a type
	}
	s.load.Report.Add(n, fmt.Sprintf("%s takes %s, of which a file knows no constants", p.Name, document.Or(p.Accepts)), "use a key")
	return catalogue.KeyType{}
}

// fits reports whether n is a constant of type t, and reports nothing.
func (s *Scope) fits(n *document.Node, t catalogue.KeyType) bool {
	report := s.load.Report
	s.load.Report = &document.Report{}
	defer func() { s.load.Report = report }()
	_, ok := s.Constant(n, t, "")
	return ok
}

// checkSameEnums keeps a built-in from mixing types that only their names tell apart. The compiler
// sees their Go types alone, which for any two enums of files are the same.
func (s *Scope) checkSameEnums(it *item) bool {
	var first bt.AnyKey
	for _, p := range it.typ.Properties {
		n := it.fields[p.Name]
		if p.Type != nil || p.List || n.Empty() {
			continue
		}
		name, isKey := keyReference(n)
		key, known := s.schema.Key(name)
		if !known || !isKey && p.TakesConstant {
			continue
		}
		if first == nil {
			first = key
		}
		want, have := s.TypeOf(first).Innermost(), s.TypeOf(key).Innermost()
		if want.Go == have.Go && want.Differs(have) {
			s.reportKeyType(n, key, it.typ.Name+"'s "+p.Name, want.Name)
			return false
		}
	}
	return true
}
