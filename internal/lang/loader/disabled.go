package loader

import (
	"cmp"
	"strings"
	"unicode"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// isDisabled reads the field `disabled`, unless the type has a property of that name. Nothing else
// in what is disabled is read, so it may be unfinished.
func (s *Scope) isDisabled(n *document.Node, kind bt.Kind) bool {
	l, field := s.load, n.Get("disabled")
	if field == nil {
		return false
	}
	t, isStubOnly := l.peekType(n, kind)
	if t != nil && t.HasProperty("disabled") {
		return false
	}
	if isStubOnly {
		l.Report.Warn(field, "this disables nothing: a type that only a stub describes takes every field for a property of its own",
			"declare the type under `types`, or pass --catalogue FILE")
		return false
	}
	disabled, _ := l.Report.Bool(field, "disabled")
	if disabled {
		n.Walk(s.noteMention)
	}
	return disabled
}

// peekType finds what findType would, but reports and records nothing.
func (l *loader) peekType(n *document.Node, kind bt.Kind) (t *catalogue.Type, isStubOnly bool) {
	typeName, name := textOf(n.Get("type")), textOf(n.Get("name"))
	t = l.typeNamed(typeName, name, kind)
	return t, t == nil && cmp.Or(l.stubs[typeName], l.stubs[name]) != nil
}

// noteMention keeps the keys and stubs that only a disabled node names from being reported as unused.
func (s *Scope) noteMention(n *document.Node) {
	if stub := s.load.stubs[n.Text]; stub != nil {
		stub.used = true
	}
	isApart := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	for _, name := range append(strings.FieldsFunc(n.Text, isApart), strings.TrimPrefix(n.Text, "$")) {
		if s.tree.keys.get(name) != nil {
			s.tree.uses[name] = true
		}
	}
}

// disabledNode is what the engine drops, or else refuses.
func disabledNode(n *document.Node) bt.Node {
	origin := n.Origin()
	origin.Type = textOf(n.Get("type"))
	return bt.Sequence(textOf(n.Get("name"))).At(origin).Disabled()
}

// textOf reads a value that may be absent, or anything: all but text gives nothing.
func textOf(n *document.Node) string {
	if n == nil {
		return ""
	}
	return n.Text
}
