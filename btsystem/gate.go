package btsystem

// isOpen looks at a node's gate, and sets the time for the next look.
func (c *Context) isOpen(n *node) (open bool, closedBy *Place) {
	if c.agent.state(n).flags&disabled != 0 {
		return false, nil
	}
	c.wake = Never
	closedBy = c.firstFailing(n.gateChecks)
	c.agent.recheck(n, c.wake)
	return closedBy == nil, closedBy
}

// listen is rule 20.
func (c *Context) listen(n *node) {
	open, closedBy := c.isOpen(n)
	c.remember(n, open, orderOf(closedBy))
}

func (c *Context) remember(n *node, open bool, closedBy int) {
	a := c.agent
	st := a.state(n)
	st.flags &^= changedSelf | changedGate
	st.set(wasOpen, open)
	a.touch(n).listening |= n.bit
	if !open {
		st.detail = uint8(closedBy)
		c.silenceBeneath(n) // rule 21
	}
	for _, p := range n.hearers {
		if marks := a.marks(p); *marks&hookListening == 0 {
			if *marks |= hookListening; p.startListening != nil {
				c.do(p, p.startListening)
			}
		}
	}
}

func (c *Context) silenceOne(n *node) {
	for _, p := range n.hearers {
		c.stopListening(p)
	}
	c.agent.wordOf(n).listening &^= n.bit
}

func (c *Context) silenceBeneath(n *node) {
	if n.hasSelector {
		c.silence(n.index+1, n.end)
	}
}

// silence stops the gates of nodes[from:end] listening.
func (c *Context) silence(from, end uint32) {
	a := c.agent
	for i := from / 64; i*64 < end; i = a.nextWord(i) {
		w := a.word(i)
		set := w.listening & within(i, from, end)
		for hearers := set & a.pool.masks[i].hearers; hearers != 0; hearers &= hearers - 1 {
			for _, p := range a.pool.nodeAt(i, hearers).hearers {
				c.stopListening(p)
			}
		}
		w.listening &^= set
	}
}

func (c *Context) stopListening(p *Place) {
	if marks := c.agent.marks(p); *marks&hookListening != 0 {
		if *marks &^= hookListening; p.stopListening != nil {
			c.do(p, p.stopListening)
		}
	}
}
