package btsystem

import "math/bits"

func (c *Context) markDueObservers() {
	a := c.agent
	for i := uint32(0); i < a.pool.wordCount; i = a.nextWord(i) {
		w := a.word(i)
		for set := w.timed; set != 0; set &= set - 1 {
			if n := a.pool.nodeAt(i, set); *a.timer(n.recheckAt) <= c.now {
				w.timed &^= n.bit
				a.markDirty(n)
			}
		}
	}
}

// watch is rule 17. It looks only at nodes for which something has changed.
func (c *Context) watch() {
	a := c.agent
	a.flags &^= anyDirty
	for i, rounds := uint32(0), 0; i < a.pool.wordCount; {
		w := a.word(i)
		if w.dirty == 0 {
			i = a.nextWord(i)
			continue
		}
		if c.turnEnded {
			a.flags |= anyDirty
			return
		}
		n := a.pool.nodeAt(i, w.dirty)
		w.dirty &^= n.bit
		c.look(n)
		if a.flags&anyDirty != 0 {
			// Hooks that keep changing what they observe must not hang the update (rule 14).
			if rounds++; rounds > 8*len(a.pool.places) {
				return
			}
			a.flags &^= anyDirty
			i = 0
		}
	}
}

func (c *Context) look(n *node) {
	a := c.agent
	if !a.isWatched(n) || a.state(n).flags&aborting != 0 {
		return
	}
	unheard := n.keyHearers != nil && c.tellKeyChanges(n)
	if a.isEntered(n) {
		c.lookAtSelf(n)
	} else {
		c.lookAtGate(n)
	}
	if unheard {
		a.recheck(n, 0)
	}
}

// tellKeyChanges calls KeyChanged hooks. Each place hears once in a turn, so that one which
// writes its own key cannot hang the update; it reports whether news is left for the next.
func (c *Context) tellKeyChanges(n *node) (left bool) {
	for _, p := range n.keyHearers {
		unheard := c.agent.unheard(p)
		if *unheard != 0 && firstTime(&c.hookMarksOf(p).told, p) {
			set := *unheard
			for *unheard = 0; set != 0; set &= set - 1 {
				c.begin(p, plainHook)
				p.keyChanged(c, p.observes[bits.TrailingZeros64(set)])
				c.returned()
			}
		}
		left = left || *unheard != 0
	}
	return left
}

func (c *Context) lookAtSelf(n *node) {
	a := c.agent
	st := a.state(n)
	if st.flags&disabled != 0 {
		c.abortSelf(n, nil)
		return
	}
	if !n.watched {
		return
	}
	c.wake = Never
	if failing := c.firstFailing(n.selfChecks); failing != nil { // rule 18
		c.abortSelf(n, failing)
		return
	}
	a.recheck(n, c.wake)
	if st.flags&changedSelf != 0 && c.mayInterrupt(n) { // rule 25
		c.marksOf(n).interrupted |= n.bit
		c.abortBranch(n, valueObserver(n.selfChecks), followRestart, 0)
	} else if n.reconsider != nil {
		c.reconsider(n)
	}
}

// mayInterrupt is rule 26: a node that has caused a jump or a restart gets another look in the next turn.
func (c *Context) mayInterrupt(n *node) bool {
	if c.marksOf(n).interrupted&n.bit == 0 {
		return true
	}
	if n.recheckAt != 0 {
		c.agent.recheck(n, 0)
	}
	return false
}

func valueObserver(observers []*Place) *Place {
	for _, p := range observers {
		if p.valueChange {
			return p
		}
	}
	return nil
}

func (c *Context) abortSelf(n *node, by *Place) {
	order, open := 0, false
	if by != nil {
		order, open = by.order, n.gated && !by.isInGate() && c.firstFailing(n.gateChecks) == nil
	}
	c.agent.state(n).set(wasOpen, open) // rule 20
	// The gate will remember closed. It needs another look unless only a write can open it, which asks for one.
	if n.gated && (by != n.gateChecks[0] || by.memory != nil || by.refused != nil || c.wake != Never) {
		c.agent.markDirty(n)
	}
	c.abortBranch(n, by, followFail, order)
}

func (st *nodeState) set(flag nodeFlags, on bool) {
	if st.flags &^= flag; on {
		st.flags |= flag
	}
}

// lookAtGate is rule 22.
func (c *Context) lookAtGate(n *node) {
	st := c.agent.state(n)
	open, closedBy := c.isOpen(n)
	opened := st.flags&wasOpen == 0
	asks := open && (opened || st.flags&changedGate != 0)
	if asks && !c.mayInterrupt(n) {
		return
	}
	var by *Place
	if opened {
		by = opener(n, int(st.detail))
	} else {
		by = valueObserver(n.gateChecks)
	}
	if st.flags &^= offered; n.gated {
		c.remember(n, open, orderOf(closedBy))
	} else {
		c.silenceOne(n)
	}
	if closedBy != nil && closedBy.refused != nil {
		c.begin(closedBy, plainHook)
		closedBy.refused(c)
		c.returned()
	}
	if asks {
		c.jumpIfWorthwhile(n, by)
	}
}

// opener gives the observer that last held a gate closed.
func opener(n *node, order int) *Place {
	for _, p := range n.gateChecks {
		if p.order >= order {
			return p
		}
	}
	return nil
}

func (c *Context) jumpIfWorthwhile(n *node, by *Place) {
	ancestor, destination := n.parent, n
	for ; !c.agent.isEntered(ancestor); ancestor = ancestor.parent {
		if refused, _ := c.wouldRefuse(ancestor); refused {
			return
		}
		if ancestor.flow == FlowSequence { // rule 24
			destination = ancestor
		}
	}
	// The conditions of the gate have just passed.
	if reachesTask, _ := c.dryRun(n, len(n.checks) == len(n.gateChecks)); reachesTask {
		c.marksOf(n).interrupted |= n.bit
		c.jump(ancestor, destination, by)
	}
}

func (c *Context) wouldRefuse(n *node) (refused bool, order int) {
	if c.agent.state(n).flags&disabled != 0 {
		return true, 0
	}
	failing := c.firstFailing(n.checks)
	return failing != nil, orderOf(failing)
}

func orderOf(p *Place) int {
	if p == nil {
		return 0
	}
	return p.order
}

// dryRun is rule 23. If it reaches no task, it gives the result for n's parent.
func (c *Context) dryRun(n *node, checked bool) (reachesTask bool, r Result) {
	if !checked {
		if refused, order := c.wouldRefuse(n); refused {
			return false, c.changeBefore(n, order, Failed)
		}
	}
	if !n.isSearched() {
		return true, InProgress
	}
	for _, child := range n.children {
		if reachesTask, r = c.dryRun(child, false); reachesTask {
			return true, InProgress
		}
		if child.gated {
			c.listen(child)
		}
		if n.stopsAt(r) {
			break
		}
	}
	return false, c.changeBefore(n, len(n.decorators), r)
}

// jump is rule 24.
func (c *Context) jump(ancestor, destination *node, by *Place) {
	st := c.agent.state(ancestor)
	st.follow, st.link = followJump, uint16(destination.index)
	c.silence(destination.index, ancestor.end) // rule 21
	c.abortChildren(ancestor, by)
}
