package edit

import (
	"slices"
	"strings"
	"sync"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/expr"
)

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
	case f.Shape != Single || !f.TakesConstant || strings.HasPrefix(f.KeyType.Name, "list<"):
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

// KeyTypes lists the types that a new key for the field could have, the likeliest first.
func (f *Field) KeyTypes() (names []string) {
	if f.KeyType.Go != nil {
		return []string{f.KeyType.Name}
	}
	l := f.tree.Load
	candidates := l.KeyTypes()
	for _, family := range []string{"list", "message"} {
		for _, item := range []string{"entity", "int", "float", "string", "vec2"} {
			candidates = append(candidates, family+"<"+item+">")
		}
	}
	for _, name := range candidates {
		if f.Fits(l.keyType(name)) {
			names = append(names, name)
		}
	}
	return names
}

var builtins = sync.OnceValue(catalogue.New)

// KeyTypes lists the usual key types, and then the game's and the files'.
func (l *Load) KeyTypes() []string {
	names := []string{"bool", "entity", "int", "float", "string", "duration", "vec2", "tree", "cooldown", "message"}
	for _, name := range l.Result().KeyTypeNames() {
		if !builtins().HasKeyType(name) && !strings.Contains(name, "<") {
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
	data, doc, err := file.doc.Rehearse()
	p.Entry.Value = original
	if err != nil {
		return err.Error(), nil
	}
	l := p.Tree.Load.project.with(&File{Path: file.Path, Version: &Version{Data: data}, doc: doc})
	p.Tree.Load.project.trial = l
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
