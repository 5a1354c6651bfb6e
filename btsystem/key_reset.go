package btsystem

// ResetKeys puts all of the agent's keys back to their defaults, and those of its subtrees to their defaults
// and mapped constants. Observers react as to any write. Its squads keep their values: see [Squad.ResetKeys].
func (h Agent) ResetKeys() {
	a := h.live()
	if a == nil {
		return
	}
	p := a.pool
	for _, c := range p.cells {
		switch {
		case h.live() == nil || a.pool != p: // a tracer has removed it, or swapped its tree
			return
		case c.isHidden:
		case a.seesSquads(c):
			a.renewUnseen(c)
		default:
			a.renewKey(c)
		}
	}
}

// ResetKeys puts all of the squad's keys back to their defaults.
func (q Squad) ResetKeys() { q.board.ResetKeys() }

// seesSquads reports whether one of the agent's squads has a key, which then hides the agent's own value.
func (a *agent) seesSquads(c *cell) bool {
	if a.flags&inSquad == 0 || c.owner != nil {
		return false
	}
	squad, _ := a.sharedKey(c.key.id)
	return squad != nil
}

// renewUnseen resets the value that an agent will get back when it leaves its squad.
func (a *agent) renewUnseen(c *cell) {
	initial := c.key.typ.New()
	_ = c.key.typ.Clone(initial, c.key.initial) // declaring the key showed that this works
	a.overwrite(c, initial)
}
