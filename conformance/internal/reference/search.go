package reference

import "slices"

// try is rule 9. A try that is part of a jump has a destination.
func (a *agent) try(n *node, destination *node) {
	n.triedIn = a.turn
	n.listening = false // rule 21
	if failing := a.firstFailing(n, None); failing >= 0 {
		if a.Refusals {
			a.log("refuse", n.Name, "")
		}
		a.listen(n, a.isOpen(n))
		a.passUp(n, n.changeBefore(failing, Failed))
		return
	}
	if n.Type == Dynamic {
		a.pasteSlot(n)
	}
	n.entered, n.running, n.roundBeganIn = true, true, a.turn
	a.noteKeys(n) // rule 25: what the hooks below write is a change
	a.log("enter", n.Name, "")
	for _, d := range n.decorators {
		a.enterHook(n, d)
	}
	a.runServices(n, true)
	a.startIfReady(n, destination)
}

// startIfReady is rule 40.
func (a *agent) startIfReady(n, destination *node) {
	n.tickedIn = a.turn
	n.waiting = slices.ContainsFunc(n.decorators, func(d *decorator) bool { return d.Type == Delay && !a.isOver(d.timer) })
	if n.waiting {
		n.silenceBeneath()
	} else {
		a.beginRound(n, destination)
	}
}

// beginRound starts a task, or has a composite choose what to try.
func (a *agent) beginRound(n *node, destination *node) {
	switch {
	case n.isTask():
		a.start(n)
	case n.isParallel(): // rule 29
		n.result, n.tally = "", map[Result]int{}
		for _, child := range n.children {
			child.next = &plannedStep{}
		}
	case n.Type == Backwards || n.Type == Switch:
		a.beginCustom(n)
	case destination != nil && destination != n: // rule 24
		n.childTowards(destination).next = &plannedStep{destination: destination}
	default:
		n.children[0].next = &plannedStep{}
	}
}

// finish ends a round with the node's own result (rules 11, 12).
func (a *agent) finish(n *node, own Result) {
	a.endRound(n, own)
	r := own
	for _, d := range slices.Backward(n.decorators) {
		if d.repeats(r) {
			n.silenceBeneath() // rule 21
			n.goRoundAgain(n.roundBeganIn)
			return
		}
		r = d.change(r)
	}
	a.leave(n, own)
	a.listen(n, a.isOpen(n))
	a.passUp(n, r)
}

func (a *agent) endRound(n *node, own Result) {
	if n.running {
		a.log("exit", n.Name, own)
	}
	n.running, n.waiting = false, false
}

// leave is the end of rule 9.
func (a *agent) leave(n *node, own Result) {
	for _, d := range slices.Backward(n.decorators) {
		a.exitHook(n, d, own)
	}
	n.entered, n.aborting, n.override = false, false, nil
	if n.parent == nil || !n.parent.isSearched() {
		n.silenceBeneath() // rule 21: a scope
	}
}

// goRoundAgain is rule 14.
func (n *node) goRoundAgain(lastRoundBeganIn int) {
	n.next = &plannedStep{from: lastRoundBeganIn + 1}
}

// passUp gives a result, as the node's decorators left it, to the parent (rule 7).
func (a *agent) passUp(n *node, r Result) {
	if r == Succeeded {
		n.silenceBeneath() // rule 21
	}
	parent := n.parent
	switch {
	case parent == nil: // rule 13
		n.goRoundAgain(n.triedIn)
	case parent.Type == Parallel:
		a.parallelChildEnded(parent, r)
	case parent.Type == SimpleParallel:
		a.simpleParallelChildEnded(n, r)
	case parent.Type == Race: // rule 42
		a.decide(parent, r)
	case parent.override != nil: // rule 15
		chosen := parent.override
		parent.override = nil
		chosen.next = &plannedStep{}
		if chosen.index <= n.index {
			chosen.goRoundAgain(chosen.triedIn)
		}
	case parent.Type == Backwards && r == Failed && n.index > 0: // rule 41
		left := parent.children[n.index-1]
		left.goRoundAgain(left.triedIn)
	case !parent.isSearched() || parent.stopsAt(r) || n.index == len(parent.children)-1:
		a.finish(parent, r)
	default:
		parent.children[n.index+1].next = &plannedStep{}
	}
}

// stopsAt is rule 10.
func (n *node) stopsAt(r Result) bool { return (n.Type == Selector) == (r == Succeeded) }
