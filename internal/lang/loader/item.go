package loader

import (
	"cmp"
	"fmt"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// item is a node, decorator or service as a file gives it.
type item struct {
	at     *document.Node
	name   string
	typ    *catalogue.Type // nil if it is unknown or misplaced
	fields map[string]*document.Node
	stub   *stub
}

func (it *item) origin() bt.Origin {
	origin := it.at.Origin()
	if it.typ != nil {
		origin.Type = it.typ.Name
		if it.typ.Builtin && strings.HasPrefix(it.typ.Name, "Stub") {
			origin.Type = cmp.Or(textOf(it.fields["for"]), origin.Type)
		}
	}
	return origin
}

// places says where each kind of type belongs.
var places = map[bt.Kind]string{
	bt.KindTask: "`children`", bt.KindComposite: "`children`", bt.KindDecorator: "a node's `decorators`", bt.KindService: "a node's `services`",
}

// requiredHooks tell a game's type from a decorator, which is what it counts as without one.
var requiredHooks = map[bt.Kind]string{bt.KindTask: "Execute", bt.KindService: "Run"}

// item finds a mapping's type and checks its fields' names. KindTask stands for composites too.
func (s *Scope) item(n *document.Node, kind bt.Kind) *item {
	report := s.load.Report
	it := &item{at: n, fields: map[string]*document.Node{}}
	if n.Kind != document.Mapping {
		report.Add(n, fmt.Sprintf("a node should be a mapping, not %s", n), "write it as {type: Name}, with a space after the colon")
		return it
	}
	it.name = s.load.nodeName(n)
	s.tree.size++
	it.typ = s.findType(it, kind)
	if it.typ != nil && !s.load.spend(len(it.typ.Properties), n) {
		it.typ = nil
	}
	if it.typ == nil {
		for _, name := range catalogue.CommonFields(kind) {
			it.fields[name] = n.Get(name)
		}
		return it
	}
	s.tree.hasGameCode = s.tree.hasGameCode || !it.typ.Builtin
	known := it.typ.Fields()
	for _, p := range it.typ.Properties {
		known = append(known, p.Name)
	}
	it.fields = report.Fields(n, it.typ.Name, s.load.reportMisplacedFields(n, it.typ, known)...)
	return it
}

func (l *loader) nodeName(n *document.Node) string {
	if name := n.Get("name"); name != nil && l.Report.Name(name) {
		return l.optionalText(name, "a name")
	}
	return ""
}

// typeNamed finds the type of a node, or nil. The game's comes first, then a declared one, then a built-in.
func (l *loader) typeNamed(typeName, nodeName string, kind bt.Kind) *catalogue.Type {
	t, declared := l.options.Registry.Type(typeName, kind), l.types[typeName]
	switch {
	case declared != nil && (t == nil || t.Builtin):
		return &declared.Type
	case t != nil && t.Yields() && cmp.Or(l.stubs[typeName], l.stubs[nodeName]) != nil:
		return nil
	}
	return t
}

func (s *Scope) findType(it *item, kind bt.Kind) *catalogue.Type {
	l := s.load
	n := it.at.Get("type")
	if n.Empty() {
		l.Report.Add(it.at, "the node has no type", l.remedyForNoType(it.at))
		return nil
	}
	name, ok := l.Report.Text(n, "a type")
	if !ok || !l.Report.Name(n) {
		return nil
	}
	t := l.typeNamed(name, it.name, kind)
	if declared := l.types[name]; declared != nil && t == &declared.Type {
		declared.missing = l.options.StandIn == nil
	}
	if builtin := l.builtinFor(name, kind); builtin != nil {
		t = builtin
	} else {
		it.stub = l.stubFor(name, it.name, t)
	}
	if it.stub != nil && t == nil {
		t = undeclaredType(name, it.at, kind)
	}
	switch {
	case t == nil:
		l.reportUnknownType(n, kind)
	case places[t.Kind] != places[kind]:
		remedy := "move it to " + places[t.Kind]
		if t.Kind == bt.KindDecorator && kind == bt.KindTask {
			remedy += ", or make a condition a leaf with {type: Check, condition: ...}"
		}
		if t.Name == "FindNearest" && kind == bt.KindTask {
			remedy += ", or use the task PickNearest"
		}
		if !t.Builtin && t.Kind == bt.KindDecorator {
			remedy += "; if it is meant to be a " + catalogue.KindName(kind) + ", its Go type needs the method " + requiredHooks[kind]
		}
		l.Report.Add(n, fmt.Sprintf("%s is a %s, which cannot stand here", n, catalogue.KindName(t.Kind)), remedy)
	default:
		return t
	}
	return nil
}
