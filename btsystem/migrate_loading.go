package btsystem

import (
	"errors"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/witness"
)

// loading matches the shapes of one save with the game's trees, and then puts its records in place.
type loading struct {
	s          *System
	trees      []*Tree
	byName     map[string]*Tree
	squads     []*Schema
	migrations []*migration
}

func (v saving) Load(trees []*Tree, squads []*Schema) (image.Loading[Tree], error) {
	s := v.s
	if len(s.variants)+len(s.squadPrograms) > len(s.pools)+64 { // refused loads leave programs that no agent runs
		s.forgetUnusedPools()
	}
	if slices.Contains(trees, nil) {
		return nil, errors.New("there is a nil tree in Options.Trees")
	}
	if slices.Contains(squads, nil) {
		return nil, errors.New("there is a nil schema in Options.Squads")
	}
	l := &loading{s: s, byName: map[string]*Tree{}, squads: squads}
	for _, given := range trees {
		t := s.newest(given)
		if other := l.byName[given.name]; other != nil && other != t {
			return nil, fmt.Errorf("two trees in Options.Trees are named %q; compile one with another name", given.name)
		}
		l.trees, l.byName[given.name] = append(l.trees, t), t
	}
	for _, t := range l.trees {
		for _, name := range append([]string{t.name}, t.formerNames...) {
			if l.byName[name] == nil {
				l.byName[name] = t
			}
		}
	}
	return l, nil
}

func (l *loading) Tree(name string) *Tree { return l.byName[name] }

func (l *loading) Target(saved *image.Shape) (*image.Target, error) {
	m, err := l.match(saved)
	if err != nil {
		return nil, err
	}
	t := &image.Target{Migration: len(l.migrations), Places: make([]image.PlaceTarget, len(saved.Places)), Keys: make([]image.KeyTarget, len(saved.Keys))}
	l.migrations = append(l.migrations, m)
	for old, at := range m.newPlace {
		if at >= 0 {
			t.Places[old] = image.PlaceTarget{Kept: true, Memory: m.to.places[at].memory}
		}
	}
	for old, at := range m.newKey {
		if at >= 0 {
			t.Keys[old] = image.KeyTarget{Type: m.to.cells[at].key.typ, Remapped: m.oldKey[at] != old}
		}
	}
	return t, nil
}

func (l *loading) match(saved *image.Shape) (*migration, error) {
	if len(saved.Places) == 0 {
		return l.matchSquad(saved)
	}
	t := l.byName[saved.Tree]
	if t == nil {
		return nil, fmt.Errorf("the save has tree %q; add it to Options.Trees, or say which tree was that", saved.Tree)
	}
	return l.s.migrationTo(t, saved, func(at int) *Tree { return l.byName[saved.Places[at].Runs] }), nil
}

// matchSquad takes the game's schema that keeps most of a saved squad or, failing that, one made of the trees' keys.
func (l *loading) matchSquad(saved *image.Shape) (*migration, error) {
	var best *migration
	for _, schema := range l.squads {
		m := match(saved, l.s.squadProgram(schema))
		if m.likeness() > 0 && (best == nil || m.fitsBetterThan(best)) {
			best = m
		}
	}
	if best != nil {
		return best, nil
	}
	var found []*keyDef
	for _, key := range saved.Keys {
		if def := l.keyInTrees(key); def != nil {
			found = append(found, def)
		}
	}
	if len(found) == 0 && len(saved.Keys) > 0 {
		return nil, fmt.Errorf("the save has a squad with key %q; add its schema to Options.Squads", saved.Keys[0].Name)
	}
	return match(saved, l.s.squadProgram(schemaOf(found))), nil
}

// likeness counts the keys that are kept, and again those that also keep their type.
func (m *migration) likeness() (points int) {
	for old, at := range m.newKey {
		if at >= 0 {
			points++
		}
		if at >= 0 && sameType(&m.from.Keys[old], &m.to.shape().Keys[at]) {
			points++
		}
	}
	return points
}

func (m *migration) fitsBetterThan(other *migration) bool {
	if m.likeness() == other.likeness() {
		return len(m.to.cells) < len(other.to.cells)
	}
	return m.likeness() > other.likeness()
}

// keyInTrees finds what a saved key is now: by name and type if it can, else by name, else by a former name.
func (l *loading) keyInTrees(saved image.Key) (found *keyDef) {
	for _, t := range l.trees {
		def := t.schema.find(saved.Name)
		if def != nil && def.typ.Name() == saved.Type {
			return def
		}
		if found == nil {
			found = def
		}
	}
	for i := 0; found == nil && i < len(l.trees); i++ {
		found = byFormerName(l.trees[i].schema.all())[saved.Name]
	}
	return found
}

func (l *loading) migrationOf(r *image.Record) *migration { return l.migrations[r.Target.Migration] }

func (l *loading) Replace(clock image.Clock, records []image.Record) error {
	defer l.s.forgetUnusedPools()
	at := func(i int) (*image.Header, *program) { return &records[i].Header, l.migrationOf(&records[i]).to }
	return l.s.replaceRecords(clock, len(records), at, func(i int, a *agent) {
		m := l.migrationOf(&records[i])
		a.resetRow()
		m.adopt(a, &records[i].State)
		if !m.identical || a.flags&unsettled != 0 && !records[i].Unsettled {
			a.wake()
		}
		a.noticeLostValues(m, &records[i].State)
	})
}

// noticeLostValues tells observers of keys that the load has reset, or whose entities the game has not brought back.
func (a *agent) noticeLostValues(m *migration, state *image.State) {
	for _, old := range state.Changed {
		if at := m.newKey[old]; at >= 0 {
			a.lose(a.pool.cells[at])
		}
	}
	for _, c := range a.pool.entityCells {
		if old := m.oldKey[c.index]; old >= 0 && state.Keys[old] != nil && entityAt(a.at(c.location)) != entityAt(state.Keys[old]) {
			a.lose(c)
		}
	}
}

func (l *loading) Add(r *image.Record) error {
	s, m := l.s, l.migrationOf(r)
	if !s.isAlive(r.Entity) {
		return fmt.Errorf("%v is not in the world", r.Entity)
	}
	squads := append([]donburi.Entity{r.Squad}, r.MoreSquads...)
	for _, e := range squads {
		if e != donburi.Null && e != image.Dropped && s.recordOf(e, asSquad) == nil {
			return fmt.Errorf("the agent is in the squad on %v, which has none; make that first, or map it to donburi.Null", e)
		}
	}
	if old := s.recordOf(r.Entity, asAgent); old != nil {
		s.abandon(old)
	}
	if !s.isAlive(r.Entity) {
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
	s.epoch++
	a.setHeader(&r.Header)
	m.adopt(a, &r.State)
	a.noticeLostValues(m, &r.State)
	for _, e := range squads {
		a.joinSquad(s.recordOf(e, asSquad))
	}
	a.announce(news{Change: witness.Loaded})
	if r.Squad != donburi.Null {
		a.handle().Recheck() // the squad has moved on, or is gone
	}
	a.tellRestored()
	return nil
}
