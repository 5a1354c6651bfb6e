package spatial

import (
	"cmp"
	"image"
	"math"
	"sync/atomic"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/kinome/kinome/nodes/spatial/internal/plane"
)

// GridOptions describe a [Grid].
type GridOptions struct {
	// Columns and Rows are the map's size. Tile (0, 0) has a corner at Origin, and all beyond the map is solid.
	Columns, Rows int
	// TileSize is the side of a tile. 0 means 1.
	TileSize float64
	// Origin is the corner of the map that has the least X and Y. If tiles of size 1 have their
	// middles at whole numbers, it is (-0.5, -0.5).
	Origin dmath.Vec2
	// Solid says which tiles stop feet. It is asked at each search, so doors may open and close.
	Solid func(x, y int) bool
	// Opaque says which tiles stop eyes. Nil means the solid ones.
	Opaque func(x, y int) bool
	// Clearance is how far short cuts keep from solid tiles: half a walker's width. It must be less than half a tile.
	Clearance float64
	// FourWays makes paths follow rows and columns through the middles of tiles, and take no short cuts.
	FourWays bool

	_ [0]func() // not comparable, so that fields of any type can be added
}

// Grid finds paths and lines of sight on a map of square tiles. Several goroutines may use one.
type Grid struct {
	o     GridOptions
	spare atomic.Pointer[gridSearch] // storage for the next search; whoever searches takes it out
}

// NewGrid makes a grid. It panics if the options make no sense.
func NewGrid(o GridOptions) *Grid {
	o.TileSize = cmp.Or(o.TileSize, 1)
	switch {
	case o.Solid == nil:
		panic("spatial: NewGrid needs a Solid function")
	case o.Columns < 1 || o.Rows < 1 || o.Columns > math.MaxInt32/4/o.Rows:
		panic("spatial: NewGrid needs at least one column and one row, and at most 500 million tiles")
	case !(o.TileSize > 0 && o.Clearance >= 0 && o.Clearance < o.TileSize/2):
		panic("spatial: NewGrid needs a TileSize above 0, and a Clearance of less than half of it")
	}
	if o.Opaque == nil {
		o.Opaque = o.Solid
	}
	return &Grid{o: o}
}

// Space gives a space whose paths and lines of sight are the grid's. A nil body means donburi's transform.
func (g *Grid) Space(body Body) Space { return Space{Body: body, Paths: g.Path}.WithSight(g.Sees) }

// Tile gives the column and row that hold a point.
func (g *Grid) Tile(p dmath.Vec2) image.Point {
	inTiles := g.inTiles(p)
	return image.Pt(int(math.Floor(inTiles.X)), int(math.Floor(inTiles.Y)))
}

// Middle gives the middle of a tile.
func (g *Grid) Middle(tile image.Point) dmath.Vec2 {
	return plane.Along(g.o.Origin, dmath.Vec2{X: float64(tile.X) + 0.5, Y: float64(tile.Y) + 0.5}, g.o.TileSize)
}

// Sees is a [LineOfSight], and ignores the entry. The tiles at the two ends hide nothing, and a
// look passes between two tiles that touch at a corner unless both are opaque. It is the same both ways.
func (g *Grid) Sees(_ *donburi.Entry, from, to dmath.Vec2) bool {
	if !g.holds(from) || !g.holds(to) {
		return false
	}
	if to.X < from.X || to.X == from.X && to.Y < from.Y {
		from, to = to, from // so that rounding cannot favour one of the two
	}
	return g.isClear(from, to, g.o.Opaque, true)
}

func (g *Grid) inTiles(p dmath.Vec2) dmath.Vec2 { return p.Sub(g.o.Origin).DivScalar(g.o.TileSize) }

func (g *Grid) holds(p dmath.Vec2) bool {
	inTiles := g.inTiles(p)
	return inTiles.X >= 0 && inTiles.Y >= 0 && inTiles.X < float64(g.o.Columns) && inTiles.Y < float64(g.o.Rows)
}

func (g *Grid) isOpen(tile image.Point) bool {
	return tile.In(image.Rect(0, 0, g.o.Columns, g.o.Rows)) && !g.o.Solid(tile.X, tile.Y)
}

// isClear reports whether the line between two points of the map crosses no blocked tile, leaving
// out those at its ends. With grazes, it may touch the corner of one.
func (g *Grid) isClear(from, to dmath.Vec2, blocked func(x, y int) bool, grazes bool) bool {
	tile, last := g.Tile(from), g.Tile(to)
	start, way := g.inTiles(from), g.inTiles(to).Sub(g.inTiles(from))
	step := image.Pt(cmp.Compare(last.X, tile.X), cmp.Compare(last.Y, tile.Y))
	for tile != last {
		// These two are in proportion to how far along the line the next column and the next row begin.
		toColumn := math.Abs((float64(tile.X+max(step.X, 0)) - start.X) * way.Y)
		toRow := math.Abs((float64(tile.Y+max(step.Y, 0)) - start.Y) * way.X)
		switch {
		case tile.Y == last.Y || tile.X != last.X && toColumn < toRow:
			tile.X += step.X
		case tile.X == last.X || toRow < toColumn:
			tile.Y += step.Y
		default:
			one, other := blocked(tile.X+step.X, tile.Y), blocked(tile.X, tile.Y+step.Y)
			if one && other || !grazes && (one || other) {
				return false
			}
			tile = tile.Add(step)
		}
		if tile != last && blocked(tile.X, tile.Y) {
			return false
		}
	}
	return true
}

// walksStraight reports whether each corner of a walker has a clear line between two points.
func (g *Grid) walksStraight(from, to dmath.Vec2) bool {
	half, own := g.o.Clearance, g.Tile(from)
	for _, corner := range [...]dmath.Vec2{{X: -half, Y: -half}, {X: half, Y: -half}, {X: -half, Y: half}, {X: half, Y: half}} {
		start, end := from.Add(corner), to.Add(corner)
		startsInTheOpen := g.Tile(start) == own || g.isOpen(g.Tile(start))
		if !startsInTheOpen || !g.isOpen(g.Tile(end)) || !g.isClear(start, end, g.o.Solid, false) {
			return false
		}
		if half == 0 {
			break // the corners are one point
		}
	}
	return true
}
