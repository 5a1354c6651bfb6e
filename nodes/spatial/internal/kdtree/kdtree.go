// Package kdtree finds the nearest of a set of entities that changes in every update.
//
// The tree is a slice whose ranges are split round their medians only when a search first
// reaches them: one search costs a few passes over the slice, and many cost one full build.
package kdtree

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

type point [2]float64

type box struct{ low, high point }

type item struct {
	at     point
	entity donburi.Entity
	// split says that this item is the median of its range, with the others on their sides of it.
	split bool
}

// Tree is a set of entities with finite positions. The zero value is empty.
type Tree struct {
	items  []item
	bounds box
	cells  cells // none until Spread
}

// Clear empties the tree and keeps its storage.
func (t *Tree) Clear() { t.items, t.cells.starts = t.items[:0], t.cells.starts[:0] }

// Add adds an entity. After a search, Clear must come first.
func (t *Tree) Add(e donburi.Entity, at dmath.Vec2) {
	p := point{at.X, at.Y}
	if len(t.items) == 0 {
		t.bounds = box{p, p}
	}
	for axis, v := range p {
		t.bounds.low[axis] = min(t.bounds.low[axis], v)
		t.bounds.high[axis] = max(t.bounds.high[axis], v)
	}
	t.items = append(t.items, item{at: p, entity: e})
}

// Nearest returns the nearest accepted entity that is closer than reach, or donburi.Null.
// Between places equally far, the choice depends on the positions alone, not on ids or order.
func (t *Tree) Nearest(to dmath.Vec2, reach float64, accept func(donburi.Entity) bool) donburi.Entity {
	return t.NearestIn(Wedge{}, to, reach, accept)
}

// Wedge is what lies in front of two lines through a search's centre, given by their normals.
// The zero Wedge is the whole plane.
type Wedge [2]dmath.Vec2

// NearestIn is Nearest for an accept that refuses all outside a wedge, so that it need not look there.
func (t *Tree) NearestIn(wedge Wedge, to dmath.Vec2, reach float64, accept func(donburi.Entity) bool) donburi.Entity {
	s := search{to: point{to.X, to.Y}, wedge: wedge, hasWedge: wedge != Wedge{}, bestSquared: reach * reach}
	if len(t.cells.starts) > 0 {
		s.visitCells(t.items, t.cells.starts, t.cells.square, 0, accept)
	} else {
		s.visit(t.items, t.bounds, accept)
	}
	return s.best
}

// Within calls visit for each entity that is closer than reach.
func (t *Tree) Within(to dmath.Vec2, reach float64, visit func(donburi.Entity)) {
	t.Nearest(to, reach, func(e donburi.Entity) bool {
		visit(e)
		return false
	})
}

type search struct {
	to          point
	wedge       Wedge
	hasWedge    bool
	best        donburi.Entity
	bestSquared float64
}

func (s *search) visit(items []item, b box, accept func(donburi.Entity) bool) {
	if len(items) == 0 || s.skips(&b) {
		return
	}
	axis, middle := b.longerAxis(), len(items)/2
	if !items[middle].split {
		selectNth(items, middle, axis)
		items[middle].split = true
	}
	median := items[middle]
	near, far, nearBox, farBox := items[:middle], items[middle+1:], b, b
	nearBox.high[axis], farBox.low[axis] = median.at[axis], median.at[axis]
	if s.to[axis] > median.at[axis] {
		near, far, nearBox, farBox = far, near, farBox, nearBox
	}
	s.visit(near, nearBox, accept)
	if spot := (box{median.at, median.at}); !s.skips(&spot) && accept(median.entity) {
		s.best, s.bestSquared = median.entity, spot.squaredDistance(s.to)
	}
	s.visit(far, farBox, accept)
}

// skips reports whether a box cannot hold a better answer.
func (s *search) skips(b *box) bool {
	return !(b.squaredDistance(s.to) < s.bestSquared) || s.hasWedge && s.isBehind(b)
}

// isBehind reports whether all of a box lies behind one of the wedge's lines.
func (s *search) isBehind(b *box) bool {
	for _, normal := range s.wedge {
		x := max(normal.X*(b.low[0]-s.to[0]), normal.X*(b.high[0]-s.to[0]))
		y := max(normal.Y*(b.low[1]-s.to[1]), normal.Y*(b.high[1]-s.to[1]))
		if x < -y {
			return true
		}
	}
	return false
}

func (b *box) longerAxis() int {
	if b.high[1]-b.low[1] > b.high[0]-b.low[0] {
		return 1
	}
	return 0
}

func (b *box) squaredDistance(p point) float64 {
	x := max(b.low[0]-p[0], p[0]-b.high[0], 0)
	y := max(b.low[1]-p[1], p[1]-b.high[1], 0)
	return float64(x*x) + float64(y*y)
}

func (p point) before(q point, axis int) bool {
	return p[axis] < q[axis] || p[axis] == q[axis] && p[1-axis] < q[1-axis]
}

// selectNth is Hoare's selection: it puts items[n] where sorting would, with the lesser ones before it.
func selectNth(items []item, n, axis int) {
	for low, high := 0, len(items)-1; low < high; {
		pivot, i, j := items[n].at, low, high
		for i <= j {
			for items[i].at.before(pivot, axis) {
				i++
			}
			for pivot.before(items[j].at, axis) {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			low = i
		}
		if n < i {
			high = j
		}
	}
}
