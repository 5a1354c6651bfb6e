package nodes_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// queue has the first agent hold the token while the others wait in the order of their numbers.
func queue(t *testing.T, waiters int, root bt.Node) (r *rig, line []bt.Agent) {
	r = newRig(t, root)
	for i := range waiters {
		line = append(line, r.spawn(fmt.Sprint(i, ".")))
	}
	r.run(1).expect("1 A")
	return r, line
}

func TestAHandoverWakesOnlyTheFrontOfTheLine(t *testing.T) {
	r, _ := queue(t, 1000, attack(2, oneToken()))
	var want []string
	for i := range 50 {
		want = append(want, fmt.Sprint(i, ".A"))
		for range 2 {
			assert.LessOrEqual(t, r.run(1).system.Stats().Awake, 6, "update %d", r.update)
		}
	}
	assert.Equal(t, want, r.entries())
}

func TestTheLineMovesOnWhenAllWhoWereWokenLoseInterest(t *testing.T) {
	for name, spoil := range map[string]func(*rig, bt.Agent){
		"gate closed": func(_ *rig, a bt.Agent) { Go.Set(a, false) },
		"paused":      func(_ *rig, a bt.Agent) { a.Pause() },
		"removed":     func(r *rig, a bt.Agent) { r.world.Remove(a.Entity()) },
	} {
		for _, rollBack := range []bool{false, true} {
			r, line := queue(t, 40, attack(100, nodes.IsSet(Go).Aborts(bt.Both), oneToken()))
			r.run(2).agent.Detach()
			for _, agent := range line[:30] {
				spoil(r, agent)
			}
			if rollBack {
				var snapshot bt.Snapshot
				require.NoError(t, r.system.Snapshot(&snapshot))
				require.NoError(t, r.system.Restore(&snapshot, nil))
			}
			assert.Equal(t, []string{"30.A"}, r.run(1).entries(), name)
			r.run(1).expectAsleep()
		}
	}
}

func TestAPausedWaiterFindsTheTokenThatWasLeftFree(t *testing.T) {
	r, line := queue(t, 20, attack(100, oneToken()))
	for _, agent := range line {
		agent.Pause()
	}
	r.run(2).agent.Detach()
	r.expectAsleep()
	line[19].Resume()
	assert.Equal(t, []string{"19.A"}, r.run(1).entries())
}

func TestAWaiterWithALargerSizeIsWokenFromFarBack(t *testing.T) {
	r, line := queue(t, 12, attack(100, nodes.Token("melee", Limit).Aborts(bt.LowerPriority)).
		With(bt.Every(bt.Never, "", func(c *bt.Context) { Limit.Set(c, 1) })))
	Limit.Set(line[11], 12)
	r.run(2).expect()
	r.agent.Detach()
	assert.Equal(t, []string{"0.A", "11.A"}, r.run(1).entries())
}

func TestAConditionAfterTheTokenIsStillHeard(t *testing.T) {
	ready := true
	for name, later := range map[string]bt.Decorator{
		"a cooldown": nodes.Cooldown(steps(15)),
		"polled":     bt.If("", func(c *bt.Context) bool { return ready || !Flag.Get(c) }),
	} {
		ready = true
		r, line := queue(t, 1, attack(10, oneToken(), later.Aborts(bt.LowerPriority)))
		ready = false
		Flag.Set(r.agent, true)
		assert.Equal(t, []string{"0.A"}, r.run(15).entries(), name)
		line[0].Detach()
		r.run(2)
		ready = true
		assert.Equal(t, []string{"A"}, r.run(10).entries(), name)
	}
}

func TestAWaitersPanicIsItsOwn(t *testing.T) {
	fragile := bt.If("", func(c *bt.Context) bool {
		if Flag.Get(c) {
			panic("broken")
		}
		return true
	}, Go)
	r, line := queue(t, 1, attack(100, fragile.Aborts(bt.LowerPriority), oneToken()))
	Flag.Set(line[0], true)
	assert.NotPanics(t, r.agent.Detach)
	assert.Panics(t, func() { r.run(1) })
	assert.True(t, line[0].Stopped())
}

func TestAGateWhoseJumpLedNowhereHearsTheNextToken(t *testing.T) {
	r, line := queue(t, 2, orIdle(bt.Sequence("").With(oneToken()).Of(stay("A").With(nodes.IsSet(Flag).Not()))))
	Flag.Set(line[0], true)
	r.agent.Detach()
	assert.Equal(t, []string{"1.A"}, r.run(3).entries())
	Flag.Set(line[0], false)
	line[1].Detach()
	assert.Equal(t, []string{"0.A"}, r.run(1).entries())
}
