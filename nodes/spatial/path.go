package spatial

import (
	"fmt"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// DoesPathExistOptions describe a [Space.DoesPathExist].
type DoesPathExistOptions struct {
	// Target is the point or entity to reach.
	Target bt.AnyValue `accepts:"entity,Vec2" help:"The point or entity to reach."`
	// Radius is how close to the target the path must end.
	Radius bt.Value[float64] `min:"0" help:"How close to the target the path must end."`
	// From is the point or entity to start at. Nil means the agent.
	From bt.AnyValue `bt:",optional" accepts:"entity,Vec2" help:"Where the path starts. Absent: the agent."`
	// Interval is how long an observer may go without asking again. 0 asks in every update.
	Interval time.Duration `help:"How long an observer may go without asking again. 0 asks in every update."`

	space Space
}

// DoesPathExist is a condition that passes while the space's [PathFinder] reaches a target.
// With no path finder, every target that has a position is reachable.
func (s Space) DoesPathExist(o DoesPathExistOptions) bt.Decorator {
	o.space = s
	return bt.NewDecorator(doesPathExist(o))
}

type doesPathExist DoesPathExistOptions

func (doesPathExist) Name() string { return "DoesPathExist" }
func (doesPathExist) Icon() string { return "path" }

// Observes turns polling off. The engine adds the keys of the properties.
func (doesPathExist) Observes() []bt.AnyKey { return nil }

func (p *doesPathExist) Describe() string {
	return "to " + describeTarget(p.Target) + describeFrom(p.From)
}

func (p *doesPathExist) Values(c *bt.Context, _ bt.Verbosity) []string {
	return append(p.space.distanceValues(c, p.From, p.Target), fmt.Sprintf("reachable: %v", p.exists(c)))
}

func (p *doesPathExist) Check(c *bt.Context) bool {
	c.WakeAt(c.After(max(p.Interval, 1)))
	return p.exists(c)
}

func (p *doesPathExist) exists(c *bt.Context) bool {
	from, foundStart := p.space.locate(c, p.From)
	to, foundEnd := p.space.locate(c, p.Target)
	return foundStart && foundEnd && p.space.reaches(c, from, to, p.Radius.Get(c))
}
