package edit

import (
	"regexp"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
)

// Remedy is edits that would mend a problem.
type Remedy struct {
	Label string `json:"label"`
	Edits []Edit `json:"edits"`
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
		for _, schema := range t.UnusedSchemas() {
			if slices.ContainsFunc(t.Load.Registry.Schema(schema), func(k catalogue.Key) bool { return k.Name == text }) {
				offer("Use the game's keys "+schema, Edit{Op: "extend", Tree: t.Ref(), Name: schema})
			}
		}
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
