package treefile

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/loader"
)

// Library holds the trees of some files, and can read those files again. Like a System,
// it belongs to one goroutine; its trees may be shared by any number.
type Library struct {
	toolSeam
	registry *Registry
	fsys     fs.FS
	paths    []string

	files    map[string][]byte // that the trees were made from
	trees    []*bt.Tree
	byName   map[string]*bt.Tree
	warnings bt.Problems
	earlier  earlierTrees
	watcher  watcher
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
	l := &Library{registry: r, fsys: fsys, paths: slices.Clone(paths), earlier: newEarlierTrees()}
	if err := l.Reload(); err != nil {
		return nil, err
	}
	return l, nil
}

// Tree returns the tree of a name. A reload makes new trees; in the systems that it is given, the old ones stand for them.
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
// an old one of its name, or of a name that it `was`. After an error nothing has changed. Agents of a tree that is no longer
// in the files keep running it.
func (l *Library) Reload(systems ...*bt.System) error {
	read := contents{}
	err := l.reload(l.fsys, read, systems)
	l.watcher.loaded(read, err)
	return err
}

func (l *Library) reload(fsys fs.FS, read contents, systems []*bt.System) error {
	files, err := loader.Find(fsys, l.paths)
	if err != nil {
		return bt.Problems{{Cause: err.Error(), Remedy: "check the paths given to Load"}}
	}
	texts := map[string][]byte{}
	result := loader.Load(fsys, files, loader.Options{
		Registry: l.registry.registry(),
		OnRead:   func(name string, data []byte, err error) { read[name], texts[name] = digest(data, err), data },
	})
	if err := result.Report.Err(); err != nil {
		return err
	}
	// All is in place before any hook runs, since an abort may ask for a tree, or panic.
	l.earlier.add(l.trees)
	l.files = texts
	l.trees, l.byName, l.warnings = slices.Concat(result.Trees, result.Included), map[string]*bt.Tree{}, result.Report.Warnings()
	for _, t := range l.trees {
		l.byName[t.Name()] = t
	}
	heirs, replaced := l.earlier.succeed(l.trees)
	for _, s := range systems {
		s.ReloadAll(l.earlier.withStragglers(replaced, s, heirs))
	}
	return nil
}
