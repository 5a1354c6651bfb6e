package scene

import (
	"slices"
	"testing"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/level"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"
)

func TestGuardsShowTheirPointUnattended(t *testing.T) {
	p := begin(t, guards)
	seen := map[string]bool{}
	p.on(bt.EventAbort, func(e bt.Event) { seen["abort by "+e.By.Name()] = true })
	for range 60 * stage.Rate {
		p.run(1)
		for guard := range p.Each(art.Guard) {
			require.False(t, p.Scene.Level.At(level.Cell(guard.At)).Solid(), "%s is in a wall", guard.Name)
			status := stage.Read(guard.Agent())
			if status.Wait.Total > 0 {
				seen["wait in "+status.Branch()] = true
			}
			if len(status.Cooldowns) > 0 {
				seen["cooldown"] = true
			}
		}
	}
	for _, point := range []string{"wait in Patrol", "wait in Flee", "cooldown", "abort by Sees the fox", "abort by Noise", "abort by Alarm", "abort by Hurt"} {
		assert.Contains(t, seen, point)
	}
	assert.Positive(t, p.Wins, "the fox reaches a bowl")
}

// waitingGuard runs until Aki waits at the west end of his beat, looking west.
func waitingGuard(t *testing.T) (play, *stage.Body) {
	p := beginByHand(t, guards)
	aki := p.named("Aki")
	p.until(600, "Aki waits", func() bool { return stage.Read(aki.Agent()).Wait.Total > time.Second })
	return p, aki
}

func TestAGuardSeesOnlyInHisConeAndThenTheSquadKnows(t *testing.T) {
	p, aki := waitingGuard(t)
	p.putFox(aki.At.Add(dmath.NewVec2(30, 0)))
	p.run(20)
	require.Equal(t, "Patrol", p.doing("Aki"), "the fox is behind him")

	p.putFox(aki.At.Add(dmath.NewVec2(-60, 0)))
	p.run(10)
	assert.Equal(t, "Peer", p.doing("Aki"))
	abort, _ := p.LastAbort(aki)
	assert.Equal(t, [2]string{"A glimpse", "Patrol"}, [2]string{abort.Observer, abort.Branch})
	assert.Equal(t, "Patrol", p.doing("Goro"), "a glimpse raises no alarm")

	p.until(stage.Rate, "Aki is sure", func() bool { return p.doing("Aki") == "Fight" })
	p.run(1)
	for _, other := range []string{"Goro", "Ren", "Tomo"} {
		assert.Equal(t, "Search", p.doing(other))
	}
}

func TestAWallHidesTheFoxAndAGuardWalksRoundItToANoise(t *testing.T) {
	p, aki := waitingGuard(t)
	aki.At, aki.Facing = dmath.NewVec2(184, 56), 180
	p.putFox(dmath.NewVec2(140, 56))
	p.run(20)
	require.Equal(t, "Patrol", p.doing("Aki"))

	noiseAt := p.First(art.Fox).At
	p.putFox(p.Scene.Level.Mark('S'))
	makeNoise(p.Stage, noiseAt)
	p.run(1)
	assert.Equal(t, "Investigate", p.doing("Aki"))
	assert.Equal(t, "Patrol", p.doing("Ren"), "he is out of earshot")
	byTheDoor := false
	p.until(900, "Aki arrives", func() bool {
		byTheDoor = byTheDoor || aki.At.Y > 7*level.TileSize
		return aki.At.Distance(noiseAt) < 17
	})
	assert.True(t, byTheDoor)
}

func TestGuardsAttackOneAtATimeAndEachGetsATurn(t *testing.T) {
	p := beginByHand(t, guards)
	p.putFox(dmath.NewVec2(230, 150))
	for guard := range p.Each(art.Guard) {
		guard.At = p.First(art.Fox).At.Add(stage.Direction(float64(guard.ID) * 90).MulScalar(30))
		guard.Face(p.First(art.Fox).At)
	}
	attackers := map[string]bool{}
	for range 10 * stage.Rate {
		p.Hero.Health = stage.HeroHealth
		p.run(1)
		now := 0
		for guard := range p.Each(art.Guard) {
			if slices.Contains(stage.Read(guard.Agent()).Names(), "Attack") {
				attackers[guard.Name] = true
				now++
			}
		}
		require.LessOrEqual(t, now, 1)
	}
	assert.Len(t, attackers, 4)
}

func TestAHurtGuardFleesAndRecovers(t *testing.T) {
	p, aki := waitingGuard(t)
	for range GuardHealth - 1 {
		p.putFox(aki.At.Add(dmath.NewVec2(12, 0)))
		p.Hero.Swipe = 0
		p.Update(stage.Input{Act: true})
	}
	assert.Equal(t, "Flee", p.doing("Aki"))
	p.until(1200, "Aki recovers", func() bool { return Health.Get(aki.Agent()) == GuardHealth })
	assert.Less(t, aki.At.Distance(p.Scene.Level.Mark('H')), 20.0)
}

func TestHurtGuardsTakeABedEachAndTheThirdWaits(t *testing.T) {
	p := beginByHand(t, guards)
	hurt := []string{"Aki", "Goro", "Ren"}
	for _, name := range hurt {
		Health.Set(p.named(name).Agent(), 1)
	}
	p.run(1)
	assert.Equal(t, []string{"Flee", "Flee"}, []string{p.doing("Aki"), p.doing("Goro")})
	assert.NotEqual(t, "Flee", p.doing("Ren"))
	p.until(20*stage.Rate, "a bed comes free", func() bool { return p.doing("Ren") == "Flee" })
}

func TestATouchTakesTheFoxFromTheAutopilot(t *testing.T) {
	p := begin(t, guards)
	p.run(30)
	fox := p.First(art.Fox)
	assert.True(t, fox.Moving())
	p.Update(stage.Input{Move: dmath.NewVec2(1, 0)})
	assert.Greater(t, fox.At.X, fox.Was.X)
	p.run(1)
	assert.False(t, fox.Moving())
}

func TestOneClickWalksTheFoxRoundWalls(t *testing.T) {
	p := beginByHand(t, guards)
	for guard := range p.Each(art.Guard) {
		guard.Agent().Pause()
	}
	for _, mark := range []byte("213HS") {
		fox, goal := p.First(art.Fox), p.Scene.Level.Mark(mark)
		p.Update(stage.Input{Walk: true, Cursor: goal})
		p.until(20*stage.Rate, "the fox stops", func() bool { return !fox.Moving() })
		assert.Less(t, fox.At.Distance(goal), 2.0, "mark %c", mark)
	}
}
