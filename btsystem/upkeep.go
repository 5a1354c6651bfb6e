package btsystem

import (
	"reflect"
	"slices"
	"time"

	"github.com/kinome/kinome/internal/base/values"
)

// Upkeep looks after a key whose value changes by itself, as a mailbox does whose messages expire.
// N is what it must note beside the value. The notes are saved, rolled back and reloaded with the key.
type Upkeep[N any] interface {
	// Tend is called after each change of the key, before each turn, and at other times. value points at the
	// key's value, which it may edit; now is on the clock of the agent or squad that holds the key.
	// It reports whether it has changed the value, and when it next would. It must do nothing else.
	Tend(value any, notes *N, now time.Duration) (changed bool, next time.Duration)
}

// upkeep is an Upkeep without its type parameter.
type upkeep struct {
	given any
	notes *values.Type
	tend  func(value any, notes pointer, now time.Duration) (changed bool, next time.Duration)
}

// SetUpkeep has a key looked after wherever a schema, or a child of it, declares the key. Call it before any tree runs on the schema.
func SetUpkeep[N any](s *Schema, key AnyKey, u Upkeep[N]) {
	def := definitionOf(key)
	if s == nil || def == nil || u == nil || s.find(def.name) == nil || !s.find(def.name).is(def) {
		misuse("SetUpkeep takes a schema, one of its keys, and an Upkeep")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.upkeeps == nil {
		s.upkeeps = map[uint32]*upkeep{}
	}
	s.upkeeps[def.id] = &upkeep{u, values.For[N](), func(value any, notes pointer, now time.Duration) (bool, time.Duration) {
		return u.Tend(value, (*N)(notes), now)
	}}
	declarations.Add(1)
}

// Upkeep gives what [SetUpkeep] was given for a key, or nil.
func (s *Schema) Upkeep(key AnyKey) any {
	if def := definitionOf(key); def != nil && s.upkeepOf(def) != nil {
		return s.upkeepOf(def).given
	}
	return nil
}

func (s *Schema) upkeepOf(def *keyDef) *upkeep {
	s.mu.Lock()
	u := s.upkeeps[def.id]
	s.mu.Unlock()
	for i := 0; u == nil && i < len(s.parents); i++ {
		u = s.parents[i].upkeepOf(def)
	}
	return u
}

// UpkeepNotes points at the notes that an [Upkeep] keeps of a key on a board, or gives nil. It is for keeping
// them in step with a write that Tend could not make sense of. Do not keep the pointer.
func UpkeepNotes[N any](b Board, key AnyKey) *N {
	a, c := locate(b, definitionOf(key), false)
	if a == nil || c.upkeep == nil || c.upkeep.notes.Go != reflect.TypeFor[N]() {
		return nil
	}
	return (*N)(a.at(c.notes.location))
}

// linkUpkeep gives a key's cell its upkeep, and a second cell for the notes. It gives that, or nil if there is no upkeep.
func (l *linker) linkUpkeep(c *cell, u *upkeep) *cell {
	if u == nil {
		return nil
	}
	const suffix = " (notes)"
	notes := l.cell(newKeyDef(c.key.name+suffix, u.notes, u.notes.Zero))
	notes.owner, notes.local, notes.ofSlot, notes.isHidden = c.owner, c.local+suffix, c.ofSlot, true
	for _, former := range c.key.formerNames {
		notes.key.formerNames = append(notes.key.formerNames, former+suffix)
	}
	c.upkeep, c.notes, c.needsCare = u, notes, true
	l.tended = append(l.tended, c)
	return notes
}

// careFor follows a write to a list, or to a key that has an upkeep.
func (a *agent) careFor(c *cell) {
	if c.isList {
		a.unshareList(c)
	}
	if c.upkeep == nil {
		return
	}
	if _, next := a.tend(c); next != Never && a.flags&isSquad == 0 {
		a.wake() // its turn will set the alarm
	}
}

func (a *agent) tend(c *cell) (changed bool, next time.Duration) {
	return c.upkeep.tend(c.key.typ.Box(a.at(c.location)), a.at(c.notes.location), a.now())
}

// tendKeys brings the keys that have an upkeep up to date.
func (a *agent) tendKeys() {
	h := a.handle()
	for _, c := range a.pool.tended {
		if changed, _ := a.tend(c); changed {
			a.changed(c)
		}
		if h.live() == nil { // a tracer has removed it
			return
		}
	}
}

// tendKeys begins a turn. No node is the writer of what changes.
func (t *turn) tendKeys() {
	t.place = nil
	t.agent.tendKeys()
	t.unwindIfOrphaned()
}

// nextUpkeep gives the time when a key next needs tending, at the end of a turn.
func (a *agent) nextUpkeep() time.Duration {
	first := Never
	for _, c := range a.pool.tended {
		_, next := a.tend(c) // the clock has not moved since it was tended
		first = min(first, next)
	}
	return first
}

// tendedSquads is a Local. Squads have no turns, so their keys are tended before anyone's.
type tendedSquads struct {
	squads []Agent
	noted  map[Agent]bool // since a squad gets a new row in each reload
}

// Reset keeps the list, since squads that outlast a rollback keep their handles.
func (*tendedSquads) Reset() {}

func (t *tendedSquads) BeforeTurns() {
	t.squads = slices.DeleteFunc(t.squads, func(squad Agent) bool {
		if !squad.Valid() {
			delete(t.noted, squad)
		}
		return !squad.Valid()
	})
	for _, squad := range t.squads {
		if a := squad.live(); a != nil {
			a.tendKeys()
		}
	}
}

func (a *agent) noteTendedSquad() {
	t := Local[tendedSquads](a.pool.system)
	if t.noted == nil {
		t.noted = map[Agent]bool{}
	}
	if !t.noted[a.handle()] {
		t.squads, t.noted[a.handle()] = append(t.squads, a.handle()), true
	}
}
