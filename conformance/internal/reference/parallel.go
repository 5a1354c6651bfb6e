package reference

import "cmp"

// parallelChildEnded is rule 30.
func (a *agent) parallelChildEnded(n *node, r Result) {
	n.tally[r]++
	need := cmp.Or(n.Need, len(n.children))
	switch {
	case n.tally[Succeeded] >= need:
		a.decide(n, Succeeded)
	case len(n.children)-n.tally[Failed] < need:
		a.decide(n, Failed)
	}
}

// simpleParallelChildEnded is rule 31.
func (a *agent) simpleParallelChildEnded(child *node, r Result) {
	n := child.parent
	background := n.children[1]
	switch {
	case child == background && n.result == "":
		background.goRoundAgain(background.triedIn)
	case child == background:
		a.finish(n, n.result)
	case n.Delayed && background.entered:
		n.result = r
	default:
		a.decide(n, r)
	}
}

// decide is rule 29.
func (a *agent) decide(n *node, r Result) {
	for _, child := range n.children {
		a.suspend(child)
	}
	n.decided = true
	a.abortChildren(n, func() {
		n.decided = false
		a.finish(n, r)
	})
}
