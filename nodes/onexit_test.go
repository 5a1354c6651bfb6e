package nodes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestHoldAndOnExitSeeEveryEnding(t *testing.T) {
	for name, c := range map[string]struct {
		end  func(*rig)
		want bt.Result
	}{
		"success": {func(r *rig) { r.run(2) }, bt.Succeeded},
		"abort":   {func(r *rig) { Go.Set(r.agent, false); r.run(1) }, bt.Aborted},
		"detach":  {func(r *rig) { r.agent.Detach() }, bt.Aborted},
		"removal": {func(r *rig) { r.world.Remove(r.agent.Entity()) }, bt.Aborted},
	} {
		var results []bt.Result
		cleanUp := nodes.OnExit("CleanUp", func(c *bt.Context, r bt.Result) {
			assert.False(t, Flag.Get(c), name)
			results = append(results, r)
		})
		r := newRig(t, guarded(once(work("A", 2).With(cleanUp, nodes.Hold(Flag))))).run(1)
		assert.True(t, Flag.Get(r.agent), name)
		c.end(r)
		assert.Equal(t, []bt.Result{c.want}, results, name)
	}
}

func TestAPanicEndsAHold(t *testing.T) {
	bomb := bt.Every(0, "Bomb", func(c *bt.Context) {
		if Count.IsSet(c) {
			panic("a fault")
		}
	})
	r := newRig(t, stay("A").With(nodes.Hold(Flag), bomb)).run(1)
	var snapshot bt.Snapshot
	assert.NoError(t, r.system.Snapshot(&snapshot))
	assert.NoError(t, r.system.Restore(&snapshot, nil))
	assert.True(t, Flag.Get(r.agent))
	Count.Set(r.agent, 1)
	assert.Panics(t, func() { r.run(1) })
	assert.False(t, Flag.Get(r.agent))
}
