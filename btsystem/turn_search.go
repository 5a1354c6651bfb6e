package btsystem

import "github.com/kinome/kinome/internal/base/witness"

// A search mostly goes straight from one try to the next. So the functions here that give a node give the one to try
// next, without planning that as a step; they give nil if there is none, or if they have planned it.

// try checks a node's conditions in order, and enters it if all pass (rule 9). It goes on with those that follow, until a watch has to come first.
func (t *turn) try(n *node) {
	for a, isFirst := t.agent, true; n != nil; isFirst = false {
		if !isFirst && (a.flags&anyDirty != 0 || t.turnEnded) {
			t.plan(n)
			return
		}
		t.tickedUpTo, t.wake = max(t.tickedUpTo, int64(n.index)), Never
		t.marksOf(n).tried |= n.bit
		if n.hasTryPrelude {
			t.prepareTry(n)
		}
		w, st := a.touch(n), a.state(n)
		w.listening &^= n.bit
		if st.flags&switchedOff != 0 {
			n = t.refuse(n, nil)
			continue
		}
		if n.hasChecks {
			if failing := t.firstFailing(&n.checks); failing != nil {
				n = t.refuse(n, failing)
				continue
			}
		}
		if n.watched {
			a.recheck(n, t.wake)
		}
		if n.hasEntryPrelude {
			n = t.prepareEntry(n)
			w, st = a.wordOf(n), a.state(n)
		}
		w.steps, w.entered = w.steps&^n.bit, w.entered|n.bit
		st.flags = st.flags&^(changedSelf|changedGate|wasRefused) | running | wasEntered
		if t.system.tracing {
			t.emit(EventEnter, &n.Place, nil, InProgress)
		}
		if n.hasEntryWork && !t.workOnEntry(n) {
			return
		}
		n = t.start(n)
	}
}

// prepareTry may call hooks, which must find that the search is at the node.
func (t *turn) prepareTry(n *node) {
	t.agent.touch(n).steps |= n.bit
	if t.agent.isListening(n) {
		t.silenceOne(n)
	}
	if n.mayResume {
		t.decideToResume(n)
	}
	t.wake = Never
}

// refuse passes up the failure of a node that was switched off, or whose condition failed.
func (t *turn) refuse(n *node, by *Place) *node {
	a, wake := t.agent, t.wake
	w, st, way := a.wordOf(n), a.state(n), a.course(n)
	w.steps &^= n.bit
	way.target, st.last, st.flags = 0, Failed, st.flags&^bookmarkFlags|wasRefused
	if t.system.tracing {
		t.emit(EventRefuse, &n.Place, by, InProgress)
	}
	if by != nil && by.refused != nil {
		t.callHook(by, by.refused)
	}
	switch {
	case !n.gated:
	case by != nil && by.isInGate() && by.refused == nil: // the gate has just been seen closed
		a.recheck(n, wake)
		t.listenKnowing(n, false, by.order)
	default:
		t.listen(n)
	}
	if next := n.after[Failed]; next != nil && !n.hasShapers && !a.isOverridden(n) {
		return next
	}
	t.passUp(n, t.changeBefore(n, orderOf(by), Failed))
	return nil
}

// prepareEntry gives the node again, since pasting a slot's tree moves the agent to another program.
func (t *turn) prepareEntry(n *node) *node {
	a := t.agent
	a.wordOf(n).steps |= n.bit // as in prepareTry
	if n.flow == FlowDynamic {
		n = t.pasteSlot(n)
	}
	if n.mayResume {
		a.useUpResume(n)
	}
	if a.state(n).flags&wasEntered != 0 && !a.isGoingBackInto(n) {
		for _, p := range n.subtreeMemory {
			t.initMemory(p, RestoreSubtree)
		}
	}
	return n
}

// workOnEntry runs the enter hooks and services of a node that has been entered, and reports whether it is ready to start (rule 9).
func (t *turn) workOnEntry(n *node) bool {
	t.marksOf(n).began |= n.bit
	t.agent.drawRolls(n)
	for _, p := range n.withEnterOrExit {
		t.enterHook(p)
	}
	if n.recheckOnEntry {
		t.agent.markDirty(n)
	}
	if n.periodic != nil {
		t.startServices(n)
	}
	return n.withReady == nil || t.isReady(n)
}

func (t *turn) enterHook(p *Place) {
	*t.agent.called(p) |= hookEntered
	if p.enter != nil {
		t.callHook(p, p.enter)
	}
}

// isReady reports whether an entered node may start, and otherwise has it wait (rule 40).
func (t *turn) isReady(n *node) bool {
	a := t.agent
	a.state(n).flags &^= woken
	for _, p := range n.withReady {
		t.beginHook(p, timedHook)
		t.wake = 0
		ready := p.ready(&t.Context)
		t.unwindIfOrphaned()
		t.answered(p, witness.IsReady, witness.Yes(ready))
		if !ready {
			*a.timer(n.wakeAt) = t.wake
			a.wordOf(n).steps |= n.bit
			// A jump must not start it early. Its gates are deaf meanwhile, so it will search from its first child.
			a.course(n).target = 0
			t.silenceBeneath(n)
			return false
		}
	}
	a.wordOf(n).steps &^= n.bit
	return true
}

// repeat runs a node again without leaving it (rule 12).
func (t *turn) repeat(n *node) {
	t.marksOf(n).began |= n.bit
	if n.withBeforeRound != nil && t.callsOffRound(n) {
		return
	}
	t.agent.wordOf(n).steps &^= n.bit
	st, way := t.agent.state(n), t.agent.course(n)
	way.target, st.flags = 0, st.flags|running
	if t.system.tracing {
		t.emit(EventEnter, &n.Place, nil, InProgress)
	}
	t.planAny(t.start(n))
}

// start starts a task, or has a composite choose what to try.
func (t *turn) start(n *node) *node {
	if n.hasPrelude && t.startOtherwise(n) {
		return nil
	}
	st, way := t.agent.state(n), t.agent.course(n)
	destination := uint32(way.target)
	way.target, st.flags = 0, st.flags|started
	switch {
	case n.flow == FlowNone:
		t.beginHook(&n.Place, timedHook)
		t.wake = 0
		r := n.execute(&t.Context)
		t.unwindIfOrphaned()
		if t.system.tracing {
			t.tellAnswer(&n.Place, witness.Starts, -int(r))
		}
		if r == Succeeded || r == Failed {
			return t.conclude(n, r)
		}
		t.taskGave(n, r)
	case n.firstTried == nil:
		t.startComposite(n)
	case destination > n.index: // rule 24
		return t.agent.handOn(n, t.agent.pool.nodes[destination])
	default:
		return n.firstTried
	}
	return nil
}

// handOn gives the child that lies on a jump's way, and hands the destination on to it.
func (a *agent) handOn(n, destination *node) *node {
	child := n.childTowards(destination)
	a.course(child).target = uint16(destination.index)
	return child
}
