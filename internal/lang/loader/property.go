package loader

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// subject is a node's first key of any type, which gives its untyped constants their type, as in Compare.
type subject struct {
	exists bool
	key    bt.AnyKey
}

func (s *Scope) setProperties(impl any, owner string, properties []catalogue.Property, fields map[string]*document.Node, at *document.Node) bool {
	return s.readProperties(owner, properties, fields, at, func(p catalogue.Property, n *document.Node, value any) bool {
		err := p.Set(impl, value)
		if err != nil {
			s.load.Report.Add(n, err.Error(), "see the type's reference")
		}
		return err == nil
	})
}

// readProperties reads and checks each property that is given, and hands its value to use.
func (s *Scope) readProperties(owner string, properties []catalogue.Property, fields map[string]*document.Node, at *document.Node,
	use func(p catalogue.Property, n *document.Node, value any) bool,
) bool {
	var about subject
	if i := slices.IndexFunc(properties, func(p catalogue.Property) bool { return p.Type == nil && !p.TakesConstant && !p.List }); i >= 0 {
		about.key, _ = properties[i].Default.(bt.AnyKey)
		n := fields[properties[i].Name]
		if about.exists = n != nil || about.key != nil || properties[i].Required; !n.Empty() {
			about.key = s.Key(n)
		}
	}
	sound := true
	for _, p := range properties {
		n := fields[p.Name]
		if n == nil {
			if p.Required {
				sound = false
				s.reportMissing(at, owner, p.Name)
			}
			continue
		}
		value, ok := s.property(owner, p, n, about)
		sound = ok && use(p, n, value) && sound
	}
	return sound
}

// reportMissing keeps quiet if the property is there but misspelt, which has been reported.
func (s *Scope) reportMissing(at *document.Node, owner, name string) {
	if s.load.Report.Full() {
		return
	}
	for _, f := range at.Fields[:min(len(at.Fields), maxProperties)] {
		_, near := document.Nearest(f.Key.Text, []string{name})
		if near && s.load.Report.Has(f.Key) {
			return
		}
	}
	s.load.Report.Add(at, fmt.Sprintf("%s needs the property %q", owner, name), "add `"+name+":`")
}

func (s *Scope) property(owner string, p catalogue.Property, n *document.Node, about subject) (any, bool) {
	if !p.List {
		return s.propertyValue(owner, p, n, about)
	}
	values, sound := []any{}, true
	for _, item := range n.AsList() {
		value, ok := s.propertyValue(owner, p, item, about)
		values, sound = append(values, value), sound && ok
	}
	return values, sound
}

func (s *Scope) declaredValue(owner string, p catalogue.Property, n *document.Node) (any, bool) {
	return s.propertyValue(owner, p, n, subject{})
}

func (s *Scope) propertyValue(owner string, p catalogue.Property, n *document.Node, about subject) (any, bool) {
	what := owner + "'s " + p.Name
	for word, value := range p.Words {
		if n.Is(word) {
			return value, true
		}
	}
	if _, isKey := keyReference(n); isKey && p.TakesKey || !p.TakesConstant {
		return s.keyProperty(what, p, n)
	}
	if p.Choices != nil && (p.Type == nil || p.Type.Kind() != reflect.Slice) {
		if _, ok := s.load.Report.Choice(n, what, p.Choices...); !ok {
			return nil, false
		}
	}
	t := p.Type
	if t == nil {
		if t = typeOfUntyped(p, n, about); t == nil {
			return nil, false
		}
	}
	before := s.load.Report.Len()
	target := reflect.New(t).Elem()
	if reflect.TypeOf(p.Default) == t && t.Kind() == reflect.Struct && n.Kind == document.Mapping {
		target.Set(reflect.ValueOf(p.Default)) // the fields that the file leaves out keep their defaults
	}
	ok := s.decode(n, target, what)
	value := target.Interface()
	if _, isKey := keyReference(n); !isKey && n.Kind == document.Scalar && s.load.Report.Len() > before {
		s.advise(p, n)
	}
	return value, ok && s.inRange(what, p, n, value)
}

func (s *Scope) keyProperty(what string, p catalogue.Property, n *document.Node) (any, bool) {
	if n.Empty() {
		s.load.Report.Add(n, what+" has no value", "name a key")
		return nil, false
	}
	k := s.Key(n)
	if k == nil {
		return nil, false
	}
	have := s.typeOf(k)
	switch {
	case p.Type != nil && p.Type != have.Go, p.TypeName != "" && p.TypeName != have.Name:
		s.reportKeyType(n, k, what, s.load.options.Registry.PropertyTypeName(p))
	case p.Declared && len(p.Accepts) > 0 && !slices.ContainsFunc(p.Accepts, func(name string) bool { return accepts(name, have) }):
		s.reportKeyType(n, k, what, document.Or(p.Accepts))
	default:
		return k, true
	}
	return nil, false
}

// accepts does for a declared property what the compiler does for a real one.
func accepts(name string, t catalogue.KeyType) bool {
	zero := reflect.Zero(t.Go)
	integer := (zero.CanInt() || zero.CanUint()) && t.Go != catalogue.DurationType && t.Go != catalogue.EntityType
	switch name {
	case "number":
		return integer || zero.CanFloat() || t.Go == catalogue.AnyType
	case "integer":
		return integer || t.Go == catalogue.AnyType
	case "float":
		return zero.CanFloat()
	}
	return name == t.Name || name == t.Go.Kind().String() || strings.EqualFold(name, bareName(t.Name)) || strings.EqualFold(name, bareName(t.Go.Name()))
}

// bareName drops a Go type's package and type arguments.
func bareName(name string) string {
	name, _, _ = strings.Cut(name, "[")
	return name[strings.LastIndex(name, ".")+1:]
}

// typeOfUntyped gives the type of a constant for a property that takes any. It is nil after a problem.
func typeOfUntyped(p catalogue.Property, n *document.Node, about subject) reflect.Type {
	accepted := func(name string) bool {
		return slices.ContainsFunc(p.Accepts, func(a string) bool { return strings.EqualFold(a, name) })
	}
	switch {
	case accepted("vec2") && (len(p.Accepts) == 1 || n.Kind != document.Scalar || accepted("entity") && len(p.Accepts) == 2):
		return catalogue.VectorType
	case p.Declared:
		return catalogue.AnyType
	case about.exists && about.key == nil:
		return nil
	case about.exists:
		if payload := catalogue.PayloadOf(about.key.Type()); payload != nil {
			return payload
		}
		return about.key.Type()
	}
	var trial document.Report
	allows := func(names ...string) bool { return len(p.Accepts) == 0 || slices.ContainsFunc(names, accepted) }
	if _, ok := trial.Bool(n, ""); ok && allows("bool") {
		return reflect.TypeFor[bool]()
	}
	if _, err := strconv.Atoi(n.Text); err == nil && allows("number", "integer") {
		return reflect.TypeFor[int]()
	}
	if _, ok := trial.Float(n, ""); ok && allows("number", "float") {
		return reflect.TypeFor[float64]()
	}
	if _, ok := trial.Duration(n, ""); ok && allows("duration") || accepted("duration") && !accepted("string") {
		return catalogue.DurationType
	}
	return reflect.TypeFor[string]()
}

func parseBound(text string) (float64, bool) {
	if bound, err := strconv.ParseFloat(text, 64); err == nil {
		return bound, true
	}
	bound, err := time.ParseDuration(text)
	return float64(bound), err == nil
}

// inRange checks a constant here rather than in the compiler, so that the problem points at the value.
func (s *Scope) inRange(what string, p catalogue.Property, n *document.Node, value any) bool {
	var number float64
	switch v := reflect.Indirect(reflect.ValueOf(value)); {
	case !v.IsValid():
		return true
	case v.CanInt():
		number = float64(v.Int())
	case v.CanUint():
		number = float64(v.Uint())
	case v.CanFloat():
		number = v.Float()
	default:
		return true
	}
	if _, isFloat32 := value.(float32); isFloat32 {
		number, _ = strconv.ParseFloat(fmt.Sprint(value), 64) // 0.1 as a float32 is more than 0.1
	}
	least, hasLeast := parseBound(p.Min)
	most, hasMost := parseBound(p.Max)
	_, isDuration := value.(time.Duration)
	switch {
	case hasLeast && !(number >= least):
		s.load.Report.Add(n, fmt.Sprintf("%s is out of range: %s", what, n), "use at least "+p.Min)
	case hasMost && !(number <= most):
		s.load.Report.Add(n, fmt.Sprintf("%s is out of range: %s", what, n), "use at most "+p.Max)
	case isDuration && number < 0 && p.Declared:
		s.load.Report.Add(n, fmt.Sprintf("%s is negative: %s", what, n), "use 0 or more")
	default:
		return true
	}
	return false
}
