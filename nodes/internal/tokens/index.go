package tokens

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// index is what one system knows of its groups.
type index struct {
	groups    map[ID]*group
	byAgent   map[bt.Agent]*claim // the first of each agent's claims
	calling   []*group            // to be called before the next turn
	takers    []bt.Agent          // with a Memory that OwesLook
	evictions []eviction
	asking    bool // a waiter's other conditions are being checked

	// Putting a whole system back must wake nobody. That is what Restored hooks do in the first epoch of a new or Reset index.
	isInUse, isQuiet bool
	resetIn          uint64

	// These spare a warm update from allocating.
	spareGroups []*group
	spareClaims []*claim
}

// eviction is a node that runs without its token.
type eviction struct {
	agent       bt.Agent
	root, place *bt.Place // root tells whether the place is still the agent's
	memory      *Memory
}

func indexOf(s *bt.System) *index { return bt.Local[index](s) }

// Reset keeps the storage: the Abandoned hooks have emptied it.
func (x *index) Reset() { x.evictions, x.isInUse = nil, false }

func (x *index) beginRestoring(s *bt.System) {
	if !x.isInUse {
		x.isInUse, x.resetIn = true, s.Epoch()
	}
	x.isQuiet = x.resetIn != 0 && x.resetIn == s.Epoch()
}

func (x *index) endRestoring() { x.isQuiet = false }

// BeforeTurns goes on down the lines, since no hook tells when those who were called lose interest.
func (x *index) BeforeTurns() {
	x.isInUse = true
	for len(x.evictions) > 0 {
		e := x.evictions[0]
		x.evictions = x.evictions[1:]
		if e.agent.Root() == e.root && !e.memory.Holds {
			e.agent.RestartBranch(e.place)
		}
	}
	for _, agent := range x.takers {
		for w := x.byAgent[agent]; w != nil; w = w.sibling {
			if w.memory.OwesLook {
				w.memory.OwesLook = false
				agent.Recheck()
			}
		}
	}
	x.takers = x.takers[:0]
	for _, g := range x.calling {
		g.trusted = trusted{}
		g.call(g.line.uncalled != nil)
	}
	x.calling = slices.DeleteFunc(x.calling, func(g *group) bool {
		g.isCalling = (g.line.uncalled != nil || g.trusted.last != nil) && g.isAlive()
		return !g.isCalling
	})
}

func (x *index) group(id ID) *group {
	if g := x.groups[id]; g != nil {
		return g
	}
	if x.groups == nil {
		x.groups, x.byAgent = map[ID]*group{}, map[bt.Agent]*claim{}
	}
	g := pop(&x.spareGroups)
	if g.index == nil {
		*g = group{index: x, watchers: map[*claim]struct{}{}, line: line{byTicket: map[uint64]*claim{}}}
	}
	g.id, x.groups[id] = id, g
	return g
}

func (x *index) newClaim(id ID, agent bt.Agent) *claim {
	w := pop(&x.spareClaims)
	g := x.group(id)
	*w = claim{agent: agent, group: g, sibling: x.byAgent[agent]}
	x.byAgent[agent] = w
	g.claims++
	return w
}

// recycle ends a claim that has no role, and its group with the last. It gives nil.
func (x *index) recycle(w *claim) *claim {
	g := w.group
	g.unwatch(w)
	g.claims--
	if g.claims == 0 {
		delete(x.groups, g.id)
		x.spareGroups = append(x.spareGroups, g)
	}
	x.unlist(w)
	*w = claim{}
	x.spareClaims = append(x.spareClaims, w)
	return nil
}

func (x *index) unlist(w *claim) {
	switch before := x.byAgent[w.agent]; {
	case before != w:
		for before.sibling != w {
			before = before.sibling
		}
		before.sibling = w.sibling
	case w.sibling != nil:
		x.byAgent[w.agent] = w.sibling
	default:
		delete(x.byAgent, w.agent)
	}
}

func pop[T any](spare *[]*T) *T {
	if len(*spare) == 0 {
		return new(T)
	}
	last := (*spare)[len(*spare)-1]
	*spare = (*spare)[:len(*spare)-1]
	return last
}

// sizes counts how many of some agents see each size of their group. There is seldom more than one.
type sizes []sizeCount

type sizeCount struct{ size, count int }

func (s *sizes) add(size, count int) {
	at := slices.IndexFunc(*s, func(c sizeCount) bool { return c.size == size })
	switch {
	case at < 0:
		*s = append(*s, sizeCount{size, count})
	case (*s)[at].count+count == 0:
		*s = slices.Delete(*s, at, at+1)
	default:
		(*s)[at].count += count
	}
}

func (s sizes) has(size int) bool {
	return slices.ContainsFunc(s, func(c sizeCount) bool { return c.size == size })
}

func (s sizes) largest() (size int) {
	for _, c := range s {
		size = max(size, c.size)
	}
	return size
}
