package tokens

import (
	"math"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// Answer says whether an agent may take a token.
type Answer uint8

// The answers.
const (
	Available Answer = iota
	// Reserved means that one is free, but kept for an agent ahead. Nobody says so if that one loses interest.
	Reserved
	Taken
)

// Ask answers for an agent. m gives its place in line, and may be nil.
func Ask(agent bt.Agent, m *Memory, id ID, size int) Answer {
	g := indexOf(agent.System()).groups[id]
	switch {
	case size < 1:
		return Taken
	case g == nil || g.isHeldBy(agent):
		return Available
	case g.held >= size:
		return Taken
	case g.isWantedBy(size-g.held, agent, m.ticketIn(id, agent)):
		return Reserved
	}
	return Available
}

// Look is Ask for a Check hook. The answer for a listening gate only changes when its agent is woken.
func (m *Memory) Look(c *bt.Context, id ID, size int) Answer {
	agent, x := c.Agent(), indexOf(c.System())
	g := x.groups[id]
	switch {
	case !m.Spot.Listening || x.asking || g == nil || g.held >= size || g.isHeldBy(agent):
	case agent.State(c.Place()).GateOpen:
		return Available // it is not woken for a waiter who regains interest, so only the last token closes it
	case g.line.uncalled != nil && m.ticketIn(id, agent) != last && m.Spot.Ticket >= g.line.uncalled.ticket:
		return Taken // it will be called
	}
	return Ask(agent, m, id, size)
}

// Watch has the agent look again when the group's last token is taken or its first comes free, if its gate is open
// then or its Token is negated. It reports whether anyone stands in line.
func (m *Memory) Watch(c *bt.Context, id ID, size int) (hasLine bool) {
	x := indexOf(c.System())
	if size > 0 && id == m.Group {
		if m.Claim == nil {
			m.Claim = x.newClaim(id, c.Agent())
			m.Claim.standAt(c, m)
		}
		m.Claim.group.watch(m.Claim, size)
	}
	g := x.groups[id]
	return g != nil && g.held < size && g.afterTrusted() != nil
}

// last is the ticket of an agent that has none.
const last = math.MaxUint64

func (m *Memory) ticketIn(id ID, agent bt.Agent) uint64 {
	if m != nil && id == m.Group && m.Spot.isKept(agent) {
		return m.Spot.Ticket
	}
	return last
}

// isWantedBy reports whether that many other agents with an earlier ticket want a token.
//
// A waiter's other conditions may be tokens too. Those count everyone ahead as wanting one, which ends the
// recursion, and keeps two agents that are each first in one line from waiting for each other.
func (g *group) isWantedBy(count int, agent bt.Agent, ticket uint64) bool {
	if len(g.line.byTicket) < count {
		return false
	}
	g.line.sort()
	w, isNested := firstKept(g.line.first), g.index.asking
	if front := g.trusted; front.last != nil && front.wanting < count && !isNested {
		if ticket <= front.last.ticket {
			return false
		}
		w, count = g.afterTrusted(), count-front.wanting
	}
	for ; w != nil && w.ticket < ticket && count > 0; w = firstKept(w.next) {
		if w.agent != agent && (isNested || w.wants()) {
			count--
		}
	}
	return count == 0
}

// Standing gives the number of a group's holders, and the agent's position in line, from 1, or 0 if it has none.
func (m *Memory) Standing(c *bt.Context, id ID) (held, position int) {
	g := indexOf(c.System()).groups[id]
	if g == nil {
		return 0, 0
	}
	if ticket := m.ticketIn(id, c.Agent()); ticket != last {
		g.line.sort()
		for w := firstKept(g.line.first); w != nil && w.ticket <= ticket; w = firstKept(w.next) {
			position++
		}
	}
	return g.held, position
}

// HeldBy gives a place at which an agent holds a token, the outermost first, or nil.
func HeldBy(agent bt.Agent) (place *bt.Place) {
	for w := indexOf(agent.System()).byAgent[agent]; w != nil; w = w.sibling {
		if w.holds && (place == nil || w.place.Index() < place.Index()) {
			place = w.place
		}
	}
	return place
}

// stall is how long a free token has been kept from an agent, in a game that takes turns by hand.
type stall struct {
	Update int64         // in which it was last refused
	At     time.Duration // and when, on its own clock
	Clocks uint64        // a sum over those ahead, which changes when one of them has a turn
	Until  time.Duration // when its patience ends
}

// Overtake is for an agent that has been refused a token that is free. If nobody ahead has had a turn for as long as
// its patience, they lose their places: their own clocks stand still, so those would never lapse.
func (m *Memory) Overtake(c *bt.Context, patience time.Duration) {
	s, update := &m.Spot.Stall, int64(c.System().Updates())
	if s.Update != update || s.Until == 0 {
		*s = stall{Update: update, At: c.Now(), Until: afterTwoTurns(c, patience)}
		return
	}
	if s.At == c.Now() {
		return // another look in the same turn
	}
	s.At = c.Now()
	var clocks uint64
	m.forEachAhead(func(w *claim) { clocks = 31*clocks + w.ticket + uint64(w.agent.Now()) })
	if s.Clocks != 0 && s.Clocks != clocks {
		s.Until = afterTwoTurns(c, patience)
	}
	s.Clocks = clocks
	if c.Now() > s.Until {
		m.forEachAhead(func(w *claim) {
			w.memory.LeaveLine()
			w.agent.Recheck() // so that it joins again in its next turn
		})
	}
}

func (m *Memory) forEachAhead(visit func(*claim)) {
	l := &m.Claim.group.line
	l.sort()
	for w := firstKept(l.first); w != nil && w.ticket < m.Spot.Ticket; {
		ahead := w
		w = firstKept(w.next)
		if ahead.agent != m.Claim.agent && ahead.wants() {
			visit(ahead)
		}
	}
}
