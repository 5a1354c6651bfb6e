package btsystem

import (
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/witness"
)

// records are the agents and squads of a system. Each has a seat: a number that gives the order of turns.
type records struct {
	pages      []*page
	seats      allocator
	retired    []retiredStorage
	agentCount int
	seed       uint64 // what the agents' generators derive from
	attached   uint64 // agents so far
}

// agent is what every turn and every write needs. A squad has such a record too.
type agent struct {
	row, tickRow pointer        // see store_row.go
	entry        *donburi.Entry // see freshEntry
	entity       donburi.Entity
	pool         *pool // nil while the seat is free

	seat       uint32
	generation uint32 // counts the records that have had this seat, so that an old handle finds none
	rowIndex   uint32 // in the pool
	flags      agentFlags
}

// details are what every agent has, and few turns need.
type details struct {
	random rand.PCG
	serial uint64        // the number of agents attached before it
	since  time.Duration // see keepsTime and collectDelta
}

// extras are the rest of a record. Most agents have no use for them, so a page gets its own when they are first asked for.
type extras struct {
	skew    time.Duration // how far its clock is ahead of the system's, if it is skewed
	pace    *pace
	squad   *agent // the one that it joined first
	ties    *ties
	tickets *ticket // of its tasks' handles

	nextAbandoned uint32 // see abandonEach
}

type agentFlags uint32

const (
	paused agentFlags = 1 << iota
	stopped
	paced     // its clock is in extras.pace
	skewed    // its clock is the system's, plus extras.skew
	newcomer  // has no turn until this update is over
	behind    // may be owed time from an interval or a budget that has been lifted
	unsettled // its row has been filled in, and hooks have yet to hear of it
	anyDirty  // some of its observers need a look
	inSquad
	inMoreSquads // is in the squads of extras.ties too
	isSquad
	leaving     // being detached
	orphaned    // only on a turn's ghost
	readsTraced // its keys are read the slow way, for TraceUnobserved

	ownClock = paused | paced | skewed | behind
)

const pageSize = 64

// Records never move, so that handles can point at them.
type page struct {
	agents  [pageSize]agent
	quick   [pageSize]quickTick
	details [pageSize]details
	extras  *[pageSize]extras
}

func (s *System) record(seat uint32) *agent { return &s.pages[seat/pageSize].agents[seat%pageSize] }

func (a *agent) details() *details {
	return &a.pool.system.pages[a.seat/pageSize].details[a.seat%pageSize]
}

func (a *agent) hasExtras() bool { return a.pool.system.pages[a.seat/pageSize].extras != nil }

func (a *agent) extras() *extras {
	page := a.pool.system.pages[a.seat/pageSize]
	if page.extras == nil {
		page.extras = new([pageSize]extras)
	}
	return &page.extras[a.seat%pageSize]
}

func (a *agent) handle() Agent { return Agent{a, a.generation} }

// occupy makes a seat that has been taken the record of an entity.
func (s *System) occupy(seat uint32, entry *donburi.Entry, p *program) *agent {
	for int(seat/pageSize) >= len(s.pages) {
		s.pages = append(s.pages, new(page))
		s.addPage()
	}
	a := s.record(seat)
	*a = agent{seat: seat, generation: a.generation, entry: entry, entity: entry.Entity()}
	s.poolFor(p).giveRow(a)
	*a.details() = details{since: s.exact}
	if a.hasExtras() {
		*a.extras() = extras{pace: a.extras().pace, ties: a.extras().ties}
	}

	if p.tree == nil {
		a.flags = isSquad | stopped
	} else {
		s.agentCount++
	}
	a.giveComponents()
	s.entity(entry.Entity()).seats[a.role()] = seat + 1
	return a
}

// freshEntry gives the agent's entry. donburi has one Entry for all entities that ever have an id,
// and World.Entry points it at whichever it is asked about, even a dead one.
func (a *agent) freshEntry() *donburi.Entry {
	if a.entry.Entity() != a.entity {
		return a.repairEntry()
	}
	return a.entry
}

func (a *agent) repairEntry() *donburi.Entry {
	world, other := a.entry.World, a.entry.Entity()
	entry := world.Entry(a.entity)
	if world.Valid(other) { // a hook has removed its own entity, whose heir keeps the Entry
		dead := *entry
		world.Entry(other)
		return &dead
	}
	return entry
}

// retiredStorage waits until no hook is running (rule 37).
type retiredStorage struct {
	pool     *pool
	rowIndex uint32
	seat     uint32
	withSeat bool
}

// release ends a record, whose hooks have all been called.
func (s *System) release(a *agent) {
	a.announce(news{Change: witness.Detached})
	if a.flags&isSquad != 0 {
		a.disband()
	} else {
		a.leaveSquads()
		s.agentCount--
		s.noteForTagging(a.entity)
	}
	a.revokeHandles()
	a.dropReferences()
	s.entity(a.entity).seats[a.role()] = 0
	a.stopTicking()
	s.sleep(a)
	s.setAlarm(a.seat, Never)
	s.retired = append(s.retired, retiredStorage{a.pool, a.rowIndex, a.seat, true})
	*a = agent{seat: a.seat, generation: a.generation + 1}
	if s.depth == 0 {
		s.reclaim()
	}
}

// reclaim does what had to wait until no hook was running.
func (s *System) reclaim() {
	for _, r := range s.retired {
		r.pool.vacate(r.rowIndex)
		if r.withSeat {
			s.seats.give(r.seat)
			s.forgetCached(r.seat)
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

// forgetExecution forgets where execution stands, without calling any hook.
func (a *agent) forgetExecution() {
	a.revokeHandles()
	clear(a.words())
	for _, p := range a.pool.places {
		if p.calledAt != 0 {
			*a.called(p) &= hookInitialized
		}
		if p.isNode() {
			st := a.state(p.node)
			*st = nodeState{flags: st.flags & (switchedOff | wasEntered), last: st.last}
			*a.course(p.node) = course{}
		}
		if p.perRun {
			a.forgetMemory(p)
		}
	}
	a.stopTicking()
}
