package btsystem

import "github.com/kinome/kinome/internal/base/witness"

// finish passes a node's own result through its decorators, and then repeats it or leaves it (rules 11 and 12).
func (t *turn) finish(n *node, own Result) { t.planAny(t.conclude(n, own)) }

// conclude is finish, but gives the sibling that is to be tried next, if that is what follows, without planning it.
func (t *turn) conclude(n *node, r Result) *node {
	for ; !n.hasShapers; n = n.parent {
		t.endAndLeave(n, r)
		if n.isScope || n.mindsListening || t.agent.isOverridden(n) {
			t.listenAndPassUp(n, r)
			return nil
		}
		if n.gated && r == Failed { // after a success, the Selector would silence it at once
			t.listen(n)
		}
		if r == Succeeded {
			t.silenceBeneath(n) // rule 21
		}
		if next := n.after[r]; next != nil {
			return next
		}
	}
	t.finishThrough(n, r, n.resultShapers)
	return nil
}

// isOverridden reports whether a decorator has said which child is to follow this one (rule 15).
func (a *agent) isOverridden(child *node) bool { return a.course(child.parent).target != 0 }

// finishThrough is finish for a result that only some of the decorators see.
func (t *turn) finishThrough(n *node, own Result, shapers []*Place) {
	t.endRound(n, own)
	r := own
	for i := len(shapers) - 1; i >= 0; i-- {
		p := shapers[i]
		if p.repeat != nil && t.asksToRepeat(p, r) {
			t.planRepeat(p)
			return
		}
		r = t.changeResult(p, r)
	}
	t.leave(n, own)
	t.listenAndPassUp(n, r)
}

func (t *turn) listenAndPassUp(n *node, r Result) {
	if n.gated {
		t.listen(n)
	}
	t.passUp(n, r)
}

func (t *turn) asksToRepeat(p *Place, r Result) bool {
	t.beginHook(p, plainHook)
	again := p.repeat(&t.Context, r)
	t.unwindIfOrphaned()
	t.answered(p, witness.Repeats, witness.Yes(again))
	if p.aborts != None {
		t.agent.markDirty(p.node)
	}
	return again
}

func (t *turn) changeResult(p *Place, r Result) Result {
	if p.changeResult == nil {
		return r
	}
	t.beginHook(p, pureHook)
	question := witness.IfSucceeded
	if r == Failed {
		question = witness.IfFailed
	}
	r = p.changeResult(&t.Context, r)
	t.unwindIfOrphaned()
	t.mustBeFinal(r)
	t.answered(p, question, -int(r))
	return r
}

func (t *turn) mustBeFinal(r Result) {
	if r != Succeeded && r != Failed {
		misuse("%s gave the result %s, where only succeeded or failed will do", t.place, r)
	}
}

// changeBefore passes a result through the decorators listed before one, with no repeats.
func (t *turn) changeBefore(n *node, order int, r Result) Result {
	if n.resultShapers == nil {
		return r
	}
	return t.changeThroughShapers(n, order, r)
}

func (t *turn) changeThroughShapers(n *node, order int, r Result) Result {
	for i := len(n.resultShapers) - 1; i >= 0; i-- {
		if p := n.resultShapers[i]; p.order < order {
			r = t.changeResult(p, r)
		}
	}
	return r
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

// endRound ends one run of a node, which stays entered if it repeats. Like leave, it
// notes each hook before it calls it: the hook may remove the agent, which ends all that has not been ended.
func (t *turn) endRound(n *node, own Result) {
	a := t.agent
	st := a.state(n)
	a.wordOf(n).steps &^= n.bit
	if st.flags&hasHandle != 0 {
		a.revokeHandle(n)
	}
	if st.flags&running != 0 {
		st.flags &^= running
		if t.system.tracing {
			t.emit(EventExit, &n.Place, nil, own)
		}
	}
	wasStarted := st.flags&started != 0
	st.flags &^= ofRun &^ aborting
	if wasStarted && n.exit != nil {
		t.beginHook(&n.Place, plainHook)
		n.exit(&t.Context, own)
		t.unwindIfOrphaned()
	}
	if n.perRun {
		a.forgetMemory(&n.Place)
	}
}

// leave runs the exit hooks in reverse, after which the node is no longer entered (rule 9).
func (t *turn) leave(n *node, own Result) {
	for i := len(n.withEnterOrExit) - 1; i >= 0; i-- {
		t.exitHook(n.withEnterOrExit[i], own)
	}
	a := t.agent
	st, way := a.state(n), a.course(n)
	a.wordOf(n).entered &^= n.bit
	st.flags, way.target, st.last = st.flags&^aborting, 0, own
	if n.isScope {
		t.silenceBeneath(n) // rule 21
	}
	if n.renewal != nil {
		t.endCall(n)
	}
}

func (t *turn) exitHook(p *Place, own Result) {
	called := t.agent.called(p)
	if *called&hookEntered == 0 {
		return
	}
	*called &^= hookEntered
	if p.exit != nil {
		t.beginHook(p, plainHook)
		p.exit(&t.Context, own)
		t.unwindIfOrphaned()
	}
}

// passUp gives a result, as the node's decorators left it, to the parent (rule 7).
func (t *turn) passUp(n *node, r Result) {
	if r == Succeeded {
		t.silenceBeneath(n) // rule 21
	}
	switch {
	case n.parent == nil: // rule 13
		t.tryAgain(n)
	case n.isScope:
		t.childEnded(n, r)
	case t.agent.isOverridden(n):
		t.followOverride(n)
	case n.after[r] == nil:
		t.finish(n.parent, r)
	default:
		t.plan(n.after[r])
	}
}

// followOverride plans the child that a decorator asked for, in place of the next (rule 15).
func (t *turn) followOverride(ended *node) {
	way := t.agent.course(ended.parent)
	chosen := t.agent.pool.nodes[way.target]
	way.target = 0
	if chosen.index <= ended.index {
		t.tryAgain(chosen)
	} else {
		t.plan(chosen)
	}
}
