package loader

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// Constant reads a value of type t. what names it in a problem.
func (s *Scope) Constant(n *document.Node, t reflect.Type, what string) (any, bool) {
	target := reflect.New(t).Elem()
	ok := s.decode(n, target, what)
	return target.Interface(), ok
}

func (s *Scope) decode(n *document.Node, target reflect.Value, what string) bool {
	report, t := s.load.Report, target.Type()
	set := func(value any, ok bool) bool {
		if ok {
			target.Set(reflect.ValueOf(value).Convert(t))
		}
		return ok
	}
	_, isKey := keyReference(n)
	switch {
	case isKey:
		report.Add(n, what+" takes a constant, not a key", "write the value itself; text that starts with $ is written $$")
		return false
	case t == catalogue.AnyType:
		return set(s.opaque(n), true)
	case t == catalogue.EntityType:
		return set(s.entity(n, what))
	case t == catalogue.TreeType:
		return set(s.treeConstant(n))
	case t == catalogue.WritesType:
		return set(s.Writes(n, what))
	case n.Empty() && t.Kind() != reflect.Slice && t.Kind() != reflect.Map && t.Kind() != reflect.Pointer:
		report.Add(n, what+" has no value", "give it one, or remove it; text that starts with # needs quotes")
		return false
	case t == catalogue.ConditionType && s.tree == nil:
		report.Add(n, "a default cannot hold a condition", "remove it")
		return false
	case t == catalogue.ConditionType:
		s.nested++
		defer func() { s.nested-- }()
		return set(s.decorator(n))
	case t == catalogue.DurationType:
		return set(report.Duration(n, what))
	case catalogue.ReadsText(t) || catalogue.ChoicesOf(t) != nil && t.Kind() == reflect.String:
		return s.decodeText(n, target, what)
	case t.Kind() == reflect.Bool:
		return set(report.Bool(n, what))
	case t.Kind() == reflect.String:
		text, ok := report.Text(n, what)
		return set(unescape(text), ok)
	case target.CanInt():
		return set(report.Int(n, what, math.MinInt64>>(64-t.Bits()), math.MaxInt64>>(64-t.Bits())))
	case target.CanUint():
		return set(report.Uint(n, what, math.MaxUint64>>(64-t.Bits())))
	case target.CanFloat():
		value, ok := report.Float(n, what)
		if ok && target.OverflowFloat(value) {
			report.Add(n, fmt.Sprintf("%s is out of range: %s", what, n), "use a smaller number")
			return false
		}
		return set(value, ok)
	}
	return s.decodeComposite(n, target, what)
}

func (s *Scope) decodeComposite(n *document.Node, target reflect.Value, what string) bool {
	report, t := s.load.Report, target.Type()
	sound := true
	switch t.Kind() {
	case reflect.Pointer:
		if !n.Empty() {
			target.Set(reflect.New(t.Elem()))
			return s.decode(n, target.Elem(), what)
		}
	case reflect.Slice, reflect.Array:
		items := n.AsList()
		if t.Kind() == reflect.Slice && len(items) > 0 {
			target.Set(reflect.MakeSlice(t, len(items), len(items)))
		}
		if target.Len() != len(items) {
			report.Add(n, fmt.Sprintf("%s has %d items", what, len(items)), fmt.Sprintf("give it %d", target.Len()))
			return false
		}
		for i, item := range items {
			sound = s.decode(item, target.Index(i), what) && sound
		}
	case reflect.Map:
		target.Set(reflect.MakeMap(t))
		for _, entry := range report.Entries(n, what) {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			sound = s.decode(entry.Key, key, what) && s.decode(entry.Value, value, what) && sound
			target.SetMapIndex(key, value)
		}
	case reflect.Struct:
		return s.decodeStruct(n, target, what)
	case reflect.Interface:
		if t.NumMethod() > 0 {
			return s.reportNoConstants(n, t, what)
		}
		value, ok := s.Constant(n, typeOfUntyped(catalogue.Property{}, n, subject{}), what)
		target.Set(reflect.ValueOf(value))
		return ok
	default:
		return s.reportNoConstants(n, t, what)
	}
	return sound
}

func (s *Scope) reportNoConstants(n *document.Node, t reflect.Type, what string) bool {
	s.load.Report.Add(n, fmt.Sprintf("%s has type %s, which has no constants", what, s.load.options.Registry.KeyTypeOf(t).Name), "leave it out, or use a key")
	return false
}

func (s *Scope) decodeStruct(n *document.Node, target reflect.Value, what string) bool {
	if target.Type() == catalogue.VectorType && n.Kind != document.Mapping {
		if len(n.Items) != 2 {
			s.load.Report.Add(n, fmt.Sprintf("%s should be a vec2 of two numbers, not %s", what, n), "write [3, 4] or {x: 3, y: 4}")
			return false
		}
		x, y := s.decode(n.Items[0], target.Field(0), what), s.decode(n.Items[1], target.Field(1), what)
		return x && y
	}
	impl := target.Addr().Interface()
	var properties []catalogue.Property
	var names []string
	for _, p := range bt.Properties(impl) {
		properties, names = append(properties, catalogue.Property{Property: p, Default: p.Get(impl)}), append(names, p.Name)
	}
	if len(names) == 0 && (n.Kind != document.Mapping || len(n.Fields) > 0) {
		return s.reportNoConstants(n, target.Type(), what)
	}
	fields := s.load.Report.Fields(n, what, names...)
	return s.setProperties(impl, what, properties, fields, n) && n.Kind == document.Mapping
}

func (s *Scope) decodeText(n *document.Node, target reflect.Value, what string) bool {
	report := s.load.Report
	text, ok := report.Text(n, what)
	if !ok {
		return false
	}
	text = unescape(text)
	parser, parses := target.Addr().Interface().(encoding.TextUnmarshaler)
	var err error
	if parses {
		if err = parser.UnmarshalText([]byte(text)); err == nil {
			return true
		}
	}
	if choices := catalogue.ChoicesOf(target.Type()); choices != nil {
		i, ok := report.Choice(n, what, choices...)
		if !ok {
			return false
		}
		if text = choices[i]; !parses {
			target.SetString(text)
			return true
		}
	}
	if parser.UnmarshalText([]byte(text)) == nil || parser.UnmarshalText([]byte(document.Kebab(text))) == nil {
		return true
	}
	report.Add(n, fmt.Sprintf("%s cannot be %s", what, n), err.Error())
	return false
}

func unescape(text string) string {
	if strings.HasPrefix(text, "$$") {
		return text[1:]
	}
	return text
}

func (s *Scope) entity(n *document.Node, what string) (donburi.Entity, bool) {
	switch {
	case n.Empty(), n.Is("none"), n.Text == "0", n.Is("false"):
		return donburi.Null, true
	case n.Kind == document.Scalar && s.load.options.Entity != nil && s.load.isScenario():
		return s.load.options.Entity(n.Text), true
	}
	s.load.Report.Add(n, fmt.Sprintf("%s is an entity, and a file cannot name one: %s", what, n), "write none, or read a key with $Key")
	return donburi.Null, false
}

// isScenario reports whether the load is one that no game would make.
func (l *loader) isScenario() bool {
	return l.order[0].sections["run"] != nil || l.order[0].sections["stubs"] != nil
}

func (s *Scope) treeConstant(n *document.Node) (*bt.Tree, bool) {
	if n.Empty() || n.Is("none") && s.load.trees[n.Text] == nil {
		return nil, true
	}
	t := s.findTree(n)
	if t == nil {
		return nil, false
	}
	compiled := s.need(t, n)
	return compiled, compiled != nil
}

// opaque renders a constant of an unknown type, and notes the keys that it reads.
func (s *Scope) opaque(n *document.Node) catalogue.Opaque {
	var out strings.Builder
	var write func(n *document.Node)
	write = func(n *document.Node) {
		if _, isKey := keyReference(n); isKey {
			s.Key(n)
		} else if s.tree != nil && s.tree.keys.get(n.Text) != nil {
			s.tree.uses[n.Text] = true // the game's type may take it as a key
		}
		if n.Kind == document.Scalar || n.Kind == document.Null {
			out.WriteString(n.Text)
			return
		}
		out.WriteString(map[document.Kind]string{document.List: "[", document.Mapping: "{"}[n.Kind])
		for i, item := range n.Items {
			out.WriteString(strings.Repeat(", ", min(i, 1)))
			write(item)
		}
		for i, f := range n.Fields {
			out.WriteString(strings.Repeat(", ", min(i, 1)) + f.Key.Text + ": ")
			write(f.Value)
		}
		out.WriteString(map[document.Kind]string{document.List: "]", document.Mapping: "}"}[n.Kind])
	}
	write(n)
	return catalogue.Opaque(out.String())
}
