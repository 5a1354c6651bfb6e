package btdebug

import (
	"fmt"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
)

// spentConstants warns of a place that writes a key which a call above it maps to a constant.
func (l *linter) spentConstants(n *bt.Place) {
	if constants := seam.Of[bt.System]().Constants(n); constants != nil && n.Property("fresh") != true {
		for _, key := range constants {
			l.constants[key.Name()] = n
		}
	}
	if len(l.constants) == 0 {
		return
	}
	for _, p := range append(attachments(n), n) {
		for _, key := range p.Traits().Writes {
			if call := l.constants[key.Name()]; call != nil {
				delete(l.constants, key.Name())
				l.warn(call, fmt.Sprintf("it maps %s to a constant, but %s changes that key, so the next call starts with what this one left",
					ownName(key, call), name(p)),
					"add fresh: true to start from the constant each time, or map it to a key of the caller if it is meant to last")
			}
		}
	}
}

// calls is how the trees are used, as far as they show it themselves.
type calls struct {
	called, slotDefaults map[*bt.Tree]bool
	hasSlot              bool
}

func (c *calls) note(n *bt.Place) {
	switch {
	case n.Flow() == bt.FlowDynamic:
		c.hasSlot = true
		if slot, ok := n.Property("slot").(bt.AnyKey); ok {
			initial, _ := slot.Default().(*bt.Tree)
			c.slotDefaults[initial] = true
		}
	case n.Subtree() != nil:
		c.called[n.Subtree()] = true
	}
}

// idleRootGate warns of a lower-priority abort on the root of a tree that runs in a slot (rule 33).
// The game fills slots unseen, so beside a slot a tree that nothing calls is taken to be meant for it.
func (l *linter) idleRootGate(c calls) {
	root := l.tree.Root()
	at := slices.IndexFunc(root.Decorators(), func(d *bt.Place) bool { return d.AbortMode()&bt.LowerPriority != 0 })
	if at < 0 {
		return
	}
	const inSlot = "put the condition on the DynamicSubtree, and use aborts: self or none here"
	switch d := root.Decorators()[at]; {
	case c.slotDefaults[l.tree]:
		l.warn(d, "its tree runs in a slot, where a root has no gate, so it never interrupts a lower branch", inSlot)
	case c.hasSlot && !c.called[l.tree]:
		l.warn(d, "no Selector calls its tree, and in a slot a root has no gate, so it never interrupts a lower branch", inSlot)
	}
}
