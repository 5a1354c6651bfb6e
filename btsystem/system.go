package btsystem

import (
	"iter"
	"math/bits"
	"reflect"
	"slices"
	"time"

	"github.com/yohamta/donburi"
)

// System runs the agents of one world. It belongs to one goroutine at a time; only a
// [Handle] may be used from others. Systems share nothing, so each may have a goroutine.
type System struct {
	toolSeam
	clock
	scheduler
	mail handleResults
	tracerList
	callStack

	world  donburi.World
	shared *worldState
	closed bool
	componentLink
	records
	entityIndex
	programs
	extensions

	reloader
	moving    movingState
	restoring restoring
}

// Options configure a [System]. The zero value works.
type Options struct {
	_ [0]func() // lets it gain fields of any type
	// Seed is what the agents' generators derive from.
	Seed uint64
	// SpreadServices keeps agents that start together from running their services in the same updates. It
	// shortens each service's first interval, by another share for each agent, and not at all for the first (rule 16).
	SpreadServices bool
}

// Stats count what the last update did.
type Stats struct {
	// Agents is the number attached now.
	Agents int
	// Awake is the number that had a turn or were deferred. The others cost nothing.
	Awake int
	// Ticks counts calls of tasks' Tick hooks, and Aborts the branches that were interrupted.
	Ticks, Aborts int
	// Deferred is the number whose turn the budget put off.
	Deferred int
}

// New makes the system for a world.
func New(w donburi.World, options ...Options) *System {
	if w == nil {
		misuse("New was given a nil world")
	}
	s := &System{world: w, shared: stateOf(w)}
	o := atMostOne(options, "New")
	s.seed, s.spreadsServices, s.firstAlarm = o.Seed, o.SpreadServices, Never
	s.references = make([]reference, 1)
	s.programs = programs{pools: map[*program]*pool{}, variants: map[variantKey]*program{}, squadPrograms: map[*Schema]*program{}}
	s.extensions = extensions{locals: map[reflect.Type]any{}, provided: map[reflect.Type]any{}, caches: map[donburi.IComponentType]seatCache{}}
	s.host.Storage = storage{s}
	s.shared.systems = append(s.shared.systems, s)
	w.OnRemove(s.entityRemoved)
	s.watchCreation()
	return s
}

// Close detaches every agent, with its exit hooks, and ends every squad, which also cancels background
// work. Call it when a scene ends. Afterwards Update does nothing, and Attach panics. A hook may call it.
func (s *System) Close() {
	var failure firstPanic
	for a := range s.allRecords() {
		if a.flags&isSquad == 0 { // exit hooks may still read their squads' keys
			failure.during(a.handle().Detach)
		}
	}
	s.closed = true
	for a := range s.allRecords() { // squads, agents that hooks have attached, and those that a panic has stopped
		failure.during(a.handle().Detach)
	}
	s.shared.systems = slices.DeleteFunc(s.shared.systems, func(other *System) bool { return other == s })
	failure.raise()
}

// World gives the system's world.
func (s *System) World() donburi.World { return s.world }

// Now gives the game clock, counted as [Context.Now] is. It stops after 292 years.
func (s *System) Now() time.Duration { return s.now }

// Updates gives the number of updates so far, counting one that is under way.
func (s *System) Updates() int { return s.updates }

// Epoch changes with every update, turn by hand, load and rollback. An index of
// the world that was built in this epoch is as fresh as one can be.
func (s *System) Epoch() uint64 { return s.epoch }

// Stats gives the counters of the last update.
func (s *System) Stats() Stats {
	stats := s.stats
	stats.Agents, stats.Awake, stats.Ticks = s.agentCount, stats.Awake+s.quickTurns, stats.Ticks+s.quickTurns
	return stats
}

// Agent finds an entity's agent.
func (s *System) Agent(e donburi.Entity) (Agent, bool) {
	if a := s.recordOf(e, asAgent); a != nil {
		return a.handle(), true
	}
	return Agent{}, false
}

// Agents goes through the agents in the order of their turns.
func (s *System) Agents() iter.Seq[Agent] {
	return func(yield func(Agent) bool) {
		for a := range s.allRecords() {
			if a.flags&isSquad == 0 && !yield(a.handle()) {
				return
			}
		}
	}
}

// allRecords goes through agents and squads.
func (s *System) allRecords() iter.Seq[*agent] {
	return func(yield func(*agent) bool) {
		for i := 0; i < len(s.seats.taken); i++ {
			for set := s.seats.taken[i]; set != 0; set &= set - 1 {
				if a := &s.pages[i].agents[bits.TrailingZeros64(set)]; a.pool != nil && !yield(a) {
					return
				}
			}
		}
	}
}
