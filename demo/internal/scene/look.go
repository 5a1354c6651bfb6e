package scene

import (
	"fmt"
	"math"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// look is a service that keeps the fox in a key while it is seen.
type look struct {
	Into      bt.Key[donburi.Entity] `help:"The key that holds the fox."`
	Range     float64                `min:"0" help:"How far the agent sees."`
	HalfAngle float64                `min:"0" max:"180" help:"Degrees between the cone's middle and its edge."`
	Memory    time.Duration          `help:"How long the key stays set once the fox is out of sight."`
}

type lookMemory struct{ ForgetAt time.Duration }

func (look) Name() string { return "Look" }
func (look) Icon() string { return "eye" }

func (l look) Describe() string {
	return fmt.Sprintf("%v ahead, ±%v°, into %v", l.Range, l.HalfAngle, l.Into)
}

func (l look) Run(c *bt.Context, m *lookMemory) {
	s, body := stage.Of(c)
	switch fox := s.First(art.Fox); {
	case fox != nil && l.covers(body, fox, l.Into.IsSet(c)) && s.Scene.Level.Sees(body.At, fox.At):
		l.Into.Set(c, fox.Entity())
		m.ForgetAt = c.After(l.Memory)
	case c.Now() >= m.ForgetAt:
		l.Into.Clear(c)
	}
}

// covers lets an agent that is already alert see all round.
func (l look) covers(eye, fox *stage.Body, alert bool) bool {
	gap, ahead := fox.At.Sub(eye.At), stage.Direction(eye.Facing)
	distance := gap.Magnitude()
	return distance <= l.Range && (alert || gap.Dot(&ahead) >= distance*math.Cos(l.HalfAngle*math.Pi/180)-1e-9)
}

// Sight returns the cone of the Look service on an agent's root, so that what is drawn follows the tree's file.
func Sight(a bt.Agent) (reach, halfAngle float64, ok bool) {
	for _, service := range a.Root().Services() {
		if service.Type() == (look{}).Name() {
			return service.Property("range").(float64), service.Property("half-angle").(float64), true
		}
	}
	return 0, 0, false
}

// raiseAlarm is a service that tells the squad where its target is.
type raiseAlarm struct {
	Target bt.Key[donburi.Entity] `help:"The key that holds what was seen."`
	Alarm  bt.Key[bool]           `help:"The key to set."`
	At     bt.Key[dmath.Vec2]     `help:"The key that receives the place."`
}

func (raiseAlarm) Name() string       { return "RaiseAlarm" }
func (raiseAlarm) Icon() string       { return "bell" }
func (r raiseAlarm) Describe() string { return fmt.Sprintf("tell the squad where %v is", r.Target) }

func (r raiseAlarm) Run(c *bt.Context) {
	s, _ := stage.Of(c)
	if seen := s.Body(r.Target.Get(c)); seen != nil {
		r.At.Set(c, seen.At)
		r.Alarm.Set(c, true)
	}
}
