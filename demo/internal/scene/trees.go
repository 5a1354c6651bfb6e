package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/kinome/kinome/assets"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

// roles lists the trees that the scenes ask for by name, with the keys that they then use.
var roles = []struct {
	schema string
	keys   *bt.Schema
	trees  []string
}{
	{"Sentry", sentryKeys, []string{"Guard", "WestBeat", "YardBeat", "EastBeat", "SouthBeat"}},
	{"Monk", monkKeys, []string{"None", "Self", "LowerPriority", "Both", "Wait", "WaitBlackboardTime", "Cooldown", "AbortingCooldown"}},
	{"Boss", bossKeys, []string{"Oni", "Wisp"}},
	{"Firefly", fireflyKeys, []string{"Firefly"}},
}

// Trees are the last trees read that the scenes can be played with.
type Trees struct {
	library *treefile.Library
	inForce []*bt.Tree
	unfit   error
}

// LoadTrees reads the trees in a folder, or in its subfolder "trees". With no folder it reads the embedded ones.
func LoadTrees(folder string) (*Trees, error) {
	var files fs.FS = assets.Trees
	if folder != "" {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%q is not a folder; in the repository's root, use -watch assets", folder)
		}
		files = os.DirFS(filepath.Clean(folder))
	}
	within := "trees"
	if _, err := fs.Stat(files, within); err != nil {
		within = "."
	}
	library, err := Registry().Load(files, within)
	if err != nil {
		return nil, err
	}
	return &Trees{library: library, inForce: library.Trees()}, checkRoles(library)
}

// Tree returns the tree of that name, or nil.
func (t *Trees) Tree(name string) *bt.Tree {
	if i := slices.IndexFunc(t.inForce, func(tree *bt.Tree) bool { return tree.Name() == name }); i >= 0 {
		return t.inForce[i]
	}
	return nil
}

// All returns every tree.
func (t *Trees) All() []*bt.Tree { return t.inForce }

// Watch applies edits of the files to a system's agents, and reports whether it just did.
// The error lasts as long as the files are unfit, and the old trees run meanwhile.
func (t *Trees) Watch(brains *bt.System) (bool, error) {
	// The library is given no system, because a valid file may still lack what the scenes need.
	changed, err := t.library.Watch()
	if err != nil {
		return false, err
	}
	if changed {
		t.unfit = t.Apply(brains)
	}
	return changed && t.unfit == nil, t.unfit
}

// Library has the last trees that were read, which may not be fit for the scenes.
func (t *Trees) Library() *treefile.Library { return t.library }

// Apply puts the library's trees in force, if they are fit.
func (t *Trees) Apply(brains *bt.System) error {
	if err := checkRoles(t.library); err != nil {
		return err
	}
	for _, old := range t.inForce {
		if fresh, ok := t.library.Tree(old.Name()); ok {
			brains.Reload(old, fresh)
		}
	}
	t.inForce = t.library.Trees()
	return nil
}

func checkRoles(library *treefile.Library) error {
	var problems []error
	for _, role := range roles {
		for _, name := range role.trees {
			tree, ok := library.Tree(name)
			if !ok {
				problems = append(problems, fmt.Errorf("the demo needs a tree named %q; put it back", name))
			} else if key := missingKey(tree.Schema(), role.keys); key != nil {
				problems = append(problems, fmt.Errorf("tree %q lacks the demo's key %q; give its file `extends: [%s]`", name, key.Name(), role.schema))
			}
		}
	}
	return errors.Join(problems...)
}

func missingKey(has, needs *bt.Schema) bt.AnyKey {
	for _, key := range needs.Keys() {
		if found, ok := has.Key(key.Name()); !ok || found.Type() != key.Type() {
			return key
		}
	}
	return nil
}
