package loader

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// Constant reads a value of type t. what names it in a problem.
func (s *Scope) Constant(n *document.Node, t catalogue.KeyType, what string) (any, bool) {
	target := reflect.New(t.Go).Elem()
	ok := s.decode(n, target, expected{t, what})
	return target.Interface(), ok
}

// expected is what a constant is read as. The type tells what the Go type cannot: the words of a
// file's enum, and the form of a game's type. what names the constant in a problem.
type expected struct {
	catalogue.KeyType
	what string
}

func (s *Scope) decode(n *document.Node, target reflect.Value, as expected) bool {
	report, t, what := s.load.Report, target.Type(), as.what
	set := func(value any, ok bool) bool {
		if ok {
			target.Set(reflect.ValueOf(value).Convert(t))
		}
		return ok
	}
	_, isKey := keyReference(n)
	switch {
	case s.isExpression(n):
		report.Add(n, what+" takes a constant, not an expression", "write the value itself; text that starts with $ is written $$")
		return false
	case isKey:
		report.Add(n, what+" takes a constant, not a key", "write the value itself; text that starts with $ is written $$")
		return false
	case s.depth > document.MaxNesting:
		report.Add(n, what+" has a type that holds nothing but itself", "change the type")
		return false
	case t == catalogue.AnyType:
		s.depth++
		defer func() { s.depth-- }()
		return set(s.opaque(n), as.Form == nil || s.checkForm(n, as.KeyType, what))
	case t == catalogue.EntityType:
		return set(s.entity(n, what))
	case t == catalogue.ComponentRefType:
		return set(s.Component(n))
	case t == catalogue.TreeType:
		return set(s.treeConstant(n))
	case t == catalogue.WritesType:
		return set(s.Writes(n, what))
	case n.Empty() && t.Kind() != reflect.Slice && t.Kind() != reflect.Map && t.Kind() != reflect.Pointer:
		return s.reportNoValue(n, what)
	case t == catalogue.ConditionType && s.tree == nil:
		report.Add(n, "a default cannot hold a condition", "remove it")
		return false
	case t == catalogue.ConditionType:
		defer func(depth int) { s.nested, s.depth = s.nested-1, depth }(s.depth)
		s.nested, s.depth = s.nested+1, 0
		return set(s.decorator(n))
	case t == catalogue.DurationType:
		return set(report.Duration(n, what))
	case t == enum.WordType && as.Enum != nil:
		return set(s.word(n, as.Enum, what))
	case catalogue.ReadsText(t) || catalogue.ChoicesOf(t) != nil && t.Kind() == reflect.String:
		return s.decodeText(n, target, what)
	case enum.Of(t) != nil && !slices.Contains(literalTypes(n), reflect.TypeFor[float64]()):
		return set(s.word(n, enum.Of(t), what))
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
	return s.decodeComposite(n, target, as)
}

func (s *Scope) word(n *document.Node, e *enum.Type, what string) (any, bool) {
	i, ok := s.load.Report.Choice(n, what, e.Words...)
	return e.Value(e.Words[i]), ok
}

func (s *Scope) decodeComposite(n *document.Node, target reflect.Value, as expected) bool {
	report, t, what := s.load.Report, target.Type(), as.what
	typeName := s.load.options.Registry.KeyTypeOf(t).Name
	s.depth++
	defer func() { s.depth-- }()
	sound := true
	switch t.Kind() {
	case reflect.Pointer:
		if !n.Empty() {
			target.Set(reflect.New(t.Elem()))
			return s.decode(n, target.Elem(), as)
		}
	case reflect.Slice, reflect.Array:
		items := n.AsList()
		if t.Kind() == reflect.Slice && len(items) > 0 {
			target.Set(reflect.MakeSlice(t, len(items), len(items)))
		}
		if target.Len() != len(items) {
			s.reportLength(n, what, target.Len())
			return false
		}
		for i, item := range items {
			sound = s.decode(item, target.Index(i), as) && sound
		}
	case reflect.Map:
		target.Set(reflect.MakeMap(t))
		for _, entry := range report.Entries(n, what) {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			sound = s.decode(entry.Key, key, as) && s.decode(entry.Value, value, as) && sound
			target.SetMapIndex(key, value)
		}
	case reflect.Struct:
		return s.decodeStruct(n, target, typeName, what)
	case reflect.Interface:
		if t.NumMethod() > 0 {
			return s.reportNoConstants(n, typeName, what)
		}
		value, ok := s.Constant(n, s.load.options.Registry.KeyTypeOf(literalTypes(n)[0]), what)
		target.Set(reflect.ValueOf(value))
		return ok
	default:
		return s.reportNoConstants(n, typeName, what)
	}
	return sound
}

func (s *Scope) decodeStruct(n *document.Node, target reflect.Value, typeName, what string) bool {
	if target.Type() == catalogue.VectorType && n.Kind != document.Mapping {
		if len(n.Items) != 2 {
			s.load.Report.Add(n, fmt.Sprintf("%s should be a vec2 of two numbers, not %s", what, n), "write [3, 4] or {x: 3, y: 4}")
			return false
		}
		x, y := s.decode(n.Items[0], target.Field(0), expected{what: what}), s.decode(n.Items[1], target.Field(1), expected{what: what})
		return x && y
	}
	impl := target.Addr().Interface()
	properties := catalogue.PropertiesOf(impl)
	fields, ok := s.structFields(n, typeName, properties, what)
	return ok && s.setProperties(impl, what, properties, fields, n)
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

// isScenario reports whether the load is one that no game would make. That of a typed value has no file.
func (l *loader) isScenario() bool {
	return len(l.order) == 0 || l.order[0].sections["run"] != nil || l.order[0].sections["stubs"] != nil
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
		if _, isKey := keyReference(n); s.isExpression(n) {
			s.noteUses(n.Text)
		} else if isKey {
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
