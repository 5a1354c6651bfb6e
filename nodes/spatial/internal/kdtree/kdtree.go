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
}

// Clear empties the tree and keeps its storage.
func (t *Tree) Clear() { t.items = t.items[:0] }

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
	s := search{to: point{to.X, to.Y}, bestSquared: reach * reach}
	s.visit(t.items, t.bounds, accept)
	return s.best
}

type search struct {
	to          point
	best        donburi.Entity
	bestSquared float64
}

func (s *search) visit(items []item, b box, accept func(donburi.Entity) bool) {
	if len(items) == 0 || b.squaredDistance(s.to) >= s.bestSquared {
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
	if d := (box{median.at, median.at}).squaredDistance(s.to); d < s.bestSquared && accept(median.entity) {
		s.best, s.bestSquared = median.entity, d
	}
	s.visit(far, farBox, accept)
}

func (b box) longerAxis() int {
	if b.high[1]-b.low[1] > b.high[0]-b.low[0] {
		return 1
	}
	return 0
}

func (b box) squaredDistance(p point) float64 {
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
