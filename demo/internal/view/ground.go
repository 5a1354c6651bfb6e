package view

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/level"
	"github.com/kinome/kinome/demo/internal/pen"
)

var floors = map[level.Tile]art.Sprite{level.Flagstone: art.Flagstone, level.Grass: art.Grass, level.Planks: art.Planks}

// ground returns the picture of all that never moves, which is drawn once for each level.
func (v *View) ground() *ebiten.Image {
	l := v.stage.Scene.Level
	if v.grounds[l] == nil {
		v.grounds[l] = ebiten.NewImage(level.Width, level.Height)
		v.pen.Aim(v.grounds[l], pen.Camera{Scale: 1})
		for _, layer := range []func(*level.Level, image.Point){v.drawTile, v.drawFixture} {
			for i := range level.Rows * level.Columns {
				layer(l, image.Pt(i%level.Columns, i/level.Columns))
			}
		}
		if v.stage.Scene.Crowd {
			v.pen.Rect(0, 0, level.Width, level.Height, art.Fade(art.Ink, 0.45))
		}
		v.pen.Flush()
	}
	return v.grounds[l]
}

func variant(cell image.Point) int {
	return int(uint32(cell.X*73+cell.Y*151+cell.X*cell.Y) * 2654435761 >> 30)
}

func (v *View) drawTile(l *level.Level, cell image.Point) {
	at, above, below := level.Centre(cell), cell.Sub(image.Pt(0, 1)), cell.Add(image.Pt(0, 1))
	switch {
	case l.At(cell) != level.Wall:
		v.pen.Sprite(floorUnder(l, cell), at, pen.Look{Frame: variant(cell)})
		v.drawKerb(l, cell)
		if cell.Y > 0 && l.At(above) == level.Wall {
			v.pen.Rect(at.X-8, at.Y-8, level.TileSize, 3, art.Fade(art.Ink, 0.45))
		}
		return
	case l.At(below) == level.Wall:
		v.pen.Sprite(art.Roof, at, pen.Look{})
	default:
		v.pen.Sprite(art.Wall, at, pen.Look{Frame: cell.X})
	}
	v.drawEdges(cell, art.Ink, func(neighbour image.Point) bool { return l.At(neighbour) != level.Wall })
}

// drawKerb edges a floor where it meets a rougher one.
func (v *View) drawKerb(l *level.Level, cell image.Point) {
	floor, ink := floorUnder(l, cell), art.Mix(art.Slate, art.Stone, 0.55)
	if floor == art.Planks {
		ink = art.Wood
	}
	v.drawEdges(cell, ink, func(neighbour image.Point) bool {
		other := floorUnder(l, neighbour)
		return l.At(neighbour) != level.Wall && other != floor && (floor == art.Planks || other == art.Grass)
	})
}

var edges = map[image.Point]box{{X: -1}: {-8, -8, 1, 16}, {X: 1}: {7, -8, 1, 16}, {Y: -1}: {-8, -8, 16, 1}, {Y: 1}: {-8, 7, 16, 1}}

func (v *View) drawEdges(cell image.Point, ink color.NRGBA, wanted func(neighbour image.Point) bool) {
	at := level.Centre(cell)
	for side, edge := range edges {
		if wanted(cell.Add(side)) {
			v.pen.Rect(at.X+edge.x, at.Y+edge.y, edge.width, edge.height, ink)
		}
	}
}

// floorUnder gives a shrub or a lantern the floor of its neighbours.
func floorUnder(l *level.Level, cell image.Point) art.Sprite {
	for _, side := range []image.Point{{}, {X: -1}, {X: 1}} {
		if floor, ok := floors[l.At(cell.Add(side))]; ok && l.At(cell) != level.Shrub {
			return floor
		}
	}
	return art.Grass
}

func (v *View) drawFixture(l *level.Level, cell image.Point) {
	at, look := level.Centre(cell), pen.Look{Frame: variant(cell)}
	switch l.At(cell) {
	case level.Shrub:
		v.pen.Sprite(art.Shadow, offset(at, 0, 6), pen.Look{})
		v.pen.Sprite(art.Shrub, at, look)
	case level.Lantern:
		v.pen.Sprite(art.Glow, at, pen.Look{Size: 3, Tint: art.Fade(art.Amber, 0.4)})
		v.pen.Sprite(art.Shadow, offset(at, 0, 7), pen.Look{})
		v.pen.Sprite(art.Lantern, at, look)
	}
}
