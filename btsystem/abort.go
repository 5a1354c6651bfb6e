package btsystem

// abortBranch aborts an entered node, and goes on as told once it has been left (rule 28).
func (c *Context) abortBranch(n *node, by *Place, then follow, detail int) {
	c.interrupt(n, by)
	st := c.agent.state(n)
	st.follow, st.detail = then, uint8(detail)
	if !c.agent.isEntered(n) {
		c.follow(n)
	}
}

// abortChildren aborts whatever runs beneath n, whose follow has been set.
func (c *Context) abortChildren(n *node, by *Place) {
	a := c.agent
	latent := false
	for child := a.activeChild(n); child != nil; child = a.nextActive(child) {
		c.interrupt(child, by)
		latent = latent || a.isEntered(child)
	}
	if !latent {
		c.follow(n)
	}
}

// interrupt aborts the top node of an abort.
func (c *Context) interrupt(n *node, by *Place) {
	if c.agent.isEntered(n) {
		if c.agent.state(n).flags&aborting == 0 {
			c.system.stats.Aborts++
			if c.system.tracing {
				c.emit(Event{Kind: EventAbort, Place: &n.Place, By: by})
			}
		}
		c.silenceBeneath(n) // rule 21
	}
	c.abort(n)
}

// abort drops what was planned in a branch, and leaves as much of it as can be left now.
func (c *Context) abort(n *node) {
	a := c.agent
	st := a.state(n)
	st.follow, st.link = followNothing, 0
	if !a.isEntered(n) {
		a.wordOf(n).steps &^= n.bit
		return
	}
	told := st.flags&aborting != 0
	st.flags |= aborting
	if n.flow == FlowNone && st.flags&started != 0 {
		if told && !c.forced || !told && n.abort != nil && c.tellToAbort(n) {
			return
		}
	} else if !n.isLeaf() {
		latent := false
		for child := a.activeChild(n); child != nil; child = a.nextActive(child) {
			c.abort(child)
			latent = latent || a.isEntered(child)
		}
		if latent {
			return
		}
	}
	c.leaveAborted(n)
}

func (c *Context) leaveAborted(n *node) {
	c.endRound(n, Aborted)
	c.leave(n, Aborted)
}

// finishAbort leaves a task whose latent abort is done, and the nodes that waited for it.
func (c *Context) finishAbort(n *node) {
	a := c.agent
	c.leaveAborted(n)
	switch parent := n.parent; {
	case a.state(n).follow != followNothing:
		a.markDirty(n) // its gate has been silent meanwhile
		c.follow(n)
	case parent == nil:
		c.plan(n)
	case a.activeChild(parent) == nil:
		c.resume(parent)
	}
}

// resume goes on with an entered composite that has nothing beneath it any more.
func (c *Context) resume(n *node) {
	switch st := c.agent.state(n); {
	case st.flags&aborting != 0:
		c.finishAbort(n)
	case st.follow != followNothing:
		c.follow(n)
	default:
		c.recoverFromEdit(n)
	}
}

func (c *Context) follow(n *node) {
	st := c.agent.state(n)
	then, detail := st.follow, int(st.detail)
	st.follow = followNothing
	switch then {
	case followFail:
		if n.gated && st.flags&wasOpen != 0 {
			c.listen(n)
		} else if n.gated { // rule 20
			c.remember(n, false, detail)
		}
		c.passUp(n, c.changeBefore(n, detail, Failed))
	case followRestart:
		c.plan(n)
	case followJump:
		destination := c.agent.pool.nodes[st.link]
		st.link = 0
		c.planTowards(n, destination)
	case followFinish:
		c.finish(n, Result(detail))
	}
}

// abortAll is rule 37.
func (c *Context) abortAll() {
	c.forced = true
	root := c.agent.pool.nodes[0]
	c.interrupt(root, nil)
	c.silenceBeneath(root)
}
