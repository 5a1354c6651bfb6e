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
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

func TestAnAeroplaneAlwaysArrivesAndNeverSnapsRound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 300 {
		rate, goal, radius := 20+random.Float64()*700, vec(random.NormFloat64()*9, random.NormFloat64()*9), float64(round%2*3)
		r := setUp(t, open.MoveTo(spatial.MoveToOptions{Target: bt.Const(goal), Speed: ten, Radius: bt.Const(radius), TurnRate: bt.Const(rate)}))
		r.Update()
		for update := 0; r.Running()[0] != "Rest"; update++ {
			require.Less(t, update, 400, "it orbits %v at %v° a second", goal, rate)
			at, facing := transform.WorldPosition(r.Entry), transform.WorldRotation(r.Entry)
			r.Update()
			require.LessOrEqual(t, math.Abs(math.Remainder(transform.WorldRotation(r.Entry)-facing, 360)), rate/10+1e-6)
			if now := transform.WorldPosition(r.Entry); now != goal {
				assertNear(t, at.Add(transform.Right(r.Entry)), now)
			}
		}
		r.ExpectResult("MoveTo", bt.Succeeded)
	}
}

func TestWithAPathFinderOnlyTheFacingLags(t *testing.T) {
	r := setUp(t, walled.MoveTo(spatial.MoveToOptions{Target: point(-20, 0), Speed: ten, TurnRate: bt.Const(90.0)}))
	r.Advance(1100 * time.Millisecond)
	assertAt(t, r, -10, 0)
	assert.InDelta(t, 90, math.Abs(transform.WorldRotation(r.Entry)), 1e-6)
}

func TestABodyThatCannotTurnGoesStraight(t *testing.T) {
	type PointData struct{ X, Y float32 }
	Point := donburi.NewComponentType[PointData]()
	space := spatial.Space{Body: spatial.XYBody(Point, func(p *PointData) (x, y *float32) { return &p.X, &p.Y }, nil)}
	move := space.MoveTo(spatial.MoveToOptions{Target: point(-3.5, 4), Speed: ten, TurnRate: ten})
	r := bttest.New(t, bt.MustCompile(keys, testkit.Once(move)), bttest.Options{Components: []donburi.IComponentType{Point}})
	r.Advance(time.Second)
	r.ExpectResult("MoveTo", bt.Succeeded)
	assert.Equal(t, PointData{-3.5, 4}, Point.GetValue(r.Entry))
}

func TestPatrolStopsAtItsLastPoint(t *testing.T) {
	r := setUp(t, open.Patrol(spatial.PatrolOptions{Points: bt.Const([]dmath.Vec2{{X: 2}, {X: 4}}), Next: leg, Speed: ten, StopAtEnd: true}).
		With(nodes.Loop(nodes.Forever, bt.Failed)))
	r.Advance(3 * time.Second)
	assertAt(t, r, 4, 0)
	r.ExpectResult("Patrol", bt.Failed)
	testkit.Shows(t, r.Agent, "Patrol", "Patrol: the next of 2 points at speed 10, stopping at the last", "the last point has been reached")
}

// physics moves one body by a velocity that follows the wanted one, at once or with inertia.
type physics struct {
	wanted, velocity dmath.Vec2
	grip             float64
}

func (p *physics) steer(_ *donburi.Entry, v dmath.Vec2) { p.wanted = v }

func (p *physics) play(r *bttest.Run, updates int) {
	for range updates {
		r.Update()
		p.velocity = p.velocity.Add(p.wanted.Sub(p.velocity).MulScalar(p.grip))
		transform.SetWorldPosition(r.Entry, transform.WorldPosition(r.Entry).Add(p.velocity.MulScalar(testkit.Step.Seconds())))
	}
}

func TestASteeredBodyIsMovedOnlyByTheGame(t *testing.T) {
	var p physics
	r := setUp(t, walled.WithVelocity(p.steer).MoveTo(spatial.MoveToOptions{Target: point(10, 0), Speed: ten}))
	r.Advance(time.Second)
	assertAt(t, r, 0, 0)
	assertNear(t, vec(5, 10).Normalized().MulScalar(10), p.wanted)
	stop.Set(r.Agent, true)
	r.Update()
	assert.Zero(t, p.wanted, "an abort stops it")
}

func TestASteeredBodyArrivesAndStops(t *testing.T) {
	for _, grip := range []float64{1, 0.6} {
		for _, space := range []spatial.Space{open, walled} {
			for _, rate := range []float64{0, 200} {
				p := physics{grip: grip}
				r := setUp(t, space.WithVelocity(p.steer).MoveTo(spatial.MoveToOptions{Target: point(9, -4), Speed: ten, TurnRate: bt.Const(rate)}))
				p.play(r, 80)
				r.ExpectResult("MoveTo", bt.Succeeded)
				assert.Zero(t, p.wanted)
				assert.InDelta(t, 0, transform.WorldPosition(r.Entry).Distance(vec(9, -4)), 1.001-grip)
			}
		}
	}
}

func TestASteeredBodyThatIsPushedBehindAWallFindsANewPath(t *testing.T) {
	p := physics{grip: 1}
	r := setUp(t, walled.WithVelocity(p.steer).MoveTo(spatial.MoveToOptions{Target: point(-50, 0), Speed: ten}))
	p.play(r, 2)
	transform.SetWorldPosition(r.Entry, vec(40, 0))
	p.play(r, 12)
	assert.Positive(t, p.wanted.Y, "towards the wall's end")
}

func TestARemovedParentStaysGoneWhenItsIDIsReused(t *testing.T) {
	w := donburi.NewWorld()
	cart, rider := enemy(w, 7, 0), enemy(w, 1, 0)
	transform.AppendChild(cart, rider, false)
	cart.Remove()
	stranger := enemy(w, 500, 500)
	require.Same(t, cart, stranger)
	transform.AppendChild(stranger, enemy(w, 0, 0), false)
	at, _ := open.Position(rider)
	assert.Equal(t, vec(1, 0), at)
}

func TestRandomPointCoversItsAreaEvenly(t *testing.T) {
	draw := func(space spatial.Space, o spatial.RandomPointOptions) (points []dmath.Vec2) {
		o.Into = spot
		r := setUp(t, space.RandomPoint(o).With(nodes.Loop(nodes.Forever)))
		for range 1000 {
			r.Update()
			points = append(points, spot.Get(r.Agent))
		}
		return points
	}
	share := func(points []dmath.Vec2, has func(dmath.Vec2) bool) (part float64) {
		for _, p := range points {
			if has(p) {
				part++
			}
		}
		return part / float64(len(points))
	}
	disc := draw(open, spatial.RandomPointOptions{Radius: ten})
	assert.Equal(t, 1.0, share(disc, func(p dmath.Vec2) bool { return p.Magnitude() <= 10 }))
	assert.InDelta(t, 0.25, share(disc, func(p dmath.Vec2) bool { return p.Magnitude() < 5 }), 0.05)
	assert.InDelta(t, 0.25, share(disc, func(p dmath.Vec2) bool { return p.X < 0 && p.Y < 0 }), 0.05)

	flight := draw(open, spatial.RandomPointOptions{Min: bt.Const(8.0), Radius: ten, AwayFrom: point(0, -3)})
	assert.Equal(t, 1.0, share(flight, func(p dmath.Vec2) bool { return p.Magnitude() >= 8 && p.Y >= math.Abs(p.X) }))

	edge := draw(walled, spatial.RandomPointOptions{Radius: ten, Around: point(100, 0), Reachable: true})
	assert.Equal(t, 1.0, share(edge, func(p dmath.Vec2) bool { return p.X >= 90 && p.X <= 100 }))
}
