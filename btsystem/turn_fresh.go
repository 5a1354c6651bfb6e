package btsystem

// renewal is what starts anew in each call of a subtree (rule 51).
type renewal struct {
	keys   []freshKey
	memory []*Place
}

// freshKey is a constant or a private key of a fresh call.
type freshKey struct {
	cell    *cell
	callers int // how many of the node's decorators are the caller's, whose repeats are new calls
}

// Fresh makes each run of a [Call] or a [Dynamic] start with the constants that it maps, and with the defaults
// of its private keys. Otherwise they keep what the last run left in them.
func (n Node) Fresh() Node { return n.edit(func(d *nodeDef) { d.fresh = true }) }

func (n *node) needRenewal() *renewal {
	if n.renewal == nil {
		n.renewal = &renewal{}
	}
	return n.renewal
}

// endCall renews a call that has been left, unless a Resume may go back into it. Doing so now,
// and not on entry, lets gates and dry runs see what the next call will.
func (t *turn) endCall(n *node) {
	if !t.agent.isGoingBackInto(n) && !t.agent.keepsOwnBookmarks(n) {
		t.renew(n)
	}
}

func (t *turn) renew(n *node) {
	t.renewKeys(n, -1)
	for _, p := range n.renewal.memory {
		memory := t.agent.at(p.memoryAt)
		if !p.memory.Equal(memory, p.memory.Zero) {
			p.memory.Copy(memory, p.memory.Zero)
			t.keepGateStill(n, p.node)
		}
	}
}

// renewKeys resets the keys of the calls that lie inside the decorator of some order.
func (t *turn) renewKeys(n *node, order int) {
	a := t.agent
	for _, key := range n.renewal.keys {
		t.beginHook(&n.Place, plainHook) // tracers see the call as the writer
		if order >= key.callers || !a.renewKey(key.cell) {
			continue
		}
		t.unwindIfOrphaned()
		for _, o := range key.cell.observers {
			for set := o.gate; set != 0; set &= set - 1 {
				t.keepGateStill(n, a.pool.nodeAt(o.word, set))
			}
		}
	}
}

// keepGateStill keeps a gate from taking a call's renewal for an opening, which would start the call again as soon as it ended.
func (t *turn) keepGateStill(call, n *node) {
	switch {
	case !n.gated:
	case t.agent.isListening(n):
		t.listen(n)
	case n == call:
		t.agent.state(n).flags |= wasOpen // so that it looks for itself after a self abort (rule 20)
	}
}
