package treefile

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"weak"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/loader"
)

// Library holds the trees of some files, and can read those files again. Like a System,
// it belongs to one goroutine; its trees may be shared by any number.
type Library struct {
	registry *Registry
	fsys     fs.FS
	paths    []string

	trees    []*bt.Tree
	byName   map[string]*bt.Tree
	warnings bt.Problems
	// retired holds the trees that have left the files, so that agents still running one follow it if it returns.
	retired map[string]weak.Pointer[bt.Tree]
	watcher watcher
}

// Load reads files, and those that they include. A folder stands for the .yaml and .yml files in
// and beneath it, and the .json files that have trees. No path stands for the whole of fsys.
//
// The error is a [bt.Problems] with every mistake in the files. Nothing is loaded unless all is.
func (r *Registry) Load(fsys fs.FS, paths ...string) (*Library, error) {
	if fsys == nil {
		panic("treefile: Load was given a nil file system")
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	l := &Library{registry: r, fsys: fsys, paths: slices.Clone(paths), retired: map[string]weak.Pointer[bt.Tree]{}}
	if err := l.Reload(); err != nil {
		return nil, err
	}
	return l, nil
}

// Tree returns the tree of a name. A reload makes new trees, so ask again for each new agent.
func (l *Library) Tree(name string) (*bt.Tree, bool) {
	t, ok := l.byName[name]
	return t, ok
}

// MustTree is [Library.Tree], but panics if there is no such tree.
func (l *Library) MustTree(name string) *bt.Tree {
	t, ok := l.Tree(name)
	if !ok {
		panic(fmt.Sprintf("treefile: no tree is named %q; %s", name, new(document.Report).Suggest(name, maps.Keys(l.byName), "see Library.Trees")))
	}
	return t
}

// Trees returns all the trees, those of included files last.
func (l *Library) Trees() []*bt.Tree { return slices.Clone(l.trees) }

// Warnings lists the keys that nothing uses. Package btdebug's Lint has the warnings about a tree's shape.
func (l *Library) Warnings() []bt.Problem { return slices.Clone(l.warnings) }

// Reload reads the files again, and puts each new tree under the agents of the systems that run
// the old one of its name. After an error nothing has changed. Agents of a tree that is no longer
// in the files keep running it.
func (l *Library) Reload(systems ...*bt.System) error {
	read := contents{}
	err := l.reload(read, systems)
	l.watcher.loaded(read, err)
	return err
}

func (l *Library) reload(read contents, systems []*bt.System) error {
	files, err := loader.Find(l.fsys, l.paths)
	if err != nil {
		return bt.Problems{{Cause: err.Error(), Remedy: "check the paths given to Load"}}
	}
	result := loader.Load(l.fsys, files, loader.Options{
		Registry: l.registry.registry(),
		OnRead:   func(name string, data []byte, err error) { read[name] = digest(data, err) },
	})
	if err := result.Report.Err(); err != nil {
		return err
	}
	for name, t := range l.byName {
		l.retired[name] = weak.Make(t)
	}
	// All is in place before any hook runs, since an abort may ask for a tree, or panic.
	previous := l.byName
	l.trees, l.byName, l.warnings = slices.Concat(result.Trees, result.Included), map[string]*bt.Tree{}, result.Report.Warnings()
	var swaps [][2]*bt.Tree
	for _, t := range l.trees {
		l.byName[t.Name()] = t
		if old := cmp.Or(previous[t.Name()], l.retired[t.Name()].Value()); old != nil {
			swaps = append(swaps, [2]*bt.Tree{old, t})
		}
	}
	maps.DeleteFunc(l.retired, func(name string, t weak.Pointer[bt.Tree]) bool { return l.byName[name] != nil || t.Value() == nil })
	for _, s := range systems {
		for _, swap := range swaps {
			s.Reload(swap[0], swap[1])
		}
	}
	return nil
}
