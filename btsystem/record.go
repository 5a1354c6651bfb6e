package btsystem

import (
	"math/rand/v2"
	"time"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/internal/base/archetype"
	"github.com/kinome/kinome/internal/base/state"
)

// agent is what every turn and every write needs. A squad has such a record too.
type agent struct {
	row, tickRow pointer
	entry        *donburi.Entry
	pool         *pool // nil while the slot is free

	slot, generation uint32
	rowIndex         uint32
	flags            agentFlags
}

// extra is the rest of an agent's record.
type extra struct {
	entity  donburi.Entity
	random  rand.PCG
	serial  uint64        // the number of agents attached before it
	since   time.Duration // see keepsTime and collectDelta
	skew    time.Duration // how far its clock is ahead of the system's, unless it is paced
	pace    *pace
	squad   *agent
	members *[]*agent // of a squad, in slot order
	tickets *ticket
}

type agentFlags uint32

const (
	paused agentFlags = 1 << iota
	stopped
	paced
	skewed
	held      // until this update is over
	behind    // may be owed time from an interval or a budget that has been lifted
	unsettled // its row has been filled in, and hooks have yet to hear of it
	anyDirty
	inSquad
	isSquad
	leaving  // being detached
	orphaned // only on a context's ghost

	ownClock = paused | paced | skewed | behind
)

const pageSize = 64

// Records never move, so that handles can point at them.
type page struct {
	agents [pageSize]agent
	quick  [pageSize]quickTick
	alarms [pageSize]time.Duration
	extras [pageSize]extra
}

func (s *System) record(slot uint32) *agent { return &s.pages[slot/pageSize].agents[slot%pageSize] }

func (a *agent) extra() *extra { return &a.pool.system.pages[a.slot/pageSize].extras[a.slot%pageSize] }

func (a *agent) handle() Agent { return Agent{a, a.generation} }

// occupy makes a slot that has been taken the record of an entity.
func (s *System) occupy(slot uint32, entry *donburi.Entry, p *program) *agent {
	for int(slot/pageSize) >= len(s.pages) {
		fresh := new(page)
		for i := range fresh.alarms {
			fresh.alarms[i] = Never
		}
		s.pages, s.bits, s.pageAlarms = append(s.pages, fresh), append(s.bits, pageBits{}), append(s.pageAlarms, Never)
	}
	a := s.record(slot)
	*a = agent{slot: slot, generation: a.generation, entry: entry}
	s.poolFor(p).house(a)
	*a.extra() = extra{entity: entry.Entity(), pace: a.extra().pace, since: s.exact}

	// The components of an agent share one value, which saves memory.
	ref := state.To(a)
	if p.tree == nil {
		a.flags, a.extra().members = isSquad|stopped, new([]*agent)
		give(entry, components.Squad, &ref)
	} else {
		s.agents++
		give(entry, components.Agent, &ref)
		give(entry, components.Blackboard, &ref)
		give(entry, components.NodeMemory, &ref)
	}
	s.entity(entry.Entity()).slots[a.role()] = slot + 1
	return a
}

func give(entry *donburi.Entry, component donburi.IComponentType, ref *state.Ref) {
	archetype.Add(entry, component)
	entry.SetComponent(component, unsafe.Pointer(ref))
}

// retiredStorage waits until no hook is running (rule 37).
type retiredStorage struct {
	pool     *pool
	rowIndex uint32
	slot     uint32
	withSlot bool
}

// release ends a record, whose hooks have all been called.
func (s *System) release(a *agent) {
	if a.flags&isSquad != 0 {
		a.disband()
	} else {
		a.leaveSquad()
		s.agents--
	}
	a.revokeHandles()
	a.unlinkEntities()
	s.entity(a.extra().entity).slots[a.role()] = 0
	a.stopTicking()
	s.sleep(a)
	s.setAlarm(a.slot, Never)
	s.retired = append(s.retired, retiredStorage{a.pool, a.rowIndex, a.slot, true})
	*a = agent{slot: a.slot, generation: a.generation + 1}
	if s.depth == 0 {
		s.reclaim()
	}
}

// reclaim does what had to wait until no hook was running.
func (s *System) reclaim() {
	for _, r := range s.retired {
		r.pool.vacate(r.rowIndex)
		if r.withSlot {
			s.slots.give(r.slot)
			s.forgetCached(r.slot)
		}
	}
	clear(s.retired)
	s.retired = s.retired[:0]
	if len(s.pools) > max(s.poolLimit, 64) {
		s.forgetUnusedPools()
	}
	if len(s.reloads) > 0 {
		s.reloadInOrder()
	}
}

// wipe forgets where execution stands, without calling any hook.
func (a *agent) wipe() {
	a.revokeHandles()
	clear(a.words())
	for _, p := range a.pool.places {
		if p.marksAt != 0 {
			*a.marks(p) &= hookInitialized
		}
		if p.isNode() {
			st := a.state(p.node)
			*st = nodeState{flags: st.flags & (disabled | wasEntered), last: st.last}
		}
	}
	a.stopTicking()
}
