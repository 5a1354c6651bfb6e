package reference

// beginCustom starts a round of a Backwards, a Switch or a UtilitySelector (rule 41).
func (a *agent) beginCustom(n *node) {
	for _, child := range n.children {
		child.triedIn, child.failed = 0, false
	}
	if n.Type == Utility {
		a.chooseBest(n)
		return
	}
	if n.chosen = n.children[len(n.children)-1]; n.Type == Switch {
		n.chosen = a.wantedBy(n)
	}
	n.chosen.next = &plannedStep{}
}

func (a *agent) wantedBy(n *node) *node {
	return n.children[int(a.values[n.keys(n.Key)])%len(n.children)]
}

// reconsider is the end of rule 41.
func (a *agent) reconsider(n *node) bool {
	if !n.running || n.waiting || n.interruptedIn == a.turn || n.chosen == a.wantedBy(n) {
		return false
	}
	n.interruptedIn, n.chosen = a.turn, a.wantedBy(n)
	a.jump(n, n.chosen)
	return true
}
