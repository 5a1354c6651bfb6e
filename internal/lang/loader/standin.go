package loader

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// Use is a place where a game's type needs a stand-in.
type Use struct {
	Type *catalogue.Type
	// Name is empty unless the file gives one.
	Name string
	// Description lists the properties that the file gives.
	Description string
	// Condition is set for a decorator that has to pass or fail.
	Condition bool
	// Traits are the type's, with the keys that this use writes.
	Traits bt.Traits
}

// stub is an entry of `stubs`.
type stub struct {
	at, body *document.Node
	used     bool
}

func (l *loader) declareStubs() {
	if l.options.StandIn == nil {
		return
	}
	sections := []*document.Node{l.run().Get("stubs")}
	for _, f := range l.order {
		sections = append(sections, f.sections["stubs"])
	}
	for _, section := range sections {
		for _, entry := range l.Report.Entries(section, "stubs") {
			if l.stubs[entry.Key.Text] == nil { // a run comes before its file, and a file before those it includes
				l.stubs[entry.Key.Text] = &stub{at: entry.Key, body: entry.Value}
			}
		}
	}
}

// run returns the scenario that the load is for, or nil.
func (l *loader) run() *document.Node {
	if len(l.order) == 0 {
		return nil
	}
	if runs := l.order[0].sections["run"].AsList(); l.options.Run < len(runs) {
		return runs[l.options.Run]
	}
	return nil
}

// HasStub reports whether the files have an entry of `stubs` for a type or a name.
func (r *Result) HasStub(name string) bool { return r.load.stubs[name] != nil }

// StubConditions lists the names and types of the conditions that have a stand-in.
func (r *Result) StubConditions() []string { return r.load.stubConditions }

// builtinFor gives the built-in type of a name, if `stubs` asks for it in place of the game's.
// That is how a scenario moves its agent when the catalogue lists the spatial nodes as the game's.
func (l *loader) builtinFor(typeName string, kind bt.Kind) *catalogue.Type {
	s := l.stubs[typeName]
	if s == nil || !s.body.Get("built-in").Is("true") || catalogue.Builtin(typeName, kind) == nil {
		return nil
	}
	s.used = true
	return catalogue.Builtin(typeName, kind)
}

// stubFor prefers the entry for a node's name to that for its type. A name alone never replaces a built-in.
func (l *loader) stubFor(typeName, name string, t *catalogue.Type) *stub {
	byType, byName := l.stubs[typeName], l.stubs[name]
	if byType == nil && t != nil && t.Prototype != nil {
		return nil
	}
	for _, s := range []*stub{byType, byName} {
		if s != nil {
			s.used = true
		}
	}
	return cmp.Or(byName, byType)
}

func (l *loader) reportIdleStubs() {
	for _, name := range slices.Sorted(maps.Keys(l.stubs)) {
		if s := l.stubs[name]; !s.used && l.files[s.at.File].named {
			l.Report.AddUnknown(s.at, name, "no node of a game's type has the type or name "+s.at.String(),
				l.typeNames, "remove the stub")
		}
	}
}

// undeclaredType describes a type that is known only from a stub: it takes whatever this node gives it.
func undeclaredType(name string, n *document.Node, kind bt.Kind) *catalogue.Type {
	t := &catalogue.Type{Name: name, Kind: kind}
	if kind == bt.KindTask && n.Get("children") != nil {
		t.Kind = bt.KindComposite
	}
	for _, f := range n.Fields[:min(len(n.Fields), maxProperties)] {
		if !slices.Contains(catalogue.ReservedFields(kind), document.Kebab(f.Key.Text)) {
			t.Properties = append(t.Properties, catalogue.Property{Declared: true, Property: bt.Property{Name: f.Key.Text, TakesKey: true, TakesConstant: true}})
		}
	}
	return t
}

// standIn checks the properties of a game's type, and returns what runs in its place.
func (s *Scope) standIn(it *item) (any, bool) {
	var given []string
	traits := it.typ.Traits
	ok := s.readProperties(it.typ.Name, it.typ.Properties, it.fields, it.at, func(p catalogue.Property, n *document.Node, value any) bool {
		noteKey(&traits, p, value)
		given = append(given, p.Name+" "+string(s.opaque(n)))
		return true
	})
	if !ok || s.load.options.StandIn == nil {
		return nil, false
	}
	known, body := []string{"name"}, &document.Node{}
	if it.stub != nil {
		body = it.stub.body
		it.name = cmp.Or(it.name, s.load.nodeName(body))
	}
	shapesResults := it.typ.Aborts == nil && (traits.Always != bt.InProgress || traits.Inverts || traits.Ends == bt.EndsNever)
	cannotAbort := shapesResults || slices.Equal(it.typ.Aborts, []bt.AbortMode{bt.None})
	onlyHooks := cannotAbort && it.fields["not"] == nil && body.Get("passes") == nil && s.nested == 0
	if it.typ.Kind == bt.KindDecorator && !onlyHooks {
		s.load.stubConditions = append(s.load.stubConditions, it.typ.Name, cmp.Or(it.name, it.typ.Name))
	}
	prototype := s.load.options.StandIn(Use{Type: it.typ, Name: it.name, Description: strings.Join(given, ", "), Condition: !onlyHooks, Traits: traits})
	t := catalogue.NewType(bt.Definition{Name: "Stub", Kind: it.typ.Kind, Prototype: prototype})
	for _, p := range t.Properties {
		known = append(known, p.Name)
	}
	fields := s.load.Report.Fields(body, "the Stub of a "+catalogue.KindName(t.Kind), known...)
	if ready, ok := prototype.(bt.Node); ok {
		return ready, true
	}
	impl := t.New()
	s.warnOfIdleStub(fields)
	return impl, s.setProperties(impl, t.Name, t.Properties, fields, body)
}
