package btsystem

// settle calls the hooks that a new or migrated row is owed, at the start of the agent's next turn.
func (c *Context) settle() {
	a := c.agent
	a.flags &^= unsettled
	c.initializeMemory()
	if root := a.pool.nodes[0]; a.isEntered(root) {
		c.settleNode(root)
	}
}

func (c *Context) initializeMemory() {
	for _, p := range c.agent.pool.initializers {
		if marks := c.agent.marks(p); *marks&hookInitialized == 0 {
			*marks |= hookInitialized
			c.initMemory(p, Initialize)
		}
	}
}

func (c *Context) initMemory(p *Place, why MemoryInit) {
	c.begin(p, plainHook)
	p.initMemory(c, why)
	c.returned()
}

// settleNode enters attachments that an edit added, and moves on where it left nothing to wait for.
func (c *Context) settleNode(n *node) {
	a := c.agent
	st := a.state(n)
	for _, p := range n.hooked {
		if st.flags&aborting == 0 && *a.marks(p)&hookEntered == 0 {
			c.enterHook(p)
		}
	}
	for _, child := range n.children {
		if a.isEntered(child) {
			c.settleNode(child)
		}
	}
	switch isStarted := st.flags&started != 0; {
	case !a.isEntered(n) || isStarted && n.flow == FlowNone:
	case n.flow == FlowDynamic && n.isLeaf() && st.flags&aborting == 0:
		c.abortBranch(n, nil, followRestart, 0)
	case (isStarted || st.flags&aborting != 0) && a.activeChild(n) == nil:
		c.resume(n)
	}
}

// recoverFromEdit goes on with a composite whose active children a reload has removed.
func (c *Context) recoverFromEdit(n *node) {
	if n.runsSideBySide() {
		last := n.children[len(n.children)-1]
		if passed := c.agent.state(last).passed; passed != InProgress || n.flow == FlowSimpleParallel {
			c.childEnded(last, passed)
			if !c.agent.isEntered(n) || c.agent.hasStep(n) || c.agent.activeChild(n) != nil {
				return
			}
		}
	}
	c.agent.state(n).link = 0
	c.start(n)
}

// tellRestored calls the Restored hooks of an agent whose memory has been put in place.
func (a *agent) tellRestored() {
	h := a.handle()
	if len(a.pool.restorers) > 0 {
		a.pool.system.with(a, (*Context).callRestored)
	}
	if h.live() != nil {
		a.failLostHandles()
	}
}

func (c *Context) callRestored() {
	a := c.agent
	for _, p := range a.pool.restorers {
		if p.initMemory == nil || *a.marks(p)&hookInitialized != 0 {
			c.begin(p, plainHook)
			p.restored(c)
			c.returned()
		}
	}
}
