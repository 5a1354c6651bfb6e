package btsystem

import "cmp"

// startComposite begins a round of a composite that is no Selector or Sequence.
func (c *Context) startComposite(n *node) {
	for _, child := range n.children {
		c.agent.state(child).passed = InProgress
		if n.flow == FlowCustom {
			c.marksOf(child).tried &^= child.bit
		} else {
			c.plan(child) // rule 29
		}
	}
	if n.flow == FlowCustom {
		c.choose(n, -1, InProgress)
	}
}

// childEnded gives a result to a composite that is no Selector or Sequence.
func (c *Context) childEnded(child *node, r Result) {
	c.agent.state(child).passed = r
	switch n := child.parent; {
	case n.flow == FlowDynamic:
		c.finish(n, r)
	case n.flow == FlowSimpleParallel:
		c.simpleParallelChildEnded(child, r)
	case n.join != nil:
		c.join(child, r)
	case n.flow == FlowParallel:
		c.tally(n)
	case c.agent.state(n).link != 0:
		c.followOverride(child)
	default:
		c.choose(n, child.childIndex, r)
	}
}

// choose asks a Next hook. A child that has been tried in this turn and round waits (rule 14).
func (c *Context) choose(n *node, previous int, r Result) {
	c.begin(&n.Place, timedHook)
	c.wake = Never
	child, result := n.next(c, previous, r)
	c.returned()
	if result != InProgress {
		c.mustBeFinal(result)
		c.finish(n, result)
		return
	}
	if n.reconsider != nil {
		c.agent.recheckBy(n, c.wake)
	}
	c.tryAgain(c.child(n, child))
}

// reconsider lets a composite change its mind, once in a turn, and reports whether it did.
func (c *Context) reconsider(n *node) bool {
	a := c.agent
	st, current := a.state(n), a.activeChild(n)
	if current == nil {
		return false // Next will be asked
	}
	if c.marksOf(n).interrupted&n.bit != 0 {
		a.recheck(n, 0)
		return false
	}
	if st.follow == followJump { // its last choice still waits for a latent abort
		current = n.childTowards(a.pool.nodes[st.link])
	}
	c.begin(&n.Place, timedHook)
	c.wake = Never
	chosen := n.reconsider(c, current.childIndex)
	c.returned()
	a.recheckBy(n, c.wake)
	if chosen == current.childIndex {
		return false
	}
	c.marksOf(n).interrupted |= n.bit
	c.jump(n, c.child(n, chosen), &n.Place)
	return true
}

// tally is rule 30.
func (c *Context) tally(n *node) {
	var count [Aborted + 1]int
	for _, child := range n.children {
		count[c.agent.state(child).passed]++
	}
	switch need := cmp.Or(n.need, len(n.children)); {
	case count[Succeeded] >= need:
		c.decide(n, Succeeded)
	case count[Succeeded]+count[InProgress] < need:
		c.decide(n, Failed)
	}
}

// join asks a Join hook. If it has not decided by the last child's end, that child does.
func (c *Context) join(child *node, r Result) {
	n := child.parent
	c.begin(&n.Place, plainHook)
	result := n.join(c, child.childIndex, r)
	c.returned()
	if result != InProgress {
		c.mustBeFinal(result)
		c.decide(n, result)
	} else if c.agent.activeChild(n) == nil {
		c.decide(n, r)
	}
}

// simpleParallelChildEnded is rule 31.
func (c *Context) simpleParallelChildEnded(child *node, r Result) {
	n := child.parent
	background, decided := n.children[1], c.agent.state(n.children[0]).passed
	switch {
	case child == background && decided == InProgress:
		c.tryAgain(background)
	case child == background:
		c.finish(n, decided)
	case !n.delayed || !c.agent.isEntered(background):
		c.decide(n, r)
	}
}

// decide is rule 29.
func (c *Context) decide(n *node, r Result) {
	st := c.agent.state(n)
	st.follow, st.detail = followFinish, uint8(r)
	c.abortChildren(n, &n.Place)
}
