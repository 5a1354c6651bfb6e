package btsystem

// finish ends a round with the node's own result (rules 11 and 12).
func (c *Context) finish(n *node, own Result) {
	c.endRound(n, own)
	r := own
	for i := len(n.shapers) - 1; i >= 0; i-- {
		p := n.shapers[i]
		if p.repeat != nil && c.asksToRepeat(p, r) {
			c.silenceBeneath(n) // rule 21
			c.goRoundAgain(n, c.marksOf(n).began)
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
	a.wordOf(n).steps &^= n.bit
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
	a.wordOf(n).entered &^= n.bit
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
