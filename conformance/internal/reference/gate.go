package reference

import "slices"

// hasGate is rule 20. Nothing calls the agent's root, so it has none (rule 19), nor has a slot's (rule 33).
func (n *node) hasGate() bool {
	return n.parent != nil && n.parent.Type != Dynamic && slices.ContainsFunc(n.decorators, func(d *decorator) bool {
		return d.observes(LowerPriority)
	})
}

func (a *agent) isOpen(n *node) bool { return a.firstFailing(n, LowerPriority) < 0 }

// listen has a node's gate listen, and remember whether it is open (rules 20, 21).
func (a *agent) listen(n *node, open bool) {
	if !n.hasGate() {
		return
	}
	n.listening, n.wasOpen = true, open
	a.noteKeys(n)
	if !open {
		n.silenceBeneath()
	}
}

func (n *node) silenceBeneath() {
	for _, inner := range n.beneath {
		inner.listening = false
	}
}

// noteKeys sets the moment since which keyChanged looks for changes.
func (a *agent) noteKeys(n *node) {
	for _, d := range n.decorators {
		d.seen = a.changes[d.keys(d.Key)]
	}
}

// keyChanged is rule 25.
func (a *agent) keyChanged(n *node, mode AbortMode) bool {
	return slices.ContainsFunc(n.decorators, func(d *decorator) bool {
		return d.ValueChange && d.observes(mode) && d.seen != a.changes[d.keys(d.Key)]
	})
}
