package kdtree

import (
	"math"
	"math/bits"
	"slices"

	"github.com/yohamta/donburi"
)

// cells are the top levels of a tree that many searches will use. They halve a square again and
// again, across X and Y in turn, and are filled in linear time where medians would take n log n.
// A crowded cell is a tree of medians as usual, so no layout makes searches slow.
type cells struct {
	// starts has the index of each cell's first item, in the order of the halvings, and then the number of items.
	starts []int32
	square box
	spare  []item // to sort into
}

// Spread sorts the entities into cells, after the last Add and before the first search.
// It pays when there will be many searches.
func (t *Tree) Spread() {
	const fewest = 32
	if len(t.items) < fewest {
		return
	}
	low := t.bounds.low
	side := max(t.bounds.high[0]-low[0], t.bounds.high[1]-low[1])
	across := 1 << ((bits.Len(uint(len(t.items))) - 1) / 2) // for one to four entities in a cell
	scale := float64(across) / side
	if math.IsInf(side, 0) || math.IsInf(scale, 0) {
		return
	}
	cellOf := func(p point) uint32 {
		x, y := min(int((p[0]-low[0])*scale), across-1), min(int((p[1]-low[1])*scale), across-1)
		return spaceBits(x)<<1 | spaceBits(y)
	}

	starts := slices.Grow(t.cells.starts, across*across+1)[:across*across+1]
	clear(starts)
	for _, it := range t.items {
		starts[cellOf(it.at)]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sorted := slices.Grow(t.cells.spare[:0], len(t.items))[:len(t.items)]
	for _, it := range t.items {
		end := &starts[cellOf(it.at)]
		*end--
		sorted[*end] = it
	}
	t.cells = cells{starts: starts, square: box{low, point{low[0] + side, low[1] + side}}, spare: t.items}
	t.items = sorted
}

// spaceBits puts a zero before each of a number's 16 bits.
func spaceBits(n int) uint32 {
	v := uint32(n)
	v = (v | v<<8) & 0x00ff00ff
	v = (v | v<<4) & 0x0f0f0f0f
	v = (v | v<<2) & 0x33333333
	return (v | v<<1) & 0x55555555
}

// visitCells searches the cells that starts delimits, which fill a box.
func (s *search) visitCells(items []item, starts []int32, b box, axis int, accept func(donburi.Entity) bool) {
	count := len(starts) - 1
	if count == 1 {
		s.visit(items[starts[0]:starts[1]], b, accept)
		return
	}
	if starts[0] == starts[count] || !b.holds(s.to) && s.skips(&b) {
		return
	}
	middle := float64(b.low[axis]/2) + float64(b.high[axis]/2)
	near, far, nearBox, farBox := starts[:count/2+1], starts[count/2:], b, b
	nearBox.high[axis], farBox.low[axis] = middle, middle
	if s.to[axis] > middle {
		near, far, nearBox, farBox = far, near, farBox, nearBox
	}
	s.visitCells(items, near, nearBox, 1-axis, accept)
	if gap := s.to[axis] - middle; gap*gap < s.bestSquared {
		s.visitCells(items, far, farBox, 1-axis, accept)
	}
}

func (b *box) holds(p point) bool {
	return b.low[0] <= p[0] && p[0] <= b.high[0] && b.low[1] <= p[1] && p[1] <= b.high[1]
}
