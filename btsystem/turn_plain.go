package btsystem

import (
	"slices"

	"github.com/kinome/kinome/internal/base/witness"
)

// Most nodes are plain: a task, a Selector or a Sequence, with nothing but conditions, services, and enter and exit hooks. This file
// is try, refuse and finish for them. It leaves out all that they lack, and goes from one to the next without planning a step.

// shortcuts are what a node needs for that.
type shortcuts struct {
	isPlain                    bool
	hasChecks                  bool
	hasEntryHooks, hasExitWork bool
	isPlainChild               bool // its parent is plain too
	nearGates                  uint64
	firstChild                 *node
	after                      [Failed + 1]*node // the sibling that follows each result, if one does
}

// findShortcuts takes the nodes in tree order, once all are linked.
func (l *linker) findShortcuts(n *node) {
	n.isPlain = (n.flow == FlowNone || n.isSearched()) && !n.hasPrelude && !n.recheckOnEntry &&
		n.resultShapers == nil && n.withReady == nil && n.withListeningHooks == nil &&
		n.renewal == nil && n.subtreeMemory == nil && n.rollCells == nil &&
		!slices.ContainsFunc(n.decorators, func(p *Place) bool { return p.refused != nil })
	n.hasChecks = n.checks.all != nil
	n.hasEntryHooks, n.hasExitWork = n.withEnterOrExit != nil || n.periodic != nil, n.withEnterOrExit != nil || n.exit != nil || n.renewal != nil || n.isScope
	if n.children != nil {
		n.firstChild = n.children[0]
	}
	if beneath := within(n.word, n.index+1, n.end); (n.end-1)/64 == n.word && l.masks[n.word].listeningHooks&beneath == 0 {
		n.nearGates = beneath
	}
	if n.parent != nil && n.parent.isPlain {
		n.isPlainChild = true
		for _, r := range []Result{Succeeded, Failed} {
			if !n.parent.stopsAt(r) {
				n.after[r] = n.sibling
			}
		}
	}
}

func (t *turn) mayTryPlainly(a *agent, n *node) bool {
	return n.isPlain && a.state(n).flags&switchedOff == 0 && a.flags&anyDirty == 0 && !t.turnEnded
}

// searchPlainly tries a plain node and those that follow it, until a watch or another kind of node has to come first.
func (t *turn) searchPlainly(n *node) {
	for a := t.agent; n != nil; {
		if !t.mayTryPlainly(a, n) {
			t.plan(n)
			return
		}
		w, st := a.touch(n), a.state(n)
		t.marksOf(n).tried |= n.bit
		w.listening &^= n.bit
		if n.hasChecks {
			t.wake = Never
			if failing := t.firstFailing(&n.checks); failing != nil {
				n = t.refusePlainly(n, failing)
				continue
			}
			if n.watched {
				a.recheck(n, t.wake)
			}
		}
		w.steps &^= n.bit
		w.entered |= n.bit
		st.flags = st.flags&^(changedSelf|changedGate|wasRefused) | running | wasEntered
		if t.system.tracing {
			t.emit(EventEnter, &n.Place, nil, InProgress)
		}
		if n.hasEntryHooks {
			t.enterHooks(n)
			t.startServices(n)
		}
		st.flags |= started
		switch way := a.course(n); {
		case n.firstChild == nil:
			way.target = 0
			n = t.executePlainly(n)
		case uint32(way.target) <= n.index:
			way.target, n = 0, n.firstChild
		default: // a jump goes through it
			t.start(n)
			return
		}
	}
}

// The functions below give the node to try next, or nil if there is none or it has been planned.

func (t *turn) refusePlainly(n *node, by *Place) *node {
	a, wake := t.agent, t.wake
	w, st, way := a.wordOf(n), a.state(n), a.course(n)
	w.steps &^= n.bit
	way.target, st.last, st.flags = 0, Failed, st.flags&^bookmarkFlags|wasRefused
	if t.system.tracing {
		t.emit(EventRefuse, &n.Place, by, InProgress)
	}
	if n.gated && by.isInGate() {
		st.flags, st.cause = st.flags&^(changedSelf|changedGate|wasOpen), uint8(by.order)
		w.listening |= n.bit
		a.recheck(n, wake)
		t.silenceBeneath(n)
	} else if n.gated {
		t.listen(n)
	}
	if next := n.after[Failed]; next != nil && a.course(n.parent).target == 0 {
		return next
	}
	t.passUp(n, Failed)
	return nil
}

func (t *turn) executePlainly(n *node) *node {
	t.tickedUpTo, t.wake = max(t.tickedUpTo, int64(n.index)), 0
	t.beginHook(&n.Place, timedHook)
	r := n.execute(&t.Context)
	t.unwindIfOrphaned()
	if t.system.tracing {
		t.tellAnswer(&n.Place, witness.Starts, -int(r))
	}
	if r == Succeeded || r == Failed {
		return t.finishPlainly(n, r)
	}
	t.taskGave(n, r)
	return nil
}

func (t *turn) finishPlainly(n *node, r Result) *node {
	for a := t.agent; ; n = n.parent {
		t.endAndLeave(n, r)
		if n.gated {
			t.listen(n)
		}
		if !n.isPlainChild || a.course(n.parent).target != 0 {
			t.passUp(n, r)
			return nil
		}
		if r == Succeeded {
			t.silenceBeneath(n)
		}
		if next := n.after[r]; next != nil {
			return next
		}
	}
}

// endAndLeave is endRound and then leave. For most nodes neither calls a hook, and they come to a few bits.
func (t *turn) endAndLeave(n *node, own Result) {
	a := t.agent
	w, st, way := a.wordOf(n), a.state(n), a.course(n)
	if n.hasExitWork || st.flags&(hasHandle|running) != running {
		t.endRound(n, own)
		t.leave(n, own)
		return
	}
	w.steps &^= n.bit
	if t.system.tracing {
		st.flags &^= running
		t.emit(EventExit, &n.Place, nil, own)
	}
	w.entered &^= n.bit
	st.flags, st.last, way.target = st.flags&^ofRun, own, 0
	if n.perRun {
		a.forgetMemory(&n.Place)
	}
}
