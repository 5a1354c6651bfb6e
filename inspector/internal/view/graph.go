package view

import (
	"image/color"
	"math"
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
	"github.com/kinome/kinome/internal/base/layout"
	"github.com/kinome/kinome/internal/debugger/record"
)

// graph draws the tree.
type graph struct {
	*desk
	camera
}

func newGraph(d *desk) graph {
	return graph{d, camera{verbosity: bt.Basic, values: d.model.Values}}
}

func (g *graph) drawControls(r *Rect, f *model.Frame) {
	marks := &g.model.Marks
	folding := marks.FoldsIdle(f)
	options := []button{
		{icon: "list", caption: "Detailed", hint: "Show detailed runtime values", on: g.verbosity == bt.Detailed, click: g.toggleVerbosity},
		{icon: "fold", caption: "Fold idle", hint: "Fold the branches that are not active", on: folding, click: func() { marks.SetFoldIdle(!folding) }},
		{icon: "target", caption: "Follow", hint: "Keep the running task in view", on: g.following, click: func() { g.following = !g.following }},
	}
	if g.compact {
		for i := range options {
			options[i].caption = ""
		}
	}
	g.buttons(r,
		button{icon: "minus", hint: "Zoom out (wheel)", click: func() { g.zoomBy(-1, g.viewport.centre()) }},
		button{icon: "plus", hint: "Zoom in (wheel)", click: func() { g.zoomBy(1, g.viewport.centre()) }},
		button{icon: "fit", hint: "Fit the whole tree", click: func() { g.fitNext = true }},
	)
	g.buttons(r, options...)
}

func (g *graph) drawLegend(r Rect) {
	for _, s := range []sign{activeSign, resultSigns[bt.Succeeded], resultSigns[bt.Failed], refusedSign, resultSigns[bt.Aborted]} {
		if r.W < smallFont.Width(s.meaning)+iconSize+4 {
			break
		}
		g.icon(s, &r)
		g.text(s.meaning, &r, smallFont, faintInk)
		r.cutLeft(10)
	}
}

func (g *graph) draw(r Rect, f *model.Frame) {
	if r.empty() {
		return
	}
	outer, selected := g.clip, g.model.Marks.Selected(f)
	g.viewport = r
	g.update(f, &g.model.Marks, selected, g.compact)
	g.setClip(r)
	defer g.setClip(outer)
	g.add(region{
		Rect: r, drag: g.pan,
		click: func() { g.model.Marks.Select(nil) },
		wheel: func(notches float64) { g.turnWheel(notches, g.pointer) },
	})
	for _, active := range []bool{false, true} {
		for _, box := range g.drawing.Boxes[1:] {
			if f.Look(box.Node).Entered == active {
				g.drawEdge(box.Edge, active)
			}
		}
	}
	for _, box := range g.drawing.Boxes {
		if at := g.rectOf(box); !at.inset(-40, -4).intersect(r).empty() {
			g.drawCard(f, box.Node, at, selected)
			g.drawFoldKnob(f, box, at)
		}
	}
	for _, abort := range f.Aborts {
		if by, ended := f.Find(abort.By), f.Find(abort.Place); by != nil && ended != nil {
			g.drawArrow(g.partRect(by), g.partRect(ended), min(1, 3*f.Freshness(abort.Time)))
		}
	}
	g.drawScrollMarks(r)
}

func (g *graph) drawEdge(edge [4]Point, active bool) {
	width, colour := 1.0, faintInk
	if active {
		width, colour = 3, activeColour
	}
	// The trunk stays near the children, clear of the fold knobs.
	edge[1].X = edge[3].X - levelGap/4
	edge[2].X = edge[1].X
	for i := range 3 {
		a, b := g.onScreen(edge[i]), g.onScreen(edge[i+1])
		segment := Rect{math.Round(min(a.X, b.X)) - width/2 + 0.5, math.Round(min(a.Y, b.Y)) - width/2 + 0.5, 0, 0}
		segment.W, segment.H = math.Abs(math.Round(a.X)-math.Round(b.X))+width, math.Abs(math.Round(a.Y)-math.Round(b.Y))+width
		g.canvas.Fill(segment.intersect(g.clip), 0, colour)
	}
}

func (g *graph) drawFoldKnob(f *model.Frame, box layout.Box[*record.Place], card Rect) {
	font := smallFont.scaled(min(1, g.scale()))
	if len(box.Node.Children) == 0 || g.bars[box.Node] {
		return
	}
	side := font.Size + 2
	knob := Rect{card.Right() - 3, card.centre().Y - side/2, side, side}
	caption, hint, fill, colour := "–", "Fold", hovered, ink
	if box.Hidden > 0 {
		caption, hint = "+"+strconv.Itoa(box.Hidden), "Unfold"
		knob.W = font.Width(caption) + 7
	}
	if f.Look(box.Node).Entered {
		fill, colour = activeColour, backdrop
	}
	g.canvas.Fill(knob, side/2, fill)
	g.centredText(caption, knob, font, colour)
	g.add(region{Rect: knob.inset(-2, -3), hint: hint, click: func() {
		g.model.Marks.ToggleFold(f, box.Node)
		g.pivot, g.following = new(card.centre()), false
	}})
}

// partRect is where a place is on the screen, or the node that it is folded into.
func (g *graph) partRect(p *record.Place) Rect {
	box := g.visible(p)
	whole := g.rectOf(box)
	for _, part := range g.card(box.Node).parts {
		if part.place == p && !g.brief() {
			return part.within(whole, g.drawnAt)
		}
	}
	return whole
}

// drawArrow curves round the left sides, where only thin edges are in the way, unless it goes down the tree.
func (g *graph) drawArrow(from, to Rect, opacity float64) {
	start, end := Point{X: from.X, Y: from.Y + min(10, from.H/2)}, Point{X: to.X - 2, Y: to.Y + min(10, to.H/2)}
	if from == to {
		start.Y, end.Y = from.Y+2, to.Bottom()-2
	}
	bend := min(start.X, end.X) - levelGap*0.8
	if to.X > from.Right() {
		start.X = from.Right()
		bend = (start.X + end.X) / 2
	}
	const segments = 24
	curve := make([]Point, segments+1)
	for i := range curve {
		t := float64(i) / segments
		a, b, c, d := (1-t)*(1-t)*(1-t), 3*(1-t)*(1-t)*t, 3*(1-t)*t*t, t*t*t
		curve[i] = Point{X: a*start.X + (b+c)*bend + d*end.X, Y: (a+b)*start.Y + (c+d)*end.Y}
	}
	head := []Point{{X: end.X - 7, Y: end.Y - 5}, end, {X: end.X - 7, Y: end.Y + 5}}
	stroke := func(width float64, c color.NRGBA) {
		g.canvas.Stroke(curve, width, faded(c, opacity))
		g.canvas.Stroke(head, width, faded(c, opacity))
	}
	stroke(5.5, backdrop)
	stroke(2.5, abortColour)
	g.canvas.Fill(Rect{start.X - 4, start.Y - 4, 8, 8}, 4, faded(abortColour, opacity))
}

// drawScrollMarks shows which part of a tree that does not fit is in view.
func (g *graph) drawScrollMarks(r Rect) {
	whole := Rect{g.origin.X, g.origin.Y, g.drawing.W * g.drawnAt, g.drawing.H * g.drawnAt}.union(r)
	if whole.H > r.H+1 {
		g.canvas.Fill(Rect{r.Right() - 4, r.Y + r.H*(r.Y-whole.Y)/whole.H, 3, max(8, r.H*r.H/whole.H)}, 1.5, faded(softInk, 0.5))
	}
	if whole.W > r.W+1 {
		g.canvas.Fill(Rect{r.X + r.W*(r.X-whole.X)/whole.W, r.Bottom() - 4, max(8, r.W*r.W/whole.W), 3}, 1.5, faded(softInk, 0.5))
	}
}
