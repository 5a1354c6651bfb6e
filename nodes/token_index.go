package nodes

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// tokenIndex finds the holders and waiters of each group.
type tokenIndex struct {
	groups  map[groupID]*tokenGroup
	spare   []*tokenGroup
	calling []*tokenGroup // those that may have a free token and sleeping waiters
	sweepAt int           // the number of groups at which unused ones are dropped
	asking  bool          // a waiter's other conditions are being checked
}

// Reset keeps the storage, so that a rollback allocates nothing.
func (x *tokenIndex) Reset() {
	for id := range x.groups {
		x.drop(id)
	}
}

func (x *tokenIndex) keepCalling(g *tokenGroup) {
	if !g.calling {
		g.calling, x.calling = true, append(x.calling, g)
	}
}

// BeforeTurns goes on down the lines: no hook tells when those who were woken lose interest.
func (x *tokenIndex) BeforeTurns() {
	x.calling = slices.DeleteFunc(x.calling, func(g *tokenGroup) bool {
		g.calling = g.callNext()
		return !g.calling
	})
}

func (x *tokenIndex) drop(id groupID) {
	g := x.groups[id]
	g.largest = 0
	clear(g.holders)
	clear(g.listeners)
	clear(g.hopeful)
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
		x.spare = append(x.spare, &tokenGroup{
			holders: map[bt.Agent]int{}, listeners: map[claimant]struct{}{}, hopeful: map[claimant]struct{}{},
		})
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
