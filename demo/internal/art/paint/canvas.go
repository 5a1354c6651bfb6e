package main

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/kinome/kinome/demo/internal/art"
)

// inks gives the colour of each letter in a drawing. Any other letter is clear.
var inks = map[rune]color.NRGBA{
	'k': art.Ink, 'n': art.Night, 'l': art.Slate, 'o': art.Stone, 'm': art.Mist, 'p': art.Paper,
	'P': art.Pine, 'M': art.Moss, 'L': art.Leaf, 'g': art.Gold, 'a': art.Amber, 'v': art.Vermilion,
	'w': art.Wine, 's': art.Sky, 'i': art.Indigo, 'b': art.Wood, 't': art.Straw, 'f': art.Skin, 'V': art.Violet,
}

type canvas struct{ *image.NRGBA }

func (c canvas) fill(x, y, width, height int, ink color.NRGBA) {
	for row := y; row < y+height; row++ {
		for column := x; column < x+width; column++ {
			c.SetNRGBA(column, row, ink)
		}
	}
}

// stamp paints a drawing, one word to a row, with its corner at x, y.
func (c canvas) stamp(x, y int, drawing string) {
	for row, letters := range strings.Fields(drawing) {
		for column, letter := range letters {
			if ink, ok := inks[letter]; ok {
				c.SetNRGBA(x+column, y+row, ink)
			}
		}
	}
}

// mirrored completes the left half of a drawing.
func mirrored(half string) string {
	rows := strings.Fields(half)
	for i, row := range rows {
		right := []byte(row)
		slices.Reverse(right)
		rows[i] = row + string(right)
	}
	return strings.Join(rows, " ")
}

// outline puts a dark line round whatever has been painted.
func (c canvas) outline() {
	var edge []image.Point
	painted := func(x, y int) bool { return c.NRGBAAt(x, y).A != 0 }
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			if !painted(x, y) && (painted(x-1, y) || painted(x+1, y) || painted(x, y-1) || painted(x, y+1)) {
				edge = append(edge, image.Pt(x, y))
			}
		}
	}
	for _, p := range edge {
		c.SetNRGBA(p.X, p.Y, art.Ink)
	}
}
