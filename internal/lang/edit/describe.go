package edit

import (
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
)

// Compiled returns the tree as the engine has it, or nil if it has errors.
func (t *Tree) Compiled() *bt.Tree {
	trees := t.Load.Result().Trees
	if i := slices.IndexFunc(trees, func(compiled *bt.Tree) bool { return compiled.Name() == t.Name }); i >= 0 {
		return trees[i]
	}
	return nil
}

// Place returns where the part stands in its compiled tree. It is nil if the tree has errors, or the part is disabled.
func (p *Part) Place() *bt.Place {
	t := p.Tree
	if t.places == nil {
		t.places = map[bt.Origin]*bt.Place{}
		if compiled := t.Compiled(); compiled != nil {
			t.addPlaces(compiled.Root())
		}
	}
	return t.places[bt.Origin{File: t.File.Path, Line: p.Value().Line, Column: p.Value().Column}]
}

func (t *Tree) addPlaces(node *bt.Place) {
	for _, place := range slices.Concat([]*bt.Place{node}, node.Decorators(), node.Services()) {
		origin := place.Origin()
		origin.Type = ""
		if t.places[origin] == nil {
			t.places[origin] = place
		}
	}
	if node.Subtree() == nil {
		for _, child := range node.Children() {
			t.addPlaces(child)
		}
	}
}

var notInSummary = []string{"type", "name", "disabled", "aborts", decorators, services, children}

// Summary lists the values that the file gives the part, as in "time 2s, speed $Pace".
func (p *Part) Summary() string {
	var given []string
	for _, f := range p.Value().Fields() {
		switch name := document.Kebab(f.Name()); {
		case slices.Contains(notInSummary, name), f == p.formerly():
		case p.IsCall() && name == "tree":
			if f.Value.String() != p.Title() {
				given = slices.Insert(given, 0, f.Value.String())
			}
		case name == "expr":
			given = append(given, inline(f.Value))
		case p.IsCall() && name == "map":
			for _, mapped := range f.Value.Fields() {
				given = append(given, mapped.Name()+" "+inline(mapped.Value))
			}
		default:
			given = append(given, f.Name()+" "+inline(f.Value))
		}
	}
	return strings.Join(given, ", ")
}

// Source returns the lines of a part, of a tree, or with neither of a whole file, and the number of the first.
func (p *Project) Source(path, tree, id string) (text string, line int, err error) {
	if tree == "" {
		f, err := p.findFile(path)
		if err != nil {
			return "", 0, err
		}
		return f.Text(), 1, nil
	}
	t, err := p.Tree(tree)
	if err != nil {
		return "", 0, err
	}
	entry := t.Entry
	if id != "" {
		part, err := t.Part(id)
		if err != nil {
			return "", 0, err
		}
		entry = part.Entry
	}
	first, last := entry.Lines()
	lines := strings.SplitAfter(t.File.Text(), "\n")
	last = min(last, len(lines))
	first = min(first, last)
	return strings.Join(lines[first-1:last], ""), first, nil
}
