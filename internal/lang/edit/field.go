package edit

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Shape is what a Field holds.
type Shape uint8

// The shapes.
const (
	// Single is a constant, a key or an expression.
	Single Shape = iota
	// Condition is a decorator inside another part. Its Fields are that decorator's.
	Condition
	// List has a Field for each item.
	List
	// Map has a Field for each key that it gives a value.
	Map
)

// Field is a place for a value in a part, whether or not the file gives one.
type Field struct {
	catalogue.Property
	// Path leads to it from the part, as in conditions, 1, key.
	Path  []string
	Shape Shape
	// KeyType is the type of its value. Its Go is nil if any will do.
	KeyType catalogue.KeyType
	// Entry is nil if the file leaves it out.
	Entry  *splice.Entry
	Fields []*Field
	// Blank is what one more item or entry would be.
	Blank *Field
	// Common is set for a field that its kind of part has, and Group may give such a field a heading.
	Common bool
	Group  string
	// Unknown is set if the part's type has no such property. Undeclared is set if the type is not known either.
	Unknown, Undeclared bool

	tree   *Tree
	parent *Field
	part   *splice.Value // the mapping of the part that it lies in
	family string        // "message" or "list", if a built-in type takes only such a key here
	typed  bool          // a constant is written with its type, as in a DynamicSubtree's map
}

// Fields returns the name, the type's properties as declared, and then the fields of the part's kind.
func (p *Part) Fields() []*Field {
	holder := &Field{Entry: p.Entry, tree: p.Tree, part: p.Value()}
	holder.addProperties(p.Type, p.Kind)
	if p.IsCall() || p.isDynamicCall() {
		holder.child("map").describeMap(p)
	}
	return slices.DeleteFunc(holder.Fields, func(f *Field) bool { return f.Entry != nil && f.Entry == p.formerly() })
}

// Field returns the field at a path, which may end in a new item or entry.
func (p *Part) Field(path []string) (*Field, error) {
	f := &Field{Fields: p.Fields()}
	for _, step := range path {
		next := f.child(step)
		if next == nil && f.Blank != nil {
			next = f.newChild(step)
		}
		if next == nil {
			return nil, missingf("%s has no property %s", p.TypeName(), document.Quote(strings.Join(path, ".")))
		}
		f = next
	}
	if len(path) == 0 {
		return nil, refusef("no property is named")
	}
	return f, nil
}

func (f *Field) child(name string) *Field {
	if i := slices.IndexFunc(f.Fields, func(c *Field) bool { return c.Name == name }); i >= 0 {
		return f.Fields[i]
	}
	return nil
}

func (f *Field) newChild(name string) *Field {
	c := *f.Blank
	c.Name, c.Path = name, append(slices.Clone(f.Path), name)
	if k := f.tree.Key(name); k != nil && f.Shape == Map && c.Written {
		c.KeyType = k.Type
	}
	return &c
}

// Value returns what the file gives, or nil.
func (f *Field) Value() *splice.Value {
	if f.Entry == nil {
		return nil
	}
	return f.Entry.Value
}

func (f *Field) nest(p catalogue.Property, entry *splice.Entry) *Field {
	path := append(slices.Clip(f.Path), p.Name)
	return &Field{Property: p, Path: path, Entry: entry, tree: f.tree, parent: f, part: f.part}
}

// keyFamilies has the built-in properties that take any message or any list, which a property's type cannot say.
var keyFamilies = map[string]string{"message": "message", "list": "list", "in": "list"}

func (f *Field) addProperties(t *catalogue.Type, kind bt.Kind) {
	v := f.Value()
	common, properties := catalogue.CommonFields(kind), []catalogue.Property(nil)
	if t != nil {
		common, properties = t.Fields(), t.Properties
	}
	add := func(p catalogue.Property, group string) {
		c := f.nest(p, v.Field(p.Name))
		c.Group = group
		if t != nil && t.Builtin {
			c.family = keyFamilies[p.Name]
		}
		c.describe(f.tree.Load.Registry.PropertyType(p))
		f.Fields = append(f.Fields, c)
	}
	isNested := f.parent != nil
	if !isNested {
		add(nameProperty, "")
	}
	for _, p := range properties {
		add(p, "")
	}
	for _, name := range common {
		if field, ok := commonField(name, t, kind); ok && (!isNested || name == "not" || v.Field(name) != nil) {
			add(field.Property, field.group)
			f.Fields[len(f.Fields)-1].Common = true
		}
	}
	if isNested && v.Field("name") != nil {
		add(nameProperty, "")
	}
	f.settleTypes()
	for _, entry := range v.Fields() {
		isKnown := slices.ContainsFunc(f.Fields, func(c *Field) bool { return c.Entry == entry })
		if !isKnown && !slices.Contains(common, document.Kebab(entry.Name())) {
			c := f.nest(anyValue(entry.Name()), entry)
			c.Unknown, c.Undeclared, c.KeyType.Name = t != nil, t == nil, "any"
			f.Fields = append(f.Fields, c)
		}
	}
}

func anyValue(name string) catalogue.Property {
	return catalogue.Property{Property: bt.Property{Name: name, TakesKey: true, TakesConstant: true, Read: true}}
}

// describe works out the shape of a field of a type, and the fields inside it.
func (f *Field) describe(t catalogue.KeyType) {
	f.KeyType = t
	holdsConditions := t.Go != nil && t.Go.Kind() == reflect.Slice && t.Go.Elem() == catalogue.ConditionType
	switch {
	case holdsConditions:
		f.addItems(catalogue.KeyType{Name: "condition", Go: catalogue.ConditionType})
	case f.List:
		f.addItems(t)
	case f.isConstantList():
		item, _ := t.Item()
		f.addItems(item)
	case t.Go == catalogue.ConditionType:
		f.Shape = Condition
		if f.Value().Is(document.Mapping) {
			f.addProperties(f.tree.Load.Result().Type(f.Value().Get("type").String(), bt.KindDecorator), bt.KindDecorator)
		}
	case t.Go == catalogue.WritesType:
		f.addWrites()
	}
}

// isConstantList reports whether the field takes a list as one constant, and is not given a key or an expression instead.
func (f *Field) isConstantList() bool {
	if f.KeyType.Go == nil || f.KeyType.Go == catalogue.WritesType || f.List || !f.TakesConstant {
		return false
	}
	_, isList := f.KeyType.Item()
	form, _ := classify(f.Value().String())
	return isList && form == Constant
}

func (f *Field) addItems(t catalogue.KeyType) {
	f.Shape = List
	item := func(i int, entry *splice.Entry) *Field {
		p := f.Property
		p.Name, p.List, p.Required, p.Default, p.Help = strconv.Itoa(i), false, false, nil, ""
		if !f.List { // the items of one constant are constants
			p.TakesKey, p.Choices = false, f.Options()
		}
		c := f.nest(p, entry)
		c.describe(t)
		return c
	}
	for i, entry := range f.Entry.Items() {
		f.Fields = append(f.Fields, item(i, entry))
	}
	f.Blank = item(len(f.Fields), nil)
}

// addWrites describes a mapping from the tree's own keys to their new values.
func (f *Field) addWrites() {
	f.Shape, f.Blank = Map, f.nest(anyValue(""), nil)
	f.Blank.Written, f.Blank.KeyType.Name = true, "any"
	for _, entry := range f.Value().Fields() {
		c := f.newChild(strings.TrimPrefix(entry.Name(), "$"))
		c.Entry = entry
		f.Fields = append(f.Fields, c)
	}
}

// describeMap describes a call's map, whose names are those of another tree's keys.
func (f *Field) describeMap(call *Part) {
	f.Fields, f.Blank = nil, nil
	for _, k := range call.calleeKeys() {
		c := f.nest(anyValue(k.Name), f.Value().Named(k.Name))
		c.KeyType, c.Help = k.Type, k.Help
		f.Fields = append(f.Fields, c)
	}
	for _, entry := range f.Value().Fields() {
		if f.child(entry.Name()) != nil {
			continue
		}
		c := f.nest(anyValue(entry.Name()), entry)
		c.KeyType.Name, c.typed, c.Unknown = "any", call.isDynamicCall(), call.Callee() != nil
		if name := entry.Value.Get("type").String(); c.typed && name != "" {
			c.KeyType = f.tree.Load.keyType(name)
		}
		f.Fields = append(f.Fields, c)
	}
	if call.isDynamicCall() {
		f.Blank = f.nest(anyValue(""), nil)
		f.Blank.KeyType.Name, f.Blank.typed = "any", true
	}
}

// settleTypes gives each field of any type that of the key which it goes with, as Compare's value has.
func (f *Field) settleTypes() {
	for _, c := range f.Fields {
		subject := f.child(c.SameAs)
		if subject == nil || c.KeyType.Go != nil || c.Shape != Single {
			continue
		}
		_, name := subject.Setting()
		k := f.tree.Key(name)
		if k == nil || k.Type.Go == nil {
			continue
		}
		t := k.Type
		if payload, ok := t.Payload(); ok {
			t = payload
		} else if item, ok := t.Item(); ok && subject.Name == "list" {
			t = item
		}
		if c.Admits(t) {
			c.KeyType = t
		}
	}
}
