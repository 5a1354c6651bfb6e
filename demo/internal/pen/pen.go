// Package pen draws sprites, shapes and text. Sprites and shapes all come from the atlas,
// so everything between two flushes goes to the GPU as one batch.
package pen

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/kinome/kinome/assets"
	"github.com/kinome/kinome/demo/internal/art"
	dmath "github.com/yohamta/donburi/features/math"
)

// Plain leaves a sprite's colours as they are.
var Plain = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// A Camera places the pen's units on the target's pixels.
type Camera struct {
	Origin dmath.Vec2
	Scale  float64
}

// Pixels converts from units.
func (c Camera) Pixels(p dmath.Vec2) dmath.Vec2 { return p.MulScalar(c.Scale).Add(c.Origin) }

// Units converts from pixels.
func (c Camera) Units(p dmath.Vec2) dmath.Vec2 { return p.Sub(c.Origin).DivScalar(c.Scale) }

// A Pen gathers triangles and text until Flush.
type Pen struct {
	// Batches counts the batches of triangles sent. The caller may reset it.
	Batches int

	camera   Camera
	target   *ebiten.Image
	atlas    *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint32
	fonts    fonts
	lines    []line
}

// New loads the atlas and the fonts.
func New() (*Pen, error) {
	atlas, err := png.Decode(bytes.NewReader(assets.Atlas))
	if err != nil {
		return nil, fmt.Errorf("reading the atlas: %w", err)
	}
	p := &Pen{atlas: ebiten.NewImageFromImage(atlas)}
	return p, p.fonts.load()
}

// Aim flushes, then sets where the pen draws.
func (p *Pen) Aim(target *ebiten.Image, camera Camera) {
	p.Flush()
	p.target, p.camera = target, camera
}

// Flush draws the triangles gathered so far, and then the text.
func (p *Pen) Flush() {
	if len(p.indices) > 0 {
		p.target.DrawTriangles32(p.vertices, p.indices, p.atlas, &ebiten.DrawTrianglesOptions{Filter: p.filter()})
		p.vertices, p.indices = p.vertices[:0], p.indices[:0]
		p.Batches++
	}
	p.flushText()
}

// filter keeps the art's pixels even at a fractional scale, and is cheap at a whole one.
func (p *Pen) filter() ebiten.Filter {
	if p.camera.Scale == math.Trunc(p.camera.Scale) {
		return ebiten.FilterNearest
	}
	return ebiten.FilterPixelated
}

// Image draws a picture with its corner at the origin, over whatever was there.
func (p *Pen) Image(picture *ebiten.Image) {
	p.Flush()
	options := ebiten.DrawImageOptions{Filter: p.filter(), Blend: ebiten.BlendCopy}
	options.GeoM.Scale(p.camera.Scale, p.camera.Scale)
	options.GeoM.Translate(p.camera.Origin.XY())
	p.target.DrawImage(picture, &options)
	p.Batches++
}

// A Look varies a sprite.
type Look struct {
	Frame  int
	Mirror bool
	Size   float64     // a factor; 0 means 1
	Tint   color.NRGBA // the zero value means Plain
}

// Sprite draws a sprite with its middle at a point.
func (p *Pen) Sprite(s art.Sprite, at dmath.Vec2, look Look) {
	if look.Size == 0 {
		look.Size = 1
	}
	if look.Tint == (color.NRGBA{}) {
		look.Tint = Plain
	}
	source := s.Frame(look.Frame)
	if look.Mirror {
		source.Min.X, source.Max.X = source.Max.X, source.Min.X
	}
	side := float64(s.Size()) * look.Size
	p.rectangle(at.X-side/2, at.Y-side/2, side, side, source, look.Tint)
}

func (p *Pen) rectangle(x, y, width, height float64, source image.Rectangle, tint color.NRGBA) {
	a, b := p.camera.Pixels(dmath.NewVec2(x, y)), p.camera.Pixels(dmath.NewVec2(x+width, y+height))
	left, top, right, bottom := math.Round(a.X), math.Round(a.Y), math.Round(b.X), math.Round(b.Y)
	p.quad(vertex(left, top, source.Min, tint), vertex(right, top, image.Pt(source.Max.X, source.Min.Y), tint),
		vertex(left, bottom, image.Pt(source.Min.X, source.Max.Y), tint), vertex(right, bottom, source.Max, tint))
}

// quad takes one edge's two corners, then the opposite edge's in the same direction.
func (p *Pen) quad(a, b, c, d ebiten.Vertex) {
	n := uint32(len(p.vertices))
	p.vertices = append(p.vertices, a, b, c, d)
	p.indices = append(p.indices, n, n+1, n+2, n+1, n+3, n+2)
}

func vertex(x, y float64, source image.Point, tint color.NRGBA) ebiten.Vertex {
	return ebiten.Vertex{
		DstX: float32(x), DstY: float32(y), SrcX: float32(source.X), SrcY: float32(source.Y),
		ColorR: float32(tint.R) / 255, ColorG: float32(tint.G) / 255, ColorB: float32(tint.B) / 255, ColorA: float32(tint.A) / 255,
	}
}
