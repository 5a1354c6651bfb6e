package btsystem

import "github.com/yohamta/donburi"

// entityIndex finds an entity's records, and the keys that hold it.
type entityIndex struct {
	entities      []entityRecord // by donburi's id
	references    []reference
	freeReference uint32 // the first of those that are not in use
}

// entityRecord is what the system knows of one of donburi's ids.
type entityRecord struct {
	seats          [2]uint32 // by role; one more than the seat, or 0
	firstReference uint32    // the first of the keys that hold it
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

// reference is one key in the list of those that hold an entity. Reference 0 is none.
type reference struct {
	previous, next uint32
	seat, cell     uint32
}

func (s *System) entity(e donburi.Entity) *entityRecord {
	if id := int(e.Id()); id >= len(s.entities) {
		s.entities = append(s.entities, make([]entityRecord, id+1-len(s.entities))...)
	}
	return &s.entities[e.Id()]
}

func (s *System) recordOf(e donburi.Entity, role int) *agent {
	if uint(e.Id()) >= uint(len(s.entities)) || s.entities[e.Id()].seats[role] == 0 {
		return nil
	}
	if a := s.record(s.entities[e.Id()].seats[role] - 1); a.entity == e {
		return a
	}
	return nil
}

func (s *System) isAlive(e donburi.Entity) bool { return s.world.Valid(e) && !s.shared.isRemoving(e) }

// Remove removes an entity from the world. Unlike World.Remove it is safe in every
// hook and OnRemove callback, any number of times, even while that entity is being removed.
func (s *System) Remove(e donburi.Entity) {
	if s.isAlive(e) {
		defer s.shared.endRemoval(e)
		s.world.Remove(e)
	}
}

// entityRemoved ends an entity's agent and squad, and clears the keys that hold it.
func (s *System) entityRemoved(_ donburi.World, e donburi.Entity) {
	if int(e.Id()) >= len(s.entities) {
		return
	}
	finished := false
	defer func() {
		if !finished {
			s.shared.endRemoval(e)
		}
	}()
	for _, role := range []int{asAgent, asSquad} {
		if a := s.recordOf(e, role); a != nil {
			s.detach(a)
		}
	}
	for s.entity(e).firstReference != 0 {
		r := s.references[s.entity(e).firstReference]
		a := s.record(r.seat)
		a.writeEntity(a.pool.cells[r.cell], donburi.Null)
	}
	finished = true
}

func entityAt(p pointer) donburi.Entity { return *(*donburi.Entity)(p) }

func (a *agent) writeEntity(c *cell, e donburi.Entity) {
	if a.storeEntity(c, e) {
		a.changed(c)
	}
}

// storeEntity reports whether the key changed. An entity that is gone is stored as none.
func (a *agent) storeEntity(c *cell, e donburi.Entity) bool {
	stored := (*donburi.Entity)(a.at(c.location))
	if *stored == e {
		return false
	}
	if e != donburi.Null && !a.pool.system.isAlive(e) {
		return a.storeEntity(c, donburi.Null)
	}
	a.dropReference(c)
	*stored = e
	a.addReference(c)
	return true
}

// overwrite sets a key without telling anyone.
func (a *agent) overwrite(c *cell, value pointer) {
	if c.isEntity {
		a.storeEntity(c, entityAt(value))
	} else {
		c.key.typ.Copy(a.at(c.location), value)
	}
	if c.isList {
		a.unshareList(c)
	}
}

// startEntityKeys gives entity keys their defaults, which the template cannot hold.
func (a *agent) startEntityKeys() {
	for _, c := range a.pool.entityCells {
		a.storeEntity(c, entityAt(c.key.initial))
	}
}

func (a *agent) referenceOf(c *cell) *uint32 { return (*uint32)(a.at(c.referenceAt)) }

func (a *agent) addReference(c *cell) {
	e := entityAt(a.at(c.location))
	if e == donburi.Null {
		return
	}
	s := a.pool.system
	at := s.freeReference
	if at == 0 {
		at, s.references = uint32(len(s.references)), append(s.references, reference{})
	}
	s.freeReference = s.references[at].next
	target := s.entity(e)
	s.references[at] = reference{next: target.firstReference, seat: a.seat, cell: uint32(c.index)}
	s.references[target.firstReference].previous = at
	target.firstReference, *a.referenceOf(c) = at, at
}

func (a *agent) dropReference(c *cell) {
	at := *a.referenceOf(c)
	if at == 0 {
		return
	}
	s := a.pool.system
	r := s.references[at]
	if r.previous == 0 {
		s.entity(entityAt(a.at(c.location))).firstReference = r.next
	} else {
		s.references[r.previous].next = r.next
	}
	s.references[r.next].previous = r.previous
	s.references[at].next, s.freeReference, *a.referenceOf(c) = s.freeReference, at, 0
}

func (a *agent) dropReferences() {
	for _, c := range a.pool.entityCells {
		a.dropReference(c)
	}
}
