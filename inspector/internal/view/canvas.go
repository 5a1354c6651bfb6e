package view

import (
	"image/color"

	"github.com/kinome/kinome/internal/base/layout"
)

// Canvas is something to draw on, in pixels of the interface.
type Canvas interface {
	// Clip confines all that follows to a rectangle.
	Clip(r Rect)
	Fill(r Rect, cornerRadius float64, c color.NRGBA)
	Stroke(points []Point, width float64, c color.NRGBA)
	Text(s string, baseline Point, font Font, c color.NRGBA)
	Icon(word string, r Rect, c color.NRGBA)
}

// Point is a position.
type Point = layout.Point

// Rect is a rectangle.
type Rect struct{ X, Y, W, H float64 }

// Right is the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom is the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

func (r Rect) centre() Point { return Point{X: r.X + r.W/2, Y: r.Y + r.H/2} }
func (r Rect) empty() bool   { return r.W <= 0 || r.H <= 0 }

func (r Rect) contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

func (r Rect) inset(x, y float64) Rect {
	return Rect{r.X + x, r.Y + y, max(0, r.W-2*x), max(0, r.H-2*y)}
}

// square is a square with the same centre.
func (r Rect) square(side float64) Rect {
	return Rect{r.X + (r.W-side)/2, r.Y + (r.H-side)/2, side, side}
}

func (r Rect) intersect(o Rect) Rect {
	x, y := max(r.X, o.X), max(r.Y, o.Y)
	return Rect{x, y, max(0, min(r.Right(), o.Right())-x), max(0, min(r.Bottom(), o.Bottom())-y)}
}

func (r Rect) union(o Rect) Rect {
	x, y := min(r.X, o.X), min(r.Y, o.Y)
	return Rect{x, y, max(r.Right(), o.Right()) - x, max(r.Bottom(), o.Bottom()) - y}
}

// The cut methods take a strip off a side, or all that is left.

func (r *Rect) cutLeft(w float64) Rect {
	w = clamp(w, 0, r.W)
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

func (r *Rect) cutRight(w float64) Rect {
	w = clamp(w, 0, r.W)
	r.W -= w
	return Rect{r.Right(), r.Y, w, r.H}
}

func (r *Rect) cutTop(h float64) Rect {
	h = clamp(h, 0, r.H)
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

func (r *Rect) cutBottom(h float64) Rect {
	h = clamp(h, 0, r.H)
	r.H -= h
	return Rect{r.X, r.Bottom(), r.W, h}
}

// clamp prefers low if the limits cross.
func clamp[T int | float64](x, low, high T) T { return max(low, min(x, high)) }
