package btsystem

import (
	"slices"
	"time"

	"github.com/kinome/kinome/internal/base/witness"
)

type (
	anyWitness = witness.Witness[Agent, Place]
	news       = witness.News[Place]
)

// Recording is how debuggers reach a system.
func (forTools) Recording(s *System) witness.Engine[Agent, Place] { return recording{s} }

// recording is a system as a recorder sees it.
type recording struct{ s *System }

func (v recording) Add(w anyWitness) (remove func()) {
	s := v.s
	s.witnesses, s.tracing = append(slices.Clip(s.witnesses), w), true
	return func() {
		s.witnesses = slices.DeleteFunc(slices.Clone(s.witnesses), func(other anyWitness) bool { return other == w })
		s.noteListeners()
	}
}

func (v recording) Time() time.Duration { return v.s.exact }

func (v recording) TimeNextUpdate(lap func(*Place)) { v.s.nextLap = lap }

func (v recording) Updating() bool { return v.s.updating }

func (recording) Seat(h Agent) (seat uint32, serial uint64) {
	return h.record.seat, h.record.details().serial
}

func (v recording) At(seat uint32) Agent { return v.s.record(seat).handle() }

func (recording) Keys(h Agent) []witness.Key { return h.record.pool.witnessedKeys() }

func (recording) Value(h Agent, key int) pointer {
	a := h.record
	c := a.pool.cells[key]
	if a.flags&inSquad != 0 && c.owner == nil {
		if squad, shared := a.sharedKey(c.key.id); squad != nil {
			return squad.at(shared.location)
		}
	}
	return a.at(c.location)
}

func (p *program) witnessedKeys() []witness.Key {
	keys := make([]witness.Key, len(p.cells))
	for i, c := range p.cells {
		keys[i] = witness.Key{Name: c.key.name, Type: c.key.typ, Initial: c.key.initial, Hidden: c.isHidden || c.key.computed != nil}
	}
	return keys
}

// NestedPart says how a condition inside another was made.
func (forTools) NestedPart(d Decorator) witness.Part {
	made := d.part.enabled()
	return witness.Part{Impl: made.impl, Negated: made.negated}
}

// Part says how a place was made.
func (forTools) Part(p *Place) witness.Part {
	made := witness.Part{
		Impl: p.impl, Negated: p.negated, Keys: map[string]string{}, IsOpen: p.readsWorld || p.rolls != nil,
		Asks: p.questions(), PollInterval: p.pollInterval, RestartsWhenPassing: p.restarts, RepeatsAtOnce: p.atOnce,
	}
	var note func(*keyDef)
	note = func(def *keyDef) {
		if def.computed != nil {
			for _, key := range def.computed.Observes {
				note(key.definition())
			}
		} else if c := p.keys.find(def.id); c != nil {
			made.Keys[def.name] = c.key.name
			made.IsOpen = made.IsOpen || c.key.computed != nil
		}
	}
	for _, def := range slices.Concat(p.named, p.inputs) {
		note(def)
	}
	return made
}

// questions lists what the engine may ask the place's hooks.
func (p *Place) questions() (asked []witness.Question) {
	for q, hasHook := range [witness.Questions]bool{
		witness.Passes: p.check != nil, witness.IsReady: p.ready != nil, witness.Repeats: p.repeat != nil,
		witness.IfSucceeded: p.changeResult != nil, witness.IfFailed: p.changeResult != nil, witness.BeforeRound: p.beforeRound != nil,
		witness.Starts: p.execute != nil, witness.AbortsSlowly: p.abort != nil,
		witness.First: p.next != nil, witness.Then: p.next != nil, witness.Prefers: p.reconsider != nil,
		witness.Outranks: p.outranks != nil, witness.Decides: p.join != nil,
	} {
		if hasHook {
			asked = append(asked, witness.Question(q))
		}
	}
	return asked
}

// announce tells witnesses of a change to an agent.
func (a *agent) announce(n news) {
	if s := a.pool.system; s.tracing && a.flags&(isSquad|orphaned) == 0 {
		n.Late = a.isPastItsTurn()
		for _, w := range s.witnesses {
			w.Changed(a.seat, a.handle(), n)
		}
	}
}

func (a *agent) isPastItsTurn() bool {
	s := a.pool.system
	return s.updating && s.turns[0].agent != a && !s.isStillToCome(a)
}

// answered tells witnesses what a hook has said.
func (t *turn) answered(p *Place, q witness.Question, answer int) {
	if t.system.tracing {
		t.tellAnswer(p, q, answer)
	}
}

func (t *turn) tellAnswer(p *Place, q witness.Question, answer int) {
	if t.isIdle {
		return
	}
	for _, w := range t.system.witnesses {
		w.Answered(t.seat, p, q, answer)
	}
}

// witnessWrite tells witnesses that one of the agent's keys has a new value.
func (a *agent) witnessWrite(c *cell, value pointer) {
	s := a.pool.system
	if len(s.witnesses) == 0 || a.flags&orphaned != 0 {
		return
	}
	var origin witness.Origin[Agent, Place]
	if s.depth > 0 { // as it is throughout an update
		t := s.turns[s.depth-1]
		origin.By = t.place
		if t.place != nil && t.agent != a {
			origin.Other = t.Agent()
		}
		origin.Late = s.turns[0].agent != a && a.isPastItsTurn()
	}
	for _, w := range s.witnesses {
		w.Wrote(a.seat, c.index, value, origin)
	}
}

// witnessSharedWrite is witnessWrite for all members of a squad that have the key.
func (a *agent) witnessSharedWrite(shared *cell) {
	for member := range (Squad{a.handle()}).Members() {
		m := member.record
		if c := m.pool.keys.find(shared.key.id); c != nil && m.seesKeyOf(a, shared) {
			m.witnessWrite(c, a.at(shared.location))
		}
	}
}
