package spatial

import (
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/spatial/internal/plane"
)

// IsAtLocationOptions describe a [Space.IsAtLocation].
type IsAtLocationOptions struct {
	// Target is a point or an entity.
	Target bt.AnyValue `accepts:"entity,Vec2" help:"The point or entity."`
	// Radius is how close counts as there, such as bt.Const(1.0), the default in files.
	Radius bt.Value[float64] `min:"0" help:"How close counts as there."`

	space Space
}

// IsAtLocation is a condition that passes while the agent is within a radius of a target.
// Positions are not keys, so with an abort mode it is checked in every turn.
func (s Space) IsAtLocation(o IsAtLocationOptions) bt.Decorator {
	o.space = s
	return bt.NewDecorator(isAtLocation(o))
}

type isAtLocation IsAtLocationOptions

func (isAtLocation) Name() string { return "IsAtLocation" }
func (isAtLocation) Icon() string { return "pin" }

func (l *isAtLocation) Describe() string {
	return fmt.Sprintf("within %v of %s", l.Radius, describeTarget(l.Target))
}

func (l *isAtLocation) Values(c *bt.Context, _ bt.Verbosity) []string {
	return l.space.distanceValues(c, nil, l.Target)
}

func (l *isAtLocation) Check(c *bt.Context) bool {
	v, ok := l.space.offset(c, nil, l.Target)
	return ok && within(plane.Length(v), l.Radius.Get(c))
}

// InRangeOptions describe a [Space.InRange].
type InRangeOptions struct {
	// Target is a point or an entity.
	Target bt.AnyValue `accepts:"entity,Vec2" help:"The point or entity."`
	// Min is the least distance that passes.
	Min bt.Value[float64] `min:"0" help:"The least distance that passes."`
	// Max is the greatest distance that passes. 0 means no limit.
	Max bt.Value[float64] `min:"0" help:"The greatest distance that passes. 0 means no limit."`
	// From is the point or entity to measure from. Nil means the agent.
	From bt.AnyValue `bt:",optional" accepts:"entity,Vec2" help:"Where to measure from. Absent: the agent."`

	space Space
}

// InRange is a condition that passes while a target is between two distances, both included.
// With an abort mode it is checked in every turn.
func (s Space) InRange(o InRangeOptions) bt.Decorator {
	o.space = s
	return bt.NewDecorator(inRange(o))
}

type inRange InRangeOptions

func (inRange) Name() string { return "InRange" }
func (inRange) Icon() string { return "target" }

// Space tells a registry where entities are, as MoveTo does, for a game that has a MoveTo of its own.
func (r inRange) Space() Space { return r.space }

func (r *inRange) Compile(*bt.Compiler) error {
	least, _ := constant(r.Min)
	if most, _ := constant(r.Max); !limited(least, most) {
		return fmt.Errorf("min %v is above max %v, so nothing is in range; swap them", least, most)
	}
	return nil
}

func (r *inRange) Describe() string {
	if most, ok := constant(r.Max); ok && most == 0 {
		return fmt.Sprintf("%s at least %v away%s", describeTarget(r.Target), r.Min, describeFrom(r.From))
	}
	return fmt.Sprintf("%s %v to %v away%s", describeTarget(r.Target), r.Min, r.Max, describeFrom(r.From))
}

func (r *inRange) Values(c *bt.Context, _ bt.Verbosity) []string {
	return r.space.distanceValues(c, r.From, r.Target)
}

func (r *inRange) Check(c *bt.Context) bool {
	v, ok := r.space.offset(c, r.From, r.Target)
	d := plane.Length(v)
	return ok && within(r.Min.Get(c), d) && limited(d, r.Max.Get(c))
}
