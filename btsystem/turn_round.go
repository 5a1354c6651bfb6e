package btsystem

import (
	"slices"

	"github.com/kinome/kinome/internal/base/witness"
)

// roundsAtOnce is how many rounds can follow each other in one agent's turn, the first included (rule 49).
const roundsAtOnce = 10_000

// planRepeat plans the round that a decorator has asked for (rules 12, 14 and 49).
func (t *turn) planRepeat(by *Place) {
	n := by.node
	t.silenceBeneath(n) // rule 21
	if n.renewal != nil {
		t.renewKeys(n, by.order)
	}
	began := t.marksOf(n).began
	if by.atOnce && began&n.bit != 0 && t.hurriedRounds < roundsAtOnce-1 {
		t.hurriedRounds++
		began = 0
	}
	t.goRoundAgain(n, began)
}

// startOtherwise does what may come in place of a node's usual start, and reports whether anything did.
func (t *turn) startOtherwise(n *node) bool {
	if n.withBeforeRound != nil && t.callsOffRound(n) {
		return true
	}
	return n.mayResume && t.goBack(n)
}

// callsOffRound asks the decorators that have a say before a round, outermost first. If one ends
// its repeats, the node finishes from there outwards (rule 48).
func (t *turn) callsOffRound(n *node) bool {
	for _, p := range n.withBeforeRound {
		t.beginHook(p, plainHook)
		r := p.beforeRound(&t.Context)
		t.unwindIfOrphaned()
		t.answered(p, witness.BeforeRound, -int(r))
		if r == InProgress {
			continue
		}
		t.mustBeFinal(r)
		st, way := t.agent.state(n), t.agent.course(n)
		st.setBookmark(noBookmark)
		way.target = 0
		t.finishThrough(n, r, n.resultShapers[:slices.Index(n.resultShapers, p)])
		return true
	}
	return false
}

// restarter gives a decorator of an entered node that asks for a restart by passing, or nil.
// It brings t.wake forward to when they need another look.
func (t *turn) restarter(n *node) *Place {
	for i, p := range n.restarters {
		passes := t.firstFailingOf(n.restarters[i:i+1]) == nil
		if passes != p.negated {
			return p
		}
	}
	return nil
}
