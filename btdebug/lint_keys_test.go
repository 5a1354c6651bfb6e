package btdebug_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/filter"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

func TestLintSeesTheKeysOfEveryBuiltinThatHasNoFunction(t *testing.T) {
	schema := bt.NewSchema()
	prey, spot := bt.NewKey[donburi.Entity](schema, "Prey"), bt.NewKey[dmath.Vec2](schema, "Spot")
	mood, next := bt.NewKey[float64](schema, "Mood"), bt.NewKey[int](schema, "Next")
	news := nodes.NewMessage[int](schema, "News")
	on := func(a bt.Attachment) bt.Node { return nodes.Idle().With(a) }
	used := func(n bt.Node) (names []string) {
		unused := map[string]bool{}
		for _, p := range btdebug.Lint(bt.MustCompile(schema, n)) {
			unused[p.Cause] = true
		}
		for _, key := range schema.Keys() {
			if !unused[`no node uses the key "`+key.Name()+`"`] {
				names = append(names, key.Name())
			}
		}
		return names
	}
	var space spatial.Space
	to, one, seen := bt.From(prey), bt.Const(1.0), nodes.IsSet(prey)
	nearest := spatial.FindNearestOptions{Into: prey, Among: filter.Contains(someone)}
	pick := spatial.PickPointOptions{Into: spot, Ring: 4, Radius: one}
	count := donburi.NewComponentType[int]()

	for key, trees := range map[string][]bt.Node{
		"Prey": {
			on(nodes.And(nodes.Or(nodes.Not(seen)))), on(nodes.While(seen)), nodes.Check(seen), on(nodes.HasComponent(someone, prey)),
			space.MoveTo(spatial.MoveToOptions{Target: to, Speed: one}), space.RotateToFace(spatial.RotateToFaceOptions{Target: to}),
			on(space.IsAtLocation(spatial.IsAtLocationOptions{Target: to})), on(space.InRange(spatial.InRangeOptions{Target: to, Max: one})),
			on(space.InCone(spatial.InConeOptions{Target: to})), on(space.KeepInCone(spatial.KeepInConeOptions{Target: to})),
			on(space.DoesPathExist(spatial.DoesPathExistOptions{Target: to})), on(space.FindNearest(nearest)),
		},
		"Spot": {space.PickPoint(pick)},
		"Mood": {nodes.UtilitySelector("", nodes.UtilityOptions{}, mood).Of(nodes.Idle())},
		"Next": {
			space.Patrol(spatial.PatrolOptions{Points: bt.Const([]dmath.Vec2{{}}), Next: next, Speed: one}),
			on(btecs.Mirror(next, count, func(n *int) int { return *n })),
		},
		"News": {nodes.WaitForMessage(news), on(nodes.OnMessage(news).Aborts(bt.None)), nodes.SendMessage(news, bt.Const(1), nodes.Recipient{})},
	} {
		for i, n := range trees {
			assert.Equal(t, []string{key}, used(n), "%s, tree %d", key, i)
		}
	}

	nearest.Accept = func(*bt.Context, *donburi.Entry) bool { return true }
	pick.Score = func(*bt.Context, dmath.Vec2) float64 { return 0 }
	hidden := bt.If("", func(*bt.Context) bool { return true })
	inner := bt.NewSchema()
	private := nodes.IsSet(bt.NewKey[bool](inner, "Private"))
	for i, n := range []bt.Node{
		on(nodes.And(seen, nodes.Not(hidden))), on(space.FindNearest(nearest)), space.PickPoint(pick),
		nodes.UtilitySelector("", nodes.UtilityOptions{}, func(*bt.Context) float64 { return 0 }).Of(nodes.Idle()),
		bt.Call(bt.MustCompile(inner, on(nodes.Not(nodes.And(private, hidden))))),
	} {
		assert.Len(t, used(n), len(schema.Keys()), "function %d may read any key", i)
	}
}
