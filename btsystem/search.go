package btsystem

// try is rule 9.
func (c *Context) try(n *node) {
	a := c.agent
	c.marksOf(n).tried |= n.bit
	if a.isListening(n) {
		c.silenceOne(n)
	}
	st := a.state(n)
	c.wake = Never
	if st.flags&disabled != 0 {
		c.refuse(n, nil)
	} else if n.checks == nil {
		c.enter(n)
	} else if failing := c.firstFailing(n.checks); failing != nil {
		c.refuse(n, failing)
	} else {
		c.enter(n)
	}
}

// firstFailing checks conditions in order. It brings c.wake forward to when they need another look.
func (c *Context) firstFailing(conditions []*Place) *Place {
	for _, p := range conditions {
		c.begin(p, pureTimedHook)
		var holds bool
		if p.directCheck != nil {
			holds = p.directCheck(p.receiver, c)
		} else {
			holds = p.check(c)
		}
		c.returned()
		if p.polled {
			c.wake = 0
		}
		if holds == p.negated {
			return p
		}
	}
	return nil
}

// refuse passes up the failure of a node that was switched off, or whose condition failed.
func (c *Context) refuse(n *node, by *Place) {
	a, wake := c.agent, c.wake
	st := a.state(n)
	a.wordOf(n).steps &^= n.bit
	st.link, st.last, st.flags = 0, Failed, st.flags|wasRefused
	if c.system.tracing {
		c.emit(Event{Kind: EventRefuse, Place: &n.Place, By: by})
	}
	order := 0
	if by != nil {
		order = by.order
		if by.refused != nil {
			c.do(by, by.refused)
		}
	}
	switch {
	case !n.gated:
	case by != nil && by.isInGate() && by.refused == nil: // the gate has just been seen closed
		a.recheck(n, wake)
		c.remember(n, false, order)
	default:
		c.listen(n)
	}
	c.passUp(n, c.changeBefore(n, order, Failed))
}

func (c *Context) enter(n *node) {
	if n.watched {
		c.agent.recheck(n, c.wake)
	}
	if n.flow == FlowDynamic {
		n = c.pasteSlot(n)
	}
	a := c.agent
	if n.subtreeMemory != nil && a.state(n).flags&wasEntered != 0 {
		for _, p := range n.subtreeMemory {
			c.initMemory(p, RestoreSubtree)
		}
	}
	w, st := a.wordOf(n), a.state(n)
	w.steps, w.entered = w.steps&^n.bit, w.entered|n.bit
	st.flags = st.flags&^(changedSelf|changedGate|wasRefused) | running | wasEntered
	c.marksOf(n).began |= n.bit
	if c.system.tracing {
		c.emit(Event{Kind: EventEnter, Place: &n.Place})
	}
	for _, p := range n.hooked {
		c.enterHook(p)
	}
	if n.recheckOnEntry {
		a.markDirty(n)
	}
	if n.periodic != nil {
		c.startServices(n)
	}
	if n.readies != nil {
		c.startIfReady(n)
	} else {
		c.start(n)
	}
}

func (c *Context) enterHook(p *Place) {
	*c.agent.marks(p) |= hookEntered
	if p.enter != nil {
		c.do(p, p.enter)
	}
}

// startIfReady starts an entered node, unless a decorator has it wait.
func (c *Context) startIfReady(n *node) {
	a := c.agent
	a.state(n).flags &^= woken
	for _, p := range n.readies {
		c.begin(p, timedHook)
		c.wake = 0
		ready := p.ready(c)
		c.returned()
		if !ready {
			*a.timer(n.wakeAt) = c.wake
			a.wordOf(n).steps |= n.bit
			// A jump must not start it early. Its gates are deaf meanwhile, so it will search from its first child.
			a.state(n).link = 0
			c.silenceBeneath(n)
			return
		}
	}
	a.wordOf(n).steps &^= n.bit
	c.start(n)
}

// repeat is rule 12.
func (c *Context) repeat(n *node) {
	c.agent.wordOf(n).steps &^= n.bit
	st := c.agent.state(n)
	st.link, st.flags = 0, st.flags|running
	c.marksOf(n).began |= n.bit
	if c.system.tracing {
		c.emit(Event{Kind: EventEnter, Place: &n.Place})
	}
	c.start(n)
}

// start starts a task, or has a composite choose what to try.
func (c *Context) start(n *node) {
	st := c.agent.state(n)
	destination := uint32(st.link)
	st.link, st.flags = 0, st.flags|started
	switch {
	case n.flow == FlowNone:
		c.begin(&n.Place, timedHook)
		c.wake = 0
		r := n.execute(c)
		c.returned()
		c.taskGave(n, r)
	case !n.isSearched():
		c.startComposite(n)
	case destination > n.index: // rule 24
		c.planTowards(n, c.agent.pool.nodes[destination])
	default:
		c.plan(n.children[0])
	}
}

func (c *Context) planTowards(n, destination *node) {
	child := n.childTowards(destination)
	c.agent.state(child).link = uint16(destination.index)
	c.plan(child)
}
