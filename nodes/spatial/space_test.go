package spatial_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

var (
	keys   = bt.NewSchema()
	target = bt.NewKey[donburi.Entity](keys, "Target")
	spot   = bt.NewKey[dmath.Vec2](keys, "Spot")
	spots  = bt.NewKey[[]dmath.Vec2](keys, "Spots")
	amount = bt.NewKey[float64](keys, "Amount")
	leg    = bt.NewKey[int](keys, "Leg")
	stop   = bt.NewKey[bool](keys, "Stop")

	EnemyTag = donburi.NewTag()
	enemies  = filter.Contains(EnemyTag)

	open   spatial.Space
	walled = spatial.Space{Paths: roundTheWall}
	ten    = bt.Const(10.0)
	vec    = dmath.NewVec2
)

// roundTheWall knows a wall along x = 5 that ends just short of y = 10. Nothing beyond x = 100 can be reached.
func roundTheWall(_ *donburi.Entry, from, to dmath.Vec2, path []dmath.Vec2) ([]dmath.Vec2, bool) {
	if (from.X-5)*(to.X-5) < 0 {
		path = append(path, vec(5, 10))
	}
	return append(path, to), to.X <= 100
}

func point(x, y float64) bt.AnyValue { return bt.Const(vec(x, y)) }

// setUp makes an agent at the origin, facing along +X, that runs n once.
func setUp(t *testing.T, n bt.Node) *bttest.Run {
	return bttest.New(t, bt.MustCompile(keys, testkit.Unless(stop, n)),
		bttest.Options{Components: []donburi.IComponentType{transform.Transform}})
}

func enemy(w donburi.World, x, y float64) *donburi.Entry {
	e := w.Entry(w.Create(transform.Transform, EnemyTag))
	transform.SetWorldPosition(e, vec(x, y))
	return e
}

func aim(r *bttest.Run, x, y float64) *donburi.Entry {
	e := enemy(r.World, x, y)
	target.Set(r.Agent, e.Entity())
	return e
}

func assertNear(t *testing.T, want, got dmath.Vec2) {
	t.Helper()
	assert.InDelta(t, 0, want.Distance(got), 1e-4, "at %v, expected %v", got, want)
}

func assertAt(t *testing.T, r *bttest.Run, x, y float64) {
	t.Helper()
	assertNear(t, vec(x, y), transform.WorldPosition(r.Entry))
}

// aimedNodes is every task and condition that takes a target, named "It". All of them run or
// succeed for a target at (50, 0).
func aimedNodes(to bt.AnyValue) map[string]bt.Node {
	guarded := func(d bt.Decorator) bt.Node { return bt.Sequence("It").Of(nodes.Idle().With(d.Aborts(bt.Self))) }
	return map[string]bt.Node{
		"MoveTo":        walled.MoveTo(spatial.MoveToOptions{Target: to, Speed: ten}).Named("It"),
		"RotateToFace":  open.RotateToFace(spatial.RotateToFaceOptions{Target: to, Speed: ten}).Named("It"),
		"PickPoint":     walled.PickPoint(spatial.PickPointOptions{Into: spot, Ring: 4, Radius: ten, Around: to, Reachable: true}).Named("It"),
		"IsAtLocation":  guarded(open.IsAtLocation(spatial.IsAtLocationOptions{Target: to, Radius: bt.Const(99.0)})),
		"InRange":       guarded(open.InRange(spatial.InRangeOptions{Target: to})),
		"InCone":        guarded(open.InCone(spatial.InConeOptions{Target: to, HalfAngle: bt.Const(180.0)})),
		"KeepInCone":    guarded(open.KeepInCone(spatial.KeepInConeOptions{Target: to, HalfAngle: bt.Const(180.0)})),
		"DoesPathExist": guarded(walled.DoesPathExist(spatial.DoesPathExistOptions{Target: to})),
	}
}

func TestEveryNodeFailsWithoutAPosition(t *testing.T) {
	for fault, spoil := range map[string]func(*bttest.Run, *donburi.Entry){
		"target removed":  func(_ *bttest.Run, e *donburi.Entry) { e.Remove() },
		"target bodiless": func(_ *bttest.Run, e *donburi.Entry) { e.RemoveComponent(transform.Transform) },
		"target NaN":      func(_ *bttest.Run, e *donburi.Entry) { transform.SetWorldPosition(e, vec(math.NaN(), 0)) },
		"target infinite": func(_ *bttest.Run, e *donburi.Entry) { transform.SetWorldPosition(e, vec(0, math.Inf(1))) },
		"agent bodiless":  func(r *bttest.Run, _ *donburi.Entry) { r.Entry.RemoveComponent(transform.Transform) },
	} {
		for name, n := range aimedNodes(bt.From(target)) {
			t.Run(fault+"/"+name, func(t *testing.T) {
				r := setUp(t, bt.Sequence("").With(nodes.Loop(nodes.Forever, bt.Failed)).Of(n))
				e := aim(r, 0, 50)
				r.Advance(time.Second)
				assert.NotContains(t, r.Running(), "Rest")
				spoil(r, e)
				r.Advance(2 * testkit.Step)
				r.ExpectResult("It", bt.Failed)
			})
		}
	}
}

func TestNoNodeAllocates(t *testing.T) {
	all := aimedNodes(bt.From(target))
	all["MoveTo a constant"] = open.MoveTo(spatial.MoveToOptions{Target: point(1e6, 0), Speed: ten})
	all["Patrol"] = walled.Patrol(spatial.PatrolOptions{Points: bt.Const([]dmath.Vec2{{}, {X: 9}}), Next: leg, Speed: ten})
	all["FindNearest"] = nodes.Idle().With(
		open.FindNearest(spatial.FindNearestOptions{Into: target, Among: enemies}).Interval(0),
		open.FindNearest(spatial.FindNearestOptions{Into: target, Among: filter.Contains(transform.Transform)}))
	notItself := bt.ComputedFor("another", func(c *bt.Context, e donburi.Entity) bool { return e != c.Entity() })
	all["Sight"] = watching(screened, spatial.SightOptions{HalfAngle: bt.Const(80.0), Where: notItself})
	all["PickNearest"] = open.PickNearest(spatial.FindNearestOptions{Into: target, With: tags(EnemyTag), Where: notItself})
	all["Broadcast"] = open.Broadcast(spatial.BroadcastOptions{Message: shout, Value: spot, Radius: ten})
	all["RandomPoint"] = walled.RandomPoint(spatial.RandomPointOptions{Into: spot, Radius: ten, Reachable: true})
	all["StepTowards"] = walled.StepTowards(spatial.StepTowardsOptions{Target: target, Distance: bt.Const(0.01)})
	all["an arc"] = open.MoveTo(spatial.MoveToOptions{Target: target, Speed: ten, TurnRate: ten})
	all["steering"] = walled.WithVelocity(new(physics).steer).MoveTo(spatial.MoveToOptions{Target: target})
	for name, n := range all {
		s := bt.New(donburi.NewWorld())
		a := testkit.Spawn(s, bt.MustCompile(keys, n), transform.Transform)
		e, turn := enemy(s.World(), 50, 0), 0.0
		target.Set(a, e.Entity())
		assert.Zero(t, testkit.Allocations(func() {
			turn += 0.1
			transform.SetWorldPosition(e, vec(40, 0).Rotate(turn))
			s.Update(testkit.Step)
		}), name)
	}
}

func TestBadPropertiesDoNotCompile(t *testing.T) {
	on := func(a bt.Attachment) bt.Node { return nodes.Idle().With(a) }
	here := point(0, 0)
	for cause, root := range map[string]bt.Node{
		"target":                open.MoveTo(spatial.MoveToOptions{Speed: ten}),
		"Vec2":                  open.MoveTo(spatial.MoveToOptions{Target: bt.From(stop), Speed: ten}),
		"radius":                open.MoveTo(spatial.MoveToOptions{Target: here, Speed: ten, Radius: bt.Const(-1.0)}),
		"speed":                 open.MoveTo(spatial.MoveToOptions{Target: here, Speed: bt.Const(math.NaN())}),
		"no points to patrol":   open.Patrol(spatial.PatrolOptions{Next: leg, Speed: ten}),
		"no points to pick":     open.PickPoint(spatial.PickPointOptions{Into: spot}),
		"no area":               open.RandomPoint(spatial.RandomPointOptions{Into: spot}),
		"never move":            open.StepTowards(spatial.StepTowardsOptions{Target: here, Distance: bt.Const(0.0)}),
		"reach nobody":          open.Broadcast(spatial.BroadcastOptions{Message: shout}),
		"not a message":         open.Broadcast(spatial.BroadcastOptions{Message: stop, Radius: ten}),
		"keeps its facing":      open.MoveTo(spatial.MoveToOptions{Target: here, KeepFacing: true, TurnRate: ten}),
		"both with and without": on(open.Sight(spatial.SightOptions{Into: target, With: tags(DeadTag), Without: tags(DeadTag)})),
		"ring has no size":      open.PickPoint(spatial.PickPointOptions{Into: spot, Ring: 3}),
		"above max":             on(open.InRange(spatial.InRangeOptions{Target: here, Min: ten, Max: bt.Const(1.0)})),
		"half-angle":            on(open.InCone(spatial.InConeOptions{Target: here, HalfAngle: bt.Const(181.0)})),
		"faces no way":          on(open.InCone(spatial.InConeOptions{Target: here, From: here})),
		"nothing to look for":   on(open.FindNearest(spatial.FindNearestOptions{Into: target})),
	} {
		testkit.Refuses(t, keys, root, cause)
	}
}

func TestTransformParentsCount(t *testing.T) {
	r := setUp(t, open.MoveTo(spatial.MoveToOptions{Target: point(0, 0), Speed: ten}))
	cart := enemy(r.World, 7, 0)
	transform.SetWorldRotation(cart, 30)
	transform.AppendChild(cart, r.Entry, false)
	r.Advance(time.Second)
	assertNear(t, vec(-7, 0), transform.GetTransform(r.Entry).LocalPosition)
	assertNear(t, vec(-1, 0), transform.Right(r.Entry))

	cart.Remove()
	r.Agent.Restart()
	r.Advance(time.Second)
	assertNear(t, vec(0, 0), transform.GetTransform(r.Entry).LocalPosition)
}

func TestAGamesOwnComponent(t *testing.T) {
	position := func(b *BodyData) *dmath.Vec2 { return &b.At }
	for want, facing := range map[bt.Result]func(*BodyData) *float64{
		bt.Succeeded: func(b *BodyData) *float64 { return &b.Facing },
		bt.Failed:    nil,
	} {
		space := spatial.Space{Body: spatial.ComponentBody(Body, position, facing)}
		r := bttest.New(t, bt.MustCompile(keys, testkit.Once(bt.Sequence("").Of(
			space.MoveTo(spatial.MoveToOptions{Target: point(3, 4), Speed: ten}),
			space.RotateToFace(spatial.RotateToFaceOptions{Target: point(3, 0), Speed: bt.Const(360.0)}),
		))), bttest.Options{Components: []donburi.IComponentType{Body}})
		r.Advance(2 * time.Second)
		assert.Equal(t, vec(3, 4), Body.Get(r.Entry).At)
		r.ExpectResult("RotateToFace", want)
	}
}
