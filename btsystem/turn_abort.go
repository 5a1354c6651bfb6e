package btsystem

// abortBranch aborts an entered node, and goes on as told once it has been left (rule 28).
func (t *turn) abortBranch(n *node, by *Place, then followUp, cause int) {
	if t.agent.pool.hasResume {
		t.bookmarkBranch(n)
	}
	t.interrupt(n, by)
	st, way := t.agent.state(n), t.agent.course(n)
	way.followUp, st.cause = then, uint8(cause)
	if !t.agent.isEntered(n) {
		t.followUp(n)
	}
}

// abortChildren aborts whatever runs beneath n, whose followUp has been set.
func (t *turn) abortChildren(n *node, by *Place) {
	a := t.agent
	latent := false
	for child := a.activeChild(n); child != nil; child = a.nextActive(child) {
		t.interrupt(child, by)
		latent = latent || a.isEntered(child)
	}
	if !latent {
		t.followUp(n)
	}
}

// interrupt is abort for the top node of a branch: it also tells tracers, and silences the gates beneath.
func (t *turn) interrupt(n *node, by *Place) {
	if t.agent.isEntered(n) {
		if t.agent.state(n).flags&aborting == 0 {
			t.system.stats.Aborts++
			if t.system.tracing {
				t.emit(EventAbort, &n.Place, by, InProgress)
			}
		}
		t.silenceBeneath(n) // rule 21
	}
	t.abort(n)
}

// abort drops what was planned in a branch, and leaves as much of it as can be left now.
func (t *turn) abort(n *node) {
	a := t.agent
	st, way := a.state(n), a.course(n)
	way.followUp, way.target = followNothing, 0
	if !a.isEntered(n) {
		a.wordOf(n).steps &^= n.bit
		return
	}
	told := st.flags&aborting != 0
	st.flags |= aborting
	if n.flow == FlowNone && st.flags&started != 0 {
		latent := told && !t.forced
		if !told && n.abort != nil {
			latent = t.tellToAbort(n)
		}
		if latent {
			return
		}
	} else if !n.isLeaf() {
		latent := false
		for child := a.activeChild(n); child != nil; child = a.nextActive(child) {
			t.abort(child)
			latent = latent || a.isEntered(child)
		}
		if latent {
			return
		}
	}
	t.endAndLeave(n, Aborted)
}

// finishAbort leaves a task whose latent abort is done, and the nodes that waited for it.
func (t *turn) finishAbort(n *node) {
	a := t.agent
	t.endAndLeave(n, Aborted)
	switch parent := n.parent; {
	case a.course(n).followUp != followNothing:
		a.markDirty(n) // its gate has been silent meanwhile
		t.followUp(n)
	case parent == nil:
		t.plan(n)
	case a.activeChild(parent) == nil:
		t.continueEmpty(parent)
	}
}

// continueEmpty goes on with an entered composite that has nothing beneath it any more.
func (t *turn) continueEmpty(n *node) {
	switch a := t.agent; {
	case a.state(n).flags&aborting != 0:
		t.finishAbort(n)
	case a.course(n).followUp != followNothing:
		t.followUp(n)
	default:
		t.recoverFromEdit(n)
	}
}

// followUp does what was waiting for an abort to be over.
func (t *turn) followUp(n *node) {
	st, way := t.agent.state(n), t.agent.course(n)
	then, cause := way.followUp, int(st.cause)
	way.followUp = followNothing
	switch then {
	case followFail:
		if n.gated && st.flags&wasOpen != 0 {
			t.listen(n)
		} else if n.gated { // rule 20
			t.listenKnowing(n, false, cause)
		}
		t.passUp(n, t.changeBefore(n, cause, Failed))
	case followRestart:
		t.plan(n)
	case followJump:
		destination := t.agent.pool.nodes[way.target]
		way.target = 0
		t.plan(t.agent.handOn(n, destination))
		if n.outranks != nil {
			t.listenToChildren(n, n.childTowards(destination))
		}
	case followFinish:
		t.finish(n, Result(cause))
	}
}

// abortAll leaves every node now, without waiting for latent aborts (rule 37).
func (t *turn) abortAll() {
	t.forced = true
	root := t.agent.pool.nodes[0]
	if t.agent.pool.hasResume {
		t.bookmarkBranch(root)
	}
	t.interrupt(root, nil)
	t.silenceBeneath(root)
}

// restartNow aborts a branch between turns, and leaves trying it again to the next.
func (t *turn) restartNow(n *node) {
	a := t.agent
	a.wake()
	t.forced = true
	t.beginMarks()
	if a.state(n).flags&aborting != 0 {
		t.finishLatentAborts(n)
	} else {
		t.abortBranch(n, nil, followRestart, 0)
	}
	clear(t.marks)
}

// finishLatentAborts stops waiting for the tasks in an aborting branch. What was to follow still does.
func (t *turn) finishLatentAborts(n *node) {
	for a := t.agent; a.isEntered(n) && a.state(n).flags&aborting != 0; {
		task := n
		for a.activeChild(task) != nil {
			task = a.activeChild(task)
		}
		t.finishAbort(task)
	}
}
