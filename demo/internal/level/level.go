// Package level is the demo's map: tiles, marks and walls.
package level

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/kinome/kinome/assets"
	"github.com/kinome/kinome/nodes/spatial"
	dmath "github.com/yohamta/donburi/features/math"
)

// Every level is one screen of this many tiles. Positions are in the art's pixels.
const (
	Columns  = 40
	Rows     = 20
	TileSize = 16
	Width    = Columns * TileSize
	Height   = Rows * TileSize
)

// A Tile is a letter of a map. Any other letter is a mark, on the same ground as the tile to its left.
type Tile byte

// The tiles.
const (
	Flagstone Tile = '.'
	Grass     Tile = ','
	Planks    Tile = '='
	Wall      Tile = '#'
	Shrub     Tile = '*'
	Lantern   Tile = 'L'
)

// Solid reports whether the tile stops feet and eyes.
func (t Tile) Solid() bool { return t == Wall || t == Shrub || t == Lantern }

// A Level never changes.
type Level struct {
	// Grid finds paths and lines of sight.
	Grid *spatial.Grid

	tiles [Rows][Columns]Tile
	marks map[byte]dmath.Vec2
}

// Named returns an embedded level. It panics if there is none, or if its map is malformed.
func Named(name string) *Level {
	text, err := assets.Levels.ReadFile("levels/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	rows := strings.Fields(string(text))
	l := &Level{marks: map[byte]dmath.Vec2{}}
	for y, row := range rows {
		if len(rows) != Rows || len(row) != Columns {
			panic(fmt.Sprintf("level %q, line %d: a map must be %d lines of %d letters", name, y+1, Rows, Columns))
		}
		for x, letter := range []byte(row) {
			tile := Tile(letter)
			if !tile.Solid() && tile != Flagstone && tile != Grass && tile != Planks {
				l.marks[letter] = Centre(image.Pt(x, y))
				tile = l.At(image.Pt(x-1, y))
			}
			l.tiles[y][x] = tile
		}
	}
	l.Grid = spatial.NewGrid(spatial.GridOptions{
		Columns: Columns, Rows: Rows, TileSize: TileSize,
		Clearance: girth * 1.1, // so that a path never grazes a corner
		Solid:     func(x, y int) bool { return l.tiles[y][x].Solid() },
	})
	return l
}

// At returns the tile in a cell. Outside the map is Wall.
func (l *Level) At(cell image.Point) Tile {
	if !cell.In(image.Rect(0, 0, Columns, Rows)) {
		return Wall
	}
	return l.tiles[cell.Y][cell.X]
}

// Mark returns the place of a letter. It panics if the map has none.
func (l *Level) Mark(letter byte) dmath.Vec2 {
	at, ok := l.marks[letter]
	if !ok {
		panic(fmt.Sprintf("the level has no mark %q", letter))
	}
	return at
}

// Cell returns the cell that holds a position.
func Cell(p dmath.Vec2) image.Point {
	return image.Pt(int(math.Floor(p.X/TileSize)), int(math.Floor(p.Y/TileSize)))
}

// Centre returns the middle of a cell.
func Centre(cell image.Point) dmath.Vec2 {
	return dmath.NewVec2(float64(cell.X*TileSize+TileSize/2), float64(cell.Y*TileSize+TileSize/2))
}
