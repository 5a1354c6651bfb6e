package btdebug

import (
	"math"
	"slices"
	"strconv"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/layout"
)

const (
	frame       = 5.0 // around and between the plates of a card
	padding     = 7.0
	textIndent  = 31.0 // leaves room for the icon
	leastWidth  = 112.0
	longestLine = 210.0
	badgeRadius = 9.0
	boldness    = 1.1 // how much wider bold text is
)

type textStyle struct {
	size, lineHeight, widthFactor float64
	attributes                    string
}

var (
	nameStyle    = textStyle{13.5, 17, boldness, `font-weight="bold" fill="#fff"`}
	detailStyle  = textStyle{11.5, 14.5, 1, `fill="#dfe4ee"`}
	settingStyle = textStyle{11.5, 14.5, 1, `font-style="italic" fill="#ffdf94"`}

	plateColours = map[bt.Kind]string{
		bt.KindComposite: "#4b5261", bt.KindTask: "#6a3fa0", bt.KindDecorator: "#24559e", bt.KindService: "#146b5c",
	}
)

// A card is the picture of a node: a stack of plates, one for the node itself and one for each attachment.
type card struct {
	layout.Size
	plates   []plate
	children []*card
}

type plate struct {
	layout.Size
	place *bt.Place
	lines []textLine
}

type textLine struct {
	textStyle
	words string
}

func newCard(s *sketch) *card {
	n := s.node
	c := &card{Size: layout.Size{W: leastWidth, H: frame}}
	for _, p := range slices.Concat(n.Decorators(), []*bt.Place{n}, n.Services()) {
		pl := plate{place: p, Size: layout.Size{H: 2 * padding}}
		pl.add(nameStyle, name(p))
		pl.add(detailStyle, detail(p))
		pl.add(settingStyle, strings.Join(settings(p), ", "))
		if p == n && s.leftOut != "" {
			pl.add(settingStyle, "children: "+s.leftOut)
		}
		c.plates = append(c.plates, pl)
		c.W, c.H = max(c.W, math.Ceil(pl.W+2*frame)), c.H+pl.H+frame
	}
	for _, child := range s.children {
		c.children = append(c.children, newCard(child))
	}
	return c
}

func (p *plate) add(style textStyle, words string) {
	scale := style.size * style.widthFactor
	for _, line := range wrap(words, longestLine/scale) {
		p.lines = append(p.lines, textLine{style, line})
		p.W, p.H = max(p.W, textIndent+textWidth(line)*scale+padding), p.H+style.lineHeight
	}
}

func (c *canvas) card(card *card, at layout.Point, number int) {
	c.printf(`<g transform="translate(%.1f %.1f)">`, at.X, at.Y)
	c.printf(`<rect width="%g" height="%g" rx="9" fill="#2b2f38" stroke="#5b6373"/>`, card.W, card.H)
	top := frame
	for _, p := range card.plates {
		c.plate(p, top, card.W-2*frame)
		top += p.H + frame
	}
	digits := strconv.Itoa(number)
	width := max(2*badgeRadius, 6*float64(len(digits))+8)
	c.printf(`<rect x="%g" y="%g" width="%g" height="%g" rx="%g" fill="#d9dee8" stroke="%s" stroke-width="2"/>`,
		card.W+6-width, 2-badgeRadius, width, 2*badgeRadius, badgeRadius, paperColour)
	c.text(card.W+6-width/2, 5.5, 10, `text-anchor="middle" font-weight="bold" fill="`+paperColour+`"`, digits)
	c.printf(`</g>`)
}

func (c *canvas) plate(p plate, top, width float64) {
	c.printf(`<g><title>%s</title>`, escape(label(p.place)))
	defer c.printf(`</g>`)
	c.printf(`<rect x="%g" y="%g" width="%g" height="%g" rx="5" fill="%s"/>`, frame, top, width, p.H, plateColours[p.place.Kind()])
	c.printf(`<path transform="translate(%g %g)" d="%s" fill="none" stroke="#fff" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round"/>`,
		frame+padding, top+padding, iconPath(p.place))
	top += padding
	for _, line := range p.lines {
		top += line.lineHeight
		c.text(frame+textIndent, top-line.size*0.3, line.size, line.attributes, line.words)
	}
}
