package loader

import (
	"fmt"
	"reflect"
	"regexp"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/constraint"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// This file warns of what is accepted and does nothing.

// observes reports whether a decorator has an abort mode, given or by default.
func (it *item) observes() bool {
	if mode := it.fields["aborts"]; mode != nil {
		return !mode.Is("none")
	}
	return len(it.typ.Aborts) > 0 && it.typ.Aborts[0] != bt.None
}

// noteInterval looks at a decorator's `interval`. Whether its condition is polled shows only once the tree has compiled.
func (s *Scope) noteInterval(it *item) {
	switch n := it.fields["interval"]; {
	case n == nil || s.nested > 0 || !it.typ.Builtin && it.typ.HasProperty("interval"):
	case !it.observes():
		s.load.Report.Warn(n, "interval has no effect without an abort mode, since the condition is then asked only on entry", "add `aborts`, or remove it")
	case it.typ.Builtin && it.typ.Prototype != nil && it.stub == nil:
		s.intervals[it.origin()] = n
	}
}

// warnOfIdleIntervals looks at the conditions that noteInterval has kept, at and beneath a node.
func (s *Scope) warnOfIdleIntervals(node *bt.Place) {
	for _, d := range node.Decorators() {
		if n := s.intervals[d.Origin()]; n != nil && !d.Traits().Polled {
			s.load.Report.Warn(n, "interval has no effect on a condition that reads only keys, since it hears of each change at once", "remove it")
		}
	}
	for _, child := range node.Children() {
		s.warnOfIdleIntervals(child)
	}
}

// warnOfIdleCall looks at the call of a tree that has compiled.
func (s *Scope) warnOfIdleCall(it *item, callee *tree) {
	report, hasConstants := s.load.Report, false
	for _, entry := range report.Entries(it.fields["map"], "map") {
		_, isKey := keyReference(entry.Value)
		hasConstants = hasConstants || !isKey
		if !callee.uses[entry.Key.Text] && !callee.dynamic && !callee.hasGameCode {
			report.Warn(entry.Key, fmt.Sprintf("this mapping has no effect, since nothing in the tree %q uses the key %s", callee.name, entry.Key), "remove it")
		}
	}
	isFresh, _ := new(document.Report).Bool(it.fields["fresh"], "")
	if isFresh && !hasConstants && len(callee.needs) == 0 && !callee.dynamic && s.privateKeys(callee) == 0 {
		report.Warn(it.fields["fresh"], "fresh has no effect, since the call has no constants and no keys of its own",
			"declare the keys that should start afresh in the subtree alone, or remove it")
	}
}

// warnOfIdleNotify looks at a decorator with `notify: result-change`. Lint tells of value-change, in trees from Go too.
func (s *Scope) warnOfIdleNotify(it *item) {
	report, notify := s.load.Report, it.fields["notify"]
	switch {
	case it.observes():
	case s.nested > 0:
		report.Warn(notify, "notify has no effect on a nested condition", "put it on the outermost condition")
	default:
		report.Warn(notify, "notify has no effect without an abort mode", "to abort the branch when the result changes, add aborts: self or both")
	}
}

// warnOfForgottenDollar looks at a constant of type t, in a place that would take a key too.
func (s *Scope) warnOfForgottenDollar(n *document.Node, t catalogue.KeyType, admits func(catalogue.KeyType) bool) {
	isFreeText := t.Go.Kind() == reflect.String && t.Go != catalogue.AnyType && t.Enum == nil || t.Go == catalogue.EntityType && !n.Is("none")
	if s.tree == nil || n.Kind != document.Scalar || !isFreeText {
		return
	}
	s.warnOfKeyInText(n)
	if k := s.tree.keys.get(n.Text); k != nil && !n.Quoted && k.Type.Go != nil && admits(k.Type) {
		s.load.Report.Warn(n, fmt.Sprintf("%s is taken as a constant, though a key has that name", n),
			"to read the key, write $"+n.Text+"; to keep the constant, put it in quotes")
		s.load.Report.Offer("$" + n.Text)
	}
}

// warnOfIdleDeclaration looks at the fields of a declared property.
func (l *loader) warnOfIdleDeclaration(p catalogue.Property, fields map[string]*document.Node) {
	idle := func(why string, names ...string) {
		for _, name := range names {
			if n := fields[name]; !n.Empty() {
				l.Report.Warn(n, name+" has no effect on a property that "+why, "remove it")
			}
		}
	}
	switch {
	case !p.TakesConstant:
		idle("takes only a key", "min", "max", "same-as", "scalar")
	case p.Type != nil && !holdsNumbers(p.Type):
		idle("is neither a number nor a duration", "min", "max")
	}
	if p.Type != nil {
		idle("has one type", "same-as", "scalar")
	}
	if p.Type != nil && !p.TakesKey {
		idle("has one type", "accepts")
	}
	if p.Required {
		idle("is required", "default")
	}
	least, hasLeast := constraint.Bound(p.Min)
	if most, hasMost := constraint.Bound(p.Max); hasLeast && hasMost && most < least {
		l.Report.Warn(fields["max"], "max is less than min, so no constant is in range", "swap them")
	}
}

func holdsNumbers(t reflect.Type) bool {
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t == catalogue.AnyType || t == catalogue.DurationType || constraint.Accepts([]string{"number"}, t)
}

// warnOfIdleStub looks at a Stub task, whether it is a node or an entry of `stubs`.
func (s *Scope) warnOfIdleStub(fields map[string]*document.Node) {
	after := fields["after"]
	if n := fields["abort"]; n != nil && after.Empty() {
		s.load.Report.Warn(n, "abort has no effect on a Stub that finishes at once", "give it `after`, or remove this")
	}
	if n := fields["result"]; n != nil && (after.Is("never") || after.Is("forever")) {
		s.load.Report.Warn(n, "result has no effect on a Stub that never finishes", "give `after` a time, or remove this")
	}
}

// idleProperties are those of built-ins that count only with another property, or only without it.
var idleProperties = []struct{ typeName, name, needs, yieldsTo string }{
	{typeName: "Wait", name: "time", yieldsTo: "updates"},
	{typeName: "Claim", name: "radius", needs: "reachable"},
	{typeName: "Meter", name: "fall", needs: "while"},
	{typeName: "PickPoint", name: "radius", needs: "ring"},
	{typeName: "PickPoint", name: "around", needs: "ring"},
	{typeName: "Sight", name: "tracks", needs: "half-angle"},
}

func (s *Scope) warnOfIdleProperties(it *item) {
	for _, p := range idleProperties {
		switch n := it.fields[p.name]; {
		case p.typeName != it.typ.Name || n == nil:
		case it.fields[p.yieldsTo] != nil:
			s.load.Report.Warn(n, fmt.Sprintf("%s has no effect on a %s that has %s", p.name, p.typeName, p.yieldsTo), "remove one of the two")
		case p.needs != "" && it.fields[p.needs] == nil:
			s.load.Report.Warn(n, fmt.Sprintf("%s has no effect on a %s without %s", p.name, p.typeName, p.needs), "add `"+p.needs+"`, or remove this")
		}
	}
	if it.typ.Name == "Meter" && it.fields["rise"] == nil && it.fields["fall"] == nil {
		s.load.Report.Warn(it.at, "this Meter has no rate, so its key never moves", "add `rise` or `fall`")
	}
}

var keyInText = regexp.MustCompile(`.\$[({]?\s*([\pL_][\pL\pN_]*)`)

// warnOfKeyInText looks at a text that seems to expect a key to be filled in.
func (s *Scope) warnOfKeyInText(n *document.Node) {
	if match := keyInText.FindStringSubmatch(n.Text); match != nil && match[0][0] != '$' && s.tree.keys.get(match[1]) != nil {
		s.load.Report.Warn(n, fmt.Sprintf("the key %s is not filled in inside a text", document.Quote(match[1])), "join the parts, as in $('it is ' + "+match[1]+")")
	}
}
