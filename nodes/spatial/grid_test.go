package spatial_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes/spatial"
)

// drawn gives a grid of tiles of size 1 whose middles are at whole numbers. # is a wall, and ~ water.
func drawn(fourWays bool, rows ...string) *spatial.Grid {
	return spatial.NewGrid(spatial.GridOptions{
		Columns: len(rows[0]), Rows: len(rows), Origin: vec(-0.5, -0.5), FourWays: fourWays,
		Solid:  func(x, y int) bool { return rows[y][x] != '.' },
		Opaque: func(x, y int) bool { return rows[y][x] == '#' },
	})
}

// maze is a random map, with a plain flood fill to check the grid against.
type maze [14][14]bool

func (m *maze) solid(x, y int) bool { return m[y][x] }

func (m *maze) stepsFrom(start image.Point) map[image.Point]int {
	steps := map[image.Point]int{start: 0}
	for queue := []image.Point{start}; len(queue) > 0; queue = queue[1:] {
		for _, step := range []image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			next := queue[0].Add(step)
			if _, seen := steps[next]; !seen && next.In(image.Rect(0, 0, 14, 14)) && !m.solid(next.X, next.Y) {
				steps[next] = steps[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return steps
}

func TestGridPathsOnRandomMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	found := 0
	for round := range 600 {
		var m maze
		for range 60 {
			m[random.IntN(14)][random.IntN(14)] = true
		}
		start, goal := image.Pt(random.IntN(14), random.IntN(14)), image.Pt(random.IntN(14), random.IntN(14))
		m[start.Y][start.X], m[goal.Y][goal.X] = false, false
		o := spatial.GridOptions{Columns: 14, Rows: 14, TileSize: 16, Origin: vec(-40, 7), Solid: m.solid, FourWays: round%3 == 0, Clearance: float64(round % 3 / 2 * 5)}
		grid := spatial.NewGrid(o)
		at, to := grid.Middle(start), grid.Middle(goal)
		steps, reachable := m.stepsFrom(start)[goal]

		path, ok := grid.Path(nil, at, to, nil)
		require.Equal(t, reachable, ok)
		require.Equal(t, grid.Sees(nil, at, to), grid.Sees(nil, to, at))
		if !ok {
			continue
		}
		found++
		length := 0.0
		for _, corner := range path {
			for part := 0.0; part < 1; part += 0.003 {
				for _, side := range []dmath.Vec2{vec(1, 1), vec(1, -1), vec(-1, 1), vec(-1, -1)} {
					tile := grid.Tile(at.Add(corner.Sub(at).MulScalar(part)).Add(side.MulScalar(o.Clearance * 0.999)))
					if m.solid(tile.X, tile.Y) {
						t.Fatalf("round %d: %v crosses %v", round, path, tile)
					}
				}
			}
			length, at = length+at.Distance(corner), corner
		}
		require.Equal(t, to, at)
		require.LessOrEqual(t, length, float64(16*steps), "the shortest way by rows and columns")
		if o.FourWays {
			require.Equal(t, float64(16*steps), length)
		}
	}
	assert.Greater(t, found, 300)
}

func TestAPathEndsBesideASolidGoal(t *testing.T) {
	grid := drawn(false,
		"#...#",
		"...##")
	path, ok := grid.Path(nil, vec(0, 0), vec(4, 0), nil)
	assert.True(t, ok, "the walker's own tile does not block it")
	assert.Equal(t, []dmath.Vec2{vec(3, 0)}, path)
	for _, to := range []dmath.Vec2{vec(4, 1), vec(9, 0), vec(math.NaN(), 0), vec(1e300, 0)} {
		_, ok = grid.Path(nil, vec(1, 0), to, nil)
		assert.False(t, ok, to)
	}
}

func TestGridLinesOfSight(t *testing.T) {
	grid := drawn(false,
		".#.~.",
		"#....",
		"..#..")
	for name, c := range map[string]struct {
		from, to dmath.Vec2
		want     bool
	}{
		"through a wall":     {vec(0, 0), vec(2, 0), false},
		"over water":         {vec(2, 0), vec(4, 0), true},
		"the wall itself":    {vec(4, 0), vec(1, 0), true},
		"between two walls":  {vec(0, 0), vec(1, 1), false},
		"past a corner":      {vec(1, 2), vec(2, 1), true},
		"slanting at a wall": {vec(0, 2), vec(4, 1.6), false},
		"off the map":        {vec(4, 0), vec(6, 0), false},
	} {
		assert.Equal(t, c.want, grid.Sees(nil, c.from, c.to), name)
	}
}

func TestAMonsterWalksATileATurn(t *testing.T) {
	type TileData struct{ X, Y int }
	Tile := donburi.NewComponentType[TileData]()
	space := drawn(true,
		".#.",
		"...").Space(spatial.XYBody(Tile, func(p *TileData) (x, y *int) { return &p.X, &p.Y }, nil))
	s := bt.New(donburi.NewWorld())
	monster := testkit.Spawn(s, bt.MustCompile(keys, space.MoveTo(spatial.MoveToOptions{Target: point(2, 0), Speed: bt.Const(1.0)})), Tile)
	for _, want := range []TileData{{0, 0}, {0, 1}, {1, 1}, {2, 1}, {2, 0}} {
		monster.TakeTurn(time.Second)
		assert.Equal(t, want, Tile.GetValue(s.World().Entry(monster.Entity())))
	}
}

func TestGridSearchesDoNotAllocate(t *testing.T) {
	grid, path := drawn(false, ".#.", ".#.", "..."), []dmath.Vec2(nil)
	assert.Zero(t, testkit.Allocations(func() { path, _ = grid.Path(nil, vec(0, 0), vec(2, 0), path[:0]) }))
	assert.Equal(t, []dmath.Vec2{vec(0, 2), vec(2, 2), vec(2, 0)}, path)
}

func TestABadGridPanics(t *testing.T) {
	solid := func(int, int) bool { return false }
	for _, o := range []spatial.GridOptions{{Columns: 1, Rows: 1}, {Solid: solid}, {Columns: 1, Rows: 1, Solid: solid, Clearance: 0.5}} {
		assert.Panics(t, func() { spatial.NewGrid(o) })
	}
}
