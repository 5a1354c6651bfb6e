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
		a.abortBranch(n, func() {
			a.listen(n, wasOpen && a.isOpen(n)) // rule 20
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
	ancestor, destination := n.parent, n
	for ; !ancestor.entered; ancestor = ancestor.parent {
		if a.firstFailing(ancestor, None) >= 0 {
			return false
		}
		if ancestor.Type == Sequence { // rule 24
			destination = ancestor
		}
	}
	if reachesTask, _ := a.dryRun(n); !reachesTask {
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
	if !n.isSearched() {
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
	for _, n := range ancestor.beneath {
		if n.order >= destination.order {
			n.listening = false // rule 21
		}
	}
	a.abortChildren(ancestor, func() {
		ancestor.override = nil // rule 15
		ancestor.childTowards(destination).next = &plannedStep{destination: destination}
	})
}
