package pen

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	dmath "github.com/yohamta/donburi/features/math"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

// A Style says how text looks. Text is drawn at the target's resolution, whatever the scale.
type Style struct {
	Size  float64
	Bold  bool
	Ink   color.NRGBA
	Align float64 // 0 starts at the point, 0.5 is centred on it, 1 ends at it
}

// In returns the style in another colour.
func (s Style) In(ink color.NRGBA) Style {
	s.Ink = ink
	return s
}

// Aligned returns the style with another alignment.
func (s Style) Aligned(align float64) Style {
	s.Align = align
	return s
}

type fonts struct{ regular, bold *text.GoTextFaceSource }

func (f *fonts) load() (err error) {
	if f.regular, err = text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF)); err == nil {
		f.bold, err = text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	}
	if err != nil {
		return fmt.Errorf("reading the fonts: %w", err)
	}
	return nil
}

type line struct {
	words string
	at    dmath.Vec2
	style Style
}

func (p *Pen) face(style Style) *text.GoTextFace {
	face := &text.GoTextFace{Source: p.fonts.regular, Size: math.Round(style.Size*p.camera.Scale*2) / 2}
	if style.Bold {
		face.Source = p.fonts.bold
	}
	return face
}

// Width measures one line, in units.
func (p *Pen) Width(words string, style Style) float64 {
	width, _ := text.Measure(words, p.face(style), 0)
	return width / p.camera.Scale
}

// Text writes one line with its middle at height y, and returns its width.
func (p *Pen) Text(words string, x, y float64, style Style) float64 {
	width := p.Width(words, style)
	p.lines = append(p.lines, line{words, dmath.NewVec2(x-width*style.Align, y), style})
	return width
}

// Wrap breaks text into lines that fit a width. It breaks at spaces where it can.
func (p *Pen) Wrap(words string, width float64, style Style) []string {
	var lines []string
	for paragraph := range strings.Lines(words) {
		rest := []rune(strings.TrimRight(paragraph, "\r\n"))
		for len(rest) > 0 {
			n := p.fit(rest, width, style)
			lines, rest = append(lines, string(rest[:n])), rest[n:]
		}
	}
	return lines
}

// fit returns how many letters belong on the next line.
func (p *Pen) fit(letters []rune, width float64, style Style) int {
	n := len(letters)
	for n > 1 {
		needed := p.Width(string(letters[:n]), style)
		if needed <= width {
			break
		}
		n = max(1, min(n-1, int(float64(n)*width/needed)))
	}
	for space := n; n < len(letters) && space > 1; space-- {
		if letters[space-1] == ' ' {
			return space
		}
	}
	return n
}

func (p *Pen) flushText() {
	for _, l := range p.lines {
		face, at := p.face(l.style), p.camera.Pixels(l.at)
		var options text.DrawOptions
		baseline := math.Round(at.Y + face.Size*0.36)
		options.GeoM.Translate(math.Round(at.X), baseline-face.Metrics().HAscent)
		options.ColorScale.ScaleWithColor(l.style.Ink)
		text.Draw(p.target, l.words, face, &options)
	}
	p.lines = p.lines[:0]
}
