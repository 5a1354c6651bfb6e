package spatial

import (
	"cmp"
	"errors"
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
)

// StepTowardsOptions describe a [Space.StepTowards].
type StepTowardsOptions struct {
	// Target is the point or entity that the path leads to.
	Target bt.AnyValue `accepts:"entity,Vec2" help:"The point or entity that the path leads to."`
	// Distance is the length of the step. The zero Value means 1.
	Distance bt.Value[float64] `min:"0" help:"The length of the step, such as one tile."`
	// Radius is how close counts as there.
	Radius bt.Value[float64] `min:"0" help:"How close counts as there."`

	space Space
}

var oneUnit = bt.Const(1.0)

// StepTowards is the move of a turn-based game: a task that takes one step along a new path, at once, and
// succeeds. It fails if it takes none, because the agent is within the radius, the target is gone or there
// is no path. It writes the position even if the body has a velocity.
func (s Space) StepTowards(o StepTowardsOptions) bt.Node {
	o.space, o.Distance = s, cmp.Or(o.Distance, oneUnit)
	return bt.NewTask(stepTowards(o))
}

type stepTowards StepTowardsOptions

func (stepTowards) Name() string { return "StepTowards" }
func (stepTowards) Icon() string { return "move" }

func (s *stepTowards) Compile(*bt.Compiler) error {
	if isZero(s.Distance) {
		return errors.New("the distance is 0, so the agent would never move; give the length of a step")
	}
	return nil
}

func (s *stepTowards) Describe() string {
	return fmt.Sprintf("%s by %v, to within %v", describeTarget(s.Target), s.Distance, s.Radius)
}

func (s *stepTowards) Values(c *bt.Context, _ bt.Verbosity) []string {
	return s.space.distanceValues(c, nil, s.Target)
}

func (s *stepTowards) Execute(c *bt.Context) bt.Result {
	start, foundSelf := s.space.locate(c, nil)
	goal, foundGoal := s.space.locate(c, s.Target)
	if !foundSelf || !foundGoal {
		return bt.Failed
	}
	w := walk{space: s.space, goal: goal, radius: s.Radius.Get(c)}
	end, _ := w.follow(c, &route{}, start, s.Distance.Get(c))
	if end == start {
		return bt.Failed
	}
	s.space.body().SetPosition(c.Entry(), end)
	w.face(c.Entry(), end.Sub(start), 0)
	return bt.Succeeded
}
