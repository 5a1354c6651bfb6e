package nodes

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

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

func (w claimant) hopeful() bool { return w.gateOpen() || w.place.Negated() }

type waiter struct {
	claimant
	spot
	size int // of the group, as this agent sees it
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
func othersPass(agent bt.Agent, token *bt.Place) bool { return otherFailing(agent, token) == nil }

func otherFailing(agent bt.Agent, token *bt.Place) *bt.Place {
	gate := token.AbortMode() & bt.LowerPriority
	for _, d := range token.Node().Decorators() {
		if d != token && d.AbortMode()&gate == gate && !agent.Passes(d) {
			return d
		}
	}
	return nil
}

// answer says whether the waiter wants a token, and whether it has to be woken to learn of a free one.
func (w waiter) answer() (wants, wake bool) {
	defer func() {
		if recover() != nil {
			wants, wake = false, true // its condition will panic again, in the turn of the agent that is at fault
		}
	}()
	if w.wants() || w.agent.Paused() {
		return !w.agent.Paused(), w.Listening
	}
	// The engine watches a condition that comes before the token, but not one that the token hid.
	failing := otherFailing(w.agent, w.place)
	return false, w.Listening && failing != nil && failing.Index() > w.place.Index()
}
