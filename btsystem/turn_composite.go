package btsystem

import (
	"cmp"

	"github.com/kinome/kinome/internal/base/witness"
)

// startComposite begins a round of a composite that is no Selector or Sequence.
func (t *turn) startComposite(n *node) {
	for _, child := range n.children {
		t.agent.course(child).gave = InProgress
		if n.flow == FlowCustom {
			t.marksOf(child).tried &^= child.bit
		} else {
			t.plan(child) // rule 29
		}
	}
	if n.flow == FlowCustom {
		t.choose(n, -1, InProgress)
	}
}

// childEnded gives a result to a composite that is no Selector or Sequence.
func (t *turn) childEnded(child *node, r Result) {
	t.agent.course(child).gave = r
	switch n := child.parent; {
	case n.flow == FlowDynamic:
		t.finish(n, r)
	case n.flow == FlowSimpleParallel:
		t.simpleParallelChildEnded(child, r)
	case n.join != nil:
		t.join(child, r)
	case n.flow == FlowParallel:
		t.tally(n)
	case t.agent.course(n).target != 0:
		t.followOverride(child)
	default:
		t.choose(n, child.childIndex, r)
	}
}

// choose asks a Next hook. A child that has been tried in this turn and round waits (rule 14).
func (t *turn) choose(n *node, previous int, r Result) {
	t.beginHook(&n.Place, timedHook)
	t.wake = Never
	child, result := n.next(&t.Context, previous, r)
	t.unwindIfOrphaned()
	question := witness.Then
	if previous < 0 {
		question = witness.First
	}
	if result != InProgress {
		t.mustBeFinal(result)
		t.answered(&n.Place, question, -int(result))
		t.finish(n, result)
		return
	}
	t.answered(&n.Place, question, child)
	if n.reconsider != nil {
		t.agent.recheckBy(n, t.wake)
	}
	t.tryAgain(t.child(n, child))
	if n.outranks != nil {
		t.listenToChildren(n, n.children[child])
	}
}

// reconsider lets a composite change its mind, once in a turn, and reports whether it did.
func (t *turn) reconsider(n *node) bool {
	a := t.agent
	current := a.currentChild(n)
	if current == nil {
		return false // Next will be asked
	}
	if t.marksOf(n).interrupted&n.bit != 0 {
		a.recheck(n, 0)
		return false
	}
	t.beginHook(&n.Place, timedHook)
	t.wake = Never
	chosen := n.reconsider(&t.Context, current.childIndex)
	t.unwindIfOrphaned()
	a.recheckBy(n, t.wake)
	if chosen == current.childIndex {
		return false
	}
	rival := t.child(n, chosen)
	t.answered(&n.Place, witness.Prefers, chosen)
	if rival.gated && !t.scopeReachesTask(rival) { // rule 50
		return false
	}
	t.marksOf(n).interrupted |= n.bit
	t.jump(n, rival, &n.Place)
	return true
}

// tally decides a Parallel's result, once enough children have succeeded or too many have failed (rule 30).
func (t *turn) tally(n *node) {
	var count [Aborted + 1]int
	for _, child := range n.children {
		count[t.agent.course(child).gave]++
	}
	switch need := cmp.Or(n.need, len(n.children)); {
	case count[Succeeded] >= need:
		t.decide(n, Succeeded)
	case count[Succeeded]+count[InProgress] < need:
		t.decide(n, Failed)
	}
}

// join asks a Join hook. If it has not decided by the last child's end, that child does.
func (t *turn) join(child *node, r Result) {
	n := child.parent
	t.beginHook(&n.Place, plainHook)
	result := n.join(&t.Context, child.childIndex, r)
	t.unwindIfOrphaned()
	t.answered(&n.Place, witness.Decides, -int(result))
	if result != InProgress {
		t.mustBeFinal(result)
		t.decide(n, result)
	} else if t.agent.activeChild(n) == nil {
		t.decide(n, r)
	}
}

// simpleParallelChildEnded runs the background again while the main child runs, and otherwise finishes (rule 31).
func (t *turn) simpleParallelChildEnded(child *node, r Result) {
	n := child.parent
	background, decided := n.children[1], t.agent.course(n.children[0]).gave
	switch {
	case child == background && decided == InProgress:
		t.tryAgain(background)
	case child == background:
		t.finish(n, decided)
	case !n.delayed || !t.agent.isEntered(background):
		t.decide(n, r)
	}
}

// decide aborts the children of a parallel composite, which finishes when they have been left (rule 29).
func (t *turn) decide(n *node, r Result) {
	st, way := t.agent.state(n), t.agent.course(n)
	way.followUp, st.cause = followFinish, uint8(r)
	if t.agent.pool.hasResume {
		t.bookmarkChildren(n)
	}
	t.abortChildren(n, &n.Place)
}
