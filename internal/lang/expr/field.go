package expr

import (
	"reflect"
	"strings"
	"unicode"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// Without the game, one of its types is a stand-in with a Form. What lies inside is typed by that, and reads as zero.

// member is something that may follow a dot.
type member struct {
	name string
	typ  catalogue.KeyType
	// inside gives its place from that of the whole.
	inside func(whole place) place
}

func nothing(place) place { return place{base: func(input) pointer { return nil }} }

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
			if p.TakesConstant && p.Type != nil { // a field that is declared by hand takes a key too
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
				all = append(all, member{name, c.Registry.PropertyType(p), func(whole place) place { return place{whole.base, whole.offset + offset} }})
			}
		}
	}
	return all
}

func isOptional(t catalogue.KeyType) bool { return t.Form != nil && t.Form.Shape == catalogue.Optional }

func behindPointer(inside func(place) place) func(place) place {
	return func(whole place) place {
		return inside(place{base: func(in input) pointer {
			if address := whole.address(in); address != nil {
				return read[pointer](address)
			}
			return nil
		}})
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
	case whole.kind == vectorKind && whole.place.base == nil && sameName(name.text, "x"):
		return apply1(floatType, whole, func(v vector) float64 { return v.X })
	case whole.kind == vectorKind && whole.place.base == nil && sameName(name.text, "y"):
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
	outer := whole.place
	if outer.base == nil {
		outer.base = closureOf[pointer](whole)
	}
	v := load(m.typ, m.inside(outer))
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

// entryOf finds an entity's entry, which is nil if it is not in the world.
func entryOf(entity *value) func(input) *donburi.Entry {
	if entity.isSelf {
		return func(in input) *donburi.Entry { return in.Context.Entry() }
	}
	bits := closureOf[int64](entity)
	return func(in input) *donburi.Entry {
		if world, e := in.Context.World(), donburi.Entity(bits(in)); world.Valid(e) {
			return world.Entry(e)
		}
		return nil
	}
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
	find, held := entryOf(owner), component.Go
	isThere := func(in input) bool {
		entry := find(in)
		return entry != nil && entry.HasComponent(held)
	}
	t := c.Registry.ComponentType(component)
	if t.Go == nil {
		return newValue(boolType, isThere)
	}
	at := place{base: func(in input) pointer {
		if entry := find(in); entry != nil && entry.HasComponent(held) {
			return entry.Component(held)
		}
		return nil
	}}
	if component.StandsIn {
		at = nothing(at)
	}
	v := load(t, at)
	if _, isList := c.itemType(t); v.kind == otherKind && !isList {
		v.isSet = isThere
	}
	v.owner = &holderOf{find, component}
	return v
}

// holderOf says in whose component a value lies.
type holderOf struct {
	entry     func(input) *donburi.Entry
	component *catalogue.Component
}
