package spatial_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

type BodyData struct {
	At     dmath.Vec2
	Facing float64
}

var Body = donburi.NewComponentType[BodyData]()

func Example() {
	keys := bt.NewSchema()
	prey := bt.NewKey[donburi.Entity](keys, "Prey")

	space := spatial.Space{Body: spatial.ComponentBody(Body,
		func(b *BodyData) *dmath.Vec2 { return &b.At },
		func(b *BodyData) *float64 { return &b.Facing },
	)}
	hunter := bt.MustCompile(keys, bt.Selector("Hunter").With(
		space.FindNearest(spatial.FindNearestOptions{Into: prey, Among: filter.Contains(EnemyTag)}),
	).Of(
		space.MoveTo(spatial.MoveToOptions{Target: bt.From(prey), Speed: bt.Const(60.0), Radius: bt.Const(5.0)}).
			With(nodes.IsSet(prey).Aborts(bt.Both)),
		nodes.Idle(),
	))

	world := donburi.NewWorld()
	Body.Get(world.Entry(world.Create(Body, EnemyTag))).At = dmath.NewVec2(0, 30)
	entry := world.Entry(world.Create(Body))
	brains := bt.New(world)
	brains.Attach(entry, hunter)
	for range 60 {
		brains.Update(time.Second / 60)
	}
	fmt.Printf("%.0f\n", Body.GetValue(entry))
	// Output: {{0 25} 90}
}

// A path finder leads the patrol round a wall, by way of a gate.
func ExampleSpace_Patrol() {
	gate := dmath.NewVec2(4, 3)
	space := spatial.Space{Paths: func(_ *donburi.Entry, _, to dmath.Vec2, path []dmath.Vec2) ([]dmath.Vec2, bool) {
		return append(path, gate, to), true
	}}
	keys := bt.NewSchema()
	tree := bt.MustCompile(keys, space.Patrol(spatial.PatrolOptions{
		Points: bt.Const([]dmath.Vec2{{X: 8}, {}}),
		Next:   bt.NewKey[int](keys, "Waypoint"),
		Speed:  bt.Const(5.0),
	}))

	world := donburi.NewWorld()
	brains, entry := bt.New(world), world.Entry(world.Create(transform.Transform))
	brains.Attach(entry, tree)
	for range 3 {
		brains.Update(time.Second)
		fmt.Printf("%.0f\n", transform.WorldPosition(entry))
	}
	// Output:
	// {0 0}
	// {4 3}
	// {8 0}
}

// A guard on a tile map sees the fox only once it is round the wall.
func ExampleGrid() {
	type PositionData struct{ X, Y float64 }
	Position := donburi.NewComponentType[PositionData]()
	level := []string{
		".#...",
		".....",
	}

	body := spatial.XYBody(Position, func(p *PositionData) (x, y *float64) { return &p.X, &p.Y }, nil)
	grid := spatial.NewGrid(spatial.GridOptions{
		Columns: len(level[0]), Rows: len(level), TileSize: 16, Clearance: 4,
		Solid: func(x, y int) bool { return level[y][x] == '#' },
	})
	space := grid.Space(body)

	keys := bt.NewSchema()
	fox := bt.NewKey[donburi.Entity](keys, "Fox")
	guard := bt.MustCompile(keys, space.MoveTo(spatial.MoveToOptions{Target: bt.Const(dmath.NewVec2(40, 8)), Speed: bt.Const(16.0)}).
		With(space.Sight(spatial.SightOptions{Into: fox, Among: filter.Contains(EnemyTag)})))

	world := donburi.NewWorld()
	Position.SetValue(world.Entry(world.Create(Position, EnemyTag)), PositionData{72, 8})
	brains, entry := bt.New(world), world.Entry(world.Create(Position))
	Position.SetValue(entry, PositionData{8, 8})
	agent := brains.Attach(entry, guard)
	for range 3 {
		brains.Update(time.Second)
		fmt.Println(Position.GetValue(entry), fox.IsSet(agent))
	}
	// Output:
	// {8 8} false
	// {8 24} false
	// {24 24} true
}

// The tree sets a velocity, and the game moves the body.
func ExampleSpace_WithVelocity() {
	Velocity := donburi.NewComponentType[dmath.Vec2]()
	space := spatial.Space{}.WithVelocity(func(e *donburi.Entry, v dmath.Vec2) { Velocity.SetValue(e, v) })

	world := donburi.NewWorld()
	brains, entry := bt.New(world), world.Entry(world.Create(transform.Transform, Velocity))
	brains.Attach(entry, bt.MustCompile(bt.NewSchema(), space.MoveTo(spatial.MoveToOptions{Target: bt.Const(dmath.NewVec2(150, 0))})))
	for range 3 {
		brains.Update(time.Second)
		fmt.Printf("%.0f\n", Velocity.GetValue(entry))
		transform.SetWorldPosition(entry, transform.WorldPosition(entry).Add(Velocity.GetValue(entry)))
	}
	// Output:
	// {100 0}
	// {50 0}
	// {0 0}
}
