package spatial

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
)

// InConeOptions describe a [Space.InCone].
type InConeOptions struct {
	// Target is the point or entity to look for.
	Target bt.AnyValue `accepts:"entity,Vec2" help:"The point or entity to look for."`
	// HalfAngle is the degrees between the cone's middle and its edge, such as bt.Const(45.0), the default in files.
	HalfAngle bt.Value[float64] `min:"0" max:"180" help:"Degrees between the cone's middle and its edge."`
	// Range is the cone's length. 0 means no limit.
	Range bt.Value[float64] `min:"0" help:"The cone's length. 0 means no limit."`
	// From is the point or entity at the cone's tip. Nil means the agent.
	From bt.AnyValue `bt:",optional" accepts:"entity,Vec2" help:"The cone's tip. Absent: the agent."`
	// Towards is a point or entity on the cone's middle. Nil means the way the entity at the tip faces.
	Towards bt.AnyValue `bt:",optional" accepts:"entity,Vec2" help:"What the cone points at. Absent: the way the entity at its tip faces."`

	space Space
}

// InCone is a condition that passes while a target is inside a cone, like Unreal's ConeCheck.
// It does not test for walls. With an abort mode it is checked in every turn.
func (s Space) InCone(o InConeOptions) bt.Decorator {
	o.space = s
	return bt.NewDecorator(inCone(o))
}

type inCone InConeOptions

func (inCone) Name() string { return "InCone" }
func (inCone) Icon() string { return "eye" }

func (k *inCone) Compile(*bt.Compiler) error {
	if k.Towards == nil && k.From != nil && k.From.Type() != reflect.TypeFor[donburi.Entity]() {
		return errors.New("the cone starts at a point, which faces no way; give towards too")
	}
	return nil
}

func (k *inCone) Describe() string {
	text := fmt.Sprintf("%s within ±%v°", describeTarget(k.Target), k.HalfAngle)
	if length, ok := constant(k.Range); !ok || length != 0 {
		text += fmt.Sprintf(" and %v away", k.Range)
	}
	return text + describeFrom(k.From)
}

func (k *inCone) Values(c *bt.Context, _ bt.Verbosity) []string {
	v, ok := k.space.offset(c, k.From, k.Target)
	if !ok {
		return k.space.noPosition(c)
	}
	degrees, ok := k.offAxis(c, v)
	return append(k.space.angleValues(c, degrees, ok), k.space.distanceValues(c, k.From, k.Target)...)
}

func (k *inCone) Check(c *bt.Context) bool {
	v, ok := k.space.offset(c, k.From, k.Target)
	if !ok || !limited(v.Magnitude(), k.Range.Get(c)) {
		return false
	}
	angle, ok := k.offAxis(c, v)
	return ok && within(math.Abs(angle), k.HalfAngle.Get(c))
}

// offAxis is the angle between v and the cone's middle. The tip must have a position.
func (k *inCone) offAxis(c *bt.Context, v dmath.Vec2) (float64, bool) {
	if k.Towards != nil {
		axis, ok := k.space.offset(c, k.From, k.Towards)
		return turnTowards(heading(axis), v), ok
	}
	tip := c.Entry()
	if k.From != nil {
		tip = c.World().Entry(*k.From.Peek(c).(*donburi.Entity))
	}
	return turnTowards(k.space.body().Facing(tip), v), true
}

// KeepInConeOptions describe a [Space.KeepInCone].
type KeepInConeOptions struct {
	// Target is the point or entity to watch.
	Target bt.AnyValue `accepts:"entity,Vec2" help:"The point or entity to watch."`
	// HalfAngle is how many degrees its direction may change, such as bt.Const(45.0), the default in files.
	HalfAngle bt.Value[float64] `min:"0" max:"180" help:"How many degrees its direction may change."`
	// From is the point or entity at the cone's tip. Nil means the agent.
	From bt.AnyValue `bt:",optional" accepts:"entity,Vec2" help:"The cone's tip. Absent: the agent."`

	space Space
}

// KeepInCone is a decorator that aborts its node when a target goes, or leaves a cone round the
// direction that it had when the node was entered. Its abort mode is always Self.
func (s Space) KeepInCone(o KeepInConeOptions) bt.Decorator {
	o.space = s
	return bt.NewDecorator(keepInCone(o))
}

type keepInCone KeepInConeOptions

type keepInConeMemory struct {
	Entered bool
	Heading float64
}

func (keepInCone) Name() string               { return "KeepInCone" }
func (keepInCone) Icon() string               { return "eye" }
func (keepInCone) AbortModes() []bt.AbortMode { return []bt.AbortMode{bt.Self} }

func (k *keepInCone) Describe() string {
	return fmt.Sprintf("%s stays within ±%v° of its first direction%s", describeTarget(k.Target), k.HalfAngle, describeFrom(k.From))
}

func (k *keepInCone) Values(c *bt.Context, m *keepInConeMemory, _ bt.Verbosity) []string {
	degrees, ok := k.drift(c, m)
	return k.space.angleValues(c, degrees, ok)
}

func (k *keepInCone) drift(c *bt.Context, m *keepInConeMemory) (float64, bool) {
	v, ok := k.space.offset(c, k.From, k.Target)
	if !m.Entered {
		return 0, ok
	}
	return turnTowards(m.Heading, v), ok
}

func (k *keepInCone) Check(c *bt.Context, m *keepInConeMemory) bool {
	angle, ok := k.drift(c, m)
	return ok && within(math.Abs(angle), k.HalfAngle.Get(c))
}

func (k *keepInCone) Enter(c *bt.Context, m *keepInConeMemory) {
	v, _ := k.space.offset(c, k.From, k.Target)
	*m = keepInConeMemory{Entered: true, Heading: heading(v)}
}

func (*keepInCone) Exit(_ *bt.Context, m *keepInConeMemory, _ bt.Result) { *m = keepInConeMemory{} }
