package edit

import (
	"slices"

	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// These say where a new field goes. One that they do not name goes where the empty name stands.
var (
	partOrder    = []string{"<<", "type", "name", "", "disabled", decorators, services, children}
	headerOrder  = []string{"was", "extends", "keys", "", "root"}
	keyOrder     = []string{"type", "default", "help", ""}
	sectionOrder = []string{"$schema", "format", "include", "", "extends", "key-types", "types", "schemas", "keys", "trees", "stubs", "run", "expect"}
)

// insert adds a field to a mapping, before the first that should follow it.
func insert(m *splice.Value, field *splice.Entry, order []string) *splice.Entry {
	rank := func(e *splice.Entry) int {
		if i := slices.Index(order, document.Kebab(e.Name())); i >= 0 {
			return i
		}
		return slices.Index(order, "")
	}
	at := slices.IndexFunc(m.Entries, func(e *splice.Entry) bool { return rank(e) > rank(field) })
	if at == 0 && rank(field) > 0 { // in a mapping of another order, the first line is best left alone
		at = 1 + slices.IndexFunc(m.Entries, func(e *splice.Entry) bool { return rank(e) < rank(field) })
	} else if at < 0 {
		at = len(m.Entries)
	}
	m.Insert(at, field)
	return field
}

// put gives a field a value. entry is the field as it is, or nil. One that `<<` brings is overridden.
func put(m *splice.Value, entry *splice.Entry, name string, v *splice.Value, order []string) {
	switch {
	case entry == nil:
		insert(m, splice.NewField(name, v), order)
	case m.Owns(entry):
		entry.Set(v)
	default:
		insert(m, splice.NewField(entry.Name(), v), order)
	}
}

// drop removes a field, if it is there. One that `<<` brings can only go if the merge is written out.
func drop(m *splice.Value, entry *splice.Entry) {
	if entry == nil {
		return
	}
	m.Remove(entry)
	if m.Named(entry.Name()) == nil {
		return
	}
	merge := slices.IndexFunc(m.Entries, func(e *splice.Entry) bool { return e.Name() == "<<" })
	var brought []*splice.Entry
	for _, f := range m.Fields() {
		if !m.Owns(f) && f.Name() != entry.Name() {
			brought = append(brought, splice.NewField(f.Name(), shallowCopy(f.Value)))
		}
	}
	m.Entries = slices.Replace(slices.Clone(m.Entries), merge, merge+1, brought...)
}

// shallowCopy gives a list or mapping that can be changed by itself, and still has the same items.
func shallowCopy(v *splice.Value) *splice.Value {
	if v.Kind != document.List && v.Kind != document.Mapping {
		return v.Copy()
	}
	c := splice.NewList(v.Flow)
	c.Kind = v.Kind
	for _, e := range v.Entries {
		c.Entries = append(c.Entries, &splice.Entry{Key: e.Key.Copy(), Value: e.Value, Alias: e.Alias})
	}
	return c
}

// collection returns a field that holds a list or a mapping, ready to be changed. It makes it if it
// is missing, puts brackets round a list of one, and overrides one that `<<` brings.
func collection(m *splice.Value, name string, kind document.Kind, flow bool, order []string) *splice.Entry {
	entry := m.Field(name)
	switch {
	case entry == nil:
		entry = insert(m, splice.NewField(name, &splice.Value{}), order)
	case !m.Owns(entry):
		entry = insert(m, splice.NewField(entry.Name(), shallowCopy(entry.Value)), order)
	}
	switch v := entry.Value; {
	case v.Kind == kind && len(v.Entries) == 0 && v.Flow:
		v.Restyle(flow) // empty brackets were nobody's choice of style
	case v.Kind == kind:
	case kind == document.List && !v.Empty():
		entry.Set(splice.NewList(flow || v.Kind == document.Scalar, v))
		if v.Kind == document.Mapping { // the comments were that part's note
			entry.Value.Entries[0].TakeNote(entry)
		}
	default:
		entry.Set(&splice.Value{Kind: kind, Flow: flow})
	}
	return entry
}

// tidy removes a field whose list or mapping has become empty.
func tidy(m *splice.Value, entry *splice.Entry) {
	hidesMerged := m.Named("<<") == nil && slices.ContainsFunc(m.Entries, func(e *splice.Entry) bool { return e.Name() == "<<" })
	if len(entry.Value.Entries) == 0 && entry.Value.Anchor == "" && !entry.HasComments() && !hidesMerged {
		m.Remove(entry)
	}
}

// section returns one of a file's top-level mappings or lists, ready to be changed.
func (f *File) section(name string, kind document.Kind) *splice.Value {
	if f.top().Empty() {
		f.doc.Top.Value = splice.NewMapping(false)
		f.top().Insert(0, splice.NewField("format", splice.NewLiteral("1")))
	}
	return collection(f.top(), name, kind, kind == document.List, sectionOrder).Value
}

func appendTo(v *splice.Value, e *splice.Entry) { v.Insert(len(v.Entries), e) }
