package inspector

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/kinome/kinome/inspector/internal/icon"
	"github.com/kinome/kinome/inspector/internal/view"
)

const (
	maxSprites   = 2048
	thickestLine = 4
)

var (
	regularFont = lazyFont(view.RegularTTF)
	boldFont    = lazyFont(view.BoldTTF)
)

func lazyFont(ttf []byte) func() *text.GoTextFaceSource {
	return sync.OnceValue(func() *text.GoTextFaceSource {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(ttf))
		if err != nil {
			panic("inspector: cannot read the built-in font: " + err.Error())
		}
		return source
	})
}

// A painter is a view.Canvas on an Ebitengine image. It puts edges on whole pixels, to be sharp at any scale.
type painter struct {
	screen, clipped *ebiten.Image
	scale           float64
	sprites         map[spriteKey]*ebiten.Image
}

type spriteKey struct {
	word string // "" for a disc
	size int
}

func round(x float64) int { return int(math.Round(x)) }

func (p *painter) begin(screen *ebiten.Image, scale float64) {
	p.screen, p.clipped, p.scale = screen, screen, scale
	if p.sprites == nil || len(p.sprites) > maxSprites {
		p.sprites = map[spriteKey]*ebiten.Image{}
	}
}

func (p *painter) pixel(x, y float64) image.Point {
	return image.Pt(round(x*p.scale), round(y*p.scale)).Add(p.screen.Bounds().Min)
}

func (p *painter) pixels(r view.Rect) image.Rectangle {
	return image.Rectangle{Min: p.pixel(r.X, r.Y), Max: p.pixel(r.Right(), r.Bottom())}
}

func (p *painter) Clip(r view.Rect) {
	p.clipped = p.screen.SubImage(p.pixels(r)).(*ebiten.Image)
}

func (p *painter) Fill(r view.Rect, radius float64, c color.NRGBA) {
	if r.W <= 0 || r.H <= 0 {
		return
	}
	b := p.pixels(r)
	// A line has the same thickness wherever it falls.
	if r.W <= thickestLine {
		b.Max.X = b.Min.X + max(1, round(r.W*p.scale))
	}
	if r.H <= thickestLine {
		b.Max.Y = b.Min.Y + max(1, round(r.H*p.scale))
	}
	n := min(round(radius*p.scale), b.Dx()/2, b.Dy()/2)
	p.rectangle(b.Min.X, b.Min.Y+n, b.Dx(), b.Dy()-2*n, c)
	if n == 0 {
		return
	}
	p.rectangle(b.Min.X+n, b.Min.Y, b.Dx()-2*n, n, c)
	p.rectangle(b.Min.X+n, b.Max.Y-n, b.Dx()-2*n, n, c)
	disc := p.sprite(spriteKey{size: 2 * n})
	for _, corner := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		quarter := disc.SubImage(image.Rect(0, 0, n, n).Add(corner.Mul(n))).(*ebiten.Image)
		p.stamp(quarter, b.Min.Add(image.Pt(corner.X*(b.Dx()-n), corner.Y*(b.Dy()-n))), c)
	}
}

func (p *painter) rectangle(x, y, w, h int, c color.NRGBA) {
	if w > 0 && h > 0 {
		vector.FillRect(p.clipped, float32(x), float32(y), float32(w), float32(h), c, false)
	}
}

func (p *painter) Stroke(points []view.Point, width float64, c color.NRGBA) {
	var path vector.Path
	origin := p.screen.Bounds().Min
	for _, at := range points {
		path.LineTo(float32(at.X*p.scale)+float32(origin.X), float32(at.Y*p.scale)+float32(origin.Y))
	}
	how := vector.DrawPathOptions{AntiAlias: true}
	how.ColorScale.ScaleWithColor(c)
	pen := vector.StrokeOptions{Width: float32(width * p.scale), LineCap: vector.LineCapRound, LineJoin: vector.LineJoinRound}
	vector.StrokePath(p.clipped, &path, &pen, &how)
}

func (p *painter) Text(s string, baseline view.Point, font view.Font, c color.NRGBA) {
	// At a fractional size, glyphs are spaced as for the next whole one, and text would outgrow its measure.
	face := text.GoTextFace{Source: regularFont(), Size: max(1, math.Floor(font.Size*p.scale+0.01))}
	if font.Bold {
		face.Source = boldFont()
	}
	at := p.pixel(baseline.X, baseline.Y)
	var how text.DrawOptions
	how.GeoM.Translate(float64(at.X), float64(at.Y)-face.Metrics().HAscent)
	how.ColorScale.ScaleWithColor(c)
	text.Draw(p.clipped, s, &face, &how)
}

func (p *painter) Icon(word string, r view.Rect, c color.NRGBA) {
	p.stamp(p.sprite(spriteKey{word, max(1, round(r.W*p.scale))}), p.pixel(r.X, r.Y), c)
}

func (p *painter) stamp(sprite *ebiten.Image, at image.Point, c color.NRGBA) {
	var how ebiten.DrawImageOptions
	how.GeoM.Translate(float64(at.X), float64(at.Y))
	how.ColorScale.ScaleWithColor(c)
	p.clipped.DrawImage(sprite, &how)
}

func (p *painter) sprite(key spriteKey) *ebiten.Image {
	if p.sprites[key] == nil {
		if key.word == "" {
			p.sprites[key] = ebiten.NewImageFromImage(icon.Disc(key.size))
		} else {
			p.sprites[key] = ebiten.NewImageFromImage(icon.Draw(key.word, key.size))
		}
	}
	return p.sprites[key]
}
