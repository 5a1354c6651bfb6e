package view

import (
	"math"
	"slices"

	"github.com/kinome/kinome/inspector/internal/model"
	"github.com/kinome/kinome/internal/base/layout"
	"github.com/kinome/kinome/internal/debugger/record"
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
	node  *record.Place
	brief bool
}

type part struct {
	Rect
	place      *record.Place
	inline     string   // the description, if it fits beside the name
	lines      []string // or else beneath it
	valueLines int
}

func (p part) within(card Rect, scale float64) Rect {
	return Rect{card.X + p.X*scale, card.Y + p.Y*scale, p.W * scale, p.H * scale}
}

// card measures a node. Room for runtime values is added as they appear and never taken back, so the tree stays still.
func (c *camera) card(node *record.Place) *card {
	if c.bars[node] {
		return &card{Size: layout.Size{W: barWidth, H: c.bar()}, parts: []part{{Rect: Rect{W: barWidth, H: c.bar()}, place: node}}}
	}
	key := cardKey{node, c.brief()}
	switch {
	case c.cards[key] == nil && key.brief:
		c.cards[key] = briefCard(node)
	case c.cards[key] == nil:
		c.cards[key] = fullCard(node)
	}
	if !key.brief {
		c.cards[key].stack(func(p *record.Place) []string { return c.values(p, c.verbosity) })
	}
	return c.cards[key]
}

// fromTop lists a node's decorators, the node and its services.
func fromTop(node *record.Place) []*record.Place {
	return slices.Concat(node.Decorators, []*record.Place{node}, node.Services)
}

func briefCard(node *record.Place) *card {
	c := &card{Size: layout.Size{H: titleHeight}}
	for _, p := range fromTop(node) {
		width := iconSlot
		if p == node {
			width = iconSlot + math.Ceil(min(mostBriefName, strongFont.Width(p.Name))) + signSlot + 4
		}
		c.parts = append(c.parts, part{Rect: Rect{c.W, 0, width, titleHeight}, place: p})
		c.W += width
	}
	return c
}

func fullCard(node *record.Place) *card {
	c := &card{Size: layout.Size{W: leastCardWidth}}
	for _, p := range fromTop(node) {
		part, text := part{place: p}, detail(p)
		title := iconSlot + strongFont.Width(p.Name) + signSlot + 4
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

func (c *card) stack(valuesOf func(*record.Place) []string) {
	c.H = 0
	for i := range c.parts {
		p := &c.parts[i]
		values := valuesOf(p.place)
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

func (g *graph) drawCard(f *model.Frame, node *record.Place, r Rect, selected *record.Place) {
	look := f.Look(node)
	scale, radius := g.scale(), 4*g.scale()
	if selected != nil && selected.Node() == node {
		g.canvas.Fill(r.inset(-4, -4), radius+4, ink)
		g.canvas.Fill(r.inset(-2, -2), radius+2, backdrop)
	}
	switch {
	case look.Aborting:
		g.canvas.Fill(r.inset(-2, -2), radius+2, abortColour)
	case look.Entered:
		g.canvas.Fill(r.inset(-2, -2), radius+2, activeColour)
	}
	g.canvas.Fill(r, radius, backdrop)
	for _, p := range g.card(node).parts {
		at := p.within(r, scale)
		g.add(region{Rect: at, hint: summary(p.place), click: func() { g.model.Marks.Select(p.place) }})
		if g.bars[node] {
			g.canvas.Fill(at, 0, mix(kindColours[node.Kind], ink, 0.25))
		} else {
			g.drawPart(f, p, at, p.place == selected)
		}
	}
	if g.model.Marks.Breaks(node) != 0 {
		badge := Rect{r.X - 6, r.Y - 6, 12, 12}
		g.canvas.Fill(badge, 6, ink)
		g.canvas.Fill(badge.inset(2, 2), 4, abortColour)
	}
}

func (g *graph) drawPart(f *model.Frame, p part, r Rect, selected bool) {
	look, isNode := f.Look(p.place), p.place.Node() == p.place
	scale, fill, colour := g.scale(), kindColours[p.place.Kind], ink
	switch {
	case look.Disabled:
		fill, colour = surface, faintInk
	case !f.Look(p.place.Node()).Entered:
		fill, colour = mix(fill, backdrop, 0.3), mix(ink, softInk, 0.6)
	}
	if selected || g.hovers(r) {
		fill = mix(fill, ink, 0.12)
	}
	g.canvas.Fill(r.inset(0.5, 0.5), 3*scale, fill)
	if look.Total > 0 && look.Left > 0 {
		bar := Rect{r.X + 3*scale, r.Bottom() - 4*scale, r.W - 6*scale, 2.5 * scale}
		g.canvas.Fill(bar, 0, backdrop)
		bar.W *= clamp(float64(look.Left)/float64(look.Total), 0, 1)
		g.canvas.Fill(bar, 0, valueColour)
	}
	title, s := r.cutTop(titleHeight*scale), stateSign(look, isNode)
	slot := title.cutLeft(iconSlot * scale)
	if g.brief() && !isNode {
		// There is no room for a sign, so a condition that fails is struck through.
		g.placeIcon(p.place, slot.square(iconSize*scale), colour)
		if look.IsCondition && !look.Passes {
			g.canvas.Icon("strike", slot.square((iconSize+4)*scale), failureColour)
		}
		return
	}
	g.placeIcon(p.place, slot.square(iconSize*scale), colour)
	title.cutRight(4 * scale)
	if signAt := title.cutRight(signSlot * scale); s.word != "" {
		g.canvas.Icon(s.word, signAt.square(11*scale), s.colour)
		g.add(region{Rect: signAt, hint: s.meaning})
	}
	g.text(p.place.Name, &title, strongFont.scaled(scale), colour)
	title.cutLeft(detailGap * scale)
	font := smallFont.scaled(scale)
	g.text(p.inline, &title, font, softInk)

	r = Rect{r.X + (cardPadding+1)*scale, r.Y - 2*scale, r.W - (2*cardPadding+2)*scale, r.H}
	for _, line := range p.lines {
		g.text(line, new(r.cutTop(cardLineHeight*scale)), font, softInk)
	}
	values := g.model.Values(p.place, g.verbosity)
	for _, value := range values[:min(len(values), p.valueLines)] {
		g.label(value, r.cutTop(cardLineHeight*scale), font, valueColour)
	}
}

func stateSign(look record.Look, isNode bool) sign {
	switch {
	case look.Disabled:
		return sign{"minus", faintInk, "switched off"}
	case look.IsCondition && look.Passes:
		return sign{"check", successColour, "its condition passes"}
	case look.IsCondition:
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
