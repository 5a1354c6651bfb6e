package spatial

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/spatial/internal/plane"
)

// RandomPointOptions describe a [Space.RandomPoint].
type RandomPointOptions struct {
	// Into is the key that receives the point.
	Into bt.Key[dmath.Vec2] `key:"written" help:"The key that receives the point."`
	// Radius is the furthest that the point may be from the centre.
	Radius bt.Value[float64] `min:"0" help:"The furthest that the point may be from the centre."`
	// Min is the nearest that it may be.
	Min bt.Value[float64] `min:"0" help:"The nearest that it may be."`
	// Around is the point or entity at the centre. Nil means the agent.
	Around bt.AnyValue `bt:",optional" accepts:"entity,Vec2" help:"The centre. Absent: the agent."`
	// AwayFrom, if given, keeps the point within 45° of the way that leads from this through the centre.
	AwayFrom bt.AnyValue `bt:",optional" accepts:"entity,Vec2" help:"Keep within 45° of the way that leads away from this."`
	// Reachable draws again, up to 16 times in all, while the path finder cannot reach the point.
	Reachable bool `help:"Draw up to 16 times for a point that the path finder can reach."`

	space Space
}

const randomPointTries = 16

// RandomPoint is a task that writes a random point nearby to a key, drawn evenly over the area from
// the agent's own generator. It fails, and leaves the key alone, if it finds none or a target is gone.
func (s Space) RandomPoint(o RandomPointOptions) bt.Node {
	o.space = s
	return bt.NewTask(randomPoint(o))
}

type randomPoint RandomPointOptions

func (randomPoint) Name() string { return "RandomPoint" }
func (randomPoint) Icon() string { return "dice" }

func (p *randomPoint) Compile(*bt.Compiler) error {
	if isZero(p.Radius) {
		return errors.New("there is no area to draw from; give a radius")
	}
	least, _ := constant(p.Min)
	if most, ok := constant(p.Radius); ok && least > most {
		return fmt.Errorf("min %v is above the radius %v; swap them", least, most)
	}
	return nil
}

func (p *randomPoint) Describe() string {
	text := fmt.Sprintf("%v to %v away%s, into %v", p.Min, p.Radius, describeFrom(p.Around), p.Into)
	if p.AwayFrom != nil {
		text += ", away from " + describeTarget(p.AwayFrom)
	}
	return text
}

func (p *randomPoint) Values(c *bt.Context, _ bt.Verbosity) []string {
	if _, ok := p.space.offset(c, p.AwayFrom, p.Around); !ok {
		return p.space.noPosition(c)
	}
	return []string{fmt.Sprintf("%v: %s", p.Into, formatPoint(p.Into.Get(c)))}
}

func (p *randomPoint) Execute(c *bt.Context) bt.Result {
	self, foundSelf := p.space.locate(c, nil)
	centre, foundCentre := p.space.locate(c, p.Around)
	away, foundAway := p.space.offset(c, cmp.Or(p.AwayFrom, p.Around), p.Around)
	least, most := p.Min.Get(c), p.Radius.Get(c)
	if !foundSelf || !foundCentre || !foundAway || !(0 <= least && least <= most) {
		return bt.Failed
	}
	spread := 90.0
	if away.IsZero() {
		spread = 360
	}
	inner, outer := float64(least*least), float64(most*most)
	for range randomPointTries {
		degrees := plane.Bearing(away) + float64(spread*(float64(c.Rand().Float64())-0.5))
		reach := math.Sqrt(inner + float64((outer-inner)*c.Rand().Float64()))
		point := plane.Along(centre, plane.Direction(degrees), reach)
		if finite(point) && (!p.Reachable || p.space.reaches(c, self, point, 0)) {
			p.Into.Set(c, point)
			return bt.Succeeded
		}
	}
	return bt.Failed
}
