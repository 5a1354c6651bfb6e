package reference

import "slices"

// try is rule 9.
func (a *agent) try(n *node, step *plannedStep) {
	n.triedIn = a.turn
	n.listening = false // rule 21
	back := a.wayBack(n, step.back)
	if jumpsThrough := step.destination != nil && step.destination != n; jumpsThrough || back == nil {
		back = nil
		a.renew(n, -1)
	}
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
	n.goingBack = back
	if d := n.resume(); d != nil {
		d.bookmark = nil
	}
	a.noteResetKey(n)
	a.noteKeys(n) // rule 25: what the hooks below write is a change
	a.log("enter", n.Name, "")
	for _, d := range n.decorators {
		a.enterHook(n, d)
	}
	a.runServices(n, true)
	a.startIfReady(n, step.destination)
}

// repeat is rule 12.
func (a *agent) repeat(n *node) {
	n.roundBeganIn = a.turn
	if !a.callsOffRound(n) {
		a.log("enter", n.Name, "")
		n.running = true
		a.beginRound(n, nil)
	}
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
	if a.callsOffRound(n) {
		return
	}
	back := n.goingBack
	n.goingBack = nil
	switch {
	case n.isTask():
		a.start(n)
	case back != nil && back.firstChild(n) != nil:
		a.goBack(n, back)
	case n.isParallel(): // rule 29
		n.result, n.tally = "", map[Result]int{}
		for _, child := range n.children {
			child.next = &plannedStep{}
		}
	case n.Type == Backwards || n.Type == Switch || n.Type == Utility:
		a.beginCustom(n)
	case destination != nil && destination != n: // rule 24
		n.childTowards(destination).next = &plannedStep{destination: destination}
	default:
		n.children[0].next = &plannedStep{}
	}
}

// finish ends a round with the node's own result (rules 11, 12).
func (a *agent) finish(n *node, own Result) { a.finishBefore(n, own, len(n.decorators)) }

// finishBefore is finish for a result that only the decorators listed before one see.
func (a *agent) finishBefore(n *node, own Result, index int) {
	a.endRound(n, own)
	r := own
	for i, d := range slices.Backward(n.decorators[:index]) {
		if a.repeats(d, r) {
			a.planRepeat(n, i)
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
	if !n.bookmarked {
		a.renew(n, -1)
	}
	n.bookmarked = false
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
	case parent.Type == Utility && r == Failed:
		n.failed = true
		a.chooseBest(parent)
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
