package level

import (
	"math"

	dmath "github.com/yohamta/donburi/features/math"
)

// girth is half the side of the square that a walker takes up.
const girth = 4

var corners = [4]dmath.Vec2{{X: -girth, Y: -girth}, {X: girth, Y: -girth}, {X: -girth, Y: girth}, {X: girth, Y: girth}}

// Ray returns how far a ray goes along a unit direction before it meets a solid tile, up to limit.
func (l *Level) Ray(from, direction dmath.Vec2, limit float64) float64 {
	cell := Cell(from)
	stepX, nextX, strideX := crossings(from.X, direction.X, cell.X)
	stepY, nextY, strideY := crossings(from.Y, direction.Y, cell.Y)
	for gone := 0.0; gone < limit; {
		switch {
		case l.At(cell).Solid():
			return gone
		case nextX < nextY:
			gone, nextX, cell.X = nextX, nextX+strideX, cell.X+stepX
		default:
			gone, nextY, cell.Y = nextY, nextY+strideY, cell.Y+stepY
		}
	}
	return limit
}

// crossings says, for one axis, which way a ray steps, where it first crosses a grid line, and how far apart crossings are.
func crossings(from, direction float64, cell int) (step int, first, stride float64) {
	switch {
	case direction > 0:
		return 1, (float64((cell+1)*TileSize) - from) / direction, TileSize / direction
	case direction < 0:
		return -1, (float64(cell*TileSize) - from) / direction, -TileSize / direction
	default:
		return 0, math.Inf(1), 0
	}
}

// Fits reports whether a walker can stand at p.
func (l *Level) Fits(p dmath.Vec2) bool {
	for _, corner := range corners {
		if l.At(Cell(p.Add(corner))).Solid() {
			return false
		}
	}
	return true
}

// Slide returns where a walker ends up after a short step, sliding along walls.
func (l *Level) Slide(from, step dmath.Vec2) dmath.Vec2 {
	for _, part := range [2]dmath.Vec2{{X: step.X}, {Y: step.Y}} {
		if l.Fits(from.Add(part)) {
			from = from.Add(part)
		}
	}
	return from
}
