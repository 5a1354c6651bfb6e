package btsystem

// try is rule 9.
func (c *Context) try(n *node) {
	a := c.agent
	c.marks[n.word].tried |= n.bit
	if a.isListening(n) {
		c.silenceOne(n)
	}
	st := a.state(n)
	c.wake = Never
	if st.flags&disabled != 0 {
		c.refuse(n, nil)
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
	a.word(n.word).steps &^= n.bit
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
	w, st := a.word(n.word), a.state(n)
	w.steps, w.entered = w.steps&^n.bit, w.entered|n.bit
	st.flags = st.flags&^(changedSelf|changedGate|wasRefused) | running | wasEntered
	c.marks[n.word].began |= n.bit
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
			a.word(n.word).steps |= n.bit
			// A jump must not start it early. Its gates are deaf meanwhile, so it will search from its first child.
			a.state(n).link = 0
			c.silenceBeneath(n)
			return
		}
	}
	a.word(n.word).steps &^= n.bit
	c.start(n)
}

// repeat is rule 12.
func (c *Context) repeat(n *node) {
	c.agent.word(n.word).steps &^= n.bit
	st := c.agent.state(n)
	st.link, st.flags = 0, st.flags|running
	c.marks[n.word].began |= n.bit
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

// finish ends a round with the node's own result (rules 11 and 12).
func (c *Context) finish(n *node, own Result) {
	c.endRound(n, own)
	r := own
	for i := len(n.shapers) - 1; i >= 0; i-- {
		p := n.shapers[i]
		if p.repeat != nil && c.asksToRepeat(p, r) {
			c.silenceBeneath(n) // rule 21
			c.goRoundAgain(n, c.marks[n.word].began)
			return
		}
		r = c.change(p, r)
	}
	c.leave(n, own)
	if n.gated {
		c.listen(n)
	}
	c.passUp(n, r)
}

func (c *Context) asksToRepeat(p *Place, r Result) bool {
	c.begin(p, plainHook)
	again := p.repeat(c, r)
	c.returned()
	if p.aborts != None {
		c.agent.markDirty(p.node)
	}
	return again
}

func (c *Context) change(p *Place, r Result) Result {
	if p.changeResult == nil {
		return r
	}
	c.begin(p, pureHook)
	r = p.changeResult(c, r)
	c.returned()
	c.mustBeFinal(r)
	return r
}

func (c *Context) mustBeFinal(r Result) {
	if r != Succeeded && r != Failed {
		misuse("%s gave the result %s, where only succeeded or failed will do", c.place, r)
	}
}

// changeBefore passes a result through the decorators listed before one, with no repeats.
func (c *Context) changeBefore(n *node, order int, r Result) Result {
	if n.shapers == nil {
		return r
	}
	return c.changeInTurn(n, order, r)
}

func (c *Context) changeInTurn(n *node, order int, r Result) Result {
	for i := len(n.shapers) - 1; i >= 0; i-- {
		if p := n.shapers[i]; p.order < order {
			r = c.change(p, r)
		}
	}
	return r
}

// endRound, like leave, notes each hook before it calls it: the hook may
// remove the agent, which ends all that has not been ended.
func (c *Context) endRound(n *node, own Result) {
	a := c.agent
	st := a.state(n)
	a.word(n.word).steps &^= n.bit
	if st.flags&hasHandle != 0 {
		a.revokeHandle(n)
	}
	if st.flags&running != 0 {
		st.flags &^= running
		if c.system.tracing {
			c.emit(Event{Kind: EventExit, Place: &n.Place, Result: own})
		}
	}
	wasStarted := st.flags&started != 0
	st.flags &^= ofRun &^ aborting
	if wasStarted && n.exit != nil {
		c.begin(&n.Place, plainHook)
		n.exit(c, own)
		c.returned()
	}
}

// leave is the end of rule 9.
func (c *Context) leave(n *node, own Result) {
	for i := len(n.hooked) - 1; i >= 0; i-- {
		c.exitHook(n.hooked[i], own)
	}
	a := c.agent
	st := a.state(n)
	a.word(n.word).entered &^= n.bit
	st.flags, st.link, st.last = st.flags&^aborting, 0, own
	if n.isScope {
		c.silenceBeneath(n) // rule 21
	}
}

func (c *Context) exitHook(p *Place, own Result) {
	marks := c.agent.marks(p)
	if *marks&hookEntered == 0 {
		return
	}
	*marks &^= hookEntered
	if p.exit != nil {
		c.begin(p, plainHook)
		p.exit(c, own)
		c.returned()
	}
}

// passUp gives a result, as the node's decorators left it, to the parent (rule 7).
func (c *Context) passUp(n *node, r Result) {
	if r == Succeeded {
		c.silenceBeneath(n) // rule 21
	}
	parent := n.parent
	switch {
	case parent == nil: // rule 13
		c.tryAgain(n)
	case !parent.isSearched():
		c.childEnded(n, r)
	case c.agent.state(parent).link != 0:
		c.followOverride(n)
	case n.sibling == nil || parent.stopsAt(r):
		c.finish(parent, r)
	default:
		c.plan(n.sibling)
	}
}

// followOverride is rule 15.
func (c *Context) followOverride(ended *node) {
	st := c.agent.state(ended.parent)
	chosen := c.agent.pool.nodes[st.link]
	if st.link = 0; chosen.index <= ended.index {
		c.tryAgain(chosen)
	} else {
		c.plan(chosen)
	}
}
