package expr

import (
	"reflect"
	"strings"
	"unicode"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// Without the game, one of its types is a stand-in with a Form. What lies inside is typed by that, and reads as zero.

// loadAs is load, but sees through a stand-in that is only like another type.
func loadAs(t catalogue.KeyType, address func(input) pointer) *value {
	if t.Go == catalogue.AnyType && t.Form != nil && t.Form.Shape == catalogue.Like && t.Form.Item.Go != nil {
		zero := zeroOf(t.Form.Item)
		return load(t.Form.Item, func(input) pointer { return zero })
	}
	return load(t, address)
}

// loadOrZero is load for an address that is nil where there is nothing.
func loadOrZero(t catalogue.KeyType, address func(input) pointer) *value {
	zero := zeroOf(t)
	v := loadAs(t, func(in input) pointer {
		if p := address(in); p != nil {
			return p
		}
		return zero
	})
	v.address = address
	return v
}

// member is something that may follow a dot.
type member struct {
	name string
	typ  catalogue.KeyType
	// inside gives its address from that of the whole, or nil.
	inside func(whole pointer) pointer
}

func nothing(pointer) pointer { return nil }

// members lists the fields of a struct, or of a pointer to one. They are those that its constants have in files.
func (c *compiler) members(t catalogue.KeyType) []member {
	var all []member
	switch {
	case t.Go == catalogue.AnyType && t.Form != nil && t.Form.Shape == catalogue.Optional && t.Form.Item.Go != nil && !isOptional(t.Form.Item):
		for _, m := range c.members(t.Form.Item) {
			all = append(all, member{m.name, m.typ, nothing})
		}
	case t.Go == catalogue.AnyType && t.Form != nil:
		for _, p := range t.Form.Fields {
			if !p.TakesKey && p.Type != nil {
				all = append(all, member{pascalCase(p.Name), c.Registry.PropertyType(p), nothing})
			}
		}
	case t.Go.Kind() == reflect.Pointer && t.Go.Elem().Kind() == reflect.Struct:
		for _, m := range c.members(c.Registry.KeyTypeOf(t.Go.Elem())) {
			all = append(all, member{m.name, m.typ, behindPointer(m.inside)})
		}
	case t.Go.Kind() == reflect.Struct && !catalogue.ReadsText(t.Go):
		for _, p := range catalogue.PropertiesOf(reflect.New(t.Go).Interface()) {
			if name, offset, ok := fieldOf(t.Go, p.Name); ok && !p.TakesKey {
				all = append(all, member{name, c.Registry.PropertyType(p), func(whole pointer) pointer { return unsafe.Add(whole, offset) }})
			}
		}
	}
	return all
}

func isOptional(t catalogue.KeyType) bool { return t.Form != nil && t.Form.Shape == catalogue.Optional }

func behindPointer(inside func(pointer) pointer) func(pointer) pointer {
	return func(whole pointer) pointer {
		if target := *(*pointer)(whole); target != nil {
			return inside(target)
		}
		return nil
	}
}

// fieldOf finds the field that is a property, and gives the name that it goes by.
func fieldOf(t reflect.Type, property string) (name string, offset uintptr, ok bool) {
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ = strings.Cut(f.Tag.Get("bt"), ",")
		if name == "" {
			name = f.Name
		}
		if !f.IsExported() || f.Anonymous || !sameName(name, property) {
			continue
		}
		for _, i := range f.Index {
			if t.Kind() != reflect.Struct {
				return "", 0, false
			}
			offset, t = offset+t.Field(i).Offset, t.Field(i).Type
		}
		return name, offset, true
	}
	return "", 0, false
}

// sameName takes MaxSpeed, max-speed and max_speed for one, since a catalogue does not keep Go's spelling.
func sameName(a, b string) bool { return (&document.Node{Kind: document.Scalar, Text: a}).Is(b) }

func pascalCase(kebab string) string {
	var name []rune
	for word := range strings.FieldsFuncSeq(kebab, func(r rune) bool { return r == '-' }) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		name = append(name, letters...)
	}
	return string(name)
}

func (c *compiler) field(whole *value, name token) *value {
	switch {
	case whole.kind == entityKind:
		return c.component(whole, name)
	case whole.kind == vectorKind && whole.address == nil && sameName(name.text, "x"):
		return apply1(floatType, whole, func(v vector) float64 { return v.X })
	case whole.kind == vectorKind && whole.address == nil && sameName(name.text, "y"):
		return apply1(floatType, whole, func(v vector) float64 { return v.Y })
	}
	var names []string
	for _, m := range c.members(whole.typ) {
		if sameName(name.text, m.name) {
			return memberOf(whole, m)
		}
		names = append(names, m.name)
	}
	fail(name.Span, suggest(name.text, names, "it has no fields"), "%s, of type %s, has no field %s", c.quote(whole.Span), whole.typ.Name, document.Quote(name.text))
	return nil
}

func memberOf(whole *value, m member) *value {
	outer := whole.address
	if outer == nil {
		outer = closureOf[pointer](whole)
	}
	v := loadOrZero(m.typ, func(in input) pointer {
		if p := outer(in); p != nil {
			return m.inside(p)
		}
		return nil
	})
	v.owner = whole.owner
	return v
}

func suggest(name string, known []string, none string) string {
	if nearest, ok := document.Nearest(name, known); ok {
		return "did you mean " + document.Quote(nearest) + "?"
	}
	if len(known) == 0 {
		return none
	}
	return "use " + document.Or(known[:min(len(known), 16)])
}

// entryOf gives nil for an entity that is not in the world.
func entryOf(in input, bits int64) *donburi.Entry {
	if world, e := in.Context.World(), donburi.Entity(bits); world.Valid(e) {
		return world.Entry(e)
	}
	return nil
}

// component reads a component of an entity. A tag, or a struct where a condition is wanted, says whether it is there.
func (c *compiler) component(owner *value, name token) *value {
	component := c.Registry.Component(name.text)
	if component == nil {
		remedy := suggest(name.text, c.Registry.ComponentNames(), ComponentRemedy)
		if sameName(name.text, "x") || sameName(name.text, "y") {
			remedy = "write position(" + excerpt(c.text, owner.Span) + ")." + name.text
		}
		fail(name.Span, remedy, "unknown component %s", document.Quote(name.text))
	}
	c.polled = true
	entity := closureOf[int64](owner)
	holder := func(in input) *donburi.Entry {
		if entry := entryOf(in, entity(in)); entry != nil && entry.HasComponent(component.Go) {
			return entry
		}
		return nil
	}
	isThere := func(in input) bool { return holder(in) != nil }
	t := c.Registry.ComponentType(component)
	if t.Go == nil {
		return newValue(boolType, isThere)
	}
	v := loadOrZero(t, func(in input) pointer {
		if entry := holder(in); entry != nil && !component.StandsIn {
			return entry.Component(component.Go)
		}
		return nil
	})
	if _, isList := c.itemType(t); v.kind == otherKind && !isList {
		v.isSet = isThere
	}
	v.owner = &holderOf{entity, component}
	return v
}

// holderOf says in whose component a value lies.
type holderOf struct {
	entity    func(input) int64
	component *catalogue.Component
}
