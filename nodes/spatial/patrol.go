package spatial

import (
	"cmp"
	"errors"
	"fmt"

	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
)

// PatrolOptions describe a [Space.Patrol].
type PatrolOptions struct {
	// Points are the waypoints.
	Points bt.Value[[]dmath.Vec2] `help:"The waypoints."`
	// Next is a key in which the task keeps its place. Set it to start elsewhere than at the first point.
	Next bt.Key[int] `key:"read,written" help:"The key that keeps the agent's place in the round."`
	// Speed is in units a second, such as bt.Const(60.0). The zero Value means 100, as in files.
	Speed bt.Value[float64] `min:"0" help:"Units a second."`
	// Radius is how close counts as there.
	Radius bt.Value[float64] `min:"0" help:"How close counts as there."`
	// BackAndForth turns round at the last point, instead of going on to the first.
	BackAndForth bool `help:"Turn round at the ends, instead of going from the last point to the first."`
	// StopAtEnd makes one pass. Once the last point is reached the task fails, until Next is set back.
	StopAtEnd bool `help:"Stop at the last point. Later runs fail, until the key in next is set back."`
	// TurnRate is as in [MoveToOptions].
	TurnRate bt.Value[float64] `min:"0" help:"The most degrees turned in a second. With no path finder the agent moves in arcs. 0 turns at once."`

	space Space
}

// Patrol is a task that moves to the next waypoint and succeeds, so that a Sequence can wait or
// look about at each. After an abort it heads for the same waypoint again. It fails, and skips
// the waypoint, where [Space.MoveTo] would fail; it also fails if there are no points.
func (s Space) Patrol(o PatrolOptions) bt.Node {
	o.space, o.Speed = s, cmp.Or(o.Speed, defaultSpeed)
	return bt.NewTask(patrol(o))
}

type patrol PatrolOptions

func (patrol) Name() string { return "Patrol" }
func (patrol) Icon() string { return "move" }

func (p *patrol) Compile(*bt.Compiler) error {
	if points, ok := constant(p.Points); ok && len(points) == 0 {
		return errors.New("there are no points to patrol; give a list of points, or a key that holds one")
	}
	if p.StopAtEnd && p.BackAndForth {
		return errors.New("it cannot both stop and turn round at the last point; remove stop-at-end or back-and-forth")
	}
	return checkSpeed(p.Speed)
}

func (p *patrol) Describe() string {
	which := p.Points.String()
	if points, ok := constant(p.Points); ok {
		which = fmt.Sprintf("%d points", len(points))
	}
	text := fmt.Sprintf("the next of %s at speed %v%s", which, p.Speed, describeTurning(p.TurnRate))
	if p.StopAtEnd {
		text += ", stopping at the last"
	}
	return text
}

func (p *patrol) Values(c *bt.Context, r *route, v bt.Verbosity) []string {
	count := len(p.Points.Get(c))
	if count == 0 {
		return []string{"no points"}
	}
	if p.isOver(c, count) {
		return []string{"the last point has been reached"}
	}
	index, _ := p.waypoint(c, count)
	return r.values([]string{fmt.Sprintf("waypoint: %d of %d", index+1, count)}, v)
}

func (p *patrol) isOver(c *bt.Context, count int) bool { return p.StopAtEnd && p.Next.Get(c) >= count }

// waypoint reads the key as a count of legs, which on the way back exceeds the last index.
func (p *patrol) waypoint(c *bt.Context, count int) (index, nextLeg int) {
	legs := count
	if p.BackAndForth {
		legs = max(2*count-2, 1)
	}
	leg := (p.Next.Get(c)%legs + legs) % legs
	if p.StopAtEnd {
		return leg, leg + 1
	}
	if leg >= count {
		return legs - leg, (leg + 1) % legs
	}
	return leg, (leg + 1) % legs
}

func (p *patrol) Execute(c *bt.Context, r *route) bt.Result { return p.advance(c, r, 0) }
func (p *patrol) Tick(c *bt.Context, r *route) bt.Result    { return p.advance(c, r, c.Delta().Seconds()) }
func (p *patrol) Exit(c *bt.Context, r *route, _ bt.Result) { p.space.stop(c, r) }

func (p *patrol) advance(c *bt.Context, r *route, seconds float64) bt.Result {
	points := p.Points.Get(c)
	if len(points) == 0 || p.isOver(c, len(points)) {
		return bt.Failed
	}
	index, nextLeg := p.waypoint(c, len(points))
	w := walk{space: p.space, goal: points[index], speed: p.Speed.Get(c), radius: p.Radius.Get(c), turnRate: p.TurnRate.Get(c)}
	result := w.advance(c, r, seconds)
	if result != bt.InProgress {
		p.Next.Set(c, nextLeg)
	}
	return result
}
