package btsystem

import (
	"slices"

	"github.com/yohamta/donburi"
)

// entityRecord is what the system knows of one of donburi's ids.
type entityRecord struct {
	slots    [2]uint32 // by role; one more than the slot, or 0
	referrer uint32    // the first link of the keys that hold it
	removed  uint32    // the low bits of the last entity with this id whose removal has begun
}

// An entity can be an agent and a squad.
const (
	asAgent = iota
	asSquad
)

func (a *agent) role() int {
	if a.flags&isSquad != 0 {
		return asSquad
	}
	return asAgent
}

// entityLink is one key in the list of those that hold an entity. Link 0 is none.
type entityLink struct {
	previous, next uint32
	slot, cell     uint32
}

func (s *System) entity(e donburi.Entity) *entityRecord {
	if id := int(e.Id()); id >= len(s.entities) {
		s.entities = append(s.entities, make([]entityRecord, id+1-len(s.entities))...)
	}
	return &s.entities[e.Id()]
}

func (s *System) recordOf(e donburi.Entity, role int) *agent {
	if uint(e.Id()) >= uint(len(s.entities)) || s.entities[e.Id()].slots[role] == 0 {
		return nil
	}
	if a := s.record(s.entities[e.Id()].slots[role] - 1); a.extra().entity == e {
		return a
	}
	return nil
}

// isRemoved is true from the moment that donburi tells of a removal, when the entity is still valid.
func (s *System) isRemoved(e donburi.Entity) bool {
	return uint(e.Id()) < uint(len(s.entities)) && s.entities[e.Id()].removed == uint32(e)
}

func (s *System) isAlive(e donburi.Entity) bool { return s.world.Valid(e) && !s.isRemoved(e) }

// Remove removes an entity from the world. Unlike World.Remove it is safe in every
// hook, any number of times, even while that entity is being removed. If a world
// has several systems, a hook must use its own.
func (s *System) Remove(e donburi.Entity) {
	if s.isAlive(e) {
		s.world.Remove(e)
	}
}

func (s *System) entityRemoved(_ donburi.World, e donburi.Entity) {
	if s.isRemoved(e) {
		// Returning would let donburi destroy whichever entity takes this one's row.
		misuse("%v is already being removed; use System.Remove, which is safe there", e)
	}
	s.entity(e).removed = uint32(e)
	s.removing = append(slices.DeleteFunc(s.removing, func(e donburi.Entity) bool { return !s.world.Valid(e) }), e)
	finished := false
	defer func() {
		if !finished { // a hook panicked, so donburi keeps the entity
			s.entity(e).removed = 0
		}
	}()
	for _, role := range []int{asAgent, asSquad} {
		if a := s.recordOf(e, role); a != nil {
			s.detach(a)
		}
	}
	for s.entity(e).referrer != 0 {
		l := s.links[s.entity(e).referrer]
		a := s.record(l.slot)
		a.writeEntity(a.pool.cells[l.cell], donburi.Null)
	}
	finished = true
}

// forgetFailedRemovals lets entities be removed again that outlived a panic in another OnRemove callback.
func (s *System) forgetFailedRemovals() {
	for _, e := range s.removing {
		if s.world.Valid(e) {
			s.entity(e).removed = 0
		}
	}
	s.removing = s.removing[:0]
}

func entityAt(p pointer) donburi.Entity { return *(*donburi.Entity)(p) }

func (a *agent) writeEntity(c *cell, e donburi.Entity) {
	if a.storeEntity(c, e) {
		a.changed(c)
	}
}

// storeEntity reports whether the key changed. An entity that is gone is stored as none.
func (a *agent) storeEntity(c *cell, e donburi.Entity) bool {
	stored := (*donburi.Entity)(a.at(c.slot))
	if *stored == e {
		return false
	}
	if e != donburi.Null && !a.pool.system.isAlive(e) {
		return a.storeEntity(c, donburi.Null)
	}
	a.unlink(c)
	*stored = e
	a.link(c)
	return true
}

// overwrite sets a key without telling anyone.
func (a *agent) overwrite(c *cell, value pointer) {
	if c.isEntity {
		a.storeEntity(c, entityAt(value))
	} else {
		c.key.typ.Copy(a.at(c.slot), value)
	}
}

// startEntityKeys gives entity keys their defaults, which the template cannot hold.
func (a *agent) startEntityKeys() {
	for _, c := range a.pool.entityCells {
		a.storeEntity(c, entityAt(c.key.initial))
	}
}

func (a *agent) linkOf(c *cell) *uint32 { return (*uint32)(a.at(slot(c.linkAt))) }

func (a *agent) link(c *cell) {
	e := entityAt(a.at(c.slot))
	if e == donburi.Null {
		return
	}
	s := a.pool.system
	at := s.freeLink
	if at == 0 {
		at, s.links = uint32(len(s.links)), append(s.links, entityLink{})
	}
	s.freeLink = s.links[at].next
	target := s.entity(e)
	s.links[at] = entityLink{next: target.referrer, slot: a.slot, cell: uint32(c.index)}
	s.links[target.referrer].previous = at
	target.referrer, *a.linkOf(c) = at, at
}

func (a *agent) unlink(c *cell) {
	at := *a.linkOf(c)
	if at == 0 {
		return
	}
	s := a.pool.system
	l := s.links[at]
	if l.previous == 0 {
		s.entity(entityAt(a.at(c.slot))).referrer = l.next
	} else {
		s.links[l.previous].next = l.next
	}
	s.links[l.next].previous = l.previous
	s.links[at].next, s.freeLink, *a.linkOf(c) = s.freeLink, at, 0
}

func (a *agent) unlinkEntities() {
	for _, c := range a.pool.entityCells {
		a.unlink(c)
	}
}
