package btsystem

import (
	"iter"
	"slices"

	"github.com/kinome/kinome/internal/base/witness"
)

// ties is what only squads, and members of several, need. A seat keeps it for its next record.
type ties struct {
	members    roster   // of a squad
	moreSquads []*agent // of a member: those after extras.squad, in the order of joining
}

// JoinSquad makes the agent a member of a squad, and of no other. If the squad is gone, it only leaves its own.
func (h Agent) JoinSquad(q Squad) {
	h.changeSquads(q, func(a, squad *agent) {
		a.leaveSquads()
		a.joinSquad(squad)
	})
}

// AddSquad makes the agent a member of one more squad: of the whole world, say, besides its team.
// A key that several of its squads have is that of the one it joined first. If the agent is a
// member already, or the squad is gone, nothing happens.
func (h Agent) AddSquad(q Squad) { h.changeSquads(q, (*agent).joinSquad) }

// RemoveSquad ends the agent's membership of one squad, and keeps the others.
func (h Agent) RemoveSquad(q Squad) { h.changeSquads(q, (*agent).leaveSquad) }

// LeaveSquad ends all of the agent's memberships.
func (h Agent) LeaveSquad() { h.JoinSquad(Squad{}) }

// Squad gives the squad that the agent is a member of; of several, the one that it joined first.
func (h Agent) Squad() (Squad, bool) {
	if !h.has(inSquad) {
		return Squad{}, false
	}
	return Squad{h.record.extras().squad.handle()}, true
}

// Squads goes through the agent's squads, in the order in which it joined them.
func (h Agent) Squads() iter.Seq[Squad] {
	return func(yield func(Squad) bool) {
		if !h.has(inSquad) {
			return
		}
		handles := make([]Squad, 0, usualSquads) // so that the agent may leave meanwhile
		for _, squad := range h.record.appendSquads(make([]*agent, 0, usualSquads)) {
			handles = append(handles, Squad{squad.handle()})
		}
		slices.Values(handles)(yield)
	}
}

// usualSquads is how many squads fit in a list on the stack.
const usualSquads = 8

// changeSquads tells observers of the keys whose values a change of membership has changed.
func (h Agent) changeSquads(q Squad, change func(a, squad *agent)) {
	a, squad := h.live(), q.board.live()
	if a == nil {
		return
	}
	if squad != nil && squad.pool.system != a.pool.system {
		misuse("an agent cannot join or leave a squad of another system")
	}
	before := a.appendSquads(make([]*agent, 0, usualSquads))
	change(a, squad)
	after := a.appendSquads(make([]*agent, 0, usualSquads))
	for _, c := range a.pool.cells {
		was, is := a.seenIn(before, c), a.seenIn(after, c)
		if was != is && !c.key.typ.Equal(was, is) {
			a.notify(c)
		}
	}
	a.announce(news{Change: witness.Regrouped})
}

func (a *agent) seenIn(squads []*agent, c *cell) pointer {
	if squad, shared := firstWithKey(squads, c.key.id); squad != nil {
		return squad.at(shared.location)
	}
	return a.at(c.location)
}

func firstWithKey(squads []*agent, id uint32) (*agent, *cell) {
	for _, squad := range squads {
		if shared := squad.pool.keys.find(id); shared != nil {
			return squad, shared
		}
	}
	return nil, nil
}

// sharedKey finds the squad whose key a member sees. Both results are nil if the key is its own.
func (a *agent) sharedKey(id uint32) (*agent, *cell) {
	first := a.extras().squad
	if shared := first.pool.keys.find(id); shared != nil {
		return first, shared
	}
	return firstWithKey(a.moreSquads(), id)
}

func (a *agent) moreSquads() []*agent {
	if a.flags&inMoreSquads == 0 {
		return nil
	}
	return a.extras().ties.moreSquads
}

func (a *agent) appendSquads(list []*agent) []*agent {
	if a.flags&inSquad == 0 {
		return list
	}
	return append(append(list, a.extras().squad), a.moreSquads()...)
}

func (a *agent) ties() *ties {
	x := a.extras()
	if x.ties == nil {
		x.ties = new(ties)
	}
	return x.ties
}

func (a *agent) isMemberOf(squad *agent) bool {
	return squad != nil && a.flags&inSquad != 0 && (a.extras().squad == squad || slices.Contains(a.moreSquads(), squad))
}

func (a *agent) joinSquad(squad *agent) {
	switch {
	case squad == nil || a.isMemberOf(squad):
		return
	case a.flags&inSquad == 0:
		a.extras().squad = squad
		a.flags |= inSquad
	default:
		a.ties().moreSquads = append(a.ties().moreSquads, squad)
		a.flags |= inMoreSquads
	}
	squad.ties().members.add(a.seat)
}

func (a *agent) leaveSquad(squad *agent) {
	if !a.isMemberOf(squad) {
		return
	}
	squad.ties().members.remove(a.seat)
	x, more := a.extras(), a.moreSquads()
	if len(more) == 0 {
		a.forgetSquads()
		return
	}
	if x.squad == squad {
		x.squad = more[0]
		squad = more[0] // which moves up, and so out of the list
	}
	x.ties.moreSquads = slices.DeleteFunc(more, func(other *agent) bool { return other == squad })
	if len(more) == 1 {
		a.flags &^= inMoreSquads
	}
}

func (a *agent) leaveSquads() {
	for a.flags&inSquad != 0 {
		a.leaveSquad(a.extras().squad)
	}
}

// forgetSquads clears a record's side of all memberships, and leaves the other side as it is.
func (a *agent) forgetSquads() {
	x := a.extras()
	x.squad = nil
	a.flags &^= inSquad | inMoreSquads
	if x.ties != nil {
		x.ties.members.clear()
		x.ties.moreSquads = x.ties.moreSquads[:0]
	}
}
