package spatial

import (
	"fmt"
	"math"

	bt "github.com/kinome/kinome/btsystem"
)

// RotateToFaceOptions describe a [Space.RotateToFace].
type RotateToFaceOptions struct {
	// Target is a point or an entity.
	Target bt.AnyValue `accepts:"entity,Vec2" help:"The point or entity to face."`
	// Speed is in degrees a second. 0 turns at once.
	Speed bt.Value[float64] `min:"0" help:"Degrees a second. 0 turns at once."`
	// Precision is how many degrees off still counts as facing.
	Precision bt.Value[float64] `min:"0" max:"180" help:"How many degrees off still counts as facing."`

	space Space
}

// RotateToFace is a task that turns the agent the shorter way until it faces a target. It fails
// if the target goes or the [Body] does not turn. An abort leaves the agent partly turned.
func (s Space) RotateToFace(o RotateToFaceOptions) bt.Node {
	o.space = s
	return bt.NewTask(rotateToFace(o))
}

type rotateToFace RotateToFaceOptions

func (rotateToFace) Name() string { return "RotateToFace" }
func (rotateToFace) Icon() string { return "rotate" }

func (r *rotateToFace) Describe() string {
	if speed, ok := constant(r.Speed); ok && speed == 0 {
		return describeTarget(r.Target) + " at once"
	}
	return fmt.Sprintf("%s at %v° a second", describeTarget(r.Target), r.Speed)
}

func (r *rotateToFace) Values(c *bt.Context, _ bt.Verbosity) []string {
	degrees, ok := r.remaining(c)
	return r.space.angleValues(c, degrees, ok)
}

func (r *rotateToFace) remaining(c *bt.Context) (float64, bool) {
	v, ok := r.space.offset(c, nil, r.Target)
	if !ok {
		return 0, false
	}
	return turnTowards(r.space.body().Facing(c.Entry()), v), true
}

func (r *rotateToFace) Execute(c *bt.Context) bt.Result { return r.turn(c, 0) }
func (r *rotateToFace) Tick(c *bt.Context) bt.Result    { return r.turn(c, c.Delta().Seconds()) }

func (r *rotateToFace) turn(c *bt.Context, seconds float64) bt.Result {
	angle, ok := r.remaining(c)
	speed, precision := r.Speed.Get(c), r.Precision.Get(c)
	if !ok || math.IsNaN(angle) || !(speed >= 0 && precision >= 0) {
		return bt.Failed
	}
	left := math.Abs(angle)
	if within(left, precision) {
		return bt.Succeeded
	}
	step := left
	if speed > 0 {
		step = min(left, speed*seconds)
	}
	if !(step > 0) {
		return bt.InProgress
	}
	turned := turnBy(r.space.body(), c.Entry(), math.Copysign(step, angle))
	switch {
	case !turned:
		return bt.Failed
	case within(left-step, precision):
		return bt.Succeeded
	}
	return bt.InProgress
}

// leastTurn, in degrees, is a turn that even a body keeping float32 cannot round away.
const leastTurn = 1e-3
