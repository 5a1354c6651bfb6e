package btsystem

import (
	"math/bits"
	"unsafe"

	"github.com/kinome/kinome/internal/base/archetype"
	"github.com/kinome/kinome/internal/base/prefetch"
)

// The turns of a crowd would each wait for memory, since the processor cannot guess which seats are awake.

const (
	lineSize    = 64   // of the cache, in bytes
	cachedPages = 24   // so few stay in the cache
	cachedTicks = 4096 // and so do so few agents, if they tick in every update

	// lead is the number of turns that a fetch is given to arrive.
	lead = 16
)

// scout goes through the awake seats ahead of the turns, and has the processor fetch what those will read. That
// takes three stages: a record leads to the rows and the entry, and the entry to the entity's place in donburi.
type scout struct {
	isOut         bool // in this update
	includesTicks bool // or else it passes only the served seats

	pageIndex int
	page      pointer
	seats     uint64 // of the page, that it has yet to pass
	served    uint64 // those whose turns are more than a tick
	full      uint64 // and more than a routine

	passed uint // seats so far
	trail  [4 * lead]*agent
	// These are served and full for the seats of the trail, with the latest lowest.
	wasServed, wasFull uint64
}

// planScout goes by the last update. If nearly all agents had the same kind of turn, the processor does guess.
// Ticks that are few and close together cost less to wait for than to scout.
func (s *System) planScout() {
	nearlyAll := s.agentCount - s.agentCount/16
	areCheap := s.quickTurns <= cachedTicks && s.quickTurns > s.agentCount/4
	s.scout.isOut = len(s.pages) > cachedPages && s.stats.Awake < nearlyAll
	s.scout.includesTicks = s.scout.isOut && !areCheap && s.Stats().Awake < nearlyAll
}

func (s *System) sendScout(fromSeat int) {
	if c := &s.scout; c.isOut {
		c.pageIndex, c.seats = fromSeat/pageSize-1, 0
		for range 3 * lead {
			s.scoutAhead()
		}
	}
}

// scoutAhead moves the scout on by one seat.
func (s *System) scoutAhead() {
	c := &s.scout
	for c.seats == 0 {
		if c.pageIndex+1 >= len(s.bits) {
			return
		}
		c.enter(c.pageIndex+1, s.pages[c.pageIndex+1], &s.bits[c.pageIndex+1])
	}
	// It reckons with addresses, since even the check that the page is not nil would wait for it.
	const recordSize, quickAt, quickSize = unsafe.Sizeof(agent{}), unsafe.Offsetof(page{}.quick), unsafe.Sizeof(quickTick{})
	at := uintptr(lowestSeat(c.seats))
	record := unsafe.Add(c.page, at*recordSize)
	c.seats, c.passed = c.seats&(c.seats-1), c.passed+1
	c.wasServed, c.wasFull = c.wasServed*2+c.served>>at&1, c.wasFull*2+c.full>>at&1
	*c.behind(0) = (*agent)(record)

	a, near := *c.behind(lead), *c.behind(2 * lead)
	if near == nil || near.pool == nil || a.pool == nil {
		return
	}
	tickRow, size := uintptr(a.tickRow), uintptr(a.pool.tickWords*8)
	prefetch.Lines(uintptr(record), uintptr(record)+recordSize-1, uintptr(c.page)+quickAt+at*quickSize,
		uintptr(pointer(a.entry)), tickRow, tickRow+size/2, tickRow+size-1, archetype.LocationOf(near.entry))
	if a.pool.hasDeviation && c.wasServed&(1<<lead) != 0 {
		prefetch.Line(uintptr(pointer(a.details())))
	}
	if c.wasFull&(1<<lead) != 0 {
		a.prefetchRow()
	}
}

func (c *scout) enter(i int, p *page, state *pageBits) {
	c.pageIndex, c.page, c.served = i, pointer(p), state.awake&^state.ticks
	c.seats, c.full = c.served, c.served&^state.routine
	if c.includesTicks {
		c.seats = state.awake
	}
}

func (c *scout) behind(seats uint) **agent { return &c.trail[(c.passed-seats)%uint(len(c.trail))] }

// prefetchRowInCrowd is for a turn that the scout took for less than a full one. Between updates it will see for itself.
func (a *agent) prefetchRowInCrowd() {
	if s := a.pool.system; s.scout.isOut && s.updating {
		a.prefetchRow()
	}
}

// prefetchRow fetches the start of the row.
func (a *agent) prefetchRow() {
	first := uintptr(a.row)
	last := first + uintptr(a.pool.rowWords*8) - 1
	line := func(i uintptr) uintptr { return min(first+i*lineSize, last) }
	prefetch.Lines(first, line(1), line(2), line(3), line(4), line(5), line(6), line(7))
}

func (s *System) prefetchAlarms(page int) {
	if page < len(s.bits) && s.bits[page].alarm <= s.now {
		at := uintptr(pointer(&s.alarms[page]))
		prefetch.Lines(at, at+lineSize, at+2*lineSize, at+3*lineSize, at+4*lineSize, at+5*lineSize, at+6*lineSize, at+7*lineSize)
	}
}

func lowestSeat(set uint64) int { return bits.TrailingZeros64(set) % pageSize }
