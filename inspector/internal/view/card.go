package view

import (
	"math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
	"github.com/kinome/kinome/internal/base/layout"
)

const (
	leastCardWidth, mostCardWidth = 96, 196
	barWidth                      = 70
	mostBriefName                 = 120
	titleHeight                   = 21.0
	cardLineHeight                = 13.0
	cardPadding                   = 5.0
	iconSlot                      = cardPadding + iconSize + 4 // left of a title
	signSlot                      = 18.0                       // right of it
	detailGap                     = 5.0
	mostDetailLines               = 3
	mostValueLines                = 4
)

// A card is a node with its decorators and services, measured at scale 1.
type card struct {
	layout.Size
	parts []part
}

type cardKey struct {
	node  *bt.Place
	brief bool
}

type part struct {
	Rect
	place      *bt.Place
	inline     string   // the description, if it fits beside the name
	lines      []string // or else beneath it
	valueLines int
}

func (p part) within(card Rect, scale float64) Rect {
	return Rect{card.X + p.X*scale, card.Y + p.Y*scale, p.W * scale, p.H * scale}
}

// card measures a node. Room for runtime values is added as they appear and never taken back, so the tree stays still.
func (g *graph) card(f *model.Frame, node *bt.Place) *card {
	if g.bars[node] {
		return &card{Size: layout.Size{W: barWidth, H: g.bar()}, parts: []part{{Rect: Rect{W: barWidth, H: g.bar()}, place: node}}}
	}
	key := cardKey{node, g.brief()}
	c := g.cards[key]
	switch {
	case c == nil && key.brief:
		c = briefCard(node)
	case c == nil:
		c = fullCard(node)
	}
	g.cards[key] = c
	if !key.brief {
		c.stack(f, g.verbosity)
	}
	return c
}

func briefCard(node *bt.Place) *card {
	c := &card{Size: layout.Size{H: titleHeight}}
	for _, p := range model.Stack(node) {
		width := iconSlot
		if p == node {
			width = iconSlot + math.Ceil(min(mostBriefName, strongFont.Width(p.Name()))) + signSlot + 4
		}
		c.parts = append(c.parts, part{Rect: Rect{c.W, 0, width, titleHeight}, place: p})
		c.W += width
	}
	return c
}

func fullCard(node *bt.Place) *card {
	c := &card{Size: layout.Size{W: leastCardWidth}}
	for _, p := range model.Stack(node) {
		part, text := part{place: p}, detail(p)
		title := iconSlot + strongFont.Width(p.Name()) + signSlot + 4
		if p.HasHook("Values") {
			part.valueLines, c.W = 1, max(c.W, 130)
		}
		if beside := title + detailGap + smallFont.Width(text); text != "" && beside <= mostCardWidth-30 {
			part.inline, title = text, beside
		} else {
			part.lines = smallFont.wrap(text, mostCardWidth-2*cardPadding-4, mostDetailLines)
		}
		c.W = max(c.W, title)
		for _, line := range part.lines {
			c.W = max(c.W, smallFont.Width(line)+2*cardPadding+4)
		}
		c.parts = append(c.parts, part)
	}
	c.W = math.Ceil(min(c.W, mostCardWidth))
	return c
}

func (c *card) stack(f *model.Frame, verbosity bt.Verbosity) {
	c.H = 0
	for i := range c.parts {
		p := &c.parts[i]
		values := f.Look(p.place).Values(verbosity)
		p.valueLines = min(mostValueLines, max(p.valueLines, len(values)))
		for _, value := range values {
			c.W = max(c.W, min(mostCardWidth, math.Ceil((smallFont.Width(value)+2*cardPadding+4)/16)*16))
		}
		p.Y, p.H = c.H, titleHeight
		if lines := len(p.lines) + p.valueLines; lines > 0 {
			p.H += float64(lines)*cardLineHeight + 3
		}
		c.H += p.H
	}
	for i := range c.parts {
		c.parts[i].W = c.W
	}
}

func (v *View) drawCard(f *model.Frame, node *bt.Place, r Rect, selected *bt.Place) {
	g, look := &v.graph, f.Look(node)
	scale, radius := g.scale(), 4*g.scale()
	if selected != nil && selected.Node() == node {
		v.canvas.Fill(r.inset(-4, -4), radius+4, ink)
		v.canvas.Fill(r.inset(-2, -2), radius+2, backdrop)
	}
	switch {
	case look.Aborting:
		v.canvas.Fill(r.inset(-2, -2), radius+2, abortColour)
	case look.Entered:
		v.canvas.Fill(r.inset(-2, -2), radius+2, activeColour)
	}
	v.canvas.Fill(r, radius, backdrop)
	for _, p := range g.card(f, node).parts {
		at := p.within(r, scale)
		v.add(region{Rect: at, hint: summary(p.place), click: func() { v.model.Marks.Select(p.place) }})
		if g.bars[node] {
			v.canvas.Fill(at, 0, mix(kindColours[node.Kind()], ink, 0.25))
		} else {
			v.drawPart(f, p, at, p.place == selected)
		}
	}
	if v.model.Marks.Breaks(node) != 0 {
		badge := Rect{r.X - 6, r.Y - 6, 12, 12}
		v.canvas.Fill(badge, 6, ink)
		v.canvas.Fill(badge.inset(2, 2), 4, abortColour)
	}
}

func (v *View) drawPart(f *model.Frame, p part, r Rect, selected bool) {
	g, look, isNode := &v.graph, f.Look(p.place), p.place.Node() == p.place
	scale, fill, colour := g.scale(), kindColours[p.place.Kind()], ink
	switch {
	case look.Disabled:
		fill, colour = surface, faintInk
	case !f.Look(p.place.Node()).Entered:
		fill, colour = mix(fill, backdrop, 0.3), mix(ink, softInk, 0.6)
	}
	if selected || v.hovers(r) {
		fill = mix(fill, ink, 0.12)
	}
	v.canvas.Fill(r.inset(0.5, 0.5), 3*scale, fill)
	if look.Total > 0 {
		bar := Rect{r.X + 3*scale, r.Bottom() - 4*scale, r.W - 6*scale, 2.5 * scale}
		v.canvas.Fill(bar, 0, backdrop)
		bar.W *= clamp(1-float64(look.Left)/float64(look.Total), 0, 1)
		v.canvas.Fill(bar, 0, valueColour)
	}
	title, s := r.cutTop(titleHeight*scale), stateSign(look, isNode)
	slot := title.cutLeft(iconSlot * scale)
	if g.brief() && !isNode {
		// There is no room for a sign, so a condition that fails is struck through.
		v.placeIcon(p.place, slot.square(iconSize*scale), colour)
		if look.Condition == model.Fails {
			v.canvas.Icon("strike", slot.square((iconSize+4)*scale), failureColour)
		}
		return
	}
	v.placeIcon(p.place, slot.square(iconSize*scale), colour)
	title.cutRight(4 * scale)
	if signAt := title.cutRight(signSlot * scale); s.word != "" {
		v.canvas.Icon(s.word, signAt.square(11*scale), s.colour)
		v.add(region{Rect: signAt, hint: s.meaning})
	}
	v.text(p.place.Name(), &title, strongFont.scaled(scale), colour)
	title.cutLeft(detailGap * scale)
	font := smallFont.scaled(scale)
	v.text(p.inline, &title, font, softInk)

	r = Rect{r.X + (cardPadding+1)*scale, r.Y - 2*scale, r.W - (2*cardPadding+2)*scale, r.H}
	for _, line := range p.lines {
		v.text(line, new(r.cutTop(cardLineHeight*scale)), font, softInk)
	}
	values := look.Values(g.verbosity)
	for _, value := range values[:min(len(values), p.valueLines)] {
		v.label(value, r.cutTop(cardLineHeight*scale), font, valueColour)
	}
}

func stateSign(look *model.Look, isNode bool) sign {
	switch {
	case look.Disabled:
		return sign{"minus", faintInk, "switched off"}
	case look.Condition == model.Passes:
		return sign{"check", successColour, "its condition passes"}
	case look.Condition == model.Fails:
		return sign{"cross", failureColour, "its condition fails"}
	case !isNode:
		return sign{}
	case look.Aborting:
		return sign{"hourglass", abortColour, "taking time to abort"}
	case look.Waiting:
		return sign{"hourglass", activeColour, "entered, and waiting to start"}
	case look.Entered:
		return activeSign
	case look.Refused:
		return refusedSign
	}
	s := resultSigns[look.Last]
	s.meaning = "last result: " + s.meaning
	return s
}
