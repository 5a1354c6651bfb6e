package btsystem

// settle calls the hooks that a new or migrated row is owed, at the start of the agent's next turn.
func (t *turn) settle() {
	a := t.agent
	a.flags &^= unsettled
	t.initializeMemory()
	if root := a.pool.nodes[0]; a.isEntered(root) {
		t.settleNode(root)
	}
}

func (t *turn) initializeMemory() {
	for _, p := range t.agent.pool.initializers {
		if called := t.agent.called(p); *called&hookInitialized == 0 {
			*called |= hookInitialized
			t.initMemory(p, Initialize)
		}
	}
}

func (t *turn) initMemory(p *Place, why MemoryInit) {
	t.beginHook(p, plainHook)
	p.initMemory(&t.Context, why)
	t.unwindIfOrphaned()
}

// settleNode enters attachments that an edit added, and moves on where it left nothing to wait for.
func (t *turn) settleNode(n *node) {
	a := t.agent
	st := a.state(n)
	for _, p := range n.withEnterOrExit {
		if st.flags&aborting == 0 && *a.called(p)&hookEntered == 0 {
			t.enterHook(p)
		}
	}
	for _, child := range n.children {
		if a.isEntered(child) {
			t.settleNode(child)
		}
	}
	if n.outranks != nil && st.flags&(started|aborting) == started {
		t.listenToChildren(n, a.currentChild(n)) // the edit may have added gates
	}
	switch isStarted := st.flags&started != 0; {
	case !a.isEntered(n) || isStarted && n.flow == FlowNone:
	case n.flow == FlowDynamic && n.isLeaf() && st.flags&aborting == 0:
		t.abortBranch(n, nil, followRestart, 0)
	case (isStarted || st.flags&aborting != 0) && a.activeChild(n) == nil:
		t.continueEmpty(n)
	}
}

// recoverFromEdit goes on with a composite whose active children a reload has removed.
func (t *turn) recoverFromEdit(n *node) {
	if n.runsSideBySide() {
		last := n.children[len(n.children)-1]
		if gave := t.agent.course(last).gave; gave != InProgress || n.flow == FlowSimpleParallel {
			t.childEnded(last, gave)
			if !t.agent.isEntered(n) || t.agent.hasStep(n) || t.agent.activeChild(n) != nil {
				return
			}
		}
	}
	t.agent.course(n).target = 0
	t.planAny(t.start(n))
}

// tellRestored calls the Restored hooks of an agent whose memory has been put in place.
func (a *agent) tellRestored() {
	h := a.handle()
	if len(a.pool.restorers) > 0 {
		a.pool.system.withTurn(a, (*turn).callRestored)
	}
	if h.live() != nil {
		a.failLostHandles()
	}
}

func (t *turn) callRestored() {
	a := t.agent
	for _, p := range a.pool.restorers {
		if a.isInitialized(p) {
			t.beginHook(p, plainHook)
			p.restored(&t.Context)
			t.unwindIfOrphaned()
		}
	}
}
