package edit

import (
	"cmp"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Problem is one of those that `kinome check` lists, with what it is about. Any of that may be nil.
type Problem struct {
	document.Problem
	InTree *Tree
	Part   *Part

	value *splice.Value
}

// Problems lists each problem once, though a file is read again for each file that includes it.
func (p *Project) Problems() (all []Problem) {
	type identity struct {
		file, cause string
		span        document.Span
	}
	seen := map[identity]bool{}
	for _, f := range p.Files() {
		for _, problem := range p.Load(f).Checked().Problems {
			if id := (identity{problem.File, problem.Cause, problem.Span}); !seen[id] {
				seen[id], all = true, append(all, p.locate(problem))
			}
		}
	}
	return all
}

// mark is where one of a part's values starts.
type mark struct {
	value *splice.Value
	part  *Part
}

func compareStarts(a, b *splice.Value) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

// sortedMarks has one mark for each place. A mapping wins over its first name, and an anchor over its aliases.
func (t *Tree) sortedMarks() []mark {
	if t.marks != nil {
		return t.marks
	}
	isPart := map[*splice.Value]bool{}
	for _, p := range t.Parts() {
		isPart[p.Value()] = true
		t.marks = append(t.marks, mark{p.Value(), p})
	}
	var add func(v *splice.Value, p *Part)
	add = func(v *splice.Value, p *Part) {
		for _, e := range v.Entries {
			if e.Key != nil {
				t.marks = append(t.marks, mark{e.Key, p})
			}
			if !isPart[e.Value] {
				t.marks = append(t.marks, mark{e.Value, p})
				add(e.Value, p)
			}
		}
	}
	for _, p := range t.parts {
		add(p.Value(), p)
	}
	slices.SortStableFunc(t.marks, func(a, b mark) int { return compareStarts(a.value, b.value) })
	t.marks = slices.CompactFunc(t.marks, func(a, b mark) bool { return compareStarts(a.value, b.value) == 0 })
	return t.marks
}

func (t *Tree) markAt(at document.Span) (mark, bool) {
	marks := t.sortedMarks()
	start := &splice.Value{Line: at.Line, Column: at.Column}
	i, exact := slices.BinarySearchFunc(marks, start, func(m mark, v *splice.Value) int { return compareStarts(m.value, v) })
	switch {
	case exact:
		return marks[i], true
	case i > 0 && at.Line <= marks[i-1].value.EndLine && marks[i-1].value.Kind == document.Scalar:
		return marks[i-1], true // inside an expression
	}
	return mark{}, false
}

func (p *Project) locate(problem document.Problem) Problem {
	located := Problem{Problem: problem}
	f := p.files[problem.File]
	if f == nil {
		return located
	}
	for _, t := range p.Load(f).trees {
		isNamed := t.Name == problem.Tree
		isInside := t.Entry.Line <= problem.Line && problem.Line <= max(t.Entry.Line, t.Entry.Value.EndLine)
		if !isNamed && !isInside {
			continue
		}
		m, found := t.markAt(problem.Span)
		if found && (isNamed || located.Part == nil) {
			located.InTree, located.Part, located.value = t, m.part, m.value
		}
		located.InTree = cmp.Or(located.InTree, t)
	}
	return located
}

// Message is the problem's cause and remedy, without its place.
func (p Problem) Message() string { return bt.Problem{Cause: p.Cause, Remedy: p.Remedy}.Error() }

// Field returns the innermost of a part's fields that the problem is about, or nil.
func (p Problem) Field(fields []*Field) *Field {
	for _, f := range fields {
		if inner := p.Field(f.Fields); inner != nil {
			return inner
		}
		if f.Entry != nil && p.value != nil && (f.Entry.Key == p.value || holds(f.Value(), p.value)) {
			return f
		}
	}
	return nil
}

func holds(v, inner *splice.Value) bool {
	return v == inner || slices.ContainsFunc(v.Entries, func(e *splice.Entry) bool { return e.Key == inner || holds(e.Value, inner) })
}
