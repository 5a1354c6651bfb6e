package btsystem

func (c *Context) tick(n *node) {
	st := c.agent.state(n)
	st.flags &^= woken
	r := InProgress
	c.wake = 0
	switch {
	case st.flags&handleSucceeded != 0:
		r = Succeeded
	case st.flags&handleFailed != 0:
		r = Failed
	case n.tick != nil:
		c.system.stats.Ticks++
		c.begin(&n.Place, timedHook)
		r = n.tick(c)
		c.returned()
	}
	c.taskGave(n, r)
}

// taskGave acts on the result of an Execute or a Tick hook.
func (c *Context) taskGave(n *node, r Result) {
	a := c.agent
	switch {
	case r == InProgress:
		c.keepRunning(n)
		c.planned = n
	case a.state(n).flags&aborting != 0:
		c.finishAbort(n)
	default:
		c.mustBeFinal(r)
		c.finish(n, r)
	}
}

func (c *Context) keepRunning(n *node) {
	c.agent.wordOf(n).steps |= n.bit
	if n.tick != nil {
		*c.agent.timer(n.wakeAt) = c.wake
	}
}

// tellToAbort reports whether a running task that has an Abort hook takes time over it (rule 28).
func (c *Context) tellToAbort(n *node) (latent bool) {
	c.begin(&n.Place, timedHook)
	c.wake = 0
	r := n.abort(c)
	c.returned()
	// Without a Tick hook or a handle, nothing could ever say that it is done.
	if r != InProgress || c.forced || n.tick == nil && c.agent.state(n).flags&(hasHandle|handleSucceeded|handleFailed) == 0 {
		return false
	}
	c.keepRunning(n)
	if c.system.tracing {
		c.emit(Event{Kind: EventAborting, Place: &n.Place})
	}
	return true
}
