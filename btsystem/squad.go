package btsystem

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/yohamta/donburi"
)

// Squad is a handle to a blackboard that agents share. It lives on an entity, and ends with it.
//
// While an agent is a member, those of its keys that the squad has are the squad's, and a write
// wakes just the members that observe the key. Its own values come back when it leaves.
type Squad struct{ board Agent }

// NewSquad puts a shared blackboard, with the keys of a schema, on an entity.
func (s *System) NewSquad(entry *donburi.Entry, shared *Schema) Squad {
	if shared == nil {
		misuse("NewSquad was given a nil schema")
	}
	if !s.accepts(entry, "NewSquad") {
		return Squad{}
	}
	if s.recordOf(entry.Entity(), asSquad) != nil {
		misuse("%v has a squad already", entry.Entity())
	}
	a := s.occupy(s.seats.take(), entry, s.squadProgram(shared))
	a.startEntityKeys()
	return Squad{a.handle()}
}

func (s *System) squadProgram(shared *Schema) *program {
	p := s.squadPrograms[shared]
	if p == nil || !p.hasAllKeys() {
		p = linkSquad(shared)
		s.squadPrograms[shared] = p
	}
	return p
}

// Squad finds the squad that lives on an entity.
func (s *System) Squad(e donburi.Entity) (Squad, bool) {
	if a := s.recordOf(e, asSquad); a != nil {
		return Squad{a.handle()}, true
	}
	return Squad{}, false
}

// Valid reports whether the squad still exists.
func (q Squad) Valid() bool { return q.board.Valid() }

// Entity gives the squad's entity, or [donburi.Null] if it is gone.
func (q Squad) Entity() donburi.Entity { return q.board.Entity() }

// System gives the squad's system, or nil if it is gone.
func (q Squad) System() *System { return q.board.System() }

// Members goes through the members in the order of their turns. They may join and leave meanwhile.
func (q Squad) Members() iter.Seq[Agent] {
	return func(yield func(Agent) bool) {
		for from := uint32(0); q.Valid(); {
			members := *q.board.record.details().members
			at, _ := findMember(members, from)
			if at == len(members) {
				return
			}
			from = members[at].seat + 1
			if !yield(members[at].handle()) {
				return
			}
		}
	}
}

func findMember(members []*agent, seat uint32) (int, bool) {
	return slices.BinarySearchFunc(members, seat, func(a *agent, seat uint32) int { return cmp.Compare(a.seat, seat) })
}

// JoinSquad makes the agent a member of a squad, and of no other. If the squad is gone, it only leaves its own.
func (h Agent) JoinSquad(q Squad) {
	a, squad := h.live(), q.board.live()
	if a == nil || a.details().squad == squad {
		return
	}
	if squad != nil && squad.pool.system != a.pool.system {
		misuse("an agent cannot join a squad of another system")
	}
	before := a.details().squad
	a.leaveSquad()
	a.joinSquad(squad)
	a.notifyOfMove(before, squad)
}

// LeaveSquad ends the agent's membership, if it has one.
func (h Agent) LeaveSquad() { h.JoinSquad(Squad{}) }

// Squad gives the squad that the agent is a member of.
func (h Agent) Squad() (Squad, bool) {
	if !h.has(inSquad) {
		return Squad{}, false
	}
	return Squad{h.record.details().squad.handle()}, true
}

func (a *agent) joinSquad(squad *agent) {
	if squad != nil {
		members := squad.details().members
		at, _ := findMember(*members, a.seat)
		*members = slices.Insert(*members, at, a)
		a.details().squad, a.flags = squad, a.flags|inSquad
	}
}

func (a *agent) leaveSquad() {
	if a.flags&inSquad != 0 {
		members := a.details().squad.details().members
		at, _ := findMember(*members, a.seat)
		*members = slices.Delete(*members, at, at+1)
		a.details().squad, a.flags = nil, a.flags&^inSquad
	}
}

// notifyOfMove tells observers of the keys whose values differ between two squads, either of which may be none.
func (a *agent) notifyOfMove(from, to *agent) {
	for _, c := range a.pool.cells {
		if before, after := a.seenIn(from, c), a.seenIn(to, c); before != after && !c.key.typ.Equal(before, after) {
			a.notify(c)
		}
	}
}

func (a *agent) seenIn(squad *agent, c *cell) pointer {
	if squad != nil {
		if shared := squad.pool.keys.find(c.key.id); shared != nil {
			return squad.at(shared.location)
		}
	}
	return a.at(c.location)
}

func (a *agent) disband() {
	for members := a.details().members; len(*members) > 0; {
		(*members)[len(*members)-1].handle().LeaveSquad()
	}
}

func (a *agent) notifyMembers(shared *cell) {
	for _, member := range *a.details().members {
		if c := member.pool.keys.find(shared.key.id); c != nil {
			member.notify(c)
		}
	}
}

func (a *agent) tellMembers(shared *cell) {
	a.notifyMembers(shared)
	if s := a.pool.system; s.tracing {
		for member := range (Squad{a.handle()}).Members() {
			s.emit(Event{Kind: EventWrite, Agent: member, Key: shared.key.public, By: s.runningPlace()})
		}
	}
}

// IsShared reports whether the key, as this board sees it, lives on a squad's blackboard.
func (k Key[T]) IsShared(b Board) bool {
	a, _ := locate(b, k.definition(), false)
	return a != nil && a.flags&isSquad != 0
}

// Now gives the squad's clock, or 0 if it is gone. It runs with the system's, and a member's
// [Agent.TakeTurn] adds that member's share: a turn of a second for each of them adds one second.
func (q Squad) Now() time.Duration { return q.board.Now() }

func (a *agent) advanceSquad(dt time.Duration) {
	if a.flags&inSquad == 0 {
		return
	}
	squad := a.details().squad
	share := dt / time.Duration(len(*squad.details().members))
	squad.setClock(advance(squad.now(), share), squad.pace(), false)
	page, bit := squad.bits()
	page.awake &^= bit // setClock woke it, but a squad has no turns
}
