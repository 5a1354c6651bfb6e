package edit

import (
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/expr"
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

// Constants lists the only constants that the field takes, or nil if they are not limited.
func (f *Field) Constants() (words []string) {
	l := f.tree.Load
	switch {
	case f.Shape == Condition:
		for _, t := range l.Result().Types() {
			if IsCondition(t) {
				words = append(words, t.Name)
			}
		}
		return words
	case f.Shape != Single || !f.TakesConstant:
		return nil
	case f.KeyType.Go == catalogue.TreeType:
		return f.tree.callable()
	case f.KeyType.Enum != nil:
		return f.KeyType.Enum.Words
	}
	return f.Options()
}

// callable lists the other trees that the tree's file sees, or could include.
func (t *Tree) callable() []string {
	names := t.Load.Registry.TreeNames()
	for _, other := range t.Load.project.Trees() {
		isVisible := slices.Contains(t.Load.paths, other.File.Path)
		canInclude := !other.File.IsScenario() && !slices.Contains(other.Load.paths, t.File.Path) && other.Ref() == other.Name
		if other != t && (isVisible || canInclude) && !slices.Contains(names, other.Name) {
			names = append(names, other.Name)
		}
	}
	return names
}

// Complete lists what could be typed at a byte offset in an expression for the field.
func (f *Field) Complete(text string, offset int) (expr.Span, []expr.Completion) {
	scope := f.tree.Load.Result().ScopeOf(f.tree.Name)
	if scope == nil {
		return expr.Span{From: offset, To: offset}, nil
	}
	env := scope.Env()
	env.Want, env.It = f.KeyType, f.typeOfIt()
	return expr.Complete(text, offset, env)
}

// typeOfIt gives the type of the variable `it`, whose Go is nil if the field has none.
func (f *Field) typeOfIt() catalogue.KeyType {
	sibling := f.parent.child(f.It)
	if sibling == nil {
		return f.tree.Load.keyType(f.It)
	}
	_, name := sibling.Setting()
	if k := f.tree.Key(name); k != nil && k.Type.Go != nil {
		return k.Type.Innermost()
	}
	return catalogue.KeyType{}
}
