package treefile

import (
	"maps"
	"weak"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
)

// earlierTrees remembers the trees that a library has had, without keeping any of them alive.
type earlierTrees struct {
	// latest has the last tree of each name that has yet to be replaced, so that agents follow one that leaves the files and returns.
	latest map[string]weak.Pointer[bt.Tree]
	// all tells the library's trees from the game's, in a system that has missed a reload.
	all    map[weak.Pointer[bt.Tree]]bool
	tidyAt int
}

func newEarlierTrees() earlierTrees {
	return earlierTrees{latest: map[string]weak.Pointer[bt.Tree]{}, all: map[weak.Pointer[bt.Tree]]bool{}}
}

func (e *earlierTrees) add(trees []*bt.Tree) {
	if len(e.all) >= e.tidyAt {
		maps.DeleteFunc(e.all, func(t weak.Pointer[bt.Tree], _ bool) bool { return t.Value() == nil })
		e.tidyAt = 2 * len(e.all)
	}
	for _, t := range trees {
		e.latest[t.Name()], e.all[weak.Make(t)] = weak.Make(t), true
	}
}

// succeed says which of the present trees takes the place of each name, and of each tree that had it last.
func (e *earlierTrees) succeed(trees []*bt.Tree) (heirs map[string]*bt.Tree, replaced map[*bt.Tree]*bt.Tree) {
	heirs, replaced = map[string]*bt.Tree{}, map[*bt.Tree]*bt.Tree{}
	for _, t := range trees {
		heirs[t.Name()] = t
	}
	for _, t := range trees {
		_, isKnown := e.latest[t.Name()]
		for _, former := range seam.Of[bt.System]().FormerTreeNames(t) {
			if heirs[former] == nil || !isKnown { // at the moment of renaming, it also wins over a new tree of the old name
				heirs[former] = t
			}
		}
	}
	for name, latest := range e.latest {
		old := latest.Value()
		if old != nil && heirs[name] != nil {
			replaced[old] = heirs[name]
		}
		if old == nil || heirs[name] != nil {
			delete(e.latest, name)
		}
	}
	return heirs, replaced
}

// withStragglers adds the still older trees that a system's agents run.
func (e *earlierTrees) withStragglers(replaced map[*bt.Tree]*bt.Tree, s *bt.System, heirs map[string]*bt.Tree) map[*bt.Tree]*bt.Tree {
	replaced = maps.Clone(replaced)
	for a := range s.Agents() {
		t := a.Tree()
		if replaced[t] == nil && heirs[t.Name()] != nil && e.all[weak.Make(t)] {
			replaced[t] = heirs[t.Name()]
		}
	}
	return replaced
}
