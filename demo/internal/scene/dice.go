package scene

import (
	"fmt"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/stage"
	dmath "github.com/yohamta/donburi/features/math"
)

type rollTime struct {
	Into bt.Key[time.Duration] `help:"The key that receives the time."`
	Most int                   `min:"1" max:"3600" help:"The most seconds."`
}

func (rollTime) Name() string       { return "RollTime" }
func (rollTime) Icon() string       { return "dice" }
func (t rollTime) Describe() string { return fmt.Sprintf("1s to %ds into %v", t.Most, t.Into) }

func (t rollTime) Values(c *bt.Context, _ bt.Verbosity) []string {
	return []string{fmt.Sprintf("%v: %v", t.Into, t.Into.Get(c))}
}

func (t rollTime) Execute(c *bt.Context) bt.Result {
	t.Into.Set(c, time.Duration(1+c.Rand().IntN(t.Most))*time.Second)
	return bt.Succeeded
}

type pickSpot struct {
	Into     bt.Key[dmath.Vec2] `help:"The key that receives the point."`
	Distance float64            `min:"0" help:"The furthest that it may be."`
	AwayFrom bt.Key[dmath.Vec2] `bt:",optional" help:"A point to head away from. Absent: any way."`
}

func (pickSpot) Name() string       { return "PickSpot" }
func (pickSpot) Icon() string       { return "dice" }
func (t pickSpot) Describe() string { return fmt.Sprintf("within %v, into %v", t.Distance, t.Into) }

func (t pickSpot) Execute(c *bt.Context) bt.Result {
	_, body := stage.Of(c)
	way := stage.Direction(c.Rand().Float64() * 360)
	if t.AwayFrom != (bt.Key[dmath.Vec2]{}) {
		way = body.At.Sub(t.AwayFrom.Get(c)).Normalized().Add(way.MulScalar(0.5)).Normalized()
	}
	t.Into.Set(c, body.At.Add(way.MulScalar(t.Distance*(0.3+0.7*c.Rand().Float64()))))
	return bt.Succeeded
}
