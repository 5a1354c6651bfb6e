package nodes

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

type groupID struct {
	Name   string
	Entity donburi.Entity
}

// spot is an agent's place in the line for a token.
type spot struct {
	Ticket    uint64        // lower is sooner; 0 for no place
	Until     time.Duration // when the place lapses, on the agent's clock, unless it is listening
	Listening bool
}

func (s spot) kept(now time.Duration) bool { return s.Ticket != 0 && (s.Listening || now <= s.Until) }

// keepFor keeps the place for a time, and through the next turn however long turns are.
func (s *spot) keepFor(c *bt.Context, d time.Duration) {
	s.Until = c.After(max(d, saturatingAdd(c.Delta(), c.Delta())))
}

// claimant is a Token decorator of one agent.
type claimant struct {
	agent bt.Agent
	// root tells whether place is still the agent's.
	root, place *bt.Place
}

func claimantOf(c *bt.Context) claimant { return claimant{c.Agent(), c.Agent().Root(), c.Place()} }

func (w claimant) current() bool { return w.agent.Valid() && w.agent.Root() == w.root }

func (w claimant) gateOpen() bool { return w.agent.State(w.place.Node()).GateOpen }

type waiter struct {
	claimant
	spot
}

func (w waiter) lapsed() bool { return !w.current() || !w.kept(w.agent.Now()) }

// wants reports whether the waiter would take a token that was kept for it. A
// gate that is remembered open has had its chance: the jump led nowhere.
func (w waiter) wants() bool {
	return !w.lapsed() && !w.agent.Paused() && !w.agent.Stopped() &&
		(!w.Listening || !w.gateOpen()) && othersPass(w.agent, w.place)
}

// othersPass reports whether the other conditions of a token's gate pass; if
// it is in no gate, all others of its node.
func othersPass(agent bt.Agent, token *bt.Place) bool {
	gate := token.Aborts() & bt.LowerPriority
	for _, d := range token.Node().Decorators() {
		if d != token && d.Aborts()&gate == gate && !agent.Passes(d) {
			return false
		}
	}
	return true
}

// tokenGroup is what one system knows of one group.
type tokenGroup struct {
	holders   map[bt.Agent]int // how many of its nodes hold the token
	line      []waiter         // in order of tickets
	listeners map[claimant]struct{}
}

// held leaves out agents that a panic has stopped: they get no exit hook.
func (g *tokenGroup) held() int {
	count := 0
	for agent := range g.holders {
		if agent.Valid() && !agent.Stopped() {
			count++
		}
	}
	return count
}

func (g *tokenGroup) release(agent bt.Agent) {
	if g.holders[agent]--; g.holders[agent] <= 0 {
		delete(g.holders, agent)
	}
	g.line = slices.DeleteFunc(g.line, waiter.lapsed)
	for _, w := range g.line {
		if w.Listening {
			w.agent.Recheck()
		}
	}
	g.wakeOpenGates()
}

// wakeOpenGates has the listeners look again that may have to remember a closed
// gate, so that they hear it open later.
func (g *tokenGroup) wakeOpenGates() {
	for l := range g.listeners {
		if !l.current() {
			delete(g.listeners, l)
		} else if l.gateOpen() || l.place.Negated() {
			l.agent.Recheck()
		}
	}
}

func (g *tokenGroup) unused() bool {
	maps.DeleteFunc(g.listeners, func(l claimant, _ struct{}) bool { return !l.current() })
	g.line = slices.DeleteFunc(g.line, waiter.lapsed)
	return g.held()+len(g.line)+len(g.listeners) == 0
}

// nextTicket ignores lapsed places, so that a rebuilt index gives the same ticket.
func (g *tokenGroup) nextTicket() uint64 {
	for _, w := range slices.Backward(g.line) {
		if !w.lapsed() {
			return w.Ticket + 1
		}
	}
	return 1
}

func (g *tokenGroup) find(agent bt.Agent, ticket uint64) (at int, found bool) {
	at, _ = slices.BinarySearchFunc(g.line, ticket, func(w waiter, t uint64) int { return cmp.Compare(w.Ticket, t) })
	for ; at < len(g.line) && g.line[at].Ticket == ticket; at++ {
		if g.line[at].agent == agent {
			return at, true
		}
	}
	return at, false
}

func (g *tokenGroup) stand(w waiter) {
	if at, found := g.find(w.agent, w.Ticket); found {
		g.line[at] = w
		return
	}
	if len(g.line) == cap(g.line) {
		g.line = slices.DeleteFunc(g.line, waiter.lapsed)
	}
	at, _ := g.find(w.agent, w.Ticket)
	g.line = slices.Insert(g.line, at, w)
}

func (g *tokenGroup) leave(agent bt.Agent, ticket uint64) {
	if at, found := g.find(agent, ticket); found {
		g.line = slices.Delete(g.line, at, at+1)
	}
}

func (g *tokenGroup) ahead(ticket uint64) int {
	count := 0
	for _, w := range g.line {
		if w.Ticket < ticket && !w.lapsed() {
			count++
		}
	}
	return count
}

// tokenIndex finds the holders and waiters of each group.
type tokenIndex struct {
	groups  map[groupID]*tokenGroup
	spare   []*tokenGroup
	sweepAt int  // the number of groups at which unused ones are dropped
	asking  bool // a waiter's other conditions are being checked
}

// Reset keeps the storage, so that a rollback allocates nothing.
func (x *tokenIndex) Reset() {
	for id := range x.groups {
		x.drop(id)
	}
}

func (x *tokenIndex) drop(id groupID) {
	g := x.groups[id]
	clear(g.holders)
	clear(g.listeners)
	g.line = slices.Delete(g.line, 0, len(g.line))
	x.spare = append(x.spare, g)
	delete(x.groups, id)
}

func (x *tokenIndex) group(id groupID) *tokenGroup {
	if g := x.groups[id]; g != nil {
		return g
	}
	if len(x.groups) >= x.sweepAt {
		x.sweep()
	}
	if len(x.spare) == 0 {
		x.spare = append(x.spare, &tokenGroup{holders: map[bt.Agent]int{}, listeners: map[claimant]struct{}{}})
	}
	g := x.spare[len(x.spare)-1]
	x.spare = x.spare[:len(x.spare)-1]
	x.groups[id] = g
	return g
}

// sweep drops the groups that nobody uses, since entities come and go.
func (x *tokenIndex) sweep() {
	if x.groups == nil {
		x.groups = map[groupID]*tokenGroup{}
	}
	for id, g := range x.groups {
		if g.unused() {
			x.drop(id)
		}
	}
	x.sweepAt = 2*len(x.groups) + 4
}

// wantedBy reports whether that many other agents with an earlier ticket want a token.
//
// A waiter's other conditions may be tokens too. Those count everyone ahead as
// wanting one, which ends the recursion, and keeps two agents that are each
// first in one line from waiting for each other.
func (x *tokenIndex) wantedBy(count int, g *tokenGroup, agent bt.Agent, ticket uint64) bool {
	nested := x.asking
	x.asking = true
	defer func() { x.asking = nested }()
	for _, w := range g.line {
		if w.Ticket >= ticket || count == 0 {
			break
		}
		if w.agent != agent && !w.lapsed() && (nested || w.wants()) {
			count--
		}
	}
	return count == 0
}
