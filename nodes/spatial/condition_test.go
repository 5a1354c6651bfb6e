package spatial_test

import (
	"slices"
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

// passes tries a condition with the target at a point, facing along +Y.
func passes(t *testing.T, d bt.Decorator, x, y float64) bool {
	r := setUp(t, nodes.Idle().With(d))
	transform.SetWorldRotation(aim(r, x, y), 90)
	r.Update()
	return slices.Contains(r.Running(), "Idle")
}

func TestConditions(t *testing.T) {
	it, five, wide := bt.From(target), bt.Const(5.0), bt.Const(45.0)
	for name, c := range map[string]struct {
		condition  bt.Decorator
		pass, fail []dmath.Vec2
	}{
		"at":           {open.IsAtLocation(spatial.IsAtLocationOptions{Target: it, Radius: five}), []dmath.Vec2{{}, vec(3, 4)}, []dmath.Vec2{vec(3, 4.1)}},
		"band":         {open.InRange(spatial.InRangeOptions{Target: it, Min: five, Max: ten}), []dmath.Vec2{{X: 5}, {Y: -10}}, []dmath.Vec2{{X: 4.9}, {X: 10.1}}},
		"no limit":     {open.InRange(spatial.InRangeOptions{Target: it, Min: five}), []dmath.Vec2{{X: 1e9}}, []dmath.Vec2{{}}},
		"from a point": {open.InRange(spatial.InRangeOptions{Target: it, Max: five, From: point(20, 0)}), []dmath.Vec2{{X: 24}}, []dmath.Vec2{{}}},
		"cone":         {open.InCone(spatial.InConeOptions{Target: it, HalfAngle: wide, Range: ten}), []dmath.Vec2{{}, vec(5, 5), vec(5, -5), {X: 10}}, []dmath.Vec2{vec(5, 5.1), {X: -1}, {X: 11}}},
		"aimed cone":   {open.InCone(spatial.InConeOptions{Target: it, HalfAngle: wide, Towards: point(-1, 0)}), []dmath.Vec2{vec(-9, 1), vec(-9, -1)}, []dmath.Vec2{{X: 9}}},
		"its cone":     {open.InCone(spatial.InConeOptions{Target: point(0, 0), HalfAngle: wide, From: it}), []dmath.Vec2{{Y: -5}}, []dmath.Vec2{{Y: 5}, {X: -5}}},
		"path":         {walled.DoesPathExist(spatial.DoesPathExistOptions{Target: it}), []dmath.Vec2{{}, {X: 100}}, []dmath.Vec2{{X: 101}}},
	} {
		for _, p := range c.pass {
			assert.True(t, passes(t, c.condition, p.X, p.Y), "%s: %v", name, p)
		}
		for _, p := range c.fail {
			assert.False(t, passes(t, c.condition, p.X, p.Y), "%s: %v", name, p)
		}
	}
}

func TestConditionsAbortWhenTheTargetMoves(t *testing.T) {
	it, wide := bt.From(target), bt.Const(60.0)
	for _, c := range []struct {
		condition  bt.Decorator
		name, text string
		values     []string
	}{
		{open.IsAtLocation(spatial.IsAtLocationOptions{Target: it, Radius: ten}), "IsAtLocation", "within 10 of $Target", []string{"distance: 5.0"}},
		{open.InRange(spatial.InRangeOptions{Target: it, Max: ten}), "InRange", "$Target 0 to 10 away", []string{"distance: 5.0"}},
		{open.InCone(spatial.InConeOptions{Target: it, HalfAngle: wide}), "InCone", "$Target within ±60°", []string{"off by: 53°", "distance: 5.0"}},
		{open.KeepInCone(spatial.KeepInConeOptions{Target: it, HalfAngle: wide}), "KeepInCone", "$Target stays within ±60° of its first direction", []string{"off by: 8°"}},
		{walled.DoesPathExist(spatial.DoesPathExistOptions{Target: it}), "DoesPathExist", "to $Target", []string{"distance: 5.0", "reachable: true"}},
	} {
		r := setUp(t, nodes.Idle().With(c.condition.Aborts(bt.Self)))
		e := aim(r, 2, 2)
		r.Update()
		transform.SetWorldPosition(e, vec(3, 4))
		r.Advance(time.Second)
		r.ExpectRunning("Idle")
		testkit.Shows(t, r.Agent, c.name, c.name+": "+c.text, c.values...)
		transform.SetWorldPosition(e, vec(101, -999))
		r.Update()
		r.ExpectResult("Idle", bt.Aborted)
	}
}

func TestKeepInConeTakesANewDirectionOnEachEntry(t *testing.T) {
	r := setUp(t, nodes.Idle().With(open.KeepInCone(spatial.KeepInConeOptions{Target: bt.From(target), HalfAngle: ten})))
	e := aim(r, 5, 0)
	r.Update()
	transform.SetWorldPosition(e, vec(-5, 0))
	r.Update()
	r.ExpectResult("Idle", bt.Aborted)
	r.Agent.Restart()
	r.Advance(time.Second)
	r.ExpectRunning("Idle")
}

func TestDoesPathExistSleepsForItsInterval(t *testing.T) {
	searches, blocked := 0, false
	space := spatial.Space{Paths: func(_ *donburi.Entry, _, to dmath.Vec2, path []dmath.Vec2) ([]dmath.Vec2, bool) {
		searches++
		return append(path, to), !blocked
	}}
	r := setUp(t, nodes.Idle().With(space.DoesPathExist(spatial.DoesPathExistOptions{Target: point(1, 1), Interval: time.Second}).Aborts(bt.Self)))
	r.Update()
	searches, blocked = 0, true
	r.Advance(900 * time.Millisecond)
	assert.Zero(t, searches)
	r.Update()
	r.ExpectResult("Idle", bt.Aborted)
}
