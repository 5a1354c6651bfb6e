package btsystem

import "github.com/kinome/kinome/internal/base/witness"

// tick goes on with a running task, or takes the result of its handle.
func (t *turn) tick(n *node) {
	st := t.agent.state(n)
	st.flags &^= woken
	r := InProgress
	t.wake = 0
	switch {
	case st.flags&handleSucceeded != 0:
		r = Succeeded
	case st.flags&handleFailed != 0:
		r = Failed
	case n.tick != nil:
		r = t.callTick(&n.Place)
	}
	t.taskGave(n, r)
}

func (t *turn) callTick(task *Place) Result {
	t.system.stats.Ticks++
	t.beginHook(task, timedHook)
	t.wake = 0
	r := task.tick(&t.Context)
	t.unwindIfOrphaned()
	return r
}

// taskGave acts on the result of an Execute or a Tick hook.
func (t *turn) taskGave(n *node, r Result) {
	a := t.agent
	switch {
	case r == InProgress:
		t.keepRunning(n)
		t.planned = n
	case a.state(n).flags&aborting != 0:
		t.finishAbort(n)
	default:
		t.mustBeFinal(r)
		t.finish(n, r)
	}
}

func (t *turn) keepRunning(n *node) {
	t.agent.wordOf(n).steps |= n.bit
	if n.tick != nil {
		*t.agent.timer(n.wakeAt) = t.wake
	}
}

// tellToAbort reports whether a running task that has an Abort hook takes time over it (rule 28).
func (t *turn) tellToAbort(n *node) (latent bool) {
	t.beginHook(&n.Place, timedHook)
	t.wake = 0
	r := n.abort(&t.Context)
	t.unwindIfOrphaned()
	// Without a Tick hook or a handle, nothing could ever say that it is done.
	canFinishLater := n.tick != nil || t.agent.state(n).flags&(hasHandle|handleSucceeded|handleFailed) != 0
	t.answered(&n.Place, witness.AbortsSlowly, witness.Yes(r == InProgress && canFinishLater))
	if r != InProgress || t.forced || !canFinishLater {
		return false
	}
	t.keepRunning(n)
	if t.system.tracing {
		t.emit(EventAborting, &n.Place, nil, InProgress)
	}
	return true
}
