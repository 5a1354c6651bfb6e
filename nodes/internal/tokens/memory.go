// Package tokens shares out the tokens of groups among agents.
//
// Each agent's [Memory] is the only copy of its claim. The index of holders and waiters is derived: every change
// to a Memory ends in [Memory.Sync], as does a Restored hook, and an Abandoned hook empties the Memory.
//
// A line is served as though everyone in it looked in every turn, so a needless look changes nothing. To let most
// of it sleep, only its front is called when a token is free, and those behind the call may not take one.
package tokens

import (
	"cmp"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
)

// ID names a group.
type ID struct {
	Name   string
	Entity donburi.Entity // null for a group that has only a name
	// Point counts if IsPoint, for the claim of a place.
	Point   dmath.Vec2
	IsPoint bool
}

// lost is the group of all claims on entities that are gone. No world has its entity.
var lost = ID{Entity: 1}

// Memory is one node's claim on a token. Its fields' names are in saves.
type Memory struct {
	Group ID
	Spot  Spot
	Holds bool
	// Size is the group's as the agent saw it, when it took the token or was last refused; 0 is unknown.
	Size int64
	// OwesLook is set until the next turn if another of the agent's nodes sleeps in line, and passes now that it holds a token.
	OwesLook bool

	Claim  *claim `bt:"-"` // what the index knows of all this
	IsLost bool   `bt:"-"` // see RestoreLost
}

// Spot is a place in the line for a token.
type Spot struct {
	Ticket uint64 // lower is sooner; 0 for no place
	// Unless its gate is listening, the place lapses after Until on the agent's clock, and after the update UntilUpdate.
	Until       time.Duration
	UntilUpdate int64
	Listening   bool
	// Uncalled marks the first in line whom the group's last call left asleep.
	Uncalled bool
	Stall    stall
}

// Sync brings the index up to date with the memory.
func (m *Memory) Sync(c *bt.Context) {
	x, agent := indexOf(c.System()), c.Agent()
	id, isInLine := m.Group, m.Spot.Uncalled || m.Spot.isKept(agent)
	if m.IsLost {
		id, isInLine = lost, false
	}
	if m.Claim != nil && m.Claim.group.id != id {
		m.Claim.show(role{})
		m.Claim = x.recycle(m.Claim)
	}
	wanted := role{holds: m.Holds, listens: m.Spot.Listening, size: int(m.Size)}
	if isInLine {
		wanted.ticket = m.Spot.Ticket
	}
	if m.Claim == nil && !wanted.isNone() {
		m.Claim = x.newClaim(id, agent)
	}
	if m.Claim != nil {
		m.Claim.standAt(c, m)
		m.Claim.show(wanted)
		if wanted.isNone() && !m.Claim.watches() {
			m.Claim = x.recycle(m.Claim)
		}
	}
}

// Follow moves a claim that holds nothing to another group, or to none if the ID is zero.
func (m *Memory) Follow(c *bt.Context, id ID) {
	if id != m.Group || m.IsLost {
		m.LeaveLine()
		m.Group, m.IsLost = id, false
		m.Sync(c)
	}
}

// Take takes a token, ahead of any line, and reports whether there was one.
func (m *Memory) Take(c *bt.Context, id ID, size int) bool {
	indexOf(c.System()).isInUse = true
	m.Release(c)
	m.Follow(c, id)
	m.LeaveLine()
	g := indexOf(c.System()).groups[id]
	m.Size, m.Holds = int64(size), size > 0 && (g == nil || g.isHeldBy(c.Agent()) || g.held < size)
	m.OwesLook = m.Holds && g != nil && g.hasClaim(c.Agent(), (*claim).sleepsInLine)
	m.Sync(c)
	if m.OwesLook {
		g.index.takers = append(g.index.takers, c.Agent())
	}
	return m.Holds
}

// Release gives the token back, if the agent holds it, and calls the front of the line.
func (m *Memory) Release(c *bt.Context) {
	if !m.Holds {
		return
	}
	m.Holds, m.OwesLook = false, false
	if claim := m.Claim; claim != nil {
		g := claim.group
		m.Sync(c)
		g.call(true)
	}
}

// Abandon is for an Abandoned hook. The line is called before the next turn, since a load may be about to replace it all.
func (m *Memory) Abandon(c *bt.Context) {
	if m.Claim != nil {
		if m.Holds {
			m.Claim.group.callSoon()
		}
		m.Claim.show(role{})
		indexOf(c.System()).recycle(m.Claim)
	}
	*m = Memory{}
}

// Restore is for a Restored hook. It gives up a token for which the group has no room, as when one agent is loaded among
// others. resized is the group's size if an edit may have changed that, and otherwise 0.
func (m *Memory) Restore(c *bt.Context, resized int) {
	x := indexOf(c.System())
	x.beginRestoring(c.System())
	defer x.endRestoring()
	g := x.groups[m.Group]
	if m.Holds && g != nil && !g.hasRoomFor(c.Agent(), m, resized) {
		m.Holds = false
	}
	if resized > 0 && m.Size > 0 {
		m.Size = int64(resized)
	}
	if g != nil && m.Claim == nil && g.line.isTaken(m.Spot.Ticket) && m.Spot.isKept(c.Agent()) {
		m.Spot.Ticket, m.Spot.Uncalled = g.line.nextTicket(), false
	}
	m.Sync(c)
	if m.Claim != nil {
		m.Claim.group.callSoon()
	}
	if m.OwesLook {
		x.takers = append(x.takers, c.Agent())
	}
}

// RestoreLost is Restore for a claim on an entity that has been removed, for which nobody else can ask.
// A load makes all such entities null, so the claim is kept out of the group that its ID now names.
func (m *Memory) RestoreLost(c *bt.Context) {
	m.IsLost = true
	m.Sync(c)
}

// Evict has the hook's node aborted before the next turn, because it runs without its token.
func Evict(c *bt.Context, m *Memory) {
	x := indexOf(c.System())
	x.evictions = append(x.evictions, eviction{c.Agent(), c.Agent().Root(), c.Place(), m})
}

// JoinLine takes a ticket, or keeps the old one.
func (m *Memory) JoinLine(c *bt.Context, size int) {
	if !m.Spot.isKept(c.Agent()) {
		m.LeaveLine()
		m.Spot.Ticket = indexOf(c.System()).group(m.Group).line.nextTicket()
	}
	m.Size = int64(cmp.Or(size, -1))
}

// LeaveLine gives up the ticket.
func (m *Memory) LeaveLine() {
	if m.Claim != nil {
		m.Claim.leaveLine()
	}
	m.Spot = Spot{Listening: m.Spot.Listening}
}

// KeepFor keeps the place for a time, and through the next turn however long turns are.
func (s *Spot) KeepFor(c *bt.Context, d time.Duration) {
	if interval := c.Agent().Interval(); interval > 1 {
		s.Until, s.UntilUpdate = c.After(d), int64(c.System().Updates())+int64(interval)
	} else {
		s.Until, s.UntilUpdate = afterTwoTurns(c, d), 0
	}
}

func afterTwoTurns(c *bt.Context, atLeast time.Duration) time.Duration {
	return c.After(max(atLeast, 2*min(c.Period(), bt.Never/2)))
}

func (s *Spot) isKept(agent bt.Agent) bool {
	isWithinInterval := s.UntilUpdate != 0 && int64(agent.System().Updates()) <= s.UntilUpdate
	return s.Ticket != 0 && (s.Listening || agent.Now() <= s.Until || isWithinInterval)
}
