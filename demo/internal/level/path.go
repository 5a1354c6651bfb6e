package level

import (
	"image"

	dmath "github.com/yohamta/donburi/features/math"
)

var neighbours = [4]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

// Path appends to corners those that lead from one point to another, the last being to. It is false if there is no way.
func (l *Level) Path(from, to dmath.Vec2, corners []dmath.Vec2) ([]dmath.Vec2, bool) {
	cell, goal := Cell(from), Cell(to)
	if l.At(cell).Solid() || l.At(goal).Solid() {
		return corners, false
	}
	if cell == goal || l.walksStraight(from, to) {
		return append(corners, to), true
	}
	steps := l.flood(goal)
	if steps[cell.Y][cell.X] == 0 {
		return corners, false
	}
	for cell != goal {
		next := l.downhill(&steps, cell, goal)
		if !l.walksStraight(from, Centre(next)) {
			from = Centre(cell)
			corners = append(corners, from)
		}
		cell = next
	}
	if !l.walksStraight(from, to) {
		corners = append(corners, Centre(goal))
	}
	return append(corners, to), true
}

// A field has, for each cell, one more than the number of steps to a goal; 0 where there is no way.
type field [Rows][Columns]int16

func (l *Level) flood(goal image.Point) (steps field) {
	queue := append(make([]image.Point, 0, Rows*Columns), goal)
	steps[goal.Y][goal.X] = 1
	for i := 0; i < len(queue); i++ {
		cell := queue[i]
		for _, offset := range neighbours {
			if n := cell.Add(offset); !l.At(n).Solid() && steps[n.Y][n.X] == 0 {
				steps[n.Y][n.X] = steps[cell.Y][cell.X] + 1
				queue = append(queue, n)
			}
		}
	}
	return steps
}

// downhill returns the neighbour that is a step nearer the goal; of two, the one nearer as the crow flies.
func (l *Level) downhill(steps *field, cell, goal image.Point) image.Point {
	best, least := cell, -1
	for _, offset := range neighbours {
		n := cell.Add(offset)
		if l.At(n).Solid() || steps[n.Y][n.X] >= steps[cell.Y][cell.X] {
			continue
		}
		if d := goal.Sub(n); least < 0 || d.X*d.X+d.Y*d.Y < least {
			best, least = n, d.X*d.X+d.Y*d.Y
		}
	}
	return best
}
