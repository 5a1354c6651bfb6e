package scene

import (
	"slices"
	"testing"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/stretchr/testify/assert"
	dmath "github.com/yohamta/donburi/features/math"
)

var attacks = []string{"Slam", "Thunder", "Combo", "Leap", "Summon"}

func TestTheBossGoesThroughThreePhasesAndOnlyAStunEndsAnAttack(t *testing.T) {
	p := begin(t, boss)
	var phases []string
	used, stuns := map[string]bool{}, 0
	p.on(bt.EventEnter, func(e bt.Event) {
		if name := e.Place.Name(); slices.Contains(attacks, name) {
			used[name] = true
		} else if e.Place.Subtree() != nil && e.Place.Parent() == e.Agent.Root() && e.Agent.Tree().Name() == "Oni" {
			phases = append(phases, name)
		}
	})
	p.on(bt.EventExit, func(e bt.Event) {
		if slices.Contains(attacks, e.Place.Name()) && e.Result != bt.Succeeded && p.First(art.Oni) != nil {
			abort, _ := p.LastAbort(p.First(art.Oni))
			assert.Equal(t, "Stun", abort.Observer)
			assert.Equal(t, p.Updates, abort.Update)
			stuns++
		}
	})
	p.until(120*stage.Rate, "the fox wins", func() bool { return p.Wins > 0 })
	assert.Equal(t, []string{"Calm", "Fury", "Frenzy"}, slices.Compact(phases))
	assert.Len(t, used, len(attacks))
	assert.Positive(t, stuns)
}

func TestAStunInterruptsAnything(t *testing.T) {
	for _, move := range append([]string{"Stalk"}, attacks...) {
		t.Run(move, func(t *testing.T) {
			p := beginByHand(t, boss)
			oni := p.First(art.Oni)
			if move == "Combo" {
				Health.Set(oni.Agent(), BossHealth/2)
			} else if move != "Thunder" {
				Health.Set(oni.Agent(), 1)
			}
			p.until(20*stage.Rate, move, func() bool {
				p.Hero.Health = stage.HeroHealth
				return slices.Contains(stage.Read(oni.Agent()).Names(), move)
			})
			stunOni(p.Stage, oni.At)
			p.run(1)
			assert.Equal(t, "Stunned", p.doing("Oni"))
			assert.False(t, Acting.Get(oni.Agent()), "the telegraph is gone")
		})
	}
}

func TestThreeQuickStunsAreOneAndTheComboGoesOn(t *testing.T) {
	p := beginByHand(t, boss)
	oni := p.First(art.Oni)
	Health.Set(oni.Agent(), BossHealth/2)
	names := func() []string { return stage.Read(oni.Agent()).Names() }
	p.until(5*stage.Rate, "the second blow", func() bool { return slices.Contains(names(), "Second") })
	for range 3 {
		stunOni(p.Stage, oni.At)
		p.run(10)
	}
	p.until(2*stage.Rate, "the stun ends", func() bool { return p.doing("Oni") != "Stunned" })
	assert.Contains(t, names(), "Second")
}

func TestABlowLandsWhereItWasTelegraphed(t *testing.T) {
	for dodge, health := range map[float64]int{0: stage.HeroHealth - 1, 40: stage.HeroHealth} {
		p := beginByHand(t, boss)
		oni := p.First(art.Oni).Agent()
		p.until(stage.Rate, "a wind-up", func() bool { return Acting.Get(oni) })
		assert.Equal(t, p.First(art.Fox).At, Aim.Get(oni))
		p.putFox(Aim.Get(oni).Add(dmath.NewVec2(0, dodge)))
		p.until(2*stage.Rate, "the blow", func() bool { return !Acting.Get(oni) })
		assert.Equal(t, health, p.Hero.Health)
	}
}
