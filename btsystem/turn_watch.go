package btsystem

import "math/bits"

// markDueObservers marks dirty the nodes whose conditions asked for another look by now.
func (t *turn) markDueObservers() {
	a := t.agent
	for i := uint32(0); i < a.pool.wordCount; i = a.nextWord(i) {
		w := a.word(i)
		for set := w.timed; set != 0; set &= set - 1 {
			if n := a.pool.nodeAt(i, set); *a.timer(n.recheckAt) <= t.now {
				w.timed &^= n.bit
				a.markDirty(n)
			}
		}
	}
}

// watch looks at the observers of dirty nodes in tree order, and carries out the aborts that they ask for (rule 17).
func (t *turn) watch() {
	a := t.agent
	a.flags &^= anyDirty
	for i, rounds := uint32(0), 0; i < a.pool.wordCount; {
		w := a.word(i)
		if w.dirty == 0 {
			i = a.nextWord(i)
			continue
		}
		if t.turnEnded {
			a.flags |= anyDirty
			return
		}
		n := a.pool.nodeAt(i, w.dirty)
		w.dirty &^= n.bit
		t.lookAt(n)
		if a.flags&anyDirty != 0 {
			// Hooks that keep changing what they observe must not hang the update (rule 14).
			rounds++
			if rounds > 8*len(a.pool.places) {
				return
			}
			a.flags &^= anyDirty
			i = 0
		}
	}
}

func (t *turn) lookAt(n *node) {
	a := t.agent
	if !a.isWatched(n) || a.state(n).flags&aborting != 0 {
		for _, p := range n.withKeyChanged {
			*a.unheard(p) = 0 // or else whichever look came next would tell of them
		}
		return
	}
	if n.withKeyChanged != nil && t.tellKeyChanges(n) {
		t.marksOf(n).untold |= n.bit
	}
	if a.isEntered(n) {
		t.lookAtSelf(n)
	} else {
		t.lookAtGate(n)
	}
}

// tellKeyChanges calls KeyChanged hooks. Each place hears once in a turn, so that one which
// writes its own key cannot hang the update; it reports whether news is left for the next.
func (t *turn) tellKeyChanges(n *node) (left bool) {
	for _, p := range n.withKeyChanged {
		unheard := t.agent.unheard(p)
		if *unheard != 0 && t.markOnce(&t.hookMarks[p.id].told) {
			set := *unheard
			for *unheard = 0; set != 0; set &= set - 1 {
				t.beginHook(p, plainHook)
				p.keyChanged(&t.Context, p.observes[bits.TrailingZeros64(set)])
				t.unwindIfOrphaned()
			}
		}
		left = left || *unheard != 0
	}
	return left
}

// lookAtSelf aborts or restarts an entered node, as its Self observers ask.
func (t *turn) lookAtSelf(n *node) {
	a := t.agent
	st := a.state(n)
	if st.flags&switchedOff != 0 {
		t.abortSelf(n, nil)
		return
	}
	if !n.watched {
		return
	}
	t.wake = Never
	if failing := t.firstFailing(&n.selfChecks); failing != nil { // rule 18
		t.abortSelf(n, failing)
		return
	}
	var restartedBy *Place
	restarts := st.flags&changedSelf != 0
	if restarts {
		restartedBy = valueObserver(n.selfChecks.all)
	} else if n.restarters != nil {
		restartedBy = t.restarter(n)
		restarts = restartedBy != nil
	}
	a.recheck(n, t.wake)
	if restarts && t.allowOrDeferInterrupt(n) { // rule 25
		t.marksOf(n).interrupted |= n.bit
		t.abortBranch(n, restartedBy, followRestart, 0)
	} else if n.reconsider != nil {
		t.reconsider(n)
	}
}

// allowOrDeferInterrupt is false for a node that has caused a jump or a restart in this turn. That one gets another look in the next (rule 26).
func (t *turn) allowOrDeferInterrupt(n *node) bool {
	if t.marksOf(n).interrupted&n.bit == 0 {
		return true
	}
	if n.recheckAt != 0 {
		t.agent.recheck(n, 0)
	}
	return false
}

func valueObserver(observers []*Place) *Place {
	for _, p := range observers {
		if p.valueChange {
			return p
		}
	}
	return nil
}

// abortSelf aborts a node, which counts as Failed. by is the observer that fails, or nil if the node is switched off.
func (t *turn) abortSelf(n *node, by *Place) {
	order, open := 0, false
	if by != nil {
		order, open = by.order, n.gated && !by.isInGate() && t.firstFailing(&n.gateChecks) == nil
	}
	t.agent.state(n).set(wasOpen, open) // rule 20
	// The gate will remember closed. It needs another look unless only a write can open it, which asks for one.
	onlyAWriteOpens := n.gated && by == n.gateChecks.all[0] && by.memory == nil && by.refused == nil && t.wake == Never
	if n.gated && !onlyAWriteOpens {
		t.agent.markDirty(n)
	}
	t.abortBranch(n, by, followFail, order)
}

func (st *nodeState) set(flag nodeFlags, on bool) {
	st.flags &^= flag
	if on {
		st.flags |= flag
	}
}

// lookAtGate asks for a jump if a listening gate has opened, or if a key that it watches for changes has changed (rule 22).
func (t *turn) lookAtGate(n *node) {
	st := t.agent.state(n)
	open, closedBy := t.checkGate(n)
	opened := st.flags&wasOpen == 0
	asks := open && (opened || st.flags&changedGate != 0)
	if asks && !t.allowOrDeferInterrupt(n) {
		return
	}
	var by *Place
	if opened {
		by = opener(n, int(st.cause))
	} else {
		by = valueObserver(n.gateChecks.all)
	}
	st.flags &^= offered
	if n.gated {
		t.listenKnowing(n, open, orderOf(closedBy))
	} else {
		t.silenceOne(n)
	}
	if closedBy != nil && closedBy.refused != nil {
		t.beginHook(closedBy, plainHook)
		closedBy.refused(&t.Context)
		t.unwindIfOrphaned()
	}
	if asks {
		t.jumpIfWorthwhile(n, by)
	}
}

// opener gives the observer that last held a gate closed.
func opener(n *node, order int) *Place {
	for _, p := range n.gateChecks.all {
		if p.order >= order {
			return p
		}
	}
	return nil
}

// jumpIfWorthwhile jumps to an open gate's node, if the way there is clear and it would reach a task (rule 22).
func (t *turn) jumpIfWorthwhile(n *node, by *Place) {
	ancestor, destination := n.parent, n
	if ancestor.outranks != nil && t.agent.isEntered(ancestor) {
		t.takeOverIfBetter(n, by)
		return
	}
	for ; !t.agent.isEntered(ancestor); ancestor = ancestor.parent {
		if refused, _ := t.wouldRefuse(ancestor); refused {
			return
		}
		if ancestor.flow != FlowSelector { // rule 24
			destination = ancestor
		}
	}
	// The conditions of the gate have just passed.
	reachesTask, _ := t.dryRun(n, len(n.checks.all) == len(n.gateChecks.all), nil)
	if n.isScope {
		t.silenceBeneath(n) // rule 21
	}
	if reachesTask {
		t.marksOf(n).interrupted |= n.bit
		t.jump(ancestor, destination, by)
	}
}

func (t *turn) wouldRefuse(n *node) (refused bool, order int) {
	if t.agent.state(n).flags&switchedOff != 0 {
		return true, 0
	}
	failing := t.firstFailing(&n.checks)
	return failing != nil, orderOf(failing)
}

func orderOf(p *Place) int {
	if p == nil {
		return 0
	}
	return p.order
}

// dryRun searches a branch by its conditions alone (rule 23). If it reaches no task, it gives the result for n's parent.
// checked says that n's own conditions are known to pass. A tool passes notes to fill in, and then no gate starts listening.
func (t *turn) dryRun(n *node, checked bool, notes *DryRun) (reachesTask bool, r Result) {
	if notes != nil && !t.agent.canAskAll(n.decorators) {
		notes.Task = &n.Place
		return true, InProgress
	}
	if !checked {
		if refused, order := t.wouldRefuse(n); refused {
			if notes != nil {
				notes.Refused = append(notes.Refused, &n.Place)
			}
			return false, t.changeBefore(n, order, Failed)
		}
	}
	if !n.isSearched() || n.mayResume && t.wayBackIsClear(n) {
		if notes != nil {
			notes.Task = &n.Place
		}
		return true, InProgress
	}
	for _, child := range n.children {
		reachesTask, r = t.dryRun(child, false, notes)
		if reachesTask {
			return true, InProgress
		}
		if child.gated && notes == nil {
			t.listen(child)
		}
		if n.stopsAt(r) {
			break
		}
	}
	return false, t.changeBefore(n, len(n.decorators), r)
}

// jump aborts what runs beneath an entered ancestor, and then goes down to the destination (rule 24).
func (t *turn) jump(ancestor, destination *node, by *Place) {
	way := t.agent.course(ancestor)
	way.followUp, way.target = followJump, uint16(destination.index)
	if t.agent.pool.hasResume {
		t.bookmarkChildren(ancestor)
	}
	if ancestor.outranks == nil { // whose children have no order (rule 50)
		t.silence(destination.index, ancestor.end) // rule 21
	}
	t.abortChildren(ancestor, by)
}
