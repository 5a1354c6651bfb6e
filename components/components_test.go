package components_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
)

type counting struct{}

func (counting) Execute(_ *bt.Context, starts *int) bt.Result {
	*starts++
	return bt.InProgress
}

func TestComponentsShowTheLiveState(t *testing.T) {
	keys := bt.NewSchema()
	mood := bt.NewKey(keys, "Mood", "calm")
	world := donburi.NewWorld()
	system, entry := bt.New(world), world.Entry(world.Create(components.Agent))
	assert.False(t, components.Agent.Get(entry).Attached())

	agent := system.Attach(entry, bt.MustCompile(keys, bt.Sequence("Guard").Of(bt.NewTask(counting{}))))
	agent.JoinSquad(system.NewSquad(entry, keys))
	mood.Set(agent, "cross")
	system.Update(time.Second)
	assert.Equal(t, "Guard", components.Agent.Get(entry).TreeName())
	assert.Equal(t, []string{"Guard", "Guard/counting"}, components.Agent.Get(entry).Active())
	assert.Equal(t, map[string]any{"Mood": "cross"}, components.Blackboard.Get(entry).Values())
	assert.Equal(t, map[string]any{"Mood": "cross"}, components.Squad.Get(entry).Values())
	assert.Equal(t, map[string]any{"Guard/counting": 1}, components.NodeMemory.Get(entry).Values())

	agent.Detach()
	assert.False(t, components.Agent.Get(entry).Attached())
	assert.Nil(t, components.Blackboard.Get(entry).Values())
}
