package nodes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// moveToFreshWorld saves the crowd and loads it into a world whose entities have other ids.
func (c *crowd) moveToFreshWorld() {
	world, names, moved := donburi.NewWorld(), map[donburi.Entity]string{}, map[uint64]donburi.Entity{}
	world.CreateMany(c.update%3, bodyTag)
	for old := range bodyTag.Iter(c.world) {
		if name, ok := c.names[old.Entity()]; ok {
			moved[uint64(old.Id())] = world.Create(bodyTag)
			names[moved[uint64(old.Id())]] = name
		}
	}
	options := btsave.Options{
		ID:     func(e donburi.Entity) (uint64, bool) { return uint64(e.Id()), true },
		Entity: func(id uint64) (donburi.Entity, bool) { e, ok := moved[id]; return e, ok },
		Trees:  []*bt.Tree{c.tree},
	}
	data, err := btsave.Save(c.system, options)
	require.NoError(c.t, err)
	c.world, c.system, c.names = world, bt.New(world), names
	require.NoError(c.t, btsave.Load(c.system, data, options))
	c.system.Trace(c.record)
	for i, old := range c.agents {
		c.agents[i], _ = c.system.Agent(moved[uint64(old.Entity().Id())])
	}
}

func TestEveryNodeGoesOnFromASave(t *testing.T) {
	all := samples()
	all["Token for an entity"] = sample{node: on(nodes.Token(Spot, 1).Aborts(bt.LowerPriority))}
	aim := func(c *crowd) {
		for i, agent := range c.agents {
			Spot.Set(agent, c.agents[i%2].Entity())
		}
	}
	for name, s := range all {
		assert.Equal(t, traceOf(t, s.node, aim), traceOf(t, s.node, func(c *crowd) {
			if aim(c); c.update%4 == 0 {
				c.moveToFreshWorld()
			}
		}), name)
	}
}
