package edit

import (
	"slices"
	"strconv"
	"strings"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Setting is a value for one of a part's fields.
type Setting struct {
	Path []string `json:"path,omitempty"`
	Form Form     `json:"form,omitempty"`
	// Text has no $, $( ) or quotes. For a condition it is the type.
	Text string `json:"text,omitempty"`
}

func (c *change) set(e Edit) error {
	p, err := c.openPart(e)
	if err != nil {
		return err
	}
	if !p.Value().Is(document.Mapping) {
		return errNotAMapping(p)
	}
	c.label("Set %s of %s", strings.Join(e.Path, " "), p.Title())
	if slices.Equal(e.Path, []string{"name"}) && e.Form == Constant {
		if err := c.followName(p, e.Text); err != nil {
			return err
		}
	}
	return c.setField(p, e.Setting)
}

func (c *change) setField(p *Part, s Setting) error {
	f, err := p.Field(s.Path)
	if err != nil {
		return err
	}
	if holdsTrees(f.KeyType) && s.Form == Constant {
		c.includeTree(p.Tree.Load, s.Text)
	}
	return f.set(s)
}

func (f *Field) isName() bool { return slices.Equal(f.Path, []string{"name"}) }

func (f *Field) set(s Setting) error {
	switch form, text := f.Setting(); {
	case s.Form == Absent, f.isName() && s.Text == "":
		f.remove()
		return nil
	case form == s.Form && text == s.Text: // however the file spells it
		return nil
	case f.Shape == Condition:
		return f.setCondition(s.Text)
	}
	v, err := f.spell(s)
	if err == nil {
		f.put(v)
	}
	return err
}

// spell returns a setting as the file would have it in this field.
func (f *Field) spell(s Setting) (*splice.Value, error) {
	old := f.Value().String()
	switch {
	case f.Shape != Single && !f.isConstantList():
		return nil, refusef("%s holds several values; set one of them", f.Name)
	case s.Form == Constant && s.Text == "" && strings.HasPrefix(f.KeyType.Name, "list<"):
		return splice.NewList(true), nil
	case s.Form == FromKey && s.Text == "":
		return nil, refusef("%s needs the name of a key", f.Name)
	case s.Form == FromKey && !f.TakesConstant && !strings.HasPrefix(old, "$"):
		return splice.NewText(s.Text), nil
	case s.Form == FromKey:
		return splice.NewText("$" + s.Text), nil
	case s.Form == Expression && f.isBareExpression() && !strings.HasPrefix(old, "$("):
		return splice.NewLiteral(s.Text), nil
	case s.Form == Expression:
		return splice.NewText("$(" + s.Text + ")"), nil
	case s.Form != Constant:
		return nil, refusef("there is no form %q", s.Form)
	case f.isName():
		return splice.NewText(s.Text), nil // a name reads no key, so its $ needs no escape
	}
	v, err := constantValue(s.Text, f.KeyType)
	if err != nil || !f.typed {
		return v, err
	}
	typed := splice.NewMapping(true)
	appendTo(typed, splice.NewField("type", splice.NewText(f.typeOfTyped(s.Text))))
	appendTo(typed, splice.NewField("value", v))
	return typed, nil
}

// typeOfTyped keeps the type that a constant for a DynamicSubtree has, or else goes by its looks.
func (f *Field) typeOfTyped(text string) string {
	_, notInt := strconv.Atoi(text)
	_, notFloat := strconv.ParseFloat(text, 64)
	_, notDuration := time.ParseDuration(text)
	switch {
	case f.KeyType.Go != nil:
		return f.KeyType.Name
	case text == "true" || text == "false":
		return "bool"
	case notInt == nil:
		return "int"
	case notFloat == nil:
		return "float"
	case notDuration == nil:
		return "duration"
	case strings.HasPrefix(text, "["):
		return "vec2"
	}
	return "string"
}

func (f *Field) setCondition(typeName string) error {
	t, err := f.tree.findType(typeName, bt.KindDecorator)
	switch {
	case err != nil:
		return err
	case !IsCondition(t):
		return refusef("%s is not a condition", t.Name)
	case f.Value().Is(document.Mapping):
		retype(f.open(), t, nil)
	default:
		f.put(f.tree.newPart(t))
	}
	return nil
}

// open returns the list or mapping that holds the field's own fields, ready to be changed.
func (f *Field) open() *splice.Value {
	if f.parent == nil {
		return f.part
	}
	holder := f.parent.open()
	if f.parent.Shape == List {
		return holder.Entries[f.index()].Value
	}
	name, kind := f.Name, document.Mapping
	if f.Entry != nil {
		name = f.Entry.Name()
	}
	if f.Shape == List {
		kind = document.List
	}
	inBrackets := holder.Flow || f.Shape != List || f.Blank.Shape != Condition
	return collection(holder, name, kind, inBrackets, partOrder).Value
}

// index returns the place of a list's item, or -1 for a new one.
func (f *Field) index() int { return slices.Index(f.parent.Fields, f) }

func (f *Field) put(v *splice.Value) {
	holder := f.parent.open()
	switch {
	case f.parent.Shape == Map:
		put(holder, holder.Named(f.entryName()), f.Name, v, []string{""})
	case f.parent.Shape != List:
		put(holder, holder.Named(f.entryName()), f.Name, v, partOrder)
	case f.index() >= 0:
		holder.Entries[f.index()].Set(v)
	default:
		appendTo(holder, &splice.Entry{Value: v})
	}
}

// entryName is the field's name as the file spells it.
func (f *Field) entryName() string {
	if f.Entry == nil || f.Entry.Key == nil {
		return f.Name
	}
	return f.Entry.Name()
}

func (f *Field) remove() {
	if f.Entry == nil {
		return
	}
	holder := f.parent.open()
	if f.parent.Shape == List {
		holder.Remove(holder.Entries[f.index()])
	} else {
		drop(holder, holder.Named(f.entryName()))
	}
	if f.parent.Shape == List || f.parent.Shape == Map {
		outer := f.parent.parent.open()
		tidy(outer, outer.Named(f.parent.entryName()))
	}
}

func (c *change) moveItem(e Edit) error {
	p, err := c.openPart(e)
	if err != nil {
		return err
	}
	f, err := p.Field(e.Path)
	if err != nil {
		return err
	}
	if f.parent.Shape != List || f.Entry == nil {
		return refusef("only an item of a list can be moved")
	}
	c.label("Reorder %s of %s", f.parent.Name, p.Title())
	list := f.parent.open()
	item := list.Entries[f.index()]
	list.Remove(item)
	list.Insert(min(max(e.Index, 0), len(list.Entries)), item)
	return nil
}
