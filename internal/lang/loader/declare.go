package loader

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/constraint"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// maxProperties keeps the cost of reading a node small.
const maxProperties = 256

// declaredType is an entry of `types`.
type declaredType struct {
	catalogue.Type
	at       *document.Node
	defaults map[string]*document.Node
	missing  bool // a tree uses it, and the game has not registered it
}

func (l *loader) declareTypes() {
	for _, f := range l.order {
		for _, entry := range l.Report.Entries(f.sections["types"], "types") {
			l.declareType(entry.Key, entry.Value)
		}
	}
}

// declareType adds to an earlier declaration of the name, since each imported file declares what it uses.
func (l *loader) declareType(name, body *document.Node) {
	fields := l.Report.Fields(body, "a declared type", "kind", "help", "icon", "category", "aborts", "traits", "properties")
	if fields["kind"] == nil {
		l.Report.Add(name, "the type "+name.String()+" has no kind", "add `kind:` with "+document.Or(catalogue.KindNames))
		return
	}
	kind := bt.KindDecorator
	if !fields["kind"].Is("condition") {
		i, ok := l.Report.Choice(fields["kind"], "kind", catalogue.KindNames...)
		if !ok {
			return
		}
		kind = catalogue.Kinds[i]
	}
	t := l.types[name.Text]
	if t == nil {
		t = &declaredType{Type: catalogue.Type{Name: name.Text, Kind: kind, Category: catalogue.GameCategory}, at: name, defaults: map[string]*document.Node{}}
		l.types[name.Text] = t
	}
	declaredAs := fmt.Sprintf("the type %s is declared as a %s", name, catalogue.KindName(kind))
	if t.Kind != kind {
		l.Report.Add(name, fmt.Sprintf("%s here, and as a %s at %s", declaredAs, catalogue.KindName(t.Kind), t.at.Place()), "rename one")
		return
	}
	if game := l.options.Registry.Type(name.Text, kind); game != nil && !game.Builtin && game.Kind != kind {
		l.Report.Add(name, fmt.Sprintf("%s, but the game's is a %s", declaredAs, catalogue.KindName(game.Kind)), "make them agree")
	}
	t.Help = cmp.Or(t.Help, l.optionalText(fields["help"], "help"))
	t.Icon = cmp.Or(t.Icon, l.optionalText(fields["icon"], "icon"))
	t.Category = cmp.Or(l.optionalText(fields["category"], "category"), t.Category)
	if n := fields["aborts"]; !n.Empty() && kind != bt.KindDecorator {
		l.Report.Warn(n, "aborts has no effect on a "+catalogue.KindName(kind), "remove it, or make the kind decorator")
	}
	for _, n := range fields["aborts"].AsList() {
		if i, ok := l.Report.Choice(n, "aborts", catalogue.AbortNames...); ok && !slices.Contains(t.Aborts, catalogue.AbortModes[i]) {
			t.Aborts = append(t.Aborts, catalogue.AbortModes[i])
		}
	}
	if n := fields["traits"]; !n.Empty() {
		t.Traits = l.declaredTraits(n)
	}
	for _, entry := range l.Report.Entries(fields["properties"], "properties") {
		if slices.Contains(catalogue.ReservedFields(kind), entry.Key.Text) {
			l.Report.Add(entry.Key, fmt.Sprintf("every %s has the field %s, so no property can have that name", catalogue.KindName(kind), entry.Key), "rename it")
			continue
		}
		l.declareProperty(t, entry.Key, entry.Value)
	}
}

func (l *loader) declareProperty(t *declaredType, name, body *document.Node) {
	switch {
	case len(t.Properties) >= maxProperties:
		l.Report.Add(t.at, fmt.Sprintf("the type has too many properties: the limit is %d", maxProperties), "split it")
		return
	case slices.ContainsFunc(t.Properties, func(p catalogue.Property) bool { return p.Name == name.Text }):
		return
	}
	fields := map[string]*document.Node{"type": body}
	if body.Kind == document.Mapping {
		fields = l.Report.Fields(body, "a declared property", "type", "takes", "key", "list", "required", "accepts", "same-as", "it", "scalar", "choices", "words", "default", "min", "max", "help")
	}
	p := catalogue.Property{Declared: true, Property: bt.Property{Name: name.Text, Help: l.optionalText(fields["help"], "help"), TakesKey: true, TakesConstant: true}}
	l.declarePropertyType(&p, fields["type"])
	if n := fields["takes"]; n != nil {
		takes, _ := l.Report.Choice(n, "takes", "either", "key", "constant")
		p.TakesKey, p.TakesConstant = takes != 2, takes != 1
	}
	l.declareKeyUse(&p, fields["key"])
	p.List, _ = l.Report.Bool(fields["list"], "list")
	p.Required, _ = l.Report.Bool(fields["required"], "required")
	p.Scalar, _ = l.Report.Bool(fields["scalar"], "scalar")
	p.It = l.optionalText(fields["it"], "it")
	p.SameAs = l.optionalText(fields["same-as"], "same-as")
	p.Accepts, p.Choices = l.texts(fields["accepts"], "accepts"), l.texts(fields["choices"], "choices")
	p.Min, p.Max = l.bound(fields["min"], "min"), l.bound(fields["max"], "max")
	p.Words = map[string]any{}
	for _, word := range l.texts(fields["words"], "words") {
		p.Words[word] = catalogue.Opaque(word)
	}
	if n := fields["default"]; !n.Empty() {
		t.defaults[p.Name] = n
		if _, isKey := keyReference(n); !isKey && p.TakesConstant && p.Type != catalogue.TreeType && !p.List {
			p.Default, _ = (&Scope{load: l}).declaredValue(t.Name, p, n)
		}
	}
	l.warnOfIdleDeclaration(p, fields)
	t.Properties = append(t.Properties, p)
}

func (l *loader) declarePropertyType(p *catalogue.Property, n *document.Node) {
	switch {
	case n.Empty(), n.Is("any"):
	case n.Is("condition"):
		p.Type, p.TakesKey = catalogue.ConditionType, false
	case n.Text == "component" && l.keyTypes["component"].Go == nil:
		p.Type, p.TakesKey = catalogue.ComponentRefType, false
	case n.Text == "list<component>" && l.keyTypes["component"].Go == nil:
		p.Type, p.TakesKey = catalogue.ListOf(catalogue.KeyType{Go: catalogue.ComponentRefType}).Go, false
	case n.Is("list<condition>"):
		p.Type, p.TakesKey = catalogue.ListOf(catalogue.KeyType{Go: catalogue.ConditionType}).Go, false
	default:
		if t, ok := l.keyType(n); ok {
			p.Type, p.DeclaredAs = t.Go, t
		}
	}
}

// bound reads a min or a max as any number or duration may be written, and gives it as a tag would have it.
func (l *loader) bound(n *document.Node, what string) string {
	text := l.optionalText(n, what)
	if _, ok := constraint.Bound(text); ok || text == "" {
		return text
	}
	var trial document.Report
	if number, ok := trial.Float(n, what); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	if length, ok := trial.Duration(n, what); ok {
		return length.String()
	}
	l.Report.Add(n, fmt.Sprintf("%s should be a number or a duration, not %s", what, n), "write one such as 0 or 1s")
	return ""
}

func (l *loader) optionalText(n *document.Node, what string) string {
	if n.Empty() {
		return ""
	}
	text, _ := l.Report.Text(n, what)
	return text
}

// texts reads one of the short lists of a declared property.
func (l *loader) texts(n *document.Node, what string) []string {
	if len(n.AsList()) > maxProperties {
		l.Report.Add(n, fmt.Sprintf("%s is too long: the limit is %d items", what, maxProperties), "leave it out")
		return nil
	}
	var texts []string
	for _, item := range n.AsList() {
		texts = append(texts, l.optionalText(item, "an item of "+what))
	}
	return texts
}

// reportMissingTypes lists what a game has still to register, once for each type.
func (l *loader) reportMissingTypes() {
	for _, name := range slices.Sorted(maps.Keys(l.types)) {
		if t := l.types[name]; t.missing {
			l.Report.Add(t.at, fmt.Sprintf("the %s %s is declared, but the game has not registered it", catalogue.KindName(t.Kind), t.at),
				fmt.Sprintf("call Registry.Add(%s, help, node)", t.at))
		}
	}
}
