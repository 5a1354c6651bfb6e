package spatial

import (
	"image"
	"slices"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// Path is a [PathFinder], and ignores the entry. It finds a shortest way from tile to tile, and
// then straightens it. The walker's own tile never blocks it. If the goal's tile is solid, the path
// ends in the middle of one beside it, so a move with a radius reaches a tree, a wall or a monster.
func (g *Grid) Path(_ *donburi.Entry, from, to dmath.Vec2, path []dmath.Vec2) ([]dmath.Vec2, bool) {
	if !g.holds(from) || !g.holds(to) {
		return path, false
	}
	start, goal := g.Tile(from), g.Tile(to)
	if start == goal || !g.o.FourWays && g.isOpen(goal) && g.walksStraight(from, to) {
		return append(path, to), true
	}
	search := g.spare.Swap(nil)
	if search == nil {
		search = &gridSearch{grid: g, visits: make([]visit, g.o.Columns*g.o.Rows)}
	}
	defer g.spare.Store(search)

	tiles := search.run(start, goal)
	if tiles == nil {
		return path, false
	}
	if !g.isOpen(goal) {
		tiles = tiles[:len(tiles)-1]
		to = g.Middle(tiles[len(tiles)-1])
	}
	return g.appendCorners(path, from, to, tiles), true
}

// appendCorners leaves out each tile that the walker can go straight past.
func (g *Grid) appendCorners(path []dmath.Vec2, from, to dmath.Vec2, tiles []image.Point) []dmath.Vec2 {
	for i, tile := range tiles {
		middle, next := g.Middle(tile), to
		if i+1 < len(tiles) {
			next = g.Middle(tiles[i+1])
		}
		if middle != from && middle != to && !g.cutsAcross(from, next) {
			from = middle
			path = append(path, middle)
		}
	}
	return append(path, to)
}

func (g *Grid) cutsAcross(from, to dmath.Vec2) bool {
	if g.o.FourWays {
		return from.X == to.X || from.Y == to.Y
	}
	return g.walksStraight(from, to)
}

// gridSearch is the A* algorithm, with storage that is used again.
type gridSearch struct {
	grid     *Grid
	visits   []visit // by tile, row after row
	round    uint32  // counts searches, so that visits need no clearing
	frontier []lead  // a binary heap, the most promising first
	tiles    []image.Point
}

// visit is the best way to a tile so far.
type visit struct {
	round uint32
	cost  float32
	by    uint8 // the step that led here, as an index of gridSteps
}

// lead is a tile to go on from.
type lead struct {
	tile           image.Point
	cost, estimate float32 // of the way so far, and of the whole way
}

// gridSteps has the four straight steps first.
var gridSteps = [...]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}}

// diagonalExtra is near √2 - 1, and short enough in binary that equal ways sum to equal costs.
const diagonalExtra = 53.0 / 128

// run gives the tiles from start to goal, both included, or nil. They hold until the next run.
func (s *gridSearch) run(start, goal image.Point) []image.Point {
	s.round++
	if s.round == 0 {
		clear(s.visits)
		s.round = 1
	}
	steps := gridSteps[:]
	if s.grid.o.FourWays {
		steps = steps[:4]
	}
	*s.visit(start) = visit{round: s.round}
	s.frontier = append(s.frontier[:0], lead{tile: start})
	for len(s.frontier) > 0 {
		from := s.pop()
		if from.tile == goal {
			return s.trace(start, goal)
		}
		if from.cost > s.visit(from.tile).cost {
			continue // a better way here was found since
		}
		for i, step := range steps {
			if !s.canStep(from.tile, step, goal) {
				continue
			}
			tile, cost := from.tile.Add(step), from.cost+s.leastCost(step)
			if best := s.visit(tile); best.round != s.round || cost < best.cost {
				*best = visit{round: s.round, cost: cost, by: uint8(i)}
				s.push(lead{tile: tile, cost: cost, estimate: cost + s.leastCost(goal.Sub(tile))})
			}
		}
	}
	return nil
}

// canStep lets no diagonal step cut a solid tile's corner, and lets a straight one end in a solid goal.
func (s *gridSearch) canStep(from, step, goal image.Point) bool {
	g, to := s.grid, from.Add(step)
	if step.X == 0 || step.Y == 0 {
		return to == goal || g.isOpen(to)
	}
	return g.isOpen(to) && g.isOpen(image.Pt(from.X, to.Y)) && g.isOpen(image.Pt(to.X, from.Y))
}

// leastCost is the cost of going that far with nothing in the way.
func (s *gridSearch) leastCost(way image.Point) float32 {
	x, y := max(way.X, -way.X), max(way.Y, -way.Y)
	if s.grid.o.FourWays {
		return float32(x + y)
	}
	return float32(max(x, y)) + float32(diagonalExtra*float32(min(x, y)))
}

func (s *gridSearch) visit(tile image.Point) *visit { return &s.visits[tile.Y*s.grid.o.Columns+tile.X] }

func (s *gridSearch) trace(start, goal image.Point) []image.Point {
	s.tiles = append(s.tiles[:0], goal)
	for tile := goal; tile != start; {
		tile = tile.Sub(gridSteps[s.visit(tile).by])
		s.tiles = append(s.tiles, tile)
	}
	slices.Reverse(s.tiles)
	return s.tiles
}

// before prefers, of two equal estimates, the lead that has come further.
func (l lead) before(other lead) bool {
	return l.estimate < other.estimate || l.estimate == other.estimate && l.cost > other.cost
}

// push and pop are written out because container/heap allocates for each item.
func (s *gridSearch) push(l lead) {
	s.frontier = append(s.frontier, l)
	heap := s.frontier
	for i := len(heap) - 1; i > 0 && heap[i].before(heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (s *gridSearch) pop() lead {
	best, last := s.frontier[0], len(s.frontier)-1
	s.frontier[0] = s.frontier[last]
	s.frontier = s.frontier[:last]
	heap := s.frontier
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(heap[i]) {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	return best
}
