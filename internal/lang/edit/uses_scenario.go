package edit

import (
	"slices"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// runs returns the file's `run` sections.
func (f *File) runs() (runs []*splice.Value) {
	for _, item := range f.top().Field("run").Items() {
		runs = append(runs, item.Value)
	}
	return runs
}

// stubs returns the entries of the file's `stubs`, and of each run's.
func (f *File) stubs() (stubs []*splice.Entry) {
	for _, holder := range append(f.runs(), f.top()) {
		stubs = append(stubs, holder.Get("stubs").Fields()...)
	}
	return stubs
}

// scoped is names that lie outside a tree, and are looked up in it.
type scoped struct {
	tree *Tree // nil if they name no keys
	*uses
}

// outerNames returns the names in the file's scenarios, stubs and defaults.
func (l *Load) outerNames() []scoped {
	all := []scoped{{nil, l.namesInDefaults()}}
	for _, run := range l.file.runs() {
		all = append(all, l.namesInRun(run))
	}
	for _, stub := range l.file.stubs() {
		for _, t := range l.stubbedTrees() {
			if hasPart(t.Entry.Value, stub.Name()) {
				all = append(all, scoped{t, l.namesInStub(t, stub.Value)})
			}
		}
	}
	return all
}

// stubbedTrees returns the trees that the file's stubs apply to: those it includes, and those of files that include it.
func (l *Load) stubbedTrees() []*Tree {
	return slices.DeleteFunc(slices.Clone(l.project.Trees()), func(t *Tree) bool {
		return !slices.Contains(l.paths, t.File.Path) && !slices.Contains(t.Load.paths, l.file.Path)
	})
}

// hasPart reports whether a part in or beneath a value, or a condition inside one, has a type or name.
func hasPart(v *splice.Value, name string) bool {
	if v.Get("type").String() == name || v.Get("name").String() == name {
		return true
	}
	return slices.ContainsFunc(v.Entries, func(e *splice.Entry) bool { return hasPart(e.Value, name) })
}

func (u *uses) writes(t *Tree, entry *splice.Entry) {
	f := &Field{Entry: entry, tree: t}
	f.addWrites()
	u.field(f)
}

// treeOfRun returns the tree that a run names, or else the first. It may be nil.
func (l *Load) treeOfRun(run *splice.Value) *Tree {
	if trees := slices.DeleteFunc(l.visibleTrees(), (*Tree).InGame); run.Get("tree") == nil && len(trees) > 0 {
		return trees[0]
	}
	return l.Tree(run.Get("tree").String())
}

func (l *Load) namesInRun(run *splice.Value) scoped {
	u := &uses{file: l.file}
	u.treeNames(run.Get("tree"), true)
	t := l.treeOfRun(run)
	for _, event := range run.Field("events").Items() {
		u.writes(t, event.Value.Field("set"))
		u.writes(t, event.Value.Field("send"))
	}
	for _, check := range run.Field("checks").Items() {
		u.expression(Use{Read: true, file: l.file, value: check.Value.Get("that")})
	}
	return scoped{t, u}
}

func (l *Load) namesInStub(t *Tree, stub *splice.Value) *uses {
	u := &uses{file: l.file}
	for _, entry := range stub.Fields() {
		switch entry {
		case stub.Field("name"):
		case stub.Field("set"):
			u.writes(t, entry)
		default:
			u.field(&Field{Property: anyValue(entry.Name()), Entry: entry, tree: t})
		}
	}
	return u
}

// declarations returns the keys that the file declares, in all its scopes.
func (l *Load) declarations() []*Key {
	keys := l.declared(l.file, l.file.top(), FileScope, "")
	for _, schema := range l.file.top().Get("schemas").Fields() {
		keys = append(keys, l.declared(l.file, schema.Value, SchemaScope, schema.Name())...)
	}
	for _, t := range l.trees {
		if t.hasHeader() {
			keys = append(keys, l.declared(l.file, t.Entry.Value, TreeScope, "")...)
		}
	}
	return keys
}

// namesInDefaults finds the trees and the words that keys and declared properties start with.
func (l *Load) namesInDefaults() *uses {
	u := &uses{file: l.file}
	add := func(t catalogue.KeyType, body *splice.Value) {
		u.enumWords(body.Get("default"), t)
		if holdsTrees(t) {
			u.treeNames(body.Get("default"), false)
		}
	}
	for _, k := range l.declarations() {
		add(k.Type, k.entry.Value)
	}
	for _, t := range l.file.top().Get("types").Fields() {
		for _, property := range t.Value.Get("properties").Fields() {
			add(l.keyType(property.Value.Get("type").String()), property.Value)
		}
	}
	return u
}

// allNames returns the names in all the files.
func (p *Project) allNames() (all []scoped) {
	for _, f := range p.Files() {
		l := p.Load(f)
		for _, t := range l.trees {
			all = append(all, scoped{t, t.names()})
		}
		all = append(all, l.outerNames()...)
	}
	return all
}
