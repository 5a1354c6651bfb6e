package btsystem

import (
	"time"
	"unsafe"

	"github.com/kinome/kinome/internal/base/witness"
)

// try checks a node's conditions in order, and enters it if all pass (rule 9).
func (t *turn) try(n *node) {
	a := t.agent
	if t.mayTryPlainly(a, n) {
		t.searchPlainly(n)
		return
	}
	t.marksOf(n).tried |= n.bit
	if a.isListening(n) {
		t.silenceOne(n)
	}
	if n.mayResume {
		t.decideToResume(n)
	}
	st := a.state(n)
	t.wake = Never
	if st.flags&switchedOff != 0 {
		t.refuse(n, nil)
	} else if failing := t.firstFailing(&n.checks); failing != nil {
		t.refuse(n, failing)
	} else {
		t.enter(n)
	}
}

// firstFailing checks conditions in order. It brings t.wake forward to when they need another look.
func (t *turn) firstFailing(c *conditions) *Place {
	a := t.agent
	if a.flags&keysElsewhere != 0 || t.system.tracing {
		return t.firstFailingOf(c.all)
	}
	if failing := a.firstFailingTest(c.tests); failing != nil || c.rest == nil {
		return failing
	}
	return t.firstFailingOf(c.rest)
}

func (t *turn) firstFailingOf(conditions []*Place) *Place {
	for _, p := range conditions {
		var holds bool
		if a := t.agent; p.keyTests != nil && a.flags&keysElsewhere == 0 {
			holds = a.firstFailingTest(*p.keyTests) == nil
		} else {
			asked := t.wake // by the conditions before it
			t.beginHook(p, pureTimedHook)
			holds = p.check(&t.Context)
			t.unwindIfOrphaned()
			if p.polled || t.wake <= t.now {
				t.poll(p, asked)
			}
		}
		if t.system.tracing {
			t.tellAnswer(p, witness.Passes, witness.Yes(holds))
		}
		if holds == p.negated {
			return p
		}
	}
	return nil
}

// poll has a condition looked at in the next turn, or after its interval.
func (t *turn) poll(p *Place, asked time.Duration) {
	if p.pollInterval > 0 {
		t.wake = min(asked, later(t.now, p.pollInterval))
	} else if p.polled {
		t.wake = 0
	}
}

func (a *agent) firstFailingTest(tests []keyTest) *Place {
	for i := range tests {
		if test := &tests[i]; !test.passes(test.number(unsafe.Add(a.tickRow, test.at))) {
			return test.place
		}
	}
	return nil
}

// refuse passes up the failure of a node that was switched off, or whose condition failed.
func (t *turn) refuse(n *node, by *Place) {
	a, wake := t.agent, t.wake
	st, way := a.state(n), a.course(n)
	a.wordOf(n).steps &^= n.bit
	way.target, st.last, st.flags = 0, Failed, st.flags&^bookmarkFlags|wasRefused
	if t.system.tracing {
		t.emit(EventRefuse, &n.Place, by, InProgress)
	}
	order := 0
	if by != nil {
		order = by.order
		if by.refused != nil {
			t.callHook(by, by.refused)
		}
	}
	switch {
	case !n.gated:
	case by != nil && by.isInGate() && by.refused == nil: // the gate has just been seen closed
		a.recheck(n, wake)
		t.listenKnowing(n, false, order)
	default:
		t.listen(n)
	}
	t.passUp(n, t.changeBefore(n, order, Failed))
}

// enter runs the enter hooks and services of a node whose conditions have passed, and starts it (rule 9).
func (t *turn) enter(n *node) {
	if n.watched {
		t.agent.recheck(n, t.wake)
	}
	if n.flow == FlowDynamic {
		n = t.pasteSlot(n)
	}
	a := t.agent
	if n.mayResume {
		a.useUpResume(n)
	}
	if n.subtreeMemory != nil && a.state(n).flags&wasEntered != 0 && !a.isGoingBackInto(n) {
		for _, p := range n.subtreeMemory {
			t.initMemory(p, RestoreSubtree)
		}
	}
	w, st := a.wordOf(n), a.state(n)
	w.steps, w.entered = w.steps&^n.bit, w.entered|n.bit
	st.flags = st.flags&^(changedSelf|changedGate|wasRefused) | running | wasEntered
	t.marksOf(n).began |= n.bit
	if t.system.tracing {
		t.emit(EventEnter, &n.Place, nil, InProgress)
	}
	a.drawRolls(n)
	t.enterHooks(n)
	if n.recheckOnEntry {
		a.markDirty(n)
	}
	if n.periodic != nil {
		t.startServices(n)
	}
	if n.withReady != nil {
		t.startIfReady(n)
	} else {
		t.start(n)
	}
}

func (t *turn) enterHooks(n *node) {
	for _, p := range n.withEnterOrExit {
		t.enterHook(p)
	}
}

func (t *turn) enterHook(p *Place) {
	*t.agent.called(p) |= hookEntered
	if p.enter != nil {
		t.callHook(p, p.enter)
	}
}

// startIfReady starts an entered node, unless a decorator has it wait.
func (t *turn) startIfReady(n *node) {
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
			return
		}
	}
	a.wordOf(n).steps &^= n.bit
	t.start(n)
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
	t.start(n)
}

// start starts a task, or has a composite choose what to try.
func (t *turn) start(n *node) {
	if n.hasPrelude && t.startOtherwise(n) {
		return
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
		t.taskGave(n, r)
	case !n.isSearched():
		t.startComposite(n)
	case destination > n.index: // rule 24
		t.planTowards(n, t.agent.pool.nodes[destination])
	default:
		t.plan(n.children[0])
	}
}

// planTowards plans the child that lies on a jump's way, and hands the destination on to it.
func (t *turn) planTowards(n, destination *node) {
	child := n.childTowards(destination)
	t.agent.course(child).target = uint16(destination.index)
	t.plan(child)
}
