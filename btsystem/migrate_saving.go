package btsystem

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/values"
)

func init() {
	image.EngineOf = func(system any) image.Engine {
		s := system.(*System)
		s.mustBeOutsideHooks("saving or loading")
		if len(s.variants) > len(s.pools)+64 { // refused loads leave programs that no agent runs
			s.forgetUnusedPools()
		}
		return saving{s}
	}
}

// saving is a system as package btsave sees it.
type saving struct{ s *System }

func (v saving) Clock() image.Clock { return v.s.savedClock() }

func (v saving) Capture(only donburi.Entity, visit func(*image.Record) error) error {
	v.s.readMail()
	var r image.Record
	capture := func(a *agent) error {
		a.header(&r.Header)
		a.capture(&r.State)
		r.Shape = a.pool.shape()
		return visit(&r)
	}
	if only != donburi.Null {
		return capture(v.s.recordOf(only, asAgent))
	}
	for a := range v.s.allRecords() {
		if err := capture(a); err != nil {
			return err
		}
	}
	return nil
}

func (saving) Steady(r *image.Record) {
	r.Awake, r.Alarm, r.Since, r.Base, r.Anchor, r.Unsettled, r.Behind = false, 0, 0, 0, 0, false, false
	r.ServedIn = 0
	for i := range r.Places {
		p := &r.Places[i]
		p.Dirty, p.Timed, p.Recheck, p.Flags = false, false, 0, p.Flags&^uint16(woken)
		if p.Follow == uint8(followNothing) {
			p.Detail = 0 // which observer a gate was last found closed by
		}
	}
}

func (v saving) TreeTarget(saved *image.Shape, find func(name string) any) (target *image.Target, err error) {
	tree := func(name string) *Tree {
		t, _ := find(name).(*Tree)
		if t == nil && err == nil {
			err = fmt.Errorf("the save has tree %q; add it to Options.Trees", name)
		}
		return t
	}
	if t := tree(saved.Tree); t != nil {
		target = targetOf(v.s.migrationTo(t, saved, func(at int) *Tree { return tree(saved.Places[at].Runs) }))
	}
	return target, err
}

func (v saving) SquadTarget(saved *image.Shape, schema any) *image.Target {
	return targetOf(match(saved, v.s.squadProgram(schema.(*Schema))))
}

func targetOf(m *migration) *image.Target {
	t := &image.Target{Migration: m, Memory: make([]*values.Type, len(m.from.Places)), Keys: make([]*values.Type, len(m.from.Keys))}
	for old, at := range m.newPlace {
		if at >= 0 {
			t.Memory[old] = m.to.places[at].memory
		}
	}
	for at, old := range m.oldKey {
		if old >= 0 {
			t.Keys[old] = m.to.cells[at].key.typ
		}
	}
	return t
}

func migrationOf(r *image.Record) *migration { return r.Target.Migration.(*migration) }

func (v saving) Replace(clock image.Clock, records []image.Record) error {
	defer v.s.forgetUnusedPools()
	at := func(i int) (*image.Header, *program) { return &records[i].Header, migrationOf(&records[i]).to }
	return v.s.replaceRecords(clock, len(records), at, func(i int, a *agent) {
		m := migrationOf(&records[i])
		a.resetRow()
		m.adopt(a, &records[i].State)
		if !m.identical {
			a.wake()
		}
		a.noticeLostEntities(m, &records[i].State)
	})
}

// noticeLostEntities tells observers of keys whose entities the game has not brought back.
func (a *agent) noticeLostEntities(m *migration, state *image.State) {
	for _, c := range a.pool.entityCells {
		if old := m.oldKey[c.index]; old >= 0 && entityAt(a.at(c.location)) != entityAt(state.Keys[old]) {
			a.lose(c)
		}
	}
}

func (v saving) Add(r *image.Record) error {
	s, m := v.s, migrationOf(r)
	if !s.isAlive(r.Entity) {
		return fmt.Errorf("%v is not in the world", r.Entity)
	}
	squads := append([]donburi.Entity{r.Squad}, r.MoreSquads...)
	for _, e := range squads {
		if e != donburi.Null && e != image.Dropped && s.recordOf(e, asSquad) == nil {
			return fmt.Errorf("the agent is in the squad on %v, which has none; make that first, or map it to donburi.Null", e)
		}
	}
	if old := s.recordOf(r.Entity, asAgent); old != nil && !s.abandon(old) && !s.isAlive(r.Entity) {
		return fmt.Errorf("%v was removed by an Abandoned hook", r.Entity)
	}
	a := s.recordOf(r.Entity, asAgent)
	if a == nil {
		a = s.occupy(s.seats.take(), s.world.Entry(r.Entity), m.to)
		s.attached++
	} else {
		a.leaveSquads()
		a.changeRow(m.to)
		a.resetRow()
	}
	a.setHeader(&r.Header)
	m.adopt(a, &r.State)
	a.noticeLostEntities(m, &r.State)
	for _, e := range squads {
		a.joinSquad(s.recordOf(e, asSquad))
	}
	if r.Squad != donburi.Null {
		a.handle().Recheck() // the squad has moved on, or is gone
	}
	a.tellRestored()
	return nil
}
