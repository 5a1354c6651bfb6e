package view

import (
	"math"
	"slices"
)

const (
	siblingGap, levelGap = 24, 48
	// A tree with more nodes would be several screens wide with every task in a row.
	mostWithoutColumns = 12
	// columnIndent leaves room for the line that runs down beside a column, and captionHeight for a card's role.
	columnIndent, columnGap, captionHeight = 20, 14, 8
)

// gatherTasks puts a card's children in a column beneath it, all as wide as each other, if they are several and all tasks.
func (c *Card) gatherTasks() {
	// In a tree that is drawn as it runs, a call has its subtree beneath it.
	branches := func(child *Card) bool { return child.Node.Kind != "task" || len(child.children) > 0 }
	c.Column = len(c.children) > 1 && !slices.ContainsFunc(c.children, branches)
	if !c.Column {
		return
	}
	for _, child := range c.children {
		c.W = max(c.W, columnIndent+child.W)
	}
	for _, child := range c.children {
		child.W = c.W - columnIndent
	}
}

// levels counts those of a branch. A column belongs to its parent's.
func (c *Card) levels() (count int) {
	for _, child := range c.children {
		if !c.Column {
			count = max(count, child.levels())
		}
	}
	return count + 1
}

// layout places cards in levels. Each branch lies as close to the one before as their outlines allow,
// and each parent midway between its first and last child. "Across" is along a level.
type layout struct {
	sideways bool
	offsets  map[*Card]int // across, from the middle of the parent to that of the card
	depths   []int         // of each level: that of its deepest card
}

// extent is how far a level of a branch reaches across, from the middle of the branch's top card.
type extent struct{ from, to int }

// layOut gives each card its place, and returns the size of the whole. The root comes first.
func layOut(cards []*Card, sideways bool) (width, height int) {
	root := cards[0]
	l := layout{sideways: sideways, offsets: map[*Card]int{}, depths: make([]int, root.levels())}
	start := math.MaxInt
	for _, level := range l.outline(root, 0) {
		start = min(start, level.from)
	}
	l.place(root, -start, 0, 0)
	for _, c := range cards {
		width, height = max(width, c.X+c.W), max(height, c.Y+c.H)
	}
	return width, height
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
	l.depths[level] = max(l.depths[level], down)
	outline := []extent{{-across / 2, across - across/2}}
	if c.Column { // nothing may lie beneath it, however long it is
		return slices.Repeat(outline, len(l.depths)-level)
	}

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
	if c.Column {
		c.placeColumn()
		return
	}
	for _, child := range c.children {
		l.place(child, middle+l.offsets[child], top+l.depths[level]+levelGap, level+1)
	}
}

func (c *Card) placeColumn() {
	above := c
	for _, child := range c.children {
		child.X, child.Y = c.X+columnIndent, above.Y+above.H+columnGap
		if child.Role != "" {
			child.Y += captionHeight
		}
		above = child
	}
}
