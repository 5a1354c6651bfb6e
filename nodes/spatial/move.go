package spatial

import (
	"cmp"
	"errors"
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
)

// MoveToOptions describe a [Space.MoveTo].
type MoveToOptions struct {
	// Target is a point, or an entity to follow as it moves.
	Target bt.AnyValue `accepts:"entity,Vec2" help:"The point or entity to reach."`
	// Speed is in units a second, such as bt.Const(60.0). The zero Value means 100, as in files.
	Speed bt.Value[float64] `min:"0" help:"Units a second."`
	// Radius is how close counts as there.
	Radius bt.Value[float64] `min:"0" help:"How close counts as there."`
	// KeepFacing stops the agent from turning to face the way it moves.
	KeepFacing bool `help:"Do not turn to face the way of travel."`
	// TurnRate is the most degrees that the agent turns in a second. 0 turns at once. With no path
	// finder it moves the way it faces, in arcs. With one it keeps to the path, and only its facing lags.
	TurnRate bt.Value[float64] `min:"0" help:"The most degrees turned in a second. With no path finder the agent moves in arcs. 0 turns at once."`

	space Space
}

// MoveTo is a task that moves the agent along a path, from the turn after its start. It succeeds
// within the radius, and fails if the target goes, there is no path, or the speed is not above 0.
// An abort leaves the agent where it is. It knows nothing of collisions: where a [Body] can
// refuse a step, add a time limit.
func (s Space) MoveTo(o MoveToOptions) bt.Node {
	o.space, o.Speed = s, cmp.Or(o.Speed, defaultSpeed)
	return bt.NewTask(moveTo(o))
}

type moveTo MoveToOptions

func (moveTo) Name() string { return "MoveTo" }
func (moveTo) Icon() string { return "move" }

func (m *moveTo) Compile(*bt.Compiler) error {
	if m.KeepFacing && !isZero(m.TurnRate) {
		return errors.New("it has a turn rate, and keeps its facing; remove one of the two")
	}
	return checkSpeed(m.Speed)
}

// Space tells a registry where expressions find positions.
func (m moveTo) Space() Space { return m.space }

func (m *moveTo) Describe() string {
	return fmt.Sprintf("%s at speed %v, to within %v", describeTarget(m.Target), m.Speed, m.Radius) + describeTurning(m.TurnRate)
}

func (m *moveTo) Values(c *bt.Context, r *route, v bt.Verbosity) []string {
	return r.values(m.space.distanceValues(c, nil, m.Target), v)
}

func (m *moveTo) Execute(c *bt.Context, r *route) bt.Result { return m.advance(c, r, 0) }
func (m *moveTo) Tick(c *bt.Context, r *route) bt.Result    { return m.advance(c, r, c.Delta().Seconds()) }
func (m *moveTo) Exit(c *bt.Context, r *route, _ bt.Result) { m.space.stop(c, r) }

func (m *moveTo) advance(c *bt.Context, r *route, seconds float64) bt.Result {
	goal, ok := m.space.locate(c, m.Target)
	if !ok {
		return bt.Failed
	}
	w := walk{space: m.space, goal: goal, speed: m.Speed.Get(c), radius: m.Radius.Get(c), turnRate: m.TurnRate.Get(c), keepFacing: m.KeepFacing}
	return w.advance(c, r, seconds)
}
