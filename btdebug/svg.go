package btdebug

import (
	"bytes"
	"fmt"
	"html"
	"math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/base/layout"
)

const (
	margin       = 32.0
	titleHeight  = 44.0
	titleSize    = 20.0
	siblingGap   = 20.0
	levelGap     = 52.0
	cornerRadius = 8.0
	treeGap      = 48.0
	// A drawing wider than this is turned sideways, if that makes it narrower.
	comfortableWidth = 2400.0

	paperColour = "#1b1e24"
	wireColour  = "#aab2c0"
)

// SVG draws trees in Unreal's style, one beneath another, as a picture that needs no other file: decorators are
// stacked above their node and services below it, and nodes are numbered in order of priority.
// The picture as a whole has the limits of [Text].
// A tree that is too wide to read from the top down is drawn from left to right.
func SVG(trees ...*bt.Tree) []byte {
	var body canvas
	width, top := 0.0, margin
	k := newSketcher()
	for i, t := range trees {
		if i > 0 {
			top += treeGap
		}
		size := body.tree(display.Short(t.Name()), k.sketch(t.Root()), top)
		width, top = max(width, size.W), top+size.H
	}
	width, height := math.Ceil(width+2*margin), math.Ceil(top+margin)

	var page canvas
	page.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" `+
		`font-family="Helvetica, Arial, 'Liberation Sans', sans-serif">`, width, height)
	page.printf(`<defs><pattern id="grid" width="24" height="24" patternUnits="userSpaceOnUse">`+
		`<path d="M0 .5H24M.5 0V24" stroke="#fff" stroke-opacity=".035"/></pattern>`+
		`<marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5.5" markerHeight="5.5" orient="auto">`+
		`<path d="M0 0L8 4L0 8z" fill="%s"/></marker></defs>`, wireColour)
	page.printf(`<rect width="100%%" height="100%%" fill="%s"/><rect width="100%%" height="100%%" fill="url(#grid)"/>`, paperColour)
	page.Write(body.Bytes())
	page.printf(`</svg>`)
	return page.Bytes()
}

type canvas struct{ bytes.Buffer }

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

// escape is the only way in which a user's words reach the picture.
func escape(words string) string { return html.EscapeString(display.Escaped(words)) }

func (c *canvas) text(x, y, size float64, attributes, words string) {
	c.printf(`<text x="%.1f" y="%.1f" font-size="%g" %s>%s</text>`, x, y, size, attributes, escape(words))
}

// tree draws a tree under its name, and gives the room it took.
func (c *canvas) tree(title string, root *sketch, top float64) layout.Size {
	drawing := arrange(root)
	c.text(margin, top+titleSize, titleSize, `font-weight="bold" fill="#f2f4f8"`, title)
	c.printf(`<g transform="translate(%g %.1f)">`, margin, top+titleHeight)
	for _, box := range drawing.Boxes[1:] {
		c.wire(box.Edge)
	}
	for i, box := range drawing.Boxes {
		c.card(box.Node, box.Point, i+1)
	}
	c.printf(`</g>`)
	return layout.Size{W: max(drawing.W, textWidth(title)*titleSize*boldness), H: titleHeight + drawing.H}
}

func arrange(root *sketch) layout.Drawing[*card] {
	spec := layout.Spec[*card]{
		Children:   func(c *card) []*card { return c.children },
		Size:       func(c *card) layout.Size { return c.Size },
		SiblingGap: siblingGap,
		LevelGap:   levelGap,
	}
	top := newCard(root)
	upright := layout.Arrange(top, spec)
	if upright.W <= comfortableWidth {
		return upright
	}
	spec.Sideways = true
	if sideways := layout.Arrange(top, spec); sideways.W < upright.W {
		return sideways
	}
	return upright
}

// wire draws an edge with rounded corners.
func (c *canvas) wire(e [4]layout.Point) {
	path, end := fmt.Sprintf("M%.1f %.1f", e[0].X, e[0].Y), e[3]
	if distance(e[1], e[2]) < 2*cornerRadius {
		// So small a step would be a kink, so the wire goes straight and meets the card off centre.
		end = layout.Point{X: end.X + e[1].X - e[2].X, Y: end.Y + e[1].Y - e[2].Y}
	} else {
		for i := 1; i <= 2; i++ {
			in, out := towards(e[i], e[i-1], cornerRadius), towards(e[i], e[i+1], cornerRadius)
			path += fmt.Sprintf("L%.1f %.1fQ%.1f %.1f %.1f %.1f", in.X, in.Y, e[i].X, e[i].Y, out.X, out.Y)
		}
	}
	c.printf(`<path d="%sL%.1f %.1f" fill="none" stroke="%s" stroke-width="1.6" marker-end="url(#arrow)"/>`, path, end.X, end.Y, wireColour)
}

func distance(a, b layout.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func towards(from, to layout.Point, by float64) layout.Point {
	share := by / distance(from, to)
	return layout.Point{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share}
}
