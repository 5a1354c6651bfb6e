package edit

import (
	"maps"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/loader"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// Load is what the loader makes of one file and all that it includes.
type Load struct {
	Registry *catalogue.Registry

	project *Project
	file    *File
	paths   []string // of all those files, its own first
	trees   []*Tree
	checked *scenario.Checked // nil until it is asked for
	mended  *loader.Result
}

// Load returns a file's load, which is kept until one of its files changes.
func (p *Project) Load(f *File) *Load {
	if l := p.loads[f.Path]; l != nil {
		return l
	}
	l := &Load{Registry: p.registry(f.Path), project: p, file: f, paths: p.Reach(f.Path)}
	for _, entry := range f.top().Get("trees").Fields() {
		l.trees = append(l.trees, &Tree{Name: entry.Name(), File: f, Load: l, Entry: entry})
	}
	p.loads[f.Path] = l
	return l
}

// Checked loads and checks the file, the first time that it is called.
func (l *Load) Checked() *scenario.Checked {
	if l.checked == nil {
		l.checked = new(scenario.CheckFS(l.project, l.file.Path, l.Registry))
	}
	return l.checked
}

// Result returns what the loader knows of the file's types and trees. For a file with a syntax error,
// that is what it makes of the part that can be read.
func (l *Load) Result() *loader.Result {
	if l.file.Locked == "" || l.file.doc == nil {
		return l.Checked().Result
	}
	if l.mended == nil {
		l.mended = l.project.with(&File{Path: l.file.Path, Version: &Version{Data: []byte(l.file.doc.Text())}, doc: l.file.doc}).Result()
	}
	return l.mended
}

// with loads another version of a file, and leaves the project as it is.
func (p *Project) with(f *File) *Load {
	trial := NewProject(p.registry)
	trial.files = maps.Clone(p.files)
	trial.files[f.Path] = f
	return trial.Load(f)
}

// Trees returns the file's own trees.
func (l *Load) Trees() []*Tree { return l.trees }

// files returns the file, and then those that it includes.
func (l *Load) files() (files []*File) {
	for _, path := range l.paths {
		if f := l.project.files[path]; f != nil {
			files = append(files, f)
		}
	}
	return files
}

// visibleTrees returns the trees that the file can name.
func (l *Load) visibleTrees() (trees []*Tree) {
	for _, f := range l.files() {
		trees = append(trees, l.project.Load(f).trees...)
	}
	return trees
}

// Tree returns the tree that a name means in the file, or nil.
func (l *Load) Tree(name string) *Tree {
	for _, f := range l.files() {
		for _, t := range l.project.Load(f).trees {
			if t.Name == name {
				return t
			}
		}
	}
	return nil
}

// keyType knows the name alone of a type that the loader does not know.
func (l *Load) keyType(name string) catalogue.KeyType {
	if t, ok := l.Result().KeyType(name); ok {
		return t
	}
	return catalogue.KeyType{Name: name}
}
