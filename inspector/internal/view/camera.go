package view

import (
	"math"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
	"github.com/kinome/kinome/internal/base/layout"
	"github.com/kinome/kinome/internal/debugger/record"
)

// Zooming out never makes text too small to read. It drops the descriptions, and then turns small idle branches into bars.
var zoomLevels = [...]struct {
	scale float64
	brief bool
	bar   float64 // the height of a bar, or 0 for none
}{
	{0.85, true, 1.2}, {0.85, true, 3.6}, {0.85, true, 9}, {0.85, true, 0}, {1, true, 0},
	{0.92, false, 0}, {1, false, 0}, {1.25, false, 0}, {1.6, false, 0},
}

const (
	briefLevel, fullLevel = 4, 6
	levelGap              = 40
	barGap                = 1.2
	graphMargin           = 14
	// The share of the way to its goal that the camera goes in a tick.
	easing = 0.25
)

// A camera arranges the tree, and chooses the part of it that is in view.
type camera struct {
	viewport  Rect
	origin    Point // of the drawing, on the screen
	level     int
	wheel     ratchet
	following bool
	ticks     float64 // since the last frame
	fitNext   bool
	verbosity bt.Verbosity
	values    func(*record.Place, bt.Verbosity) []string

	root       *record.Place
	tree       string
	wasCompact bool
	cards      map[cardKey]*card
	drawing    layout.Drawing[*record.Place]
	bars       map[*record.Place]bool
	boxes      map[*record.Place]int
	drawnAt    float64 // the scale of the last arrangement
	pivot      *Point  // stays put in the next arrangement; the viewport's centre if nil
	reveals    int
}

func childrenOf(p *record.Place) []*record.Place { return p.Children }

func (c *camera) scale() float64 { return zoomLevels[c.level].scale }
func (c *camera) brief() bool    { return zoomLevels[c.level].brief }

func (c *camera) bar() float64 { return zoomLevels[c.level].bar }

func (c *camera) toggleVerbosity() {
	if c.verbosity == bt.Basic {
		c.verbosity = bt.Detailed
	} else {
		c.verbosity = bt.Basic
	}
	clear(c.cards)
}

func (c *camera) zoomBy(levels int, about Point) {
	c.level, c.pivot = clamp(c.level+levels, 0, len(zoomLevels)-1), &about
}

func (c *camera) turnWheel(notches float64, about Point) {
	c.following = false
	c.zoomBy(c.wheel.turn(notches), about)
}

func (c *camera) pan(from, to Point) {
	c.origin.X += to.X - from.X
	c.origin.Y += to.Y - from.Y
	c.following = false
}

func (c *camera) onScreen(p Point) Point {
	return Point{X: math.Round(c.origin.X) + p.X*c.drawnAt, Y: math.Round(c.origin.Y) + p.Y*c.drawnAt}
}

func (c *camera) rectOf(box layout.Box[*record.Place]) Rect {
	at := c.onScreen(box.Point)
	return Rect{at.X, at.Y, box.W * c.drawnAt, box.H * c.drawnAt}
}

// visible gives the box of a place's node, or of the node that it is folded into.
func (c *camera) visible(p *record.Place) layout.Box[*record.Place] {
	for node := p.Node(); node != nil; node = node.Parent {
		if i, ok := c.boxes[node]; ok {
			return c.drawing.Boxes[i]
		}
	}
	return c.drawing.Boxes[0]
}

func (c *camera) arrange(f *model.Frame, marks *model.Marks) {
	if c.root != f.Tree.Root {
		c.root, c.cards, c.boxes = f.Tree.Root, map[cardKey]*card{}, map[*record.Place]int{}
	}
	spec := layout.Spec[*record.Place]{
		Children: childrenOf,
		Size:     func(node *record.Place) layout.Size { return c.card(node).Size },
		Folded:   func(node *record.Place) bool { return marks.Folded(f, node) },
		Sideways: true, SiblingGap: 8, LevelGap: levelGap,
	}
	if c.brief() {
		spec.SiblingGap = 5
	}
	c.bars = nil
	if c.bar() > 0 {
		c.bars, spec.SiblingGap = map[*record.Place]bool{}, barGap
		c.chooseBars(f, marks, f.Tree.Root)
	}
	c.drawing, c.drawnAt = layout.Arrange(f.Tree.Root, spec), c.scale()
	clear(c.boxes)
	for i, box := range c.drawing.Boxes {
		c.boxes[box.Node] = i
	}
}

// chooseBars keeps the names of the nodes that are active or selected, or whose branch is tall enough for one anyway.
func (c *camera) chooseBars(f *model.Frame, marks *model.Marks, node *record.Place) (height float64) {
	if !marks.Folded(f, node) {
		for _, child := range node.Children {
			height += c.chooseBars(f, marks, child)
		}
	}
	selected := marks.Selected(f)
	c.bars[node] = height < titleHeight+4 && !f.Look(node).Entered && node != f.Tree.Root && (selected == nil || selected.Node() != node)
	return max(height, c.bar()+barGap)
}

// update arranges the tree and moves the camera.
func (c *camera) update(f *model.Frame, marks *model.Marks, selected *record.Place, compact bool) {
	fresh := c.root == nil || c.tree != f.Tree.Name || c.wasCompact != compact
	switch {
	case fresh:
		c.tree, c.wasCompact, c.following = f.Tree.Name, compact, true
		c.chooseLevel(f, marks, compact)
	case c.fitNext:
		c.fit(f, marks, fullLevel, 0)
	default:
		c.arrangeInPlace(f, marks)
	}
	switch {
	case fresh || c.fitNext:
		c.origin = Point{X: c.viewport.X, Y: c.viewport.Y}
		c.approach(c.activeArea(f), 1)
	case c.reveals != marks.Reveals && selected != nil:
		area := c.rectOf(c.visible(selected))
		c.following = c.following && area.intersect(c.viewport) == area
		c.approach(area, 1)
	case c.following:
		c.approach(c.activeArea(f), 1-math.Pow(1-easing, c.ticks))
	}
	c.fitNext, c.reveals, c.pivot, c.ticks = false, marks.Reveals, nil, 0
	c.keepInSight()
}

func (c *camera) chooseLevel(f *model.Frame, marks *model.Marks, compact bool) {
	if compact {
		c.fit(f, marks, briefLevel, briefLevel)
	} else {
		c.fit(f, marks, fullLevel, fullLevel-1)
	}
}

// fit zooms out from one level until the whole tree is in view, or another level is reached.
func (c *camera) fit(f *model.Frame, marks *model.Marks, from, least int) {
	room := c.viewport.inset(graphMargin, graphMargin)
	for c.level = from; ; c.level-- {
		c.arrange(f, marks)
		if c.level == least || c.drawing.W*c.drawnAt <= room.W && c.drawing.H*c.drawnAt <= room.H {
			return
		}
	}
}

// arrangeInPlace keeps the node nearest to the pivot where it is, through zooming, folding and growing.
func (c *camera) arrangeInPlace(f *model.Frame, marks *model.Marks) {
	pivot := c.viewport.centre()
	if c.pivot != nil {
		pivot = *c.pivot
	}
	var anchor *record.Place
	var before Rect
	nearest := math.Inf(1)
	for _, box := range c.drawing.Boxes {
		r := c.rectOf(box)
		if distance := math.Hypot(clamp(pivot.X, r.X, r.Right())-pivot.X, clamp(pivot.Y, r.Y, r.Bottom())-pivot.Y); distance < nearest {
			anchor, before, nearest = box.Node, r, distance
		}
	}
	c.arrange(f, marks)
	anchor = f.Find(anchor)
	if anchor == nil {
		return
	}
	after := c.rectOf(c.visible(anchor))
	alongX, alongY := clamp((pivot.X-before.X)/before.W, 0, 1), clamp((pivot.Y-before.Y)/before.H, 0, 1)
	c.origin.X += before.X + before.W*alongX - after.X - after.W*alongX
	c.origin.Y += before.Y + before.H*alongY - after.Y - after.H*alongY
}

// activeArea covers the first running task, and as many of the other entered nodes as fit, the deepest first.
func (c *camera) activeArea(f *model.Frame) Rect {
	first := f.Tree.Root
	if path := model.ActivePath(f.Tree.Root, childrenOf, func(p *record.Place) bool { return f.Look(p).Entered }); path != nil {
		first = path[len(path)-1]
	}
	area, room := c.rectOf(c.visible(first)), c.viewport.inset(graphMargin, graphMargin)
	for _, box := range slices.Backward(c.drawing.Boxes) {
		if wider := area.union(c.rectOf(box)); f.Look(box.Node).Entered && wider.W <= room.W && wider.H <= room.H {
			area = wider
		}
	}
	return area
}

// approach goes a share of the least way that brings an area into view and wastes no room.
func (c *camera) approach(area Rect, share float64) {
	room := c.viewport.inset(graphMargin, graphMargin)
	goal := func(origin, length, low, high, roomLow, roomHigh float64) float64 {
		if length <= roomHigh-roomLow {
			return (roomLow + roomHigh - length) / 2
		}
		return clamp(origin+clamp(0, roomLow-low, roomHigh-high), roomHigh-length, roomLow)
	}
	c.origin.X += share * (goal(c.origin.X, c.drawing.W*c.drawnAt, area.X, area.Right(), room.X, room.Right()) - c.origin.X)
	c.origin.Y += share * (goal(c.origin.Y, c.drawing.H*c.drawnAt, area.Y, area.Bottom(), room.Y, room.Bottom()) - c.origin.Y)
}

func (c *camera) keepInSight() {
	const least = 60
	c.origin.X = clamp(c.origin.X, c.viewport.X+least-c.drawing.W*c.drawnAt, c.viewport.Right()-least)
	c.origin.Y = clamp(c.origin.Y, c.viewport.Y+least-c.drawing.H*c.drawnAt, c.viewport.Bottom()-least)
}
