package spatial

import (
	"errors"
	"fmt"

	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/spatial/internal/plane"
)

// replanDrift is how far a goal may move, as a share of its distance, before a new path is found.
const replanDrift = 0.1

// route is the start of a path. It is bounded so that it is plain data; a longer path is found
// again from its last kept corner.
type route struct {
	Corners     [8]dmath.Vec2
	Next, Count uint8
	Goal        dmath.Vec2
}

// walk is a move as it stands in one turn.
type walk struct {
	space         Space
	goal          dmath.Vec2
	speed, radius float64
	turnRate      float64
	keepFacing    bool
}

var defaultSpeed = bt.Const(100.0)

func checkSpeed(speed bt.Value[float64]) error {
	if v, ok := constant(speed); ok && v == 0 {
		return errors.New("the speed is 0, so the agent would never arrive; give a speed in units a second")
	}
	return nil
}

// describeTurning is empty for the default, which turns at once.
func describeTurning(rate bt.Value[float64]) string {
	if isZero(rate) {
		return ""
	}
	return fmt.Sprintf(", turning %v° a second", rate)
}

// advance moves the agent along r for that many seconds.
func (w walk) advance(c *bt.Context, r *route, seconds float64) bt.Result {
	entry := c.Entry()
	start, ok := w.space.Position(entry)
	switch {
	case !ok || !finite(w.goal):
		return bt.Failed
	case w.arrived(start):
		return bt.Succeeded
	case !(w.speed > 0 && w.radius >= 0 && w.turnRate >= 0):
		return bt.Failed
	}
	if w.space.Paths == nil || distance(r.Goal, w.goal) > replanDrift*distance(start, w.goal) {
		r.Next = r.Count
	}
	if set := w.space.extras().setVelocity; set != nil {
		return w.steer(c, r, start, set)
	}
	if w.fliesArcs() && seconds > 0 {
		end := w.arc(entry, start, seconds)
		w.space.body().SetPosition(entry, end)
		if w.arrived(end) {
			return bt.Succeeded
		}
		return bt.InProgress
	}
	end, result := w.follow(c, r, start, float64(w.speed*seconds))
	if end != start {
		w.space.body().SetPosition(entry, end)
		w.face(entry, end.Sub(start), seconds)
	}
	return result
}

func (w walk) arrived(at dmath.Vec2) bool { return within(distance(at, w.goal), w.radius) }

// maxPlansPerTurn stops a path finder that leads in circles from hanging an update.
const maxPlansPerTurn = 4

func (w walk) follow(c *bt.Context, r *route, at dmath.Vec2, stride float64) (dmath.Vec2, bt.Result) {
	for plans := 0; !w.arrived(at); {
		if r.Next >= r.Count {
			if plans++; plans > maxPlansPerTurn {
				return at, bt.InProgress
			}
			if !w.plan(c, r, at) {
				return at, bt.Failed
			}
		}
		if !(stride > 0) {
			return at, bt.InProgress
		}
		corner := r.Corners[r.Next]
		length := distance(at, corner)
		if length > stride {
			at = plane.Along(at, corner.Sub(at), stride/length)
		} else {
			at = corner
			r.Next++
		}
		stride -= length
	}
	return at, bt.Succeeded
}

// plan is false if there is no path, or if it ends where the agent stands.
func (w walk) plan(c *bt.Context, r *route, at dmath.Vec2) bool {
	if w.space.Paths == nil {
		r.Corners[0], r.Next, r.Count, r.Goal = w.goal, 0, 1, w.goal
		return true
	}
	path, ok := w.space.findPath(c, at, w.goal)
	if !ok || len(path) == 0 || within(distance(at, path[len(path)-1]), 0) {
		return false
	}
	*r = route{Goal: w.goal}
	r.Count = uint8(copy(r.Corners[:], path))
	return true
}

func (r *route) values(values []string, v bt.Verbosity) []string {
	if v == bt.Detailed && r.Next < r.Count {
		return append(values, fmt.Sprintf("heading for: %s", formatPoint(r.Corners[r.Next])))
	}
	return values
}
