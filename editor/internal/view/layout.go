package view

import "math"

const siblingGap, levelGap = 24, 48

// layout places cards in levels. Each branch lies as close to the one before as their outlines allow,
// and each parent midway between its first and last child. "Across" is along a level.
type layout struct {
	sideways bool
	offsets  map[*Card]int // across, from the middle of the parent to that of the card
	depths   []int         // of each level: that of its deepest card
}

// extent is how far a level of a branch reaches across, from the middle of the branch's top card.
type extent struct{ from, to int }

// layOut gives each card its place, and returns the size of the whole.
func layOut(root *Card, sideways bool) (width, height int) {
	l := layout{sideways: sideways, offsets: map[*Card]int{}}
	whole := extent{math.MaxInt, math.MinInt}
	for _, level := range l.outline(root, 0) {
		whole = extent{min(whole.from, level.from), max(whole.to, level.to)}
	}
	l.place(root, -whole.from, 0, 0)
	across, down := whole.to-whole.from, -levelGap
	for _, depth := range l.depths {
		down += depth + levelGap
	}
	if sideways {
		return down, across
	}
	return across, down
}

func (l *layout) size(c *Card) (across, down int) {
	if l.sideways {
		return c.H, c.W
	}
	return c.W, c.H
}

// outline arranges a card's children, and returns the extents of its branch from its own level down.
func (l *layout) outline(c *Card, level int) []extent {
	across, down := l.size(c)
	if level == len(l.depths) {
		l.depths = append(l.depths, 0)
	}
	l.depths[level] = max(l.depths[level], down)

	var below []extent // from the middle of the first child
	last := 0
	for _, child := range c.children {
		branch := l.outline(child, level+1)
		for i := range min(len(below), len(branch)) {
			last = max(last, below[i].to+siblingGap-branch[i].from)
		}
		l.offsets[child] = last
		for i, e := range branch {
			if i == len(below) {
				below = append(below, extent{from: e.from + last})
			}
			below[i].to = e.to + last
		}
	}
	middle := last / 2
	for _, child := range c.children {
		l.offsets[child] -= middle
	}
	outline := []extent{{-across / 2, across - across/2}}
	for _, e := range below {
		outline = append(outline, extent{e.from - middle, e.to - middle})
	}
	return outline
}

func (l *layout) place(c *Card, middle, top, level int) {
	across, _ := l.size(c)
	c.X, c.Y = middle-across/2, top
	if l.sideways {
		c.X, c.Y = c.Y, c.X
	}
	for _, child := range c.children {
		l.place(child, middle+l.offsets[child], top+l.depths[level]+levelGap, level+1)
	}
}
