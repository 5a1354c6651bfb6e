package spatial_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

func looking(space spatial.Space, n spatial.FindNearestOptions) bt.Node {
	n.Into, n.Among = target, enemies
	return nodes.Idle().With(space.FindNearest(n).Interval(0))
}

func TestFindNearestTracksTheNearestInRange(t *testing.T) {
	r := setUp(t, looking(open, spatial.FindNearestOptions{Range: ten}))
	r.World.Create(transform.Transform)
	r.World.Create(EnemyTag)
	near, far := enemy(r.World, 3, 4), enemy(r.World, 10, 0)
	r.Update()
	assert.Equal(t, near.Entity(), target.Get(r.Agent))
	testkit.Shows(t, r.Agent, "FindNearest", "FindNearest: within 10, into Target, every update", "distance: 5.0")
	near.Remove()
	r.Update()
	assert.Equal(t, far.Entity(), target.Get(r.Agent))
	transform.SetWorldPosition(far, vec(10.1, 0))
	r.Update()
	assert.False(t, target.IsSet(r.Agent))

	stop.Set(r.Agent, true)
	r.Update()
	enemy(r.World, 1, 0)
	r.Advance(time.Second)
	assert.False(t, target.IsSet(r.Agent), "an aborted branch looks no more")
}

func TestFindNearestSkipsItselfTheRefusedAndTheDead(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	friend, first, second := enemy(s.World(), -1, 0).Entity(), enemy(s.World(), 2, 0).Entity(), enemy(s.World(), 3, 0).Entity()
	var killed []donburi.Entity
	tree := bt.MustCompile(keys, bt.Do("Kill", func(c *bt.Context) bt.Result {
		killed = append(killed, target.Get(c))
		c.System().Remove(target.Get(c))
		return bt.Succeeded
	}).With(open.FindNearest(spatial.FindNearestOptions{Into: target, Among: enemies, Range: ten,
		Accept: func(_ *bt.Context, e *donburi.Entry) bool { return e.Entity() != friend }})))
	testkit.Spawn(s, tree, transform.Transform)
	testkit.Spawn(s, tree, transform.Transform)
	s.Update(testkit.Step)
	assert.Equal(t, []donburi.Entity{first, second}, killed)

	hunter := testkit.Spawn(s, bt.MustCompile(keys, looking(open, spatial.FindNearestOptions{})), transform.Transform, EnemyTag)
	s.Update(testkit.Step)
	assert.Equal(t, friend, target.Get(hunter))
}

func TestFindNearestSeesMovesBetweenTurnsByHand(t *testing.T) {
	r := setUp(t, looking(open, spatial.FindNearestOptions{}))
	first, second := enemy(r.World, 1, 0), enemy(r.World, 2, 0)
	r.Agent.TakeTurn(time.Second)
	transform.SetWorldPosition(first, vec(3, 0))
	r.Agent.TakeTurn(time.Second)
	assert.Equal(t, second.Entity(), target.Get(r.Agent))
}

func TestFindNearestDoesNotCostAgentsTimesTargets(t *testing.T) {
	const count = 1000
	reads, asked := 0, 0
	space := spatial.Space{Body: spatial.ComponentBody(transform.Transform, func(d *transform.TransformData) *dmath.Vec2 {
		reads++
		return &d.LocalPosition
	}, nil)}
	tree := bt.MustCompile(keys, looking(space, spatial.FindNearestOptions{Accept: func(*bt.Context, *donburi.Entry) bool {
		asked++
		return true
	}}))
	s, want := bt.New(donburi.NewWorld()), map[bt.Agent]donburi.Entity{}
	for i := range count {
		x, y := float64(i%32*10), float64(i/32*10)
		a := testkit.Spawn(s, tree, transform.Transform)
		transform.SetWorldPosition(s.World().Entry(a.Entity()), vec(x+1, y+2))
		want[a] = enemy(s.World(), x, y).Entity()
	}
	s.Update(testkit.Step)
	assert.Equal(t, 2*count, reads)
	assert.Less(t, asked, 10*count)
	for a, e := range want {
		assert.Equal(t, e, target.Get(a))
	}
}

func TestPickPoint(t *testing.T) {
	points := bt.Const([]dmath.Vec2{{X: math.NaN()}, {X: 200}, {X: 8}, {X: 2}, {X: -2}})
	always := func(score float64) func(*bt.Context, dmath.Vec2) float64 {
		return func(*bt.Context, dmath.Vec2) float64 { return score }
	}
	untouched := vec(7, 7)
	for name, c := range map[string]struct {
		pick spatial.PickPointOptions
		want dmath.Vec2
	}{
		"nearest, first of equals": {spatial.PickPointOptions{Points: points}, vec(2, 0)},
		"near":                     {spatial.PickPointOptions{Points: points, Near: point(9, 0)}, vec(8, 0)},
		"away":                     {spatial.PickPointOptions{Points: points, AwayFrom: point(0, 0)}, vec(200, 0)},
		"reachable":                {spatial.PickPointOptions{Points: points, AwayFrom: point(0, 0), Reachable: true}, vec(8, 0)},
		"flank":                    {spatial.PickPointOptions{Ring: 4, Radius: ten, Around: point(30, 0), Near: point(30, 99)}, vec(30, 10)},
		"some NaN":                 {spatial.PickPointOptions{Points: points, Score: func(_ *bt.Context, p dmath.Vec2) float64 { return math.Sqrt(-p.X) }}, vec(-2, 0)},
		"all NaN":                  {spatial.PickPointOptions{Points: points, Score: always(math.NaN())}, untouched},
		"all ruled out":            {spatial.PickPointOptions{Points: points, Score: always(math.Inf(-1))}, untouched},
		"empty key":                {spatial.PickPointOptions{Points: bt.From(spots)}, untouched},
	} {
		t.Run(name, func(t *testing.T) {
			c.pick.Into = spot
			r := setUp(t, walled.PickPoint(c.pick))
			spot.Set(r.Agent, untouched)
			r.Update()
			assertNear(t, c.want, spot.Get(r.Agent))
			r.ExpectResult("PickPoint", map[bool]bt.Result{true: bt.Failed, false: bt.Succeeded}[c.want == untouched])
		})
	}
}

func TestPickedPointOutlivesAnAbort(t *testing.T) {
	r := setUp(t, bt.Sequence("Hide").Of(open.PickPoint(spatial.PickPointOptions{Into: spot, Ring: 2, Radius: ten, AwayFrom: point(-1, 0)}), nodes.Idle()))
	r.Update()
	stop.Set(r.Agent, true)
	r.Update()
	r.ExpectResult("Hide", bt.Aborted)
	testkit.Shows(t, r.Agent, "PickPoint", "PickPoint: the best point into Spot, away from (-1.0, 0.0)", "Spot: (10.0, 0.0)")
}
