package btsystem

import (
	"math/bits"

	"github.com/kinome/kinome/internal/base/prefetch"
)

// The turns of a crowd would each wait for memory, since the processor cannot guess which seats are awake.

const (
	lineSize    = 64           // of the cache, in bytes
	rowPrefix   = 6 * lineSize // as much of a row as is worth fetching
	cachedPages = 32           // so few stay in the cache
)

// prefetchAfter fetches what the next page's turns will read, and the records that say so for the page after that.
func (s *System) prefetchAfter(i int) {
	lines := s.lines[:0]
	if set := s.scatteredSeats(i + 1); set != 0 {
		page, quick := s.pages[i+1], s.bits[i+1].ticks|s.bits[i+1].routine
		for full := set &^ quick; full != 0; full &= full - 1 {
			lines = page.agents[lowestSeat(full)].appendRowLines(lines)
		}
		for served := set &^ s.bits[i+1].ticks; served != 0; served &= served - 1 {
			if at := lowestSeat(served); page.agents[at].pool.hasDeviation {
				lines = append(lines, uintptr(pointer(&page.details[at])))
			}
		}
		for ; set != 0; set &= set - 1 {
			a := &page.agents[lowestSeat(set)]
			start, size := uintptr(a.tickRow), uintptr(a.pool.tickWords*8)
			lines = append(lines, uintptr(pointer(a.entry)), start, start+size-1)
			if size > lineSize { // so it may lie across three
				lines = append(lines, start+size/2)
			}
		}
	}
	for set := s.scatteredSeats(i + 2); set != 0; set &= set - 1 {
		page, at := s.pages[i+2], lowestSeat(set)
		lines = append(lines, uintptr(pointer(&page.agents[at])), uintptr(pointer(&page.quick[at])))
	}
	prefetch.Lines(lines)
	s.lines = lines
}

// scatteredSeats gives a page's awake seats, or none if that is all of them, which the processor does guess.
func (s *System) scatteredSeats(i int) uint64 {
	if i >= len(s.bits) || s.bits[i].awake == ^uint64(0) {
		return 0
	}
	return s.bits[i].awake
}

func lowestSeat(set uint64) int { return bits.TrailingZeros64(set) % pageSize }

// prefetchRow is for a turn that has just proved to be a full one.
func (s *System) prefetchRow(a *agent) {
	if len(s.pages) > cachedPages {
		var lines [rowPrefix/lineSize + 1]uintptr
		prefetch.Lines(a.appendRowLines(lines[:0]))
	}
}

func (a *agent) appendRowLines(lines []uintptr) []uintptr {
	end := uintptr(a.row) + min(uintptr(a.pool.rowWords*8), rowPrefix)
	for at := uintptr(a.row) &^ (lineSize - 1); at < end; at += lineSize {
		lines = append(lines, at)
	}
	return lines
}
