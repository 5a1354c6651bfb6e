package loader

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/expr"
)

// elsewhere gives our names for what other behaviour-tree tools call these.
var elsewhere = map[string]string{
	"Fallback": "Selector", "Priority": "Selector", "Timeout": "TimeLimit", "Repeat": "Loop", "Repeater": "Loop", "Retry": "Loop",
	"Blackboard": "IsSet", "Inverter": "Invert", "Sleep": "Wait", "RunBehavior": "Subtree",
}

func (l *loader) reportUnknownType(n *document.Node, kind bt.Kind) {
	name, cause := n.Text, "unknown type "+n.String()
	remedy := "register it with Registry.Add"
	if l.options.StandIn != nil {
		remedy = "if it is the game's, declare it under `types`, or pass --catalogue FILE"
	}
	switch {
	case l.trees[name] != nil:
		l.Report.Add(n, cause, "to run that tree, write {type: Subtree, tree: "+name+"}")
	case elsewhere[name] != "":
		l.Report.Add(n, cause, "the built-in for that is "+elsewhere[name]+"; otherwise "+remedy)
		l.Report.Offer(elsewhere[name])
	default:
		l.Report.AddUnknown(n, name, cause, l.typeNamesOf(kind), remedy)
	}
}

// typeNamesOf lists the types that can stand where one of a kind can.
func (l *loader) typeNamesOf(kind bt.Kind) iter.Seq[string] {
	return func(yield func(string) bool) {
		for other := range l.typeNames {
			t := l.options.Registry.Type(other, kind)
			if declared := l.types[other]; declared != nil {
				t = &declared.Type
			}
			if places[t.Kind] == places[kind] && !yield(other) {
				return
			}
		}
	}
}

func (l *loader) typeNames(yield func(string) bool) {
	for name := range l.options.Registry.TypeNames() {
		if !yield(name) {
			return
		}
	}
	for name := range l.types {
		if !yield(name) {
			return
		}
	}
}

func (l *loader) remedyForNoType(n *document.Node) string {
	for _, f := range n.Fields[:min(len(n.Fields), maxProperties)] {
		name := f.Key.Text
		switch _, near := document.Nearest(name, []string{"type"}); {
		case strings.HasPrefix(name, "type:"):
			return "put a space after the colon"
		case l.options.Registry.Type(name, bt.KindTask) != nil || l.types[name] != nil:
			return "write it as {type: " + name + ", ...}"
		case near && name != "type" && name != "time" && name != "tree":
			return fmt.Sprintf(`did you mean "type" for %s?`, f.Key)
		}
	}
	return "add `type:`"
}

// reportMisplacedFields explains a decorator's or a service's field on a node. Such a field is then reported no more.
func (l *loader) reportMisplacedFields(n *document.Node, t *catalogue.Type, known []string) []string {
	for _, kind := range []bt.Kind{bt.KindDecorator, bt.KindService} {
		for _, f := range n.Fields {
			if name := f.Key.Text; !slices.Contains(known, name) && slices.Contains(catalogue.ReservedFields(kind), name) {
				l.Report.Add(f.Key, fmt.Sprintf("%s has no property %s", t.Name, f.Key), "it belongs on an entry of "+places[kind])
				known = append(known, name)
			}
		}
	}
	return known
}

// reportLooseNode explains a node that stands where trees' names or a file's sections should.
func (l *loader) reportLooseNode(n *document.Node) bool {
	at := n.Get("type")
	if at == nil || at.Kind != document.Scalar {
		return false
	}
	l.Report.Add(at, "this node belongs to no tree", "put it beneath a tree's name, as in trees: {Main: {type: ...}}")
	return true
}

func (l *loader) remedyForUnknownSchema() string {
	if l.options.StandIn != nil {
		return "add it to `schemas` or, if it is the game's, pass --catalogue FILE"
	}
	return "add it to `schemas`, or register it with Registry.AddSchema"
}

// reportUnknownKeyType notices a value where a key's type should be.
func (l *loader) reportUnknownKeyType(n *document.Node) {
	cause := "unknown key type " + n.String()
	if t := literalTypes(n)[0]; t.Kind() != reflect.String {
		l.Report.Add(n, cause, fmt.Sprintf("for a key that starts at that value, write {type: %s, default: %.40s}", l.options.Registry.KeyTypeOf(t).Name, n.Text))
		return
	}
	l.Report.AddUnknown(n, n.Text, cause, maps.Keys(l.keyTypes),
		"use bool, int, float, string, duration, entity, vec2 or tree, declare an enum under `key-types`, or register the type with treefile.AddKeyType")
}

// advise improves the remedy for a bad constant with what else the property takes.
func (s *Scope) advise(p catalogue.Property, n *document.Node) {
	switch {
	case p.TakesKey && s.tree != nil && s.tree.keys.get(n.Text) != nil:
		s.adviseDollar(n)
	case p.TakesKey && s.isBareExpression(n, n.Text):
		s.adviseExpression(n.Text)
	case len(p.Words) > 0:
		s.load.Report.Advise(func(remedy string) string {
			return remedy + ", or " + document.Or(slices.Sorted(maps.Keys(p.Words)))
		})
	case p.Min != "" && p.Max != "" && p.Type != catalogue.DurationType:
		s.load.Report.Advise(func(string) string { return "write one from " + p.Min + " to " + p.Max + ", with a point for decimals" })
	}
}

// isBareExpression reports whether a text that has been refused would work something out from keys, if it stood in $( ).
func (s *Scope) isBareExpression(n *document.Node, text string) bool {
	if s.tree == nil || len(text) > expr.MaxLength || !s.load.spend(expressionWork*len(text), n) {
		return false
	}
	e, mistake := expr.Compile(text, s.Env())
	return mistake == nil && e.Constant == nil
}

// adviseExpression improves the remedy for such a text.
func (s *Scope) adviseExpression(text string) {
	s.load.Report.Advise(func(string) string { return "to work it out, write $(" + text + ")" })
	s.load.Report.Offer("$(" + text + ")")
}

// adviseDollar improves the remedy for a bad constant that is a key's name.
func (s *Scope) adviseDollar(n *document.Node) {
	s.load.Report.Advise(func(string) string { return "to read the key, write $" + n.Text })
	s.load.Report.Offer("$" + n.Text)
}
