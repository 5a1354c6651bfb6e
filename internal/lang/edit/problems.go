package edit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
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

// Remedy is edits that would mend a problem.
type Remedy struct {
	Label string `json:"label"`
	Edits []Edit `json:"edits"`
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

var advisedMode = regexp.MustCompile(`aborts: (self|lower-priority|both)`)

// Remedies lists the obvious ways to mend a problem.
func (p *Project) Remedies(problem Problem) (remedies []Remedy) {
	offer := func(label string, e Edit) { remedies = append(remedies, Remedy{label, []Edit{e}}) }
	if problem.Fix != nil {
		offer(problem.Fix.Title, Edit{Op: "fix", File: problem.File, Fix: problem.Fix})
	}
	if t, k := p.unusedKey(problem); k != nil {
		offer("Delete the key "+k.Name, Edit{Op: "delete-key", Tree: t.Ref(), Name: k.Name})
	}
	part, t := problem.Part, problem.InTree
	if part == nil || t.File.Locked != "" {
		return remedies
	}
	set := func(s Setting) Edit { return Edit{Op: "set", Tree: t.Ref(), ID: part.ID, Setting: s} }
	if mode := advisedMode.FindStringSubmatch(problem.Remedy); mode != nil && part.Kind == bt.KindDecorator {
		offer("Set "+mode[0], set(Setting{[]string{"aborts"}, Constant, mode[1]}))
	}
	f := problem.Field(part.Fields())
	if f == nil || problem.IsWarning() {
		return remedies
	}
	form, text := f.Setting()
	switch other, _ := p.Tree(text); {
	case f.Unknown:
		offer("Remove "+f.Name, set(Setting{Path: f.Path, Form: Absent}))
	case form == FromKey && t.Key(text) == nil && checkName("key", text) == nil:
		for _, keyType := range f.KeyTypes()[:min(2, len(f.KeyTypes()))] {
			offer("Add the key "+text+" as "+keyType, Edit{Op: "add-key", Tree: t.Ref(), Name: text, Type: keyType, Scope: FileScope})
		}
	case form == Constant && holdsTrees(f.KeyType) && other != nil && t.Load.Tree(text) == nil && !slices.Contains(other.Load.paths, t.File.Path):
		remedies = nil // the name is not misspelt
		offer("Include "+other.File.Path, set(Setting{f.Path, Constant, text}))
	}
	return remedies
}

// unusedKey returns the key that a warning points at, if nothing uses it, with a tree that sees it.
func (p *Project) unusedKey(problem Problem) (*Tree, *Key) {
	f := p.files[problem.File]
	if f == nil || !problem.IsWarning() || problem.Part != nil {
		return nil, nil
	}
	for _, t := range p.Load(f).trees {
		for _, k := range t.Keys() {
			isThere := k.file == f && k.entry.Key.Line == problem.Line && k.entry.Key.Column == problem.Column
			if isThere && !slices.ContainsFunc(t.Uses(), func(use Use) bool { return use.Name == k.Name }) {
				return t, k
			}
		}
	}
	return nil, nil
}

// KeyTypes lists the types that a new key for the field could have, the likeliest first.
func (f *Field) KeyTypes() (names []string) {
	if f.KeyType.Go != nil {
		return []string{f.KeyType.Name}
	}
	l := f.tree.Load
	for _, name := range append(l.KeyTypes(), "list<int>", "list<float>", "list<string>", "list<entity>", "list<vec2>") {
		if f.Fits(l.keyType(name)) {
			names = append(names, name)
		}
	}
	return names
}

// KeyTypes lists the usual key types, and then the game's and the files'.
func (l *Load) KeyTypes() []string {
	names := []string{"bool", "entity", "int", "float", "string", "duration", "vec2", "tree", "cooldown", "message"}
	builtin := catalogue.New()
	for _, name := range l.Result().KeyTypeNames() {
		if !builtin.HasKeyType(name) && !strings.Contains(name, "<") {
			names = append(names, name)
		}
	}
	return names
}

// Try returns what would be wrong with a field if it were set, or nothing. It changes nothing.
func (p *Part) Try(s Setting) (string, error) {
	twin := *p
	twin.Entry = p.Entry.Copy()
	twin.Value().ID = -1
	f, err := twin.Field(s.Path)
	if err != nil || !p.Value().Is(document.Mapping) {
		return "", err
	}
	if err := f.set(s); err != nil {
		return err.Error(), nil
	}
	// The twin stands in for as long as it takes to write the file.
	file, original := p.Tree.File, p.Entry.Value
	p.Entry.Value = twin.Value()
	data, doc, err := file.doc.Save()
	p.Entry.Value = original
	if err != nil {
		return err.Error(), nil
	}
	l := p.Tree.Load.project.with(&File{Path: file.Path, Version: &Version{Data: data}, doc: doc})
	for _, found := range l.Checked().Problems {
		problem := l.project.locate(found)
		if problem.Part == nil || problem.Part.Value().ID != -1 {
			continue
		}
		if about := problem.Field(problem.Part.Fields()); about != nil && slices.Equal(about.Path, s.Path) {
			return problem.Message(), nil
		}
	}
	return "", nil
}
