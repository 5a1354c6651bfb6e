package scene

import (
	"fmt"
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

type strike struct {
	Reach float64 `min:"0" help:"How near the fox must be."`
}

func (strike) Name() string       { return "Strike" }
func (strike) Icon() string       { return "sword" }
func (t strike) Describe() string { return fmt.Sprintf("hurt the fox within %v", t.Reach) }

func (t strike) Execute(c *bt.Context) bt.Result {
	s, body := stage.Of(c)
	s.Show(stage.Effect{Kind: stage.Slash, At: body.At, Radius: t.Reach - 4, Facing: body.Facing})
	s.HurtHero(body.At, t.Reach)
	return bt.Succeeded
}

type blast struct {
	Aim   bt.Key[dmath.Vec2] `help:"The key that holds the circle's centre."`
	Reach bt.Key[float64]    `help:"The key that holds its radius."`
}

func (blast) Name() string     { return "Blast" }
func (blast) Icon() string     { return "bolt" }
func (blast) Describe() string { return "hurt the fox in the marked circle" }

func (t blast) Execute(c *bt.Context) bt.Result {
	s, _ := stage.Of(c)
	s.Show(stage.Effect{Kind: stage.Blast, At: t.Aim.Get(c), Radius: t.Reach.Get(c)})
	s.HurtHero(t.Aim.Get(c), t.Reach.Get(c))
	return bt.Succeeded
}

type summon struct {
	Target bt.Key[donburi.Entity] `help:"Whom the wisps go after."`
	Count  int                    `min:"1" max:"8" help:"How many wisps."`
}

func (summon) Name() string       { return "Summon" }
func (summon) Icon() string       { return "star" }
func (t summon) Describe() string { return fmt.Sprintf("%d wisps", t.Count) }

func (t summon) Execute(c *bt.Context) bt.Result {
	s, body := stage.Of(c)
	for i := range t.Count {
		at := body.At.Add(stage.Direction(body.Facing + 90 + 360*float64(i)/float64(t.Count)).MulScalar(24))
		wisp := s.SpawnAgent("Wisp"+strconv.FormatUint(s.LastID, 10), art.Wisp, at, "Wisp")
		Target.Set(wisp, t.Target.Get(c))
	}
	return bt.Succeeded
}

type vanish struct{}

func (vanish) Name() string     { return "Vanish" }
func (vanish) Icon() string     { return "cross" }
func (vanish) Describe() string { return "remove the agent's entity" }

func (vanish) Execute(c *bt.Context) bt.Result {
	s, body := stage.Of(c)
	s.Remove(body)
	return bt.Succeeded
}
