package btsystem_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// The crowd is large enough for its ticks to be prefetched, so the scout has passed the seats that hooks empty and fill.
func TestACrowdThatChangesAheadOfItsTurnsIsTheSameOnEveryTarget(t *testing.T) {
	const crowd, reach = 9000, 21
	system := bt.New(donburi.NewWorld())
	sleeper := treeOf(nodes.Idle().With(bt.Every(2*step, "Look", func(*bt.Context) {}).Deviation(step)))
	agents := make([]bt.Agent, crowd)
	walker := treeOf(bt.Do("Walk", func(c *bt.Context) bt.Result {
		count.Set(c, count.Get(c)+1)
		if victim := other.Get(c); victim != 0 && count.Get(c) == 4 {
			system.Remove(agents[victim].Entity())
			spawn(system, sleeper)
		}
		return bt.InProgress
	}))
	for i := range agents {
		agents[i] = spawn(system, []*bt.Tree{walker, walker, sleeper}[i%3])
		if i%30 == 0 {
			other.Set(agents[i], i+reach)
		}
	}
	for range 8 {
		system.Update(step)
	}
	for i, agent := range agents {
		assert.Equal(t, i%30 != reach, agent.Valid(), i)
		if agent.Tree() == walker {
			assert.Equal(t, 8, count.Get(agent), i)
		}
	}
	assert.Equal(t, crowd, system.Stats().Agents)
}
