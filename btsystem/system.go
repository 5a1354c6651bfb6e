package btsystem

import (
	"iter"
	"math/bits"
	"reflect"
	"time"

	"github.com/yohamta/donburi"
)

// System runs the agents of one world. It belongs to one goroutine at a time; only a
// [Handle] may be used from others. Systems share nothing, so each may have a goroutine.
type System struct {
	now, exact time.Duration // with and without the nanosecond that rule 5 adds to each step
	step       time.Duration
	pages      []*page
	bits       []pageBits
	pageAlarms []time.Duration // the earliest in each page
	firstAlarm time.Duration
	// disturbed is set by whatever may make a quick turn more than a tick, or change who has a turn.
	disturbed  bool
	prefetched uint64 // keeps the loads from being optimised away
	quickTurns int
	mail       mailbox
	tracing    bool
	stats      Stats

	contexts []*Context
	depth    int
	updating bool
	updates  int
	epoch    uint64
	budget   int
	resumeAt int      // the slot at which the budget ran out
	held     []*agent // attached during this update
	retired  []retiredStorage

	reloads   [][2]*Tree // waiting for hooks to return, or for an earlier one
	reloading bool

	world    donburi.World
	entities []entityRecord   // by donburi's id
	removing []donburi.Entity // those whose removal has begun, and may not have ended
	links    []entityLink
	freeLink uint32

	slots    numbers
	agents   int
	seed     uint64
	attached uint64 // agents so far

	pools     map[*program]*pool
	lastPool  *pool
	poolLimit int
	variants  map[variantKey]*program
	squads    map[*Schema]*program
	moving    movingState
	restoring restoring

	tracers []*func(Event)
	locals  map[reflect.Type]any
	caches  map[donburi.IComponentType]slotCache

	preparers []preparer // among the locals
}

// Options configure a [System]. The zero value works.
type Options struct {
	_ [0]func() // lets it gain fields of any type
	// Seed is what the agents' generators derive from.
	Seed uint64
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
	s := &System{
		world: w, seed: atMostOne(options, "New").Seed, firstAlarm: Never, links: make([]entityLink, 1),
		pools: map[*program]*pool{}, variants: map[variantKey]*program{}, squads: map[*Schema]*program{},
		locals: map[reflect.Type]any{}, caches: map[donburi.IComponentType]slotCache{},
	}
	w.OnRemove(s.entityRemoved)
	return s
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
	stats.Agents, stats.Awake, stats.Ticks = s.agents, stats.Awake+s.quickTurns, stats.Ticks+s.quickTurns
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
		for a := range s.records() {
			if a.flags&isSquad == 0 && !yield(a.handle()) {
				return
			}
		}
	}
}

// records goes through agents and squads.
func (s *System) records() iter.Seq[*agent] {
	return func(yield func(*agent) bool) {
		for i := 0; i < len(s.slots.taken); i++ {
			for set := s.slots.taken[i]; set != 0; set &= set - 1 {
				if a := &s.pages[i].agents[bits.TrailingZeros64(set)]; a.pool != nil && !yield(a) {
					return
				}
			}
		}
	}
}
