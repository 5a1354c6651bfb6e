package spatial_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

var (
	visible = bt.NewKey[bool](keys, "Visible")
	shout   = nodes.NewMessage[dmath.Vec2](keys, "Shout")

	DeadTag = donburi.NewTag("Dead")

	// screened has a screen along x = 8.
	screened = open.WithSight(func(_ *donburi.Entry, from, to dmath.Vec2) bool { return (from.X < 8) == (to.X < 8) })
)

func tags(list ...donburi.IComponentType) []donburi.IComponentType { return list }

func watching(space spatial.Space, o spatial.SightOptions) bt.Node {
	o.Into, o.LastSeenAt, o.Visible = target, spot, visible
	return nodes.Idle().With(space.Sight(o).Interval(0))
}

func TestSightSaysWhyItDoesNotSee(t *testing.T) {
	aboveTheAxis := bt.ComputedFor("above", func(c *bt.Context, e donburi.Entity) bool {
		return transform.WorldPosition(c.World().Entry(e)).Y >= 0
	})
	r := setUp(t, watching(screened, spatial.SightOptions{Range: ten, HalfAngle: bt.Const(45.0), Without: tags(DeadTag), Where: aboveTheAxis}))
	r.World.Create(transform.Transform, DeadTag)
	fox := enemy(r.World, 0, 0)
	for _, c := range []struct {
		at   dmath.Vec2
		want string
	}{
		{vec(11, 0), "the nearest is out of range, 11.0 away"},
		{vec(3, 4), "the nearest is outside the cone, 5.0 away"},
		{vec(4, -3), "the nearest is refused by where, 5.0 away"},
		{vec(9, 0), "the nearest is out of the line of sight, 9.0 away"},
		{vec(5, 5), "Target is in view, 7.1 away"},
	} {
		transform.SetWorldPosition(fox, c.at)
		r.Update()
		testkit.Shows(t, r.Agent, "Sight", "Sight: within 10, ±45°, into Target, without Dead, where $(above), every update", c.want)
	}
}

func TestSightRemembersThroughRestores(t *testing.T) {
	testkit.EachRestore(t, func(t *testing.T, keep testkit.Keep) {
		r := setUp(t, watching(screened, spatial.SightOptions{Memory: bt.Const(time.Second)}))
		fox := enemy(r.World, 5, 1)
		r.Update()
		assert.True(t, visible.Get(r.Agent))
		transform.SetWorldPosition(fox, vec(9, 0))
		r.Advance(500 * time.Millisecond)
		restore := keep(r.System, r.Agent.Tree())
		r.Advance(time.Second)
		restore()

		r.Advance(400 * time.Millisecond)
		assert.Equal(t, fox.Entity(), target.Get(r.Agent))
		assert.False(t, visible.Get(r.Agent))
		r.Update()
		assert.False(t, target.IsSet(r.Agent))
		assert.Equal(t, vec(5, 1), spot.Get(r.Agent))
	})
}

func TestSightStaysWithOneEntity(t *testing.T) {
	r := setUp(t, watching(screened, spatial.SightOptions{Among: enemies, HalfAngle: ten, Tracks: true, Memory: bt.Const(time.Second)}))
	first := enemy(r.World, 6, 0)
	r.Update()
	second := enemy(r.World, 2, 0)
	transform.SetWorldPosition(first, vec(-6, 0))
	r.Update()
	assert.Equal(t, first.Entity(), target.Get(r.Agent), "it tracks the first behind its back")

	transform.SetWorldPosition(first, vec(9, 0))
	r.Update()
	assert.Equal(t, second.Entity(), target.Get(r.Agent), "one in view beats one remembered")

	second.Remove()
	r.Update()
	assert.False(t, target.IsSet(r.Agent))

	target.Set(r.Agent, first.Entity())
	r.Advance(time.Second)
	assert.True(t, target.IsSet(r.Agent), "what the game points out is remembered too")
	r.Update()
	assert.False(t, target.IsSet(r.Agent))
}

func TestSightAgreesWithLookingAtEveryone(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, halfAngle := range []float64{5, 45, 89.9, 90, 135, 180} {
		s := bt.New(donburi.NewWorld())
		tree := bt.MustCompile(keys, watching(open, spatial.SightOptions{Range: bt.Const(30.0), HalfAngle: bt.Const(halfAngle)}))
		var entries []*donburi.Entry
		for range 200 {
			e := s.World().Entry(testkit.Spawn(s, tree, transform.Transform).Entity())
			transform.SetWorldPosition(e, vec(random.Float64()*200, random.Float64()*200))
			transform.SetWorldRotation(e, random.NormFloat64()*400)
			entries = append(entries, e)
		}
		s.Update(testkit.Step)
		for _, e := range entries {
			want, least := donburi.Null, 30.0
			for _, other := range entries {
				way := transform.WorldPosition(other).Sub(transform.WorldPosition(e))
				off := math.Remainder(dmath.ToDegrees(math.Atan2(way.Y, way.X))-transform.WorldRotation(e), 360)
				if other != e && math.Abs(off) <= halfAngle && way.Magnitude() < least {
					want, least = other.Entity(), way.Magnitude()
				}
			}
			agent, _ := s.Agent(e.Entity())
			require.Equal(t, want, target.Get(agent))
		}
	}
}

func TestSightLooksAtNobodyBehindIt(t *testing.T) {
	const count = 1000
	reads := 0
	space := spatial.Space{Body: spatial.ComponentBody(transform.Transform, func(d *transform.TransformData) *dmath.Vec2 {
		reads++
		return &d.LocalPosition
	}, nil)}
	s, tree := bt.New(donburi.NewWorld()), bt.MustCompile(keys, watching(space, spatial.SightOptions{HalfAngle: bt.Const(45.0)}))
	for i := range count {
		transform.SetWorldPosition(s.World().Entry(testkit.Spawn(s, tree, transform.Transform).Entity()), vec(0, float64(i)))
	}
	s.Update(testkit.Step)
	assert.Less(t, reads, 30*count, "a rank of guards with no limit on their range")
}

func TestPickNearest(t *testing.T) {
	r := setUp(t, open.PickNearest(spatial.FindNearestOptions{Into: target, With: tags(EnemyTag), Without: tags(DeadTag)}).With(nodes.Loop(nodes.Forever, bt.Failed)))
	r.World.Create(transform.Transform, EnemyTag, DeadTag)
	wolf := enemy(r.World, 9, 0)
	r.Update()
	assert.Equal(t, wolf.Entity(), target.Get(r.Agent))
	wolf.RemoveComponent(EnemyTag)
	r.Update()
	r.ExpectResult("PickNearest", bt.Failed)
	assert.False(t, target.IsSet(r.Agent))
}

func TestAMessageWithinARadius(t *testing.T) {
	for name, c := range map[string]struct {
		options spatial.BroadcastOptions
		want    []int
	}{
		"all":       {spatial.BroadcastOptions{}, []int{1, 1, 1, 0}},
		"in sight":  {spatial.BroadcastOptions{InSight: true}, []int{1, 1, 0, 0}},
		"tagged":    {spatial.BroadcastOptions{Without: tags(DeadTag)}, []int{0, 1, 1, 0}},
		"elsewhere": {spatial.BroadcastOptions{Around: point(20, 0)}, []int{0, 0, 1, 1}},
	} {
		c.options.Message, c.options.Value, c.options.Radius = shout, point(1, 2), ten
		r := setUp(t, screened.Broadcast(c.options))
		var hearers []bt.Agent
		for _, x := range []float64{-3, 4, 10, 11} {
			hearer := testkit.Spawn(r.System, bt.MustCompile(keys, testkit.Rest()), transform.Transform)
			transform.SetWorldPosition(r.World.Entry(hearer.Entity()), vec(x, 0))
			hearers = append(hearers, hearer)
		}
		testkit.Spawn(r.System, bt.MustCompile(bt.NewSchema(), testkit.Rest()), transform.Transform)
		r.World.Entry(hearers[0].Entity()).AddComponent(DeadTag)
		r.Update()
		for i, hearer := range hearers {
			assert.Equal(t, c.want[i], shout.Get(hearer).Len(), name)
		}
		assert.Zero(t, shout.Get(r.Agent).Len(), "it does not hear itself")
		heard, _ := nodes.Receive(hearers[2], shout)
		assert.Equal(t, vec(1, 2).MulScalar(float64(c.want[2])), heard)

		assert.Equal(t, 3, spatial.SendWithin(open, r.System, vec(0, 3), 5, shout, vec(0, 3)))
		assert.Zero(t, testkit.Allocations(func() { spatial.SendWithin(open, r.System, vec(0, 3), 5, shout, vec(0, 3)) }))
	}
}
