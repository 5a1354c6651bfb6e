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
