package btsystem

import (
	"errors"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/values"
)

// Snapshot is a system's whole state in memory, for rollback and rewinding. The zero value is
// ready for use. Reuse one: it keeps its storage, so plain types then cause no allocation.
type Snapshot struct {
	taken   bool
	clock   image.Clock
	edition *edition // of the system's trees, when it was taken
	records []snapshotRecord
	rows    []uint64
	boxes   []snapshotBox
}

type snapshotRecord struct {
	image.Header
	program      *program
	rowAt, boxAt int
	isDirty      bool
}

type snapshotBox struct {
	typ   *values.Type
	value pointer
}

// Snapshot copies the system's state, between updates. It fails for a key or a memory
// that holds a reference which it cannot copy: see [Key] and the docs on saving.
func (s *System) Snapshot(into *Snapshot) error {
	s.mustBeOutsideHooks("Snapshot")
	s.deliverResults()
	into.taken, into.clock, into.edition = false, s.savedClock(), s.edition
	into.records, into.rows = into.records[:0], into.rows[:0]
	boxes := 0
	for a := range s.allRecords() {
		into.records = slices.Grow(into.records, 1)[:len(into.records)+1]
		r := &into.records[len(into.records)-1]
		a.header(&r.Header)
		r.program, r.rowAt, r.boxAt, r.isDirty = a.pool.source, len(into.rows), boxes, a.flags&anyDirty != 0
		into.rows = append(append(into.rows, a.rowWords()...), a.tickRowWords()...)
		for i, b := range a.pool.boxes {
			if err := b.typ.Clone(into.box(boxes, b.typ), a.at(^location(i))); err != nil {
				return fmt.Errorf("%s, %s: %w", a.pool.title(), a.pool.ownerOf(^location(i)), err)
			}
			boxes++
		}
	}
	into.taken = true
	return nil
}

func (snap *Snapshot) box(i int, typ *values.Type) pointer {
	if i == len(snap.boxes) {
		snap.boxes = append(snap.boxes, snapshotBox{})
	}
	if b := &snap.boxes[i]; b.typ == nil || b.typ.Go != typ.Go {
		*b = snapshotBox{typ, typ.New()}
	}
	return snap.boxes[i].value
}

func (p *program) ownerOf(s location) string {
	if at := slices.IndexFunc(p.cells, func(c *cell) bool { return c.location == s }); at >= 0 {
		return fmt.Sprintf("key %q", p.cells[at].key.name)
	}
	at := slices.IndexFunc(p.places, func(p *Place) bool { return p.memory != nil && p.memoryAt == s })
	return fmt.Sprintf("the memory of node %q", p.places[at].Path())
}

// Restore puts the system back as it was, between updates, calling no hook but Abandoned and then Restored.
// Trees that have been reloaded since are then reloaded again, but keys keep their values.
//
// Agents attached since are dropped; removing their entities is the game's business. For
// entities removed since, the game makes new ones, and remap gives the present entity for each
// of the snapshot's. It may be nil if none has changed. After an error nothing has changed,
// unless an Abandoned hook has removed an entity that the snapshot needs.
func (s *System) Restore(from *Snapshot, remap func(donburi.Entity) donburi.Entity) error {
	s.mustBeOutsideHooks("Restore")
	if !from.taken {
		return errors.New("the snapshot is empty; take one with System.Snapshot")
	}
	mapped := &s.restoring.header
	at := func(i int) (*image.Header, *program) {
		r := &from.records[i]
		if remap == nil {
			return &r.Header, r.program
		}
		more := mapped.MoreSquads[:0]
		for _, squad := range r.MoreSquads {
			more = append(more, remap(squad))
		}
		*mapped = r.Header
		mapped.MoreSquads = more
		mapped.Entity = remap(r.Entity)
		if r.Squad != donburi.Null {
			mapped.Squad = remap(r.Squad)
		}
		return mapped, r.program
	}
	err := s.replaceRecords(from.clock, len(from.records), at, func(i int, a *agent) { from.fill(&from.records[i], a, remap) })
	if err == nil && s.edition != nil && s.edition != from.edition {
		s.reloadRestored()
	}
	return err
}

func (snap *Snapshot) fill(r *snapshotRecord, a *agent, remap func(donburi.Entity) donburi.Entity) {
	copied := copy(a.rowWords(), snap.rows[r.rowAt:])
	copy(a.tickRowWords(), snap.rows[r.rowAt+copied:])
	a.flags |= flagIf(r.isDirty, anyDirty)
	for i, b := range a.pool.boxes {
		_ = b.typ.Clone(a.at(^location(i)), snap.boxes[r.boxAt+i].value) // taking the snapshot showed that this works
	}
	for _, v := range a.pool.revived {
		v.typ.Revive(a.at(v.location), remap)
	}
	for _, c := range a.pool.entityCells {
		*a.referenceOf(c) = 0
		if held := (*donburi.Entity)(a.at(c.location)); a.pool.system.isAlive(*held) {
			a.addReference(c)
		} else if entityAt(inRows(snap.rows[r.rowAt:], a.pool.rowWords, c.location)) != donburi.Null {
			*held = donburi.Null
			a.lose(c)
		}
	}
}
