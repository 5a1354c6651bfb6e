package view

import (
	"image/color"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/level"
	"github.com/kinome/kinome/demo/internal/stage"
)

// A card lies beneath each monk's cell, with his tree as it runs and a chart of the last seconds.
const (
	cellWidth  = level.Width / 4
	cardTop    = 8*level.TileSize + 4
	cardWidth  = cellWidth - 6
	cardBottom = level.Height - 4
	margin     = 6
	rowHeight  = 9
	indent     = 7
)

func (v *View) drawCards() {
	i := 0
	for monk := range v.stage.Each(art.Monk) {
		left := float64(i*cellWidth + 3)
		v.pen.Panel(left, cardTop, cardWidth, cardBottom-cardTop, art.Fade(art.Ink, 0.92))
		v.pen.Text(monk.Name, left+margin, cardTop+10, heading)
		v.pen.Text(v.stage.Scene.Captions[i], left+margin, cardTop+21, small)
		rows := rows{v, monk.Agent(), left + cardWidth - margin, cardTop + 34}
		rows.node(monk.Agent().Root(), left+margin)
		v.drawChart(&v.stage.Charts.Rings[i], left+cardWidth-margin)
		i++
	}
}

// rows writes a tree from top to bottom, as far as it fits.
type rows struct {
	*View
	agent    bt.Agent
	right, y float64
}

func (r *rows) node(node *bt.Place, x float64) {
	ink := art.Mist
	if r.agent.State(node).Entered {
		r.band(x, 1, art.Slate)
		ink = branchInk(node.Name())
	}
	r.write(describe(node), x, ink)
	for _, decorator := range node.Decorators() {
		if decorator.Type() != "Hold" { // which only drives the animation
			r.write(decorator.Description()+"\naborts: "+decorator.AbortMode().String(), x+indent, art.Violet)
			r.values(decorator, x, art.Violet)
		}
	}
	if node.Kind() == bt.KindTask {
		r.values(node, x, art.Sky)
	}
	for _, child := range node.Children() {
		r.node(child, x+indent)
	}
}

func describe(node *bt.Place) string {
	switch {
	case node.Kind() == bt.KindComposite:
		return node.Name()
	case node.HasName():
		return node.Name() + " (" + node.Description() + ")"
	default:
		words, _, _ := strings.Cut(node.Description(), " at speed")
		return words
	}
}

// values always takes one row, so that the tree keeps still.
func (r *rows) values(p *bt.Place, x float64, ink color.NRGBA) {
	if !p.HasHook("Values") || p.Type() == "MoveTo" {
		return
	}
	if left, total := r.agent.Timer(p); total > 0 {
		r.band(x+indent, float64(left)/float64(total), art.Fade(ink, 0.28))
	}
	if r.fits() {
		r.pen.Text(strings.Join(r.agent.Values(p, bt.Basic), ", "), x+indent, r.y, small.In(art.Paper))
	}
	r.y += rowHeight
}

func (r *rows) fits() bool { return r.y < cardBottom-28 }

func (r *rows) band(x, part float64, ink color.NRGBA) {
	if r.fits() {
		r.pen.Rect(x-2, r.y-4, (r.right-x+2)*part, rowHeight-1, ink)
	}
}

func (r *rows) write(words string, x float64, ink color.NRGBA) {
	for _, line := range r.pen.Wrap(words, r.right-x, small) {
		if r.fits() {
			r.pen.Text(line, x, r.y, small.In(ink))
		}
		r.y += rowHeight
	}
}

func (v *View) drawChart(rings *stage.Strip, right float64) {
	left, y := right-stage.ChartSamples, float64(cardBottom-12)
	strip := func(name string, samples *stage.Strip, ink color.NRGBA) {
		v.pen.Text(name, left-3, y+3, small.Aligned(1))
		v.pen.Rect(left, y, stage.ChartSamples, 6, art.Slate)
		for i, isLit := range samples {
			if isLit {
				v.pen.Rect(left+float64(i), y, 1, 6, ink)
			}
		}
		y -= rowHeight
	}
	strip("Ring", rings, art.Gold)
	if v.stage.First(art.Lever) != nil {
		strip("Lever", &v.stage.Charts.Lever, art.Paper)
	}
}
