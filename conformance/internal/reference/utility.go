package reference

// chooseBest has a UtilitySelector try the best child that has not failed in this round, or fail.
func (a *agent) chooseBest(n *node) {
	n.chosen = nil
	for _, child := range n.children {
		if !child.failed && (n.chosen == nil || child.score() > n.chosen.score()) {
			n.chosen = child
		}
	}
	if n.chosen == nil {
		a.finish(n, Failed)
		return
	}
	n.chosen.goRoundAgain(n.chosen.triedIn)
	a.listenToChildren(n)
}

func (n *node) score() int { return n.parent.Scores[n.index] }

// listenToChildren is the start of rule 50.
func (a *agent) listenToChildren(n *node) {
	for _, child := range n.children {
		if n.Type == Utility && child != n.chosen && !child.listening {
			a.listen(child, a.isOpen(child))
		}
	}
}

// takeOver is the rest of rule 50.
func (a *agent) takeOver(child *node) bool {
	n := child.parent
	if child.score() <= n.chosen.score()+n.Margin {
		return false
	}
	reachesTask, _ := a.dryRun(child)
	child.silenceBeneath() // rule 21: a scope
	if reachesTask {
		child.interruptedIn, child.failed, n.chosen = a.turn, false, child
		a.jump(n, child)
	}
	return reachesTask
}
