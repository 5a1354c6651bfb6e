package pen

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/kinome/kinome/demo/internal/art"
	dmath "github.com/yohamta/donburi/features/math"
)

// solid is the middle of a white patch, so that no filter reaches its edge.
var solid = art.Solid.Frame(0).Inset(1)

// Rect fills a rectangle.
func (p *Pen) Rect(x, y, width, height float64, ink color.NRGBA) {
	p.rectangle(x, y, width, height, solid, ink)
}

// Panel fills a rectangle with its corners clipped.
func (p *Pen) Panel(x, y, width, height float64, ink color.NRGBA) {
	p.Rect(x+1, y, width-2, 1, ink)
	p.Rect(x, y+1, width, height-2, ink)
	p.Rect(x+1, y+height-1, width-2, 1, ink)
}

// Wedge fills a triangle whose colour runs from its tip to its rim.
func (p *Pen) Wedge(tip, a, b dmath.Vec2, tipInk, rimInk color.NRGBA) {
	n := uint32(len(p.vertices))
	p.vertices = append(p.vertices, p.point(tip, tipInk), p.point(a, rimInk), p.point(b, rimInk))
	p.indices = append(p.indices, n, n+1, n+2)
}

// Ring draws part of a circle, clockwise from the top, with smooth edges. A width equal to the radius fills it.
func (p *Pen) Ring(centre dmath.Vec2, radius, width, part float64, ink color.NRGBA) {
	blur, clear := 0.5/p.camera.Scale, art.Fade(ink, 0)
	inner := radius - width
	if inner > 0 {
		p.band(centre, inner-blur, inner+blur, part, clear, ink)
		inner += blur
	}
	p.band(centre, inner, radius-blur, part, ink, ink)
	p.band(centre, radius-blur, radius+blur, part, ink, clear)
}

// Disc fills a circle.
func (p *Pen) Disc(centre dmath.Vec2, radius float64, ink color.NRGBA) {
	p.Ring(centre, radius, radius, 1, ink)
}

func (p *Pen) band(centre dmath.Vec2, inner, outer, part float64, innerInk, outerInk color.NRGBA) {
	const segments = 40
	from := dmath.NewVec2(0, -1)
	for i := 0.0; i < part*segments; i++ {
		sin, cos := math.Sincos(2 * math.Pi * min((i+1)/segments, part))
		to := dmath.NewVec2(sin, -cos)
		p.quad(p.point(centre.Add(from.MulScalar(inner)), innerInk), p.point(centre.Add(to.MulScalar(inner)), innerInk),
			p.point(centre.Add(from.MulScalar(outer)), outerInk), p.point(centre.Add(to.MulScalar(outer)), outerInk))
		from = to
	}
}

func (p *Pen) point(at dmath.Vec2, ink color.NRGBA) ebiten.Vertex {
	at = p.camera.Pixels(at)
	return vertex(at.X, at.Y, solid.Min, ink)
}
