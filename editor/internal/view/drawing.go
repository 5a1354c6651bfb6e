package view

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kinome/kinome/internal/lang/edit"
)

// Drawing is a tree's cards, laid out.
type Drawing struct {
	File string `json:"file"`
	// Locked says why it cannot be edited, if it is in no file.
	Locked string  `json:"locked,omitempty"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Cards  []*Card `json:"cards"`
}

// Card is a node with what is attached to it.
type Card struct {
	X          int    `json:"x"`
	Y          int    `json:"y"`
	W          int    `json:"w"`
	H          int    `json:"h"`
	Parent     int    `json:"parent"`
	Number     int    `json:"number"`
	Node       Part   `json:"node"`
	Decorators []Part `json:"decorators,omitempty"`
	Services   []Part `json:"services,omitempty"`
	Hidden     int    `json:"hidden,omitempty"`
	Column     bool   `json:"column,omitempty"`
	Role       string `json:"role,omitempty"`
	Calls      string `json:"calls,omitempty"`
	Anchor     string `json:"anchor,omitempty"`

	children []*Card
}

// The page's style sheet draws parts to these measures, in pixels.
const (
	partHeight, lineHeight  = 26, 15
	leastWidth, mostWidth   = 132, 260
	widthBesideText         = 58
	titleLetter, lineLetter = 7.2, 6.1
	modeWidth, noteWidth    = 40, 16 // of the marks beside a title
)

// Draw lays out a tree, without what lies beneath the folded nodes.
func (d *Describer) Draw(t *edit.Tree, sideways bool, folded []string) Drawing {
	if t.Root() == nil {
		return Drawing{File: t.File.Path, Cards: []*Card{}}
	}
	drawing := draw(t.Root(), d.card, func(p *edit.Part) []*edit.Part { return p.Children }, sideways, folded)
	drawing.File = t.File.Path
	return drawing
}

func draw[N any](root N, describe func(N) *Card, children func(N) []N, sideways bool, folded []string) (drawing Drawing) {
	isFolded, number := map[string]bool{}, 0
	for _, id := range folded {
		isFolded[id] = true
	}
	var beneath func(node N) int
	beneath = func(node N) (count int) {
		for _, child := range children(node) {
			count += 1 + beneath(child)
		}
		return count
	}
	var add func(node N, parent int) *Card
	add = func(node N, parent int) *Card {
		number++
		card, index := describe(node), len(drawing.Cards)
		card.measure()
		card.Parent, card.Number = parent, number
		drawing.Cards = append(drawing.Cards, card)
		if isFolded[card.Node.ID] {
			card.Hidden = beneath(node)
			number += card.Hidden
			return card
		}
		for _, child := range children(node) {
			card.children = append(card.children, add(child, index))
		}
		return card
	}
	add(root, -1)
	if !sideways && number > mostWithoutColumns {
		for _, card := range drawing.Cards {
			card.gatherTasks()
		}
	}
	drawing.Width, drawing.Height = layOut(drawing.Cards, sideways)
	return drawing
}

func (d *Describer) card(p *edit.Part) *Card {
	c := &Card{Node: d.Part(p), Role: roleOf(p), Anchor: p.Anchor}
	for _, decorator := range p.Decorators {
		c.Decorators = append(c.Decorators, d.Part(decorator))
	}
	for _, service := range p.Services {
		c.Services = append(c.Services, d.Part(service))
	}
	if callee := p.Callee(); callee != nil && !callee.InGame() {
		c.Calls = callee.Ref()
	}
	return c
}

func (c *Card) measure() {
	widest := 0.0
	for _, part := range slices.Concat(c.Decorators, c.Services, []Part{c.Node}) {
		c.H += partHeight + lineHeight*len(part.Lines)
		widest = max(widest, titleWidth(part))
		for _, line := range part.Lines {
			widest = max(widest, lineLetter*letters(line))
		}
	}
	c.W = min(max(widthBesideText+int(math.Ceil(widest)), leastWidth), mostWidth)
}

func titleWidth(part Part) float64 {
	width := titleLetter * letters(part.Title)
	if part.Aborts != "" {
		width += modeWidth
	}
	if part.Note != "" {
		width += noteWidth
	}
	return width
}

// letters counts the characters of East Asian scripts, which are twice as wide, twice.
func letters(text string) float64 {
	const firstWide = 0x2e80
	count := utf8.RuneCountInString(text)
	for _, r := range text {
		if r >= firstWide {
			count++
		}
	}
	return float64(count)
}

var roles = map[string][]string{"IfElse": {"if", "then", "else"}, "SimpleParallel": {"main", "background"}}

func roleOf(p *edit.Part) string {
	if p.Parent == nil {
		return ""
	}
	if share := p.Share(); share != nil {
		return strings.TrimSuffix(p.Parent.ShareProperty(), "s") + " " + share.Value.String()
	}
	if named := roles[p.Parent.TypeName()]; p.Index < len(named) && p.Parent.IsBuiltin(p.Parent.TypeName()) {
		return named[p.Index]
	}
	return ""
}
