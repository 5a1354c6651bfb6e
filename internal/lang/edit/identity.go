package edit

import (
	"strings"

	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// inheritIDs follows parts through a change that was made to the text, from the surest signs to the weakest.
func inheritIDs(old, now *splice.Value) {
	m := matcher{isMatched: map[*splice.Value]bool{}}
	m.match(old, now)
	var olds, nows []*splice.Value
	mappings(old, func(v *splice.Value) { olds = append(olds, v) })
	mappings(now, func(v *splice.Value) { nows = append(nows, v) })

	m.pair(olds, nows, namedPart) // moved
	// This list grows, as what lies beneath a match is matched.
	for i := 0; i < len(m.matches); i++ {
		siblings, heirs := valuesOf(m.matches[i][0]), valuesOf(m.matches[i][1])
		m.pair(siblings, heirs, func(v *splice.Value) string { return v.Get("name").String() }) // retyped
		m.pair(siblings, heirs, renamable)
	}
	m.pair(olds, nows, scalarsOf) // moved, and without a name
}

type matcher struct {
	isMatched map[*splice.Value]bool
	matches   [][2]*splice.Value // the old one first
}

// match goes on to the fields of one name, and to the items that have kept their type and name.
func (m *matcher) match(old, now *splice.Value) {
	isCollection := old.Is(document.Mapping) || old.Is(document.List)
	if !isCollection || !now.Is(old.Kind) || m.isMatched[old] || m.isMatched[now] {
		return
	}
	now.ID, m.isMatched[old], m.isMatched[now] = old.ID, true, true
	m.matches = append(m.matches, [2]*splice.Value{old, now})
	if old.Kind == document.List {
		m.pair(valuesOf(old), valuesOf(now), scalarsOf)
		m.pair(valuesOf(old), valuesOf(now), typeAndName)
		return
	}
	fields := map[string]*splice.Value{}
	for _, e := range old.Entries {
		fields[e.Name()] = e.Value
	}
	for _, e := range now.Entries {
		if !e.Alias {
			m.match(fields[e.Name()], e.Value)
		}
	}
}

// pair matches those that are left and have the same sign, in their order. An empty sign matches nothing.
func (m *matcher) pair(olds, nows []*splice.Value, signOf func(*splice.Value) string) {
	waiting := map[string][]*splice.Value{}
	for _, v := range olds {
		if !m.isMatched[v] {
			sign := signOf(v)
			waiting[sign] = append(waiting[sign], v)
		}
	}
	delete(waiting, "")
	for _, v := range nows {
		if len(waiting) == 0 || m.isMatched[v] {
			continue
		}
		sign := signOf(v)
		for len(waiting[sign]) > 0 && !m.isMatched[v] {
			m.match(waiting[sign][0], v)
			waiting[sign] = waiting[sign][1:]
		}
	}
}

// valuesOf leaves out aliases, which are matched where they are written out.
func valuesOf(v *splice.Value) (values []*splice.Value) {
	for _, e := range v.Entries {
		if !e.Alias {
			values = append(values, e.Value)
		}
	}
	return values
}

func typeAndName(v *splice.Value) string {
	return v.Get("type").String() + "\n" + v.Get("name").String()
}

func namedPart(v *splice.Value) string {
	if v.Get("name").String() == "" {
		return ""
	}
	return typeAndName(v)
}

// renamable gives the type of a part, or of the root of a tree that has a header.
func renamable(v *splice.Value) string {
	return v.Get("type").String() + v.Get("root").Get("type").String()
}

func scalarsOf(v *splice.Value) string {
	var text strings.Builder
	for _, e := range v.Fields() {
		if e.Value.Is(document.Scalar) {
			text.WriteString(e.Name() + ":" + e.Value.Text + "\n")
		}
	}
	return text.String()
}
