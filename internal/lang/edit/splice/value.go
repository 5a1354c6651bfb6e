package splice

import (
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/lang/document"
)

// Value is a YAML value. An anchor and its aliases are one Value, which is written out where it
// comes first. The methods that only read take nil for an absent value.
type Value struct {
	Kind document.Kind
	// Text is a scalar's text. Change it with SetText.
	Text string
	// Entries are a list's items or a mapping's own fields, `<<` among them.
	Entries []*Entry
	// Flow is set for a list or mapping in brackets. Inside brackets, all are written so.
	Flow   bool
	Anchor string
	// Line and Column count from 1, and are 0 in a new value. EndLine is the last line of its text.
	Line, Column, EndLine int
	// ID is the caller's. Save carries it over to the value that it parses, and a copy has none.
	ID int

	props, propsGap string // the anchor and tag as written, and the space after them
	base            int    // the indentation that its further lines were written against
	scalar
	collection
}

// collection is how a list or mapping was written.
type collection struct {
	written bool   // it was read in the style that Flow gives, so the rest applies
	tail    string // the comments after the last entry, and in brackets the space too

	underDash bool // a block that was a list's item
	compact   bool // and began on the line of the dash
	offset    int  // how far a block is indented beyond its holder

	opening             string // the comment after the opening bracket
	firstLead, nextLead string // the space before the first entry, and before the second
	trailingComma       bool
	bare                bool // a pair in a list, as in [a: b]
}

// Entry is an item of a list, or a field of a mapping.
type Entry struct {
	// Key is nil in a list.
	Key   *Value
	Value *Value
	// Alias is set if the file has an alias here.
	Alias bool
	// Line is the line on which the entry starts, or 0.
	Line int

	spacing string // the blank lines above, with any comments above those; each line follows a line feed
	note    string // the comment lines directly above, in the same form
	remark  string // the rest of its line: spaces and a comment

	question, colon string // the ? of an explicit key; the colon with the space before it
	gap             string // between the colon or dash and the value
	base            int    // the indentation that it was written at

	home        *Value // the brackets that it was read in
	wasFirst    bool
	lead        string // the space before it there
	beforeComma string
}

// NewMapping returns an empty mapping.
func NewMapping(flow bool) *Value { return &Value{Kind: document.Mapping, Flow: flow} }

// NewList returns a list of the values.
func NewList(flow bool, items ...*Value) *Value {
	list := &Value{Kind: document.List, Flow: flow}
	for _, item := range items {
		list.Entries = append(list.Entries, &Entry{Value: item})
	}
	return list
}

// NewField returns an entry for a mapping.
func NewField(name string, v *Value) *Entry { return &Entry{Key: NewText(name), Value: v} }

// Empty reports whether the value is absent or null.
func (v *Value) Empty() bool { return v == nil || v.Kind == document.Null }

// Is reports whether the value is there, and of the kind.
func (v *Value) Is(kind document.Kind) bool { return v != nil && v.Kind == kind }

// String returns a scalar's text, and nothing for any other value.
func (v *Value) String() string {
	if !v.Is(document.Scalar) {
		return ""
	}
	return v.Text
}

// Name returns a field's name.
func (e *Entry) Name() string { return e.Key.Text }

func (e *Entry) isMerge() bool { return e.Key != nil && e.Key.raw == "<<" }

// Fields returns a mapping's fields as the loader sees them: its own, and then those that `<<` brings.
func (v *Value) Fields() []*Entry {
	if !v.Is(document.Mapping) {
		return nil
	}
	if !slices.ContainsFunc(v.Entries, (*Entry).isMerge) {
		return v.Entries
	}
	fields := slices.DeleteFunc(slices.Clone(v.Entries), (*Entry).isMerge)
	seen := map[string]bool{}
	for _, f := range fields {
		seen[f.Name()] = true
	}
	for _, e := range v.Entries {
		if !e.isMerge() {
			continue
		}
		for _, source := range e.Items() {
			for _, f := range source.Value.Fields() {
				if !seen[f.Name()] {
					seen[f.Name()] = true
					fields = append(fields, f)
				}
			}
		}
	}
	return fields
}

// Named returns the field of exactly that name, or nil. It suits names that users choose.
func (v *Value) Named(name string) *Entry {
	for _, f := range v.Fields() {
		if f.Name() == name {
			return f
		}
	}
	return nil
}

// Field returns the field of a name however it is cased, or nil. An exact spelling wins.
func (v *Value) Field(name string) *Entry {
	if f := v.Named(name); f != nil {
		return f
	}
	for _, f := range v.Fields() {
		if document.Kebab(f.Name()) == name {
			return f
		}
	}
	return nil
}

// Get returns the value of Field, or nil.
func (v *Value) Get(name string) *Value {
	if f := v.Field(name); f != nil {
		return f.Value
	}
	return nil
}

// Items returns the items of the entry's list. Any other value is a list of one, and an empty value of none.
func (e *Entry) Items() []*Entry {
	switch {
	case e == nil || e.Value.Empty():
		return nil
	case e.Value.Kind == document.List:
		return e.Value.Entries
	}
	return []*Entry{e}
}

// Owns reports whether an entry is the value's own, and not one that `<<` brings.
func (v *Value) Owns(e *Entry) bool { return slices.Contains(v.Entries, e) }

// Insert puts an entry at an index. If blank lines part its neighbours, it gets one too.
func (v *Value) Insert(i int, e *Entry) {
	e.spacing = ""
	if len(v.Entries) > 1 && !slices.ContainsFunc(v.Entries[1:], func(e *Entry) bool { return e.spacing == "" }) {
		e.spacing = "\n"
	}
	if i == 0 && len(v.Entries) > 0 {
		e.spacing, v.Entries[0].spacing = v.Entries[0].spacing, e.spacing
	}
	v.Entries = slices.Insert(v.Entries, i, e)
}

// SetApart puts a blank line above the entry.
func (e *Entry) SetApart() {
	if e.spacing == "" {
		e.spacing = "\n"
	}
}

// Remove takes an entry out, with its note. Comments that a blank line parts from it stay.
func (v *Value) Remove(e *Entry) {
	i := slices.Index(v.Entries, e)
	if i < 0 {
		return
	}
	v.Entries = slices.Delete(slices.Clone(v.Entries), i, i+1)
	isLast := i == len(v.Entries)
	switch {
	case isLast && hasComment(e.spacing):
		v.tail = shift(strings.TrimRight(e.spacing, "\n"), v.base-e.base, " ") + v.tail
	case isLast:
	case hasComment(v.Entries[i].spacing):
		if hasComment(e.spacing) {
			v.Entries[i].spacing = e.spacing + v.Entries[i].spacing
		}
	case i == 0 || e.spacing != "":
		v.Entries[i].spacing = e.spacing
	}
	e.spacing = ""
}

// Replace puts an entry in the place of another.
func (v *Value) Replace(old, with *Entry) {
	with.spacing, old.spacing = old.spacing, ""
	v.Entries[slices.Index(v.Entries, old)] = with
}

// Set gives the entry another value. A scalar keeps its quotes and its anchor, and an alias gives way.
func (e *Entry) Set(v *Value) {
	old := e.Value
	switch {
	case old.Is(document.Scalar) && v.Kind == document.Scalar && old.Text == v.Text:
	case old.Is(document.Scalar) && v.Kind == document.Scalar && !e.Alias:
		if old.literal != v.literal && (v.literal || old.quote() == 0) && isOtherType(v.Text) {
			old.raw = "" // a number must not take over the quotes of a text
		}
		old.literal = v.literal
		old.SetText(v.Text)
	default:
		e.Value, e.Alias = v, false
	}
}

// Restyle has a list or mapping written anew, in brackets or as a block.
func (v *Value) Restyle(flow bool) {
	if v.Flow != flow {
		v.Flow, v.collection = flow, collection{}
	}
}

// Copy returns the entry with a value of its own, in which aliases and merges are written out.
func (e *Entry) Copy() *Entry {
	c := *e
	c.Alias, c.Key, c.Value = false, e.Key.Copy(), e.Value.Copy()
	return &c
}

// Copy returns a value that shares nothing, in which aliases and merges are written out.
func (v *Value) Copy() *Value {
	if v == nil {
		return nil
	}
	c := *v
	c.Anchor, c.props, c.Entries, c.ID = "", "", nil, 0
	if v.Kind == document.Scalar && strings.Contains(v.props, "!") {
		c.raw = "" // the tag may have made it text
	}
	entries := v.Entries
	if v.Kind == document.Mapping {
		entries = v.Fields()
	}
	for _, e := range entries {
		copied := e.Copy()
		if e.home == v {
			copied.home = &c
		}
		c.Entries = append(c.Entries, copied)
	}
	return &c
}

// Count returns the number of entries beneath the value, with aliases written out. It stops once that is past most.
func (v *Value) Count(most int) (count int) {
	for _, e := range v.Entries {
		if count > most {
			break
		}
		count += 1 + e.Value.Count(most-count-1)
	}
	return count
}
