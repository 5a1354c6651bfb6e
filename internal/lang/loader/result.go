package loader

import (
	"maps"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// Result is the outcome of one load.
type Result struct {
	// Report holds the errors and warnings. A caller that reads more of the files may add to it.
	Report *document.Report
	// Trees lists the trees of the named files, and Included those of the files they include.
	Trees, Included []*bt.Tree

	load *loader
}

func (l *loader) result() *Result {
	r := &Result{Report: l.Report, load: l}
	for _, t := range l.listed {
		switch {
		case t.compiled == nil:
		case t.file.named:
			r.Trees = append(r.Trees, t.compiled)
		default:
			r.Included = append(r.Included, t.compiled)
		}
	}
	return r
}

// Section returns a top-level section of one of the loaded files, or nil.
func (r *Result) Section(path, name string) *document.Node {
	return r.load.files[cleanPath(path)].sections[name]
}

// Scope returns the scope of the tree that a value names, or nil after reporting why there is none.
func (r *Result) Scope(name *document.Node) *Scope {
	l := r.load
	t := (&Scope{load: l, tree: &tree{file: l.files[name.File]}}).findTree(name)
	if t != nil && t.file == nil {
		l.Report.Add(name, "the tree "+name.String()+" is written in Go", "name a tree from a file")
	}
	if t == nil {
		return nil
	}
	return t.scope
}

// FirstScope returns the scope of the first tree, or nil if there is none.
func (r *Result) FirstScope() *Scope {
	l := r.load
	if i := slices.IndexFunc(l.listed, func(t *tree) bool { return !t.inGame }); i >= 0 {
		return l.listed[i].scope
	}
	return nil
}

// Import adds all that a catalogue file declares to a registry, as though the game had registered it.
func (r *Result) Import() error {
	l := r.load
	if err := l.Report.Err(); err != nil {
		return err
	}
	registry := l.options.Registry
	check := func(at *document.Node, err error) {
		if err != nil {
			l.Report.Add(at, err.Error(), "name only one catalogue that has it")
		}
	}
	known := registry.KeyTypes()
	for _, name := range slices.Sorted(maps.Keys(l.keyTypes)) {
		if _, ok := known[name]; !ok {
			_ = registry.AddKeyType(l.keyTypes[name]) // it fails only for a known name
		}
	}
	l.addWorld(registry)
	for _, t := range l.types {
		check(t.at, registry.AddType(&t.Type))
	}
	for name, s := range l.schemas {
		if s.file != nil {
			keys := s.keys.describe()
			check(s.at, registry.AddKeys(name, func() []catalogue.Key { return keys }))
		}
	}
	for _, t := range l.listed {
		check(t.at, registry.AddTree(t.compiled, t.keys.describe()...))
	}
	return l.Report.Err()
}
