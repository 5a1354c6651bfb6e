package reference

// abortBranch aborts n, and calls then once it has been left (rule 28).
func (a *agent) abortBranch(n *node, then func()) {
	a.suspend(n)
	a.abort(n)
	if n.entered {
		n.afterAbort = then
		return
	}
	then()
}

// abortChildren aborts whatever runs beneath n, and calls then once it has all been left.
func (a *agent) abortChildren(n *node, then func()) {
	ifLast := func() {
		if n.enteredChild() == nil {
			then()
		}
	}
	for _, child := range n.children {
		a.abort(child)
		if child.entered {
			child.afterAbort = ifLast
		}
	}
	ifLast()
}

// abort drops what was planned in a branch, and leaves as much of it as can be left now.
func (a *agent) abort(n *node) {
	n.next, n.afterAbort, n.jumpingTo, n.decided, n.goingBack = nil, nil, nil, false, nil
	if !n.entered {
		return
	}
	n.silenceBeneath() // rule 21
	for _, child := range n.children {
		a.abort(child)
	}
	latent := n.isTask() && n.running && !n.waiting && a.tellToAbort(n)
	n.aborting = true
	if !latent && n.enteredChild() == nil {
		a.leaveAborted(n)
	}
}

// finishAbort leaves a task whose latent abort is done, and the nodes that waited for it.
func (a *agent) finishAbort(n *node) {
	a.leaveAborted(n)
	if then := n.afterAbort; then != nil {
		n.afterAbort = nil
		then()
	} else if n.parent.enteredChild() == nil {
		a.finishAbort(n.parent)
	}
}

func (a *agent) leaveAborted(n *node) {
	a.endRound(n, Aborted)
	a.leave(n, Aborted)
}
