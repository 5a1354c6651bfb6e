package nodes

import (
	"cmp"
	"maps"
	"slices"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

type groupID struct {
	Name   string
	Entity donburi.Entity
}

// tokenGroup is what one system knows of one group.
type tokenGroup struct {
	holders   map[bt.Agent]int // how many of its nodes hold the token
	line      []waiter         // in order of tickets
	listeners map[claimant]struct{}
	hopeful   map[claimant]struct{} // the listeners whose gates may be open, and negated ones
	tidyAt    int                   // the number of listeners at which stale ones are dropped
	largest   int                   // no waiter's size is above it
	calling   bool                  // it is in the index's list
}

// reserves is how many more waiters are woken than there are free tokens. They step in without
// an update's delay when one ahead of them loses interest.
const reserves = 3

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
	} else {
		agent.Recheck() // it still holds a token, so its other nodes pass wherever they stand in line
	}
	g.wakeOpenGates()
}

// callNext wakes the waiters who can go next, and reports whether others were left asleep
// although a token is free.
func (g *tokenGroup) callNext() (more bool) {
	held, ahead := g.held(), 0
	if held >= g.largest {
		return false
	}
	gone := 0
	for gone < len(g.line) && g.line[gone].lapsed() {
		gone++
	}
	g.line = slices.Delete(g.line, 0, gone)
	for _, w := range g.line {
		if ahead-reserves >= g.largest-held {
			return true
		}
		if w.lapsed() {
			continue
		}
		wants, wake := w.answer()
		if free := w.size - held; wake && free > 0 {
			if ahead-reserves < free {
				w.agent.Recheck()
			} else {
				more = true
			}
		}
		if wants {
			ahead++
		}
	}
	return more
}

// wakeOpenGates has the listeners look again that may have to remember a closed
// gate, so that they hear it open later.
func (g *tokenGroup) wakeOpenGates() {
	for l := range g.hopeful {
		if l.current() && l.hopeful() {
			l.agent.Recheck()
		} else {
			delete(g.hopeful, l)
		}
	}
}

func (g *tokenGroup) listen(who claimant) {
	if len(g.listeners) >= g.tidyAt {
		g.tidy()
	}
	g.listeners[who] = struct{}{}
	if who.hopeful() {
		g.hopeful[who] = struct{}{}
	}
}

func (g *tokenGroup) forget(who claimant) {
	delete(g.listeners, who)
	delete(g.hopeful, who)
}

// tidy drops what is left of reloaded trees and lapsed places.
func (g *tokenGroup) tidy() {
	maps.DeleteFunc(g.listeners, func(l claimant, _ struct{}) bool { return !l.current() })
	maps.DeleteFunc(g.hopeful, func(l claimant, _ struct{}) bool { return !l.current() })
	g.line = slices.DeleteFunc(g.line, waiter.lapsed)
	g.tidyAt = len(g.listeners) + len(g.listeners)/2 + 1
}

func (g *tokenGroup) unused() bool {
	g.tidy()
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
	g.largest = max(g.largest, w.size)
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
