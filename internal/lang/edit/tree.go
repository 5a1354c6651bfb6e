package edit

import (
	"cmp"
	"slices"
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Tree is an entry of a file's `trees`.
type Tree struct {
	Name  string
	File  *File
	Load  *Load
	Entry *splice.Entry

	// These are worked out when they are first asked for.
	parts  []*Part
	byID   map[string]*Part
	keys   *keySet
	uses   *uses
	marks  []mark
	places map[bt.Origin]*bt.Place
}

// Part is a node, decorator or service. Beneath an alias, several Parts have one Value.
type Part struct {
	// ID is its own within the tree, and stays through edits. Path is like children.1.decorators.0.
	ID, Path string
	Kind     bt.Kind
	// Type is nil if no type has the name that the file gives.
	Type  *catalogue.Type
	Tree  *Tree
	Entry *splice.Entry
	// Parent is the node that has it among its children, decorators or services, at Index.
	Parent                         *Part
	Index                          int
	Decorators, Services, Children []*Part
	// Anchor is the YAML anchor through which other places share it.
	Anchor string
}

// The fields of a node that hold parts.
const (
	decorators = "decorators"
	services   = "services"
	children   = "children"
)

func listFor(kind bt.Kind) string {
	switch kind {
	case bt.KindDecorator:
		return decorators
	case bt.KindService:
		return services
	}
	return children
}

// Trees returns the trees of all the files.
func (p *Project) Trees() []*Tree {
	if p.trees == nil {
		for _, f := range p.Files() {
			p.trees = append(p.trees, p.Load(f).trees...)
		}
	}
	return p.trees
}

// Ref names a tree within the project: by its name, or as Name@path if another file has one of that name.
func (t *Tree) Ref() string {
	isNamesake := func(other *Tree) bool { return other.Name == t.Name && other.File.Path != t.File.Path }
	if slices.ContainsFunc(t.Load.project.Trees(), isNamesake) {
		return t.fullRef()
	}
	return t.Name
}

func (t *Tree) fullRef() string { return t.Name + "@" + t.File.Path }

// Tree returns the tree that has a Ref.
func (p *Project) Tree(ref string) (*Tree, error) {
	var found []*Tree
	for _, t := range p.Trees() {
		if t.Name == ref || len(ref) > len(t.Name) && t.fullRef() == ref {
			found = append(found, t)
		}
	}
	switch {
	case len(found) == 0:
		return nil, missingf("there is no tree %s; it may have been renamed or deleted", document.Quote(ref))
	case found[0].File != found[len(found)-1].File:
		return nil, missingf("several files have a tree %s; name one, as in %s", document.Quote(ref), found[0].fullRef())
	}
	return found[0], nil
}

// hasHeader reports whether the tree's entry holds its keys and its `root`, and is not itself the root.
func (t *Tree) hasHeader() bool {
	body := t.Entry.Value
	has := func(name string) bool { return body.Field(name) != nil }
	return !has("type") && slices.ContainsFunc([]string{"extends", "keys", "root", "in-game", "was"}, has)
}

// formerly returns the field with the tree's earlier names, if the part is a root that has to hold it for want of a header.
func (p *Part) formerly() *splice.Entry {
	if p.Entry != p.Tree.Entry || p.Type != nil && p.Type.HasProperty("was") {
		return nil
	}
	return p.Value().Field("was")
}

// InGame reports whether the tree is built in Go, and only declared here.
func (t *Tree) InGame() bool { return t.hasHeader() && isTrue(t.Entry.Value.Get("in-game")) }

func (t *Tree) rootEntry() *splice.Entry {
	if t.hasHeader() {
		return t.Entry.Value.Field("root")
	}
	return t.Entry
}

// Root returns the top node, or nil.
func (t *Tree) Root() *Part {
	if parts := t.Parts(); len(parts) > 0 {
		return parts[0]
	}
	return nil
}

// Parts returns each node before its decorators, services and children.
func (t *Tree) Parts() []*Part {
	if t.byID == nil {
		t.byID = map[string]*Part{}
		if root := t.rootEntry(); root != nil && !root.Value.Empty() {
			t.addPart(&Part{Entry: root, Kind: bt.KindTask})
		}
	}
	return t.parts
}

// Part returns the part that has an ID.
func (t *Tree) Part(id string) (*Part, error) {
	t.Parts()
	if part := t.byID[id]; part != nil {
		return part, nil
	}
	return nil, missingf("that part of the tree %s is no longer there", document.Quote(t.Name))
}

func (t *Tree) addPart(p *Part) *Part {
	p.Tree, p.Anchor = t, cmp.Or(p.Value().Anchor, p.Anchor)
	p.Type = t.Load.Result().Type(p.TypeName(), p.Kind)
	isComposite := p.Type != nil && p.Type.Kind == bt.KindComposite || p.Type == nil && p.Value().Field(children) != nil
	if p.IsNode() && isComposite {
		p.Kind = bt.KindComposite
	}
	p.ID = strconv.Itoa(p.Value().ID)
	for t.byID[p.ID] != nil {
		p.ID += "'"
	}
	t.parts, t.byID[p.ID] = append(t.parts, p), p
	if p.IsNode() {
		p.Decorators = t.addParts(p, bt.KindDecorator)
		p.Services = t.addParts(p, bt.KindService)
		p.Children = t.addParts(p, bt.KindTask)
	}
	return p
}

func (t *Tree) addParts(parent *Part, kind bt.Kind) (parts []*Part) {
	list := parent.Value().Field(listFor(kind))
	for i, entry := range list.Items() {
		path := listFor(kind) + "." + strconv.Itoa(i)
		if parent.Path != "" {
			path = parent.Path + "." + path
		}
		anchor := cmp.Or(list.Value.Anchor, parent.Anchor)
		parts = append(parts, t.addPart(&Part{Path: path, Kind: kind, Entry: entry, Parent: parent, Index: i, Anchor: anchor}))
	}
	return parts
}

// Value returns the part's mapping, or whatever stands in its place.
func (p *Part) Value() *splice.Value { return p.Entry.Value }

// noteHolder is the part's entry. A root with no comment of its own has the one above its tree's name.
func (p *Part) noteHolder() *splice.Entry {
	if p.Parent == nil && p.Entry.Note() == "" {
		return p.Tree.Entry
	}
	return p.Entry
}

// Note returns the comments above the part and on its first line.
func (p *Part) Note() string { return p.noteHolder().Note() }

// IsNode reports whether the part is a task or a composite.
func (p *Part) IsNode() bool { return p.Kind == bt.KindTask || p.Kind == bt.KindComposite }

// TypeName returns the type as the file gives it.
func (p *Part) TypeName() string { return cmp.Or(p.Value().Get("type").String(), p.Value().String()) }

// Title returns the name, or else the tree that is called, or else the type.
func (p *Part) Title() string {
	title := p.Value().Get("name").String()
	if title == "" && p.IsCall() {
		title = p.Value().Get("tree").String()
	}
	return cmp.Or(title, p.TypeName(), "(no type)")
}

// IsCall reports whether the part is a Subtree.
func (p *Part) IsCall() bool { return p.IsBuiltin("Subtree") }

func (p *Part) isDynamicCall() bool { return p.IsBuiltin("DynamicSubtree") }

// IsBuiltin reports whether the part has the built-in type of a name, and not a game's that hides it.
func (p *Part) IsBuiltin(name string) bool {
	return p.Type != nil && p.Type.Builtin && p.Type.Name == name
}

// Callee returns the tree of a file that the part calls, or nil.
func (p *Part) Callee() *Tree {
	if !p.IsCall() {
		return nil
	}
	return p.Tree.Load.Tree(p.Value().Get("tree").String())
}

// Disabled reports whether the part is marked as though it were not in the file.
func (p *Part) Disabled() bool {
	return isTrue(p.Value().Get("disabled")) && (p.Type == nil || !p.Type.HasProperty("disabled"))
}

// isWithin reports whether the part is another, or lies beneath it.
func (p *Part) isWithin(other *Part) bool {
	for ; p != nil; p = p.Parent {
		if p.Value() == other.Value() {
			return true
		}
	}
	return false
}

func isTrue(v *splice.Value) bool {
	if v.Empty() {
		return false
	}
	value, _ := new(document.Report).Bool(&document.Node{Kind: v.Kind, Text: v.Text}, "")
	return value
}
