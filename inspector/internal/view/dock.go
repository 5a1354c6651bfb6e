package view

import (
	"cmp"
	"math"
)

const (
	leastPanelWidth, leastPanelHeight = 310, 150
	// From this width on, a screen has room for the game beside more than half of it.
	wideScreen = 900
	wideShare  = 0.62
)

// A dock puts the panel along one side of the screen, and leaves the rest to the game.
type dock struct {
	share     float64 // of the screen, once the user has dragged the edge
	flipped   bool    // left or top, for right or bottom
	maximised bool
}

// isBeside reports whether the panel stands beside the game, and not below it.
func isBeside(screen Rect) bool { return screen.W > screen.H && screen.W >= 2*leastPanelWidth }

func (d *dock) place(screen Rect) Rect {
	share := cmp.Or(d.share, 0.5)
	if isBeside(screen) && screen.W >= wideScreen {
		share = cmp.Or(d.share, wideShare)
	}
	width, height := math.Round(max(leastPanelWidth, screen.W*share)), math.Round(max(leastPanelHeight, screen.H*share))
	switch {
	case d.maximised:
		return screen
	case isBeside(screen) && d.flipped:
		return screen.cutLeft(width)
	case isBeside(screen):
		return screen.cutRight(width)
	case d.flipped:
		return screen.cutTop(height)
	}
	return screen.cutBottom(height)
}

// drawEdge draws the side that faces the game, which can be dragged.
func (d *dock) drawEdge(u *ui, screen Rect) {
	const grip = 4
	if d.maximised {
		return
	}
	cut := (*Rect).cutTop
	switch {
	case isBeside(screen) && d.flipped:
		cut = (*Rect).cutRight
	case isBeside(screen):
		cut = (*Rect).cutLeft
	case d.flipped:
		cut = (*Rect).cutBottom
	}
	u.divider(cut(new(u.panel), grip), cut(new(u.panel), 1), func(to Point) {
		share := to.Y / screen.H
		if isBeside(screen) {
			share = to.X / screen.W
		}
		if !d.flipped {
			share = 1 - share
		}
		d.share = clamp(share, 0.05, 0.95)
	})
}
