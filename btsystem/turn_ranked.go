package btsystem

import "github.com/kinome/kinome/internal/base/witness"

// These are the gates beneath a composite that ranks its children itself, as UtilitySelector does (rule 50).

// mayHaveGates reports whether the children of a composite can have gates (rule 19).
func mayHaveGates(flow Flow, b *behaviour) bool { return flow == FlowSelector || b.outranks != nil }

// listenToChildren has the gates of all children listen, but for the one that is next.
func (t *turn) listenToChildren(n, next *node) {
	for _, child := range n.children {
		if child != next && child.gated && !t.agent.isWatched(child) {
			t.listen(child)
		}
	}
}

// takeOverIfBetter jumps to a child whose gate has opened, if it outranks the running one and would reach a task.
func (t *turn) takeOverIfBetter(child *node, by *Place) {
	n := child.parent
	current := t.agent.currentChild(n)
	if current == nil || current == child {
		return
	}
	t.beginHook(&n.Place, pureTimedHook)
	outranks := n.outranks(&t.Context, child.childIndex, current.childIndex)
	t.unwindIfOrphaned()
	t.answered(&n.Place, witness.Outranks, witness.Yes(outranks))
	if outranks && t.scopeReachesTask(child) {
		t.marksOf(child).interrupted |= child.bit
		t.agent.course(child).gave = InProgress // its refusal no longer counts against it
		t.jump(n, child, by)
	}
}

// scopeReachesTask is a dry run of a scope, beneath which nothing may be left listening (rule 21).
func (t *turn) scopeReachesTask(n *node) bool {
	reachesTask, _ := t.dryRun(n, false, nil)
	if !t.agent.isEntered(n) {
		t.silenceBeneath(n)
	}
	return reachesTask
}

// currentChild gives the child that a composite with a Next hook is at, or nil. A choice that
// waits for a latent abort counts (rule 41).
func (a *agent) currentChild(n *node) *node {
	active := a.activeChild(n)
	if way := a.course(n); active != nil && way.followUp == followJump {
		return n.childTowards(a.pool.nodes[way.target])
	}
	return active
}
