package spatial_test

import (
	"math"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
	"github.com/kinome/kinome/treefile"
)

func TestMoveToArrivesOnTimeAndFacesItsWay(t *testing.T) {
	r := setUp(t, open.MoveTo(spatial.MoveToOptions{Target: point(0, 10), Speed: ten}))
	r.Advance(time.Second)
	testkit.Shows(t, r.Agent, "MoveTo", "MoveTo: (0.0, 10.0) at speed 10, to within 0", "distance: 1.0", "heading for: (0.0, 10.0)")
	r.Update()
	r.ExpectTrace("11 enter Rest")
	r.ExpectResult("MoveTo", bt.Succeeded)
	assertAt(t, r, 0, 10)
	assert.InDelta(t, 90, transform.WorldRotation(r.Entry), 1e-9)
}

func TestMoveToFollowsAnEntityToWithinTheRadius(t *testing.T) {
	for _, space := range []spatial.Space{open, walled} {
		r := setUp(t, space.MoveTo(spatial.MoveToOptions{Target: bt.From(target), Speed: ten, Radius: bt.Const(2.0), KeepFacing: true}))
		e := aim(r, 0, 50)
		r.Advance(600 * time.Millisecond)
		transform.SetWorldPosition(e, vec(-10, 5))
		r.Advance(time.Second)
		r.ExpectResult("MoveTo", bt.Succeeded)
		assertAt(t, r, -8, 5)
		assert.Zero(t, transform.WorldRotation(r.Entry))
	}
}

func TestMoveToAbortedStopsAndPlansAfresh(t *testing.T) {
	r := setUp(t, walled.MoveTo(spatial.MoveToOptions{Target: point(10, 0), Speed: ten}))
	r.Advance(300 * time.Millisecond)
	at := transform.WorldPosition(r.Entry)
	assertNear(t, vec(5, 10).Normalized().MulScalar(2), at)
	stop.Set(r.Agent, true)
	r.Advance(time.Second)
	r.ExpectResult("MoveTo", bt.Aborted)
	assertAt(t, r, at.X, at.Y)

	transform.SetWorldPosition(r.Entry, vec(20, 0))
	stop.Set(r.Agent, false)
	r.Advance(200 * time.Millisecond)
	assertAt(t, r, 19, 0)
}

func TestMoveToFollowsALongPathWithFewSearches(t *testing.T) {
	var stairs []dmath.Vec2
	for i := 1.0; i <= 10; i++ {
		stairs = append(stairs, vec(i, i-1), vec(i, i))
	}
	searches := 0
	space := spatial.Space{Paths: func(_ *donburi.Entry, from, _ dmath.Vec2, _ []dmath.Vec2) ([]dmath.Vec2, bool) {
		searches++
		return stairs[int(from.X+from.Y):], true
	}}
	r := setUp(t, space.MoveTo(spatial.MoveToOptions{Target: point(10, 10), Speed: bt.Const(15.0)}))
	r.Advance(1200 * time.Millisecond)
	assertAt(t, r, 8.5, 8)
	r.Advance(300 * time.Millisecond)
	r.ExpectResult("MoveTo", bt.Succeeded)
	assert.Equal(t, 3, searches)
	assert.Equal(t, vec(1, 0), stairs[0], "the finder's own slice is not written")
}

func TestMoveToFailsOnABadPath(t *testing.T) {
	for name, c := range map[string]struct {
		path  []dmath.Vec2
		found bool
		end   float64
	}{
		"none":    {[]dmath.Vec2{{X: 9}}, false, 0},
		"empty":   {nil, true, 0},
		"partial": {[]dmath.Vec2{{X: 2}, {X: 4}}, true, 4},
		"NaN":     {[]dmath.Vec2{{X: math.NaN()}, {X: 9}}, true, 0},
	} {
		t.Run(name, func(t *testing.T) {
			space := spatial.Space{Paths: func(*donburi.Entry, dmath.Vec2, dmath.Vec2, []dmath.Vec2) ([]dmath.Vec2, bool) {
				return c.path, c.found
			}}
			r := setUp(t, space.MoveTo(spatial.MoveToOptions{Target: point(9, 0), Speed: ten}))
			r.Advance(time.Second)
			r.ExpectResult("MoveTo", bt.Failed)
			assertAt(t, r, c.end, 0)
			assert.False(t, passes(t, space.DoesPathExist(spatial.DoesPathExistOptions{Target: point(9, 0)}), 0, 0))
		})
	}
}

func TestMoveToWithASpeedFromAKey(t *testing.T) {
	for speed, want := range map[float64]bt.Result{0: bt.Failed, -1: bt.Failed, math.NaN(): bt.Failed, math.Inf(1): bt.Succeeded} {
		r := setUp(t, walled.MoveTo(spatial.MoveToOptions{Target: point(9, 0), Speed: bt.From(amount)}))
		amount.Set(r.Agent, speed)
		r.Advance(2 * testkit.Step)
		r.ExpectResult("MoveTo", want)
	}
}

func TestPatrolOrder(t *testing.T) {
	for _, c := range []struct {
		points       []dmath.Vec2
		backAndForth bool
		first        int
		want         []float64
	}{
		{[]dmath.Vec2{{X: 1}, {X: 2}, {X: 3}}, false, 0, []float64{1, 2, 3, 1, 2, 3}},
		{[]dmath.Vec2{{X: 1}, {X: 2}, {X: 3}}, true, 0, []float64{1, 2, 3, 2, 1, 2}},
		{[]dmath.Vec2{{X: 1}, {X: 2}, {X: 3}}, false, -4, []float64{3, 1, 2, 3, 1, 2}},
		{[]dmath.Vec2{{X: 1}}, true, 0, []float64{1, 1, 1, 1, 1, 1}},
		{[]dmath.Vec2{{X: 1}, {X: 999}, {X: 3}}, false, 0, []float64{1, 3, 1, 3, 1, 3}},
	} {
		var visited []float64
		r := setUp(t, bt.Sequence("").With(nodes.Loop(nodes.Forever)).Of(
			walled.Patrol(spatial.PatrolOptions{Points: bt.From(spots), Next: leg, Speed: ten, BackAndForth: c.backAndForth}),
			bt.Do("", func(c *bt.Context) bt.Result {
				visited = append(visited, transform.WorldPosition(c.Entry()).X)
				return bt.Succeeded
			})))
		spots.Set(r.Agent, c.points)
		leg.Set(r.Agent, c.first)
		r.Advance(3 * time.Second)
		assert.Equal(t, c.want, visited[:6])
	}
}

func TestPatrolResumesAfterAnAbort(t *testing.T) {
	r := setUp(t, open.Patrol(spatial.PatrolOptions{Points: bt.Const([]dmath.Vec2{{X: 9}, {Y: 9}}), Next: leg, Speed: ten}))
	r.Advance(300 * time.Millisecond)
	testkit.Shows(t, r.Agent, "Patrol", "Patrol: the next of 2 points at speed 10", "waypoint: 1 of 2", "heading for: (9.0, 0.0)")
	stop.Set(r.Agent, true)
	r.Update()
	r.ExpectResult("Patrol", bt.Aborted)
	stop.Set(r.Agent, false)
	r.Advance(time.Second)
	assertAt(t, r, 9, 0)
	assert.Equal(t, 1, leg.Get(r.Agent))
}

func TestPatrolWithNoPointsFails(t *testing.T) {
	r := setUp(t, open.Patrol(spatial.PatrolOptions{Points: bt.From(spots), Next: leg, Speed: ten}))
	r.Update()
	r.ExpectResult("Patrol", bt.Failed)
}

func TestRotateToFaceTurnsTheShorterWay(t *testing.T) {
	r := setUp(t, open.RotateToFace(spatial.RotateToFaceOptions{Target: point(0, -1), Speed: bt.Const(100.0)}))
	transform.SetWorldRotation(r.Entry, 170)
	r.Advance(600 * time.Millisecond)
	testkit.Shows(t, r.Agent, "RotateToFace", "RotateToFace: (0.0, -1.0) at 100° a second", "off by: 50°")
	stop.Set(r.Agent, true)
	r.Advance(time.Second)
	r.ExpectResult("RotateToFace", bt.Aborted)
	assert.InDelta(t, -140, transform.WorldRotation(r.Entry), 1e-4)
	stop.Set(r.Agent, false)
	r.Advance(600 * time.Millisecond)
	r.ExpectResult("RotateToFace", bt.Succeeded)
	assert.InDelta(t, -90, transform.WorldRotation(r.Entry), 1e-4)
}

func TestRotateToFaceAtOnce(t *testing.T) {
	for _, c := range []struct {
		turn spatial.RotateToFaceOptions
		want float64
	}{
		{spatial.RotateToFaceOptions{Target: point(1, 1)}, 45},
		{spatial.RotateToFaceOptions{Target: point(1, 1), Precision: bt.Const(45.0)}, 0},
		{spatial.RotateToFaceOptions{Target: point(0, 0)}, 0},
	} {
		r := setUp(t, open.RotateToFace(c.turn))
		r.Update()
		r.ExpectResult("RotateToFace", bt.Succeeded)
		assert.InDelta(t, c.want, transform.WorldRotation(r.Entry), 1e-9)
	}
}

func TestTheDefaultSpeedIsThatOfFiles(t *testing.T) {
	r := setUp(t, open.MoveTo(spatial.MoveToOptions{Target: point(50, 0)}))
	r.Update()
	r.Update()
	testkit.Shows(t, r.Agent, "MoveTo", "MoveTo: (50.0, 0.0) at speed 100, to within 0", "distance: 40.0", "heading for: (50.0, 0.0)")

	_, err := treefile.NewRegistry().Load(fstest.MapFS{"still.yaml": {
		Data: []byte("format: 1\ntrees: {Main: {type: MoveTo, target: [1, 2], speed: 0}}"),
	}})
	assert.ErrorContains(t, err, "speed is 0")
}
