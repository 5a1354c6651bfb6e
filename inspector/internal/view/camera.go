package view

import (
	"math"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
	"github.com/kinome/kinome/internal/base/layout"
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

// A graph is the arranged tree and the camera on it.
type graph struct {
	viewport  Rect
	origin    Point // of the drawing, on the screen
	level     int
	wheel     float64
	following bool
	ticks     float64 // since the last frame
	fitNext   bool
	verbosity bt.Verbosity

	root    *bt.Place
	tree    string
	cards   map[cardKey]*card
	drawing layout.Drawing[*bt.Place]
	bars    map[*bt.Place]bool
	boxes   map[*bt.Place]int
	drawnAt float64 // the scale of the last arrangement
	pivot   *Point  // stays put in the next arrangement; the viewport's centre if nil
	reveals int
}

func (g *graph) scale() float64 { return zoomLevels[g.level].scale }
func (g *graph) brief() bool    { return zoomLevels[g.level].brief }

func (g *graph) bar() float64 { return zoomLevels[g.level].bar }

func (g *graph) toggleVerbosity() {
	if g.verbosity == bt.Basic {
		g.verbosity = bt.Detailed
	} else {
		g.verbosity = bt.Basic
	}
	clear(g.cards)
}

func (g *graph) zoomBy(levels int, about Point) {
	g.level, g.pivot = clamp(g.level+levels, 0, len(zoomLevels)-1), &about
}

func (g *graph) turnWheel(notches float64, about Point) {
	// A touchpad sends fractions of a notch.
	g.wheel += notches
	whole := math.Trunc(g.wheel)
	g.wheel, g.following = g.wheel-whole, false
	g.zoomBy(int(whole), about)
}

func (g *graph) pan(from, to Point) {
	g.origin.X += to.X - from.X
	g.origin.Y += to.Y - from.Y
	g.following = false
}

func (g *graph) onScreen(p Point) Point {
	return Point{X: math.Round(g.origin.X) + p.X*g.drawnAt, Y: math.Round(g.origin.Y) + p.Y*g.drawnAt}
}

func (g *graph) rectOf(box layout.Box[*bt.Place]) Rect {
	at := g.onScreen(box.Point)
	return Rect{at.X, at.Y, box.W * g.drawnAt, box.H * g.drawnAt}
}

// visible gives the box of a place's node, or of the node that it is folded into.
func (g *graph) visible(p *bt.Place) layout.Box[*bt.Place] {
	for node := p.Node(); node != nil; node = node.Parent() {
		if i, ok := g.boxes[node]; ok {
			return g.drawing.Boxes[i]
		}
	}
	return g.drawing.Boxes[0]
}

func (g *graph) arrange(f *model.Frame, marks *model.Marks) {
	if g.root != f.Root {
		g.root, g.cards, g.boxes = f.Root, map[cardKey]*card{}, map[*bt.Place]int{}
	}
	spec := layout.Spec[*bt.Place]{
		Children: (*bt.Place).Children,
		Size:     func(node *bt.Place) layout.Size { return g.card(f, node).Size },
		Folded:   func(node *bt.Place) bool { return marks.Folded(f, node) },
		Sideways: true, SiblingGap: 8, LevelGap: levelGap,
	}
	if g.brief() {
		spec.SiblingGap = 5
	}
	if g.bars = nil; g.bar() > 0 {
		g.bars, spec.SiblingGap = map[*bt.Place]bool{}, barGap
		g.chooseBars(f, marks, f.Root)
	}
	g.drawing, g.drawnAt = layout.Arrange(f.Root, spec), g.scale()
	clear(g.boxes)
	for i, box := range g.drawing.Boxes {
		g.boxes[box.Node] = i
	}
}

// chooseBars keeps the names of the nodes that are active or selected, or whose branch is tall enough for one anyway.
func (g *graph) chooseBars(f *model.Frame, marks *model.Marks, node *bt.Place) (height float64) {
	if !marks.Folded(f, node) {
		for _, child := range node.Children() {
			height += g.chooseBars(f, marks, child)
		}
	}
	selected := marks.Selected(f)
	g.bars[node] = height < titleHeight+4 && !f.Look(node).Entered && node != f.Root && (selected == nil || selected.Node() != node)
	return max(height, g.bar()+barGap)
}

// update arranges the tree and moves the camera.
func (g *graph) update(f *model.Frame, marks *model.Marks, selected *bt.Place, compact bool) {
	fresh := g.root == nil || g.tree != f.Tree.Name()
	switch {
	case fresh:
		g.tree, g.following = f.Tree.Name(), true
		g.chooseLevel(f, marks, compact)
	case g.fitNext:
		g.fit(f, marks, fullLevel, 0)
	default:
		g.arrangeInPlace(f, marks)
	}
	switch {
	case fresh || g.fitNext:
		g.origin = Point{X: g.viewport.X, Y: g.viewport.Y}
		g.approach(g.activeArea(f), 1)
	case g.reveals != marks.Reveals && selected != nil:
		area := g.rectOf(g.visible(selected))
		g.following = g.following && area.intersect(g.viewport) == area
		g.approach(area, 1)
	case g.following:
		g.approach(g.activeArea(f), 1-math.Pow(1-easing, g.ticks))
	}
	g.fitNext, g.reveals, g.pivot, g.ticks = false, marks.Reveals, nil, 0
	g.keepInSight()
}

func (g *graph) chooseLevel(f *model.Frame, marks *model.Marks, compact bool) {
	if compact {
		g.fit(f, marks, briefLevel, briefLevel)
	} else {
		g.fit(f, marks, fullLevel, fullLevel-1)
	}
}

// fit zooms out from one level until the whole tree is in view, or another level is reached.
func (g *graph) fit(f *model.Frame, marks *model.Marks, from, least int) {
	room := g.viewport.inset(graphMargin, graphMargin)
	for g.level = from; ; g.level-- {
		g.arrange(f, marks)
		if g.level == least || g.drawing.W*g.drawnAt <= room.W && g.drawing.H*g.drawnAt <= room.H {
			return
		}
	}
}

// arrangeInPlace keeps the node nearest to the pivot where it is, through zooming, folding and growing.
func (g *graph) arrangeInPlace(f *model.Frame, marks *model.Marks) {
	pivot := g.viewport.centre()
	if g.pivot != nil {
		pivot = *g.pivot
	}
	var anchor *bt.Place
	var before Rect
	nearest := math.Inf(1)
	for _, box := range g.drawing.Boxes {
		r := g.rectOf(box)
		if distance := math.Hypot(clamp(pivot.X, r.X, r.Right())-pivot.X, clamp(pivot.Y, r.Y, r.Bottom())-pivot.Y); distance < nearest {
			anchor, before, nearest = box.Node, r, distance
		}
	}
	g.arrange(f, marks)
	if !f.Has(anchor) {
		return
	}
	after := g.rectOf(g.visible(anchor))
	alongX, alongY := clamp((pivot.X-before.X)/before.W, 0, 1), clamp((pivot.Y-before.Y)/before.H, 0, 1)
	g.origin.X += before.X + before.W*alongX - after.X - after.W*alongX
	g.origin.Y += before.Y + before.H*alongY - after.Y - after.H*alongY
}

// activeArea covers the first running task, and as many of the other entered nodes as fit, the deepest first.
func (g *graph) activeArea(f *model.Frame) Rect {
	first := f.Root
	if path := model.ActivePath(f.Root, func(p *bt.Place) bool { return f.Look(p).Entered }); path != nil {
		first = path[len(path)-1]
	}
	area, room := g.rectOf(g.visible(first)), g.viewport.inset(graphMargin, graphMargin)
	for _, box := range slices.Backward(g.drawing.Boxes) {
		if wider := area.union(g.rectOf(box)); f.Look(box.Node).Entered && wider.W <= room.W && wider.H <= room.H {
			area = wider
		}
	}
	return area
}

// approach goes a share of the least way that brings an area into view and wastes no room.
func (g *graph) approach(area Rect, share float64) {
	room := g.viewport.inset(graphMargin, graphMargin)
	goal := func(origin, length, low, high, roomLow, roomHigh float64) float64 {
		if length <= roomHigh-roomLow {
			return (roomLow + roomHigh - length) / 2
		}
		return clamp(origin+clamp(0, roomLow-low, roomHigh-high), roomHigh-length, roomLow)
	}
	g.origin.X += share * (goal(g.origin.X, g.drawing.W*g.drawnAt, area.X, area.Right(), room.X, room.Right()) - g.origin.X)
	g.origin.Y += share * (goal(g.origin.Y, g.drawing.H*g.drawnAt, area.Y, area.Bottom(), room.Y, room.Bottom()) - g.origin.Y)
}

func (g *graph) keepInSight() {
	const least = 60
	g.origin.X = clamp(g.origin.X, g.viewport.X+least-g.drawing.W*g.drawnAt, g.viewport.Right()-least)
	g.origin.Y = clamp(g.origin.Y, g.viewport.Y+least-g.drawing.H*g.drawnAt, g.viewport.Bottom()-least)
}
