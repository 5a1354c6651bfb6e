package btsystem

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/limits"
	"github.com/kinome/kinome/internal/base/witness"
)

// A dynamic call runs at the speed of a static one: the agent moves to a variant
// of its program that has the slot's tree pasted in.

type variantKey struct {
	base     *program
	bindings string
}

// dynamicSwitch is a call getting another tree.
type dynamicSwitch struct {
	call *node
	tree *Tree
}

func (s *System) variant(t *Tree, b bindings) *program {
	if len(b) == 0 {
		return t.program()
	}
	var text strings.Builder
	for _, address := range slices.Sorted(maps.Keys(b)) {
		fmt.Fprintf(&text, "%s=%d;", address, b[address].id)
	}
	key := variantKey{t.program(), text.String()}
	if p := s.variants[key]; p == nil || !p.hasAllKeys() {
		s.variants[key] = link(t, b)
	}
	return s.variants[key]
}

// pasteSlot gives the call that is about to be entered, in a program that has the slot's tree beneath it.
func (t *turn) pasteSlot(call *node) *node {
	a := t.agent
	t.beginHook(&call.Place, pureHook)
	tree := t.system.newest(call.slotKey.Get(&t.Context))
	if tree == call.subtree {
		return call
	}
	m := a.pool.switches[dynamicSwitch{call, tree}]
	if m == nil {
		b, address := bindings{}, call.address()
		for other, bound := range a.pool.bindings {
			if !strings.HasPrefix(other, address) {
				b[other] = bound
			}
		}
		b[address] = tree
		m = matchSwitch(a.pool.source, t.system.variant(a.pool.tree, b), call)
		if a.pool.switches == nil {
			a.pool.switches = map[dynamicSwitch]*migration{}
		}
		a.pool.switches[dynamicSwitch{call, tree}] = m
	}
	old := a.pool.source
	t.abandonGone(m)
	m.move(a, false)
	a.announce(news{Change: witness.Pasted})
	a.wake()
	a.flags &^= unsettled
	t.moveMarks(old, m)
	t.callRestored() // an index that holds the agent's places is out of date
	t.initializeMemory()
	return m.to.places[m.newPlace[call.id]].node
}

// matchSwitch matches two programs that differ only beneath one call, where nothing is entered.
func matchSwitch(from, to *program, call *node) *migration {
	m := &migration{
		from: from.shape(), to: to, oldParts: partsOf(from.shape()), hasNewBranch: make([]bool, len(to.places)),
		newPlace: slices.Repeat([]int{-1}, len(from.places)), oldPlace: slices.Repeat([]int{-1}, len(to.places)),
	}
	for old := range from.places {
		fresh := old
		if n := from.places[old].node; n.index >= call.end {
			fresh += len(to.places) - len(from.places)
		} else if n.index > call.index {
			continue
		}
		m.newPlace[old], m.oldPlace[fresh] = fresh, old
	}
	m.matchKeys(to.shape())
	m.matchKeysOfCall(from, call)
	return m
}

// matchKeysOfCall drops the keys of the slot's last tree, whatever its name, and keeps the call's others.
func (m *migration) matchKeysOfCall(from *program, call *node) {
	kept := slices.DeleteFunc(slices.Clone(from.cells), func(c *cell) bool { return c.owner != call || c.ofSlot })
	for i, c := range m.to.cells {
		if c.owner == nil || c.owner.id != call.id {
			continue
		}
		m.oldKey[i] = -1
		if at := slices.IndexFunc(kept, func(old *cell) bool { return old.key.id == c.key.id }); at >= 0 && !c.ofSlot {
			m.oldKey[i] = kept[at].index
		}
	}
}

// moveMarks carries what has happened in this turn over to the new program.
func (t *turn) moveMarks(old *program, m *migration) {
	moving, passed := &t.system.moving, t.tickedUpTo
	moving.marks, moving.hookMarks = append(moving.marks[:0], t.marks...), append(moving.hookMarks[:0], t.hookMarks[:len(old.places)]...)
	hurried, number := t.hurriedRounds, t.number
	t.beginMarks()
	t.hurriedRounds, t.number = hurried, number
	clear(t.marks)
	clear(t.hookMarks[:len(m.to.places)])
	for id, at := range m.newPlace {
		if at < 0 {
			continue
		}
		from, to := old.places[id], m.to.places[at]
		carry := func(was uint64, is *uint64, from, to int) { *is |= was >> (from % 64) & 1 << (to % 64) }
		t.hookMarks[at] = moving.hookMarks[id]
		if !from.isNode() {
			continue
		}
		i, j := int(from.node.index), int(to.node.index)
		was, is := &moving.marks[i/64], &t.marks[j/64]
		carry(was.tried, &is.tried, i, j)
		carry(was.began, &is.began, i, j)
		carry(was.postponed, &is.postponed, i, j)
		carry(was.interrupted, &is.interrupted, i, j)
		carry(was.untold, &is.untold, i, j)
		if int64(i) <= passed {
			t.tickedUpTo = int64(j)
		}
	}
}

// migrationTo matches an old shape with a tree, pasting into each dynamic call that is
// kept the tree that treeAt gives for the old one.
func (s *System) migrationTo(t *Tree, from *image.Shape, treeAt func(oldPlace int) *Tree) *migration {
	b := bindings{}
	for size := t.root.size; ; {
		m := match(from, s.variant(t, maps.Clone(b)))
		known := len(b)
		for _, n := range m.to.nodes {
			old := m.oldPlace[n.id]
			if n.flow != FlowDynamic || n.subtree != nil || n.slotIsRunAbove || old < 0 || from.Places[old].Runs == "" {
				continue
			}
			if bound := treeAt(old); bound != nil && size+bound.root.size <= limits.Nodes && n.depth+bound.root.depth <= limits.Depth {
				b[n.address()], size = bound, size+bound.root.size
			}
		}
		if len(b) == known {
			return m
		}
	}
}
