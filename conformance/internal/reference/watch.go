package reference

import "slices"

// watch is rule 17.
func (a *agent) watch() {
	for slices.ContainsFunc(a.nodes, a.look) {
		continue // a request was carried out, so the watch starts over
	}
}

// look reports whether a node made a request, which it has then carried out.
func (a *agent) look(n *node) bool {
	if n.entered {
		return !n.aborting && a.lookAtSelf(n)
	}
	return n.listening && a.lookAtGate(n)
}

func (a *agent) lookAtSelf(n *node) bool {
	if failing := a.firstFailing(n, Self); failing >= 0 { // rule 18
		wasOpen := a.isOpen(n)
		n.renewed = false
		a.abortBranch(n, func() {
			a.listen(n, (wasOpen || n.renewed) && a.isOpen(n)) // rules 20, 51
			a.passUp(n, n.changeBefore(failing, Failed))
		})
		return true
	}
	if a.keyChanged(n, Self) && n.interruptedIn != a.turn { // rules 25, 26
		n.interruptedIn = a.turn
		a.abortBranch(n, func() { n.next = &plannedStep{} })
		return true
	}
	return n.Type == Switch && a.reconsider(n)
}

// lookAtGate is rule 22.
func (a *agent) lookAtGate(n *node) bool {
	open := a.isOpen(n)
	asks := open && (!n.wasOpen || a.keyChanged(n, LowerPriority))
	if asks && n.interruptedIn == a.turn { // rule 26
		return false
	}
	a.listen(n, open)
	if !asks {
		return false
	}
	if n.parent.Type == Utility && n.parent.entered {
		return a.takeOver(n)
	}
	ancestor, destination := n.parent, n
	for ; !ancestor.entered; ancestor = ancestor.parent {
		if a.firstFailing(ancestor, None) >= 0 {
			return false
		}
		if ancestor.Type != Selector { // rule 24
			destination = ancestor
		}
	}
	reachesTask, _ := a.dryRun(n)
	if !n.parent.isSearched() {
		n.silenceBeneath() // rule 21: a scope
	}
	if !reachesTask {
		return false
	}
	n.interruptedIn = a.turn
	a.jump(ancestor, destination)
	return true
}

// dryRun is rule 23. If it reaches no task, it gives the result for n's parent.
func (a *agent) dryRun(n *node) (reachesTask bool, r Result) {
	if failing := a.firstFailing(n, None); failing >= 0 {
		return false, n.changeBefore(failing, Failed)
	}
	if a.wayBackIsClear(n, a.wayBack(n, nil)) {
		return true, ""
	}
	for _, child := range n.children {
		if reachesTask, r = a.dryRun(child); reachesTask {
			return true, ""
		}
		a.listen(child, a.isOpen(child))
		if n.stopsAt(r) {
			break
		}
	}
	return false, n.changeBefore(len(n.decorators), r)
}

// jump is rule 24.
func (a *agent) jump(ancestor, destination *node) {
	for _, child := range ancestor.children {
		a.suspend(child)
	}
	for _, n := range ancestor.beneath {
		if n.order >= destination.order && ancestor.Type != Utility {
			n.listening = false // rule 21
		}
	}
	ancestor.jumpingTo = ancestor.childTowards(destination)
	a.abortChildren(ancestor, func() {
		ancestor.override, ancestor.jumpingTo = nil, nil // rule 15
		ancestor.childTowards(destination).next = &plannedStep{destination: destination}
		a.listenToChildren(ancestor)
	})
}
