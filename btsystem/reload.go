package btsystem

import (
	"maps"
	"reflect"
	"slices"
)

// Reload replaces a tree under the agents that run it, and in the keys that hold it.
// From inside a hook, it takes effect when the update is over.
//
// Two nodes are the same if their parents are, and they have the same type and name; among
// several such siblings, the most alike are paired. Those keep running and keep their memory.
// A running node that is gone is aborted at once, and its parent goes on from its position.
// A new branch above a running one gets a dry run, as a gate that has just opened does.
// Keys keep their values by name and type.
//
// A tree that calls a changed tree is itself a new tree, and needs a Reload of its own.
func (s *System) Reload(old, fresh *Tree) {
	if old == nil || fresh == nil {
		misuse("Reload was given a nil tree")
	}
	s.reloads = append(s.reloads, [2]*Tree{old, fresh})
	if s.depth == 0 {
		s.reloadInOrder()
	}
}

// reloadInOrder finishes each reload before it starts the next, which may replace the same tree again.
func (s *System) reloadInOrder() {
	if s.reloading {
		return
	}
	s.reloading = true
	defer func() { s.reloading = false }()
	var failure firstPanic
	for len(s.reloads) > 0 {
		trees := s.reloads[0]
		s.reloads = slices.Delete(s.reloads, 0, 1)
		s.reload(trees[0], trees[1], &failure)
	}
	failure.raise()
}

func (s *System) reload(old, fresh *Tree, failure *firstPanic) {
	replace := func(t *Tree) *Tree {
		if t == old {
			return fresh
		}
		return t
	}
	for a := range s.allRecords() {
		a.replaceInKeys(replace)
	}
	migrations := map[*program]*migration{}
	for a := range s.allRecords() {
		from := a.pool.source
		m, known := migrations[from]
		if !known && (from.tree == old || slices.Contains(slices.Collect(maps.Values(from.bindings)), old)) {
			m = s.migrationTo(replace(from.tree), from.shape(), func(at int) *Tree { return replace(from.places[at].node.subtree) })
		}
		migrations[from] = m
		if m != nil {
			s.migrate(a, m, failure)
		}
	}
	s.reclaim()
	s.forgetUnusedPools()
}

var treeType = reflect.TypeFor[*Tree]()

// replaceInKeys tells no observer: a slot that holds the same tree, reloaded, has not changed.
func (a *agent) replaceInKeys(replace func(*Tree) *Tree) {
	for _, c := range a.pool.cells {
		if c.key.typ.Go == treeType {
			held := (**Tree)(a.at(c.location))
			*held = replace(*held)
		}
	}
}

func (s *System) migrate(a *agent, m *migration, failure *firstPanic) {
	h, from := a.handle(), a.pool.source
	s.readMail()
	if !m.identical {
		failure.during(func() {
			s.withTurn(a, func(t *turn) {
				t.forced = true
				t.endWhatIsGone(from.nodes[0], m)
				t.abandonGone(m)
			})
		})
	}
	if h.live() == nil || a.pool.source != from { // an exit hook has removed it, or swapped its tree
		return
	}
	m.move(a)
	s.reclaim()
	failure.during(a.tellRestored)
}

// endWhatIsGone calls the last hooks of the places that the new tree lacks.
func (t *turn) endWhatIsGone(n *node, m *migration) {
	a := t.agent
	kept := m.newPlace[n.id] >= 0
	if !kept {
		t.silence(n.index, n.end)
		if a.isEntered(n) {
			t.interrupt(n, nil)
			a.wordOf(n).steps |= n.bit // shows where its parent had got to
		}
		return
	}
	for _, child := range n.children {
		t.endWhatIsGone(child, m)
	}
	for _, p := range n.withListeningHooks {
		if at := m.newPlace[p.id]; at < 0 || !slices.Contains(m.to.places[at].node.withListeningHooks, m.to.places[at]) {
			t.stopListening(p)
		}
	}
	for _, p := range slices.Backward(n.withEnterOrExit) {
		if m.newPlace[p.id] < 0 {
			t.exitHook(p, Aborted)
		}
	}
}
