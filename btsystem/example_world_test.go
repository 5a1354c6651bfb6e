package btsystem_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
)

type Eat struct{}

type eatMemory struct{ Count int }

func (Eat) Execute(_ *bt.Context, m *eatMemory) bt.Result {
	m.Count++
	return bt.Succeeded
}

func ExampleAgentOf() {
	Body, keys := donburi.NewTag(), bt.NewSchema()
	Hunger := bt.NewKey[int](keys, "Hunger")
	hunter := bt.MustCompile(keys, bt.NewTask(Eat{}))
	eating := hunter.Find("Eat")
	world := donburi.NewWorld()
	brains := bt.New(world)

	wolf := world.Entry(world.Create(Body, bt.Brain))
	bt.Brain.SetValue(wolf, bt.BrainData{Tree: hunter})
	Hunger.Set(bt.AgentOf(wolf), 3)
	brains.Update(time.Second)

	running := donburi.NewQuery(filter.And(filter.Contains(components.Agent), filter.Not(filter.Contains(components.Detached))))
	for entry := range running.Iter(world) {
		agent := bt.AgentOf(entry)
		Hunger.Set(agent, Hunger.Get(agent)+1)
		meals, _ := bt.MemoryOf[eatMemory](agent, eating)
		fmt.Println(Hunger.Get(agent), meals.Count, bt.SystemOf(entry.World).Updates())
	}
	// Output: 4 1 1
}
