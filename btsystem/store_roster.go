package btsystem

import (
	"cmp"
	"math/bits"
	"slices"
)

// roster is a squad's members: a set of seats, in order. Joining and leaving flip a bit, and
// move no other member.
type roster struct {
	pages []rosterPage // in order, and only those that have or lately had a member
	count int
}

type rosterPage struct {
	number uint32
	seats  uint64
}

func (r *roster) find(seat uint32) (at int, found bool) {
	return slices.BinarySearchFunc(r.pages, seat/pageSize, func(p rosterPage, number uint32) int { return cmp.Compare(p.number, number) })
}

func (r *roster) add(seat uint32) {
	at, found := r.find(seat)
	if !found {
		r.pages = slices.Insert(r.pages, at, rosterPage{number: seat / pageSize})
	}
	r.pages[at].seats |= 1 << (seat % pageSize)
	r.count++
}

// remove drops empty pages only once most are, so that removing everyone takes linear time.
func (r *roster) remove(seat uint32) {
	at, _ := r.find(seat)
	r.pages[at].seats &^= 1 << (seat % pageSize)
	r.count--
	if len(r.pages) > 2*r.count {
		r.pages = slices.DeleteFunc(r.pages, func(p rosterPage) bool { return p.seats == 0 })
	}
}

func (r *roster) clear() { r.pages, r.count = r.pages[:0], 0 }

// next gives the first member's seat that is not before from.
func (r *roster) next(from uint32) (seat uint32, ok bool) {
	at, found := r.find(from)
	for i, page := range r.pages[at:] {
		if i == 0 && found {
			page.seats &= ^uint64(0) << (from % pageSize)
		}
		if page.seats != 0 {
			return page.first(), true
		}
	}
	return 0, false
}

func (p rosterPage) first() uint32 { return p.number*pageSize + uint32(bits.TrailingZeros64(p.seats)) }
