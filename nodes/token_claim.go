package nodes

import bt "github.com/kinome/kinome/btsystem"

// tokenMemory is the only copy of a claim; the index is rebuilt from it.
type tokenMemory struct {
	Group groupID
	Spot  spot
	Holds bool
	// Indexed keeps a token from being counted twice.
	Indexed bool `bt:"-"`
}

func (m *tokenMemory) group(c *bt.Context) *tokenGroup {
	return bt.Local[tokenIndex](c.System()).group(m.Group)
}

// index brings the index up to date with the memory.
func (t *token) index(c *bt.Context, m *tokenMemory) {
	group, who := m.group(c), claimantOf(c)
	if m.Holds && !m.Indexed {
		m.Indexed = true
		group.holders[who.agent]++
	}
	if m.Spot.kept(c.Now()) {
		group.stand(waiter{who, m.Spot, t.Size.Get(c)})
	}
	if m.Spot.Listening {
		group.listen(who)
	} else {
		group.forget(who)
	}
}

func (m *tokenMemory) leaveLine(c *bt.Context) {
	if m.Spot.kept(c.Now()) {
		m.group(c).leave(c.Agent(), m.Spot.Ticket)
	}
	m.Spot.Ticket, m.Spot.Until = 0, 0
}

func (m *tokenMemory) release(c *bt.Context) {
	if m.Holds {
		m.Holds, m.Indexed = false, false
		group := m.group(c)
		group.release(c.Agent())
		if group.callNext() {
			bt.Local[tokenIndex](c.System()).keepCalling(group)
		}
	}
}

// noteHope tells the group that this gate may be about to open, which no hook reports.
func (m *tokenMemory) noteHope(c *bt.Context) {
	if group := bt.Local[tokenIndex](c.System()).groups[m.Group]; group != nil && m.Spot.Listening {
		group.hopeful[claimantOf(c)] = struct{}{}
	}
}
