package btsystem

import (
	"cmp"
	"maps"
	"slices"
)

// Reload replaces a tree under the agents that run it, and in the keys that hold it.
// From inside a hook, it takes effect when the update is over.
//
// Two nodes are the same if their parents are, and they have the same type and name; among
// several such siblings, the most alike are paired. Those keep running and keep their memory.
// A running node that is gone is aborted at once, and its parent goes on from its position.
// A new branch above a running one gets a dry run, as a gate that has just opened does.
// Keys keep their values by name, as far as their types allow, but one that still holds its
// old default takes the new one. If nothing has changed, no agent is woken.
//
// From then on old stands for fresh in this system: where it is attached or put in a slot,
// and in a rollback or a load. Reload(fresh, old) takes the edit back.
//
// A tree that calls a changed tree is itself a new tree, and needs a Reload of its own.
func (s *System) Reload(old, fresh *Tree) { s.ReloadAll(map[*Tree]*Tree{old: fresh}) }

// ReloadAll is [System.Reload] for several trees at once, with one pass over the agents.
func (s *System) ReloadAll(freshByOld map[*Tree]*Tree) {
	for old, fresh := range freshByOld {
		if old == nil || fresh == nil {
			misuse("Reload was given a nil tree")
		}
	}
	s.reloads = append(s.reloads, maps.Clone(freshByOld))
	if s.depth == 0 {
		s.reloadInOrder()
	}
}

// reloader is what a system knows of reloads.
type reloader struct {
	reloads   []map[*Tree]*Tree // waiting for hooks to return, or for an earlier one
	reloading bool
	edition   *edition // nil until the first reload
}

// reloadInOrder finishes each reload before it starts the next, which may replace the same tree again.
func (s *System) reloadInOrder() {
	if !s.reloading {
		s.whileReloading(func(*firstPanic) {})
	}
}

// reloadRestored applies the edits that are newer than a snapshot.
func (s *System) reloadRestored() {
	s.whileReloading(func(failure *firstPanic) { s.catchUp(false, failure) })
}

// whileReloading does some work, and then the reloads that wait or that its hooks ask for.
func (s *System) whileReloading(work func(*firstPanic)) {
	s.reloading = true
	defer func() { s.reloading = false }()
	var failure firstPanic
	work(&failure)
	for len(s.reloads) > 0 {
		s.noteVersions(s.reloads[0])
		s.reloads = slices.Delete(s.reloads, 0, 1)
		s.catchUp(true, &failure)
	}
	failure.raise()
}

func (s *System) noteVersions(freshByOld map[*Tree]*Tree) {
	s.beginEdition()
	clear(s.squadPrograms)
	done := map[[2]*Schema]bool{}
	for _, old := range slices.SortedFunc(maps.Keys(freshByOld), func(a, b *Tree) int { return cmp.Compare(a.id, b.id) }) {
		fresh := freshByOld[old]
		supersede(s, old, fresh)
		if schemas := [2]*Schema{old.schema, fresh.schema}; !done[schemas] && old.schema != fresh.schema {
			done[schemas] = true
			s.supersedeKeys(old.schema, fresh.schema)
		}
	}
}
