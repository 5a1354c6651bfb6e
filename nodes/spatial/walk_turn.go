package spatial

import (
	"math"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/kinome/kinome/nodes/spatial/internal/plane"
)

// fliesArcs is false with a path finder, since a curve that it did not plan might cross a wall.
func (w walk) fliesArcs() bool { return w.turnRate > 0 && w.space.Paths == nil }

// face turns the agent towards the way that it moves, as far as its turn rate allows.
func (w walk) face(e *donburi.Entry, way dmath.Vec2, seconds float64) {
	switch body := w.space.body(); {
	case w.keepFacing:
	case w.turnRate == 0:
		body.SetFacing(e, heading(way))
	default:
		most := w.turnRate * seconds
		turnBy(body, e, min(max(turnNeeded(body.Facing(e), way), -most), most))
	}
}

// arc turns the agent towards the goal, and gives the end of a stride along its new facing.
func (w walk) arc(e *donburi.Entry, at dmath.Vec2, seconds float64) dmath.Vec2 {
	body, way := w.space.body(), w.goal.Sub(at)
	stride, most := float64(w.speed*seconds), float64(w.turnRate*seconds)
	facing := body.Facing(e)
	needed := turnNeeded(facing, way)
	turn := min(max(needed, -most), most)
	turned := turnBy(body, e, turn)
	switch left := plane.Length(way); {
	case left <= stride:
		return w.goal
	case !turned:
		return plane.Along(at, way, stride/left)
	case turn != needed && w.wouldOrbit(at, facing, turn, stride):
		body.SetFacing(e, facing)
		return plane.Along(at, plane.Direction(facing), stride)
	}
	return plane.Along(at, plane.Direction(facing+turn), stride)
}

// wouldOrbit reports whether the goal lies so far inside the circle of the tightest turn that the
// agent would go round it for ever. It has to fly on, and come back.
func (w walk) wouldOrbit(at dmath.Vec2, facing, turn, stride float64) bool {
	half := float64(turn / 2)
	radius := stride / (2 * plane.Direction(math.Abs(half)).Y)
	centre := plane.Along(at, plane.Direction(facing+half+math.Copysign(90, turn)), radius)
	return distance(centre, w.goal) < radius-max(w.radius-stride, stride/2)
}

func turnNeeded(facing float64, way dmath.Vec2) float64 {
	return math.Remainder(plane.Bearing(way)-facing, 360)
}

// turnBy is false for a body that cannot turn.
func turnBy(body Body, e *donburi.Entry, degrees float64) bool {
	before := body.Facing(e)
	body.SetFacing(e, math.Remainder(before+degrees, 360))
	return math.Abs(degrees) <= leastTurn || body.Facing(e) != before
}
