package view

import (
	"image/color"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// The fonts that text is measured in, and that a Canvas must draw it in.
var (
	RegularTTF = goregular.TTF
	BoldTTF    = gobold.TTF
)

// Font is a size and a weight.
type Font struct {
	Size float64
	Bold bool
}

// Keeps rounding from cutting short a text in a box made to measure.
const slack = 0.01

var regularWidths, boldWidths = widthsOf(RegularTTF), widthsOf(BoldTTF)

// widthsOf gives a table of the widths of runes at size 1. Shaping every label to fit it would be too slow.
func widthsOf(ttf []byte) func() func(rune) float64 {
	return sync.OnceValue(func() func(rune) float64 {
		face, err := sfnt.Parse(ttf)
		if err != nil {
			panic("inspector: cannot read the built-in font: " + err.Error())
		}
		measure := func(r rune) float64 {
			const size = 1024
			glyph, _ := face.GlyphIndex(nil, r) // on an error, glyph 0: the box that is drawn for it
			advance, _ := face.GlyphAdvance(nil, glyph, fixed.I(size), font.HintingNone)
			return float64(advance) / 64 / size
		}
		var latin [256]float64
		for r := range latin {
			latin[r] = measure(rune(r))
		}
		return func(r rune) float64 {
			if int(r) < len(latin) {
				return latin[r]
			}
			return measure(r)
		}
	})
}

func (f Font) runeWidth(r rune) float64 {
	if f.Bold {
		return boldWidths()(r) * f.Size
	}
	return regularWidths()(r) * f.Size
}

// Width measures a line of text.
func (f Font) Width(s string) float64 {
	width := 0.0
	for _, r := range s {
		width += f.runeWidth(r)
	}
	return width
}

func (f Font) scaled(by float64) Font { return Font{f.Size * by, f.Bold} }

// prefix gives the length in bytes of the most of s that fits.
func (f Font) prefix(s string, width float64) int {
	for i, r := range s {
		if width -= f.runeWidth(r); width < -slack {
			return i
		}
	}
	return len(s)
}

// fit shortens s with an ellipsis if it is too wide.
func (f Font) fit(s string, width float64) string {
	if f.prefix(s, width) == len(s) {
		return s
	}
	if width -= f.runeWidth('…'); width < 0 {
		return ""
	}
	return strings.TrimRight(s[:f.prefix(s, width)], " ") + "…"
}

// suffix gives the most of the end of s that fits.
func (f Font) suffix(s string, width float64) string {
	for start := len(s); start > 0; {
		r, size := utf8.DecodeLastRuneInString(s[:start])
		if width -= f.runeWidth(r); width < -slack {
			return s[start:]
		}
		start -= size
	}
	return s
}

// wrap breaks s into lines. The last one allowed has all the rest, to be fitted when it is drawn.
func (f Font) wrap(s string, width float64, most int) []string {
	var lines []string
	for s = oneLine(s); s != ""; {
		end := f.prefix(s, width)
		if end == len(s) || end == 0 || len(lines) == most-1 {
			return append(lines, s)
		}
		if space := strings.LastIndexByte(s[:end+1], ' '); space > 0 {
			end = space
		}
		lines, s = append(lines, s[:end]), strings.TrimLeft(s[end:], " ")
	}
	return lines
}

func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return r
	}, s)
}

func initial(word string) string {
	r, _ := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(r))
}

// text draws as much of s as fits, at the left of r, and cuts that off r.
func (u *ui) text(s string, r *Rect, f Font, c color.NRGBA) {
	s = f.fit(oneLine(s), r.W)
	const halfCapHeight = 0.36
	if s != "" && !r.intersect(u.clip).empty() {
		u.canvas.Text(s, Point{X: r.X, Y: r.centre().Y + f.Size*halfCapHeight}, f, c)
	}
	r.cutLeft(f.Width(s))
}

// label is text that shows the whole of itself in a tooltip, if it does not fit.
func (u *ui) label(s string, r Rect, f Font, c color.NRGBA) {
	if f.Width(s) > r.W+slack {
		u.add(region{Rect: r, hint: s})
	}
	u.text(s, &r, f, c)
}

// rightText draws s at the right of r, and cuts that off r.
func (u *ui) rightText(s string, r *Rect, f Font, c color.NRGBA) {
	u.label(s, r.cutRight(f.Width(s)), f, c)
}

func (u *ui) centredText(s string, r Rect, f Font, c color.NRGBA) {
	r.cutLeft((r.W - f.Width(s)) / 2)
	u.text(s, &r, f, c)
}

// paragraph fills r with wrapped text.
func (u *ui) paragraph(s string, r Rect, f Font, c color.NRGBA) {
	for _, line := range f.wrap(s, r.W, max(1, int(r.H/lineHeight))) {
		row := r.cutTop(lineHeight)
		if f.Width(line) > row.W+slack {
			u.add(region{Rect: row, hint: s})
		}
		u.text(line, &row, f, c)
	}
}
