package btsystem

import (
	"iter"
	"time"

	"github.com/yohamta/donburi"
)

// Squad is a handle to a blackboard that agents share. It lives on an entity, and ends with it.
//
// While an agent is a member, those of its keys that the squad has are the squad's, and a write
// wakes just the members that observe the key. Its own values come back when it leaves.
// An agent can be in several squads: see [Agent.AddSquad].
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
		p = s.linkNewestKeys(shared)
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
			squad := q.board.record
			seat, ok := squad.ties().members.next(from)
			if !ok || !yield(squad.pool.system.record(seat).handle()) {
				return
			}
			from = seat + 1
		}
	}
}

func (a *agent) disband() {
	squad := Squad{a.handle()}
	for member := range squad.Members() {
		member.RemoveSquad(squad)
	}
}

// seesKeyOf is false for a member that has the key from a squad which it joined earlier.
func (a *agent) seesKeyOf(squad *agent, shared *cell) bool {
	if a.flags&inMoreSquads == 0 {
		return true
	}
	holder, _ := a.sharedKey(shared.key.id)
	return holder == squad
}

func (a *agent) notifyMembers(shared *cell) {
	s := a.pool.system
	for _, page := range a.ties().members.pages {
		for ; page.seats != 0; page.seats &= page.seats - 1 {
			member := s.record(page.first())
			if c := member.pool.keys.find(shared.key.id); c != nil && member.seesKeyOf(a, shared) {
				member.notify(c)
			}
		}
	}
}

func (a *agent) tellMembers(shared *cell) {
	a.notifyMembers(shared)
	if len(a.pool.system.witnesses) > 0 {
		a.witnessSharedWrite(shared)
	}
	if s := a.pool.system; len(s.tracers) > 0 {
		for member := range (Squad{a.handle()}).Members() {
			if member.record.seesKeyOf(a, shared) {
				s.emit(Event{Kind: EventWrite, Agent: member, Key: shared.key.public, By: s.runningPlace()})
			}
		}
	}
}

// IsShared reports whether the key, as this board sees it, lives on a squad's blackboard.
func (k Key[T]) IsShared(b Board) bool {
	_, ok := k.SharedBy(b)
	return ok
}

// SharedBy gives the squad on whose blackboard the key lives, as this board sees it.
func (k Key[T]) SharedBy(b Board) (Squad, bool) {
	a, _ := locate(b, k.definition(), false)
	if a == nil || a.flags&isSquad == 0 {
		return Squad{}, false
	}
	return Squad{a.handle()}, true
}

// Now gives the squad's clock, or 0 if it is gone. It runs with the system's, and a member's
// [Agent.TakeTurn] adds that member's share: a turn of a second for each of them adds one second.
func (q Squad) Now() time.Duration { return q.board.Now() }

func (a *agent) advanceSquads(dt time.Duration) {
	for _, squad := range a.appendSquads(make([]*agent, 0, usualSquads)) {
		share := dt / time.Duration(squad.ties().members.count)
		squad.setClock(advance(squad.now(), share), squad.pace(), false)
		page, bit := squad.bits()
		page.awake &^= bit // setClock woke it, but a squad has no turns
	}
}
