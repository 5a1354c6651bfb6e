package spatial_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

func TestAMeterSleepsAtItsLimits(t *testing.T) {
	keys := bt.NewSchema()
	hunger, working := bt.NewKey[float64](keys, "Hunger"), bt.NewKey[bool](keys, "Working")
	build := func(most float64) *bt.Tree {
		meter := spatial.Meter(hunger, spatial.MeterOptions{While: bt.From(working), Rise: bt.Const(2.0), Fall: bt.Const(1.0), Max: bt.Const(most)})
		return bt.MustCompile(keys, nodes.Idle().With(meter.Interval(time.Second)))
	}
	world, tree := donburi.NewWorld(), build(10)
	system := bt.New(world, bt.Options{})
	agent := system.Attach(world.Entry(world.Create(donburi.NewTag())), tree)
	turnsIn := func(seconds int) (turns int) {
		for range 10 * seconds {
			system.Update(time.Second / 10)
			turns += system.Stats().Awake
		}
		return turns
	}
	assert.Equal(t, 1, turnsIn(5), "it starts at the bottom")

	working.Set(agent, true)
	assert.Equal(t, 3, turnsIn(3))
	assert.InDelta(t, 4, hunger.Get(agent), 1e-6)
	assert.Equal(t, 3, turnsIn(60))
	assert.InDelta(t, 10, hunger.Get(agent), 0)

	hunger.Set(agent, 0) // a meal
	turnsIn(2)
	assert.InDelta(t, 2, hunger.Get(agent), 1e-6)

	turnsIn(9)
	system.Reload(tree, build(12))
	turnsIn(9)
	assert.InDelta(t, 12, hunger.Get(agent), 0, "an edit ends its rest")

	working.Set(agent, false)
	assert.Zero(t, testing.AllocsPerRun(1, func() { turnsIn(3) }))
	assert.InDelta(t, 7, hunger.Get(agent), 1e-6)
}
