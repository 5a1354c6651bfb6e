package components_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/nodes"
)

// Agents are ordinary entities, so a query finds them.
func Example() {
	keys := bt.NewSchema()
	bt.NewKey(keys, "Health", 100)
	tree := bt.MustCompile(keys, bt.Sequence("Guard").Of(nodes.Idle().Named("Watch")))

	world := donburi.NewWorld()
	brains := bt.New(world)
	brains.Attach(world.Entry(world.Create(components.Agent, components.Blackboard, components.NodeMemory)), tree)
	brains.Update(time.Second / 60)

	for entry := range components.Agent.Iter(world) {
		fmt.Println(components.Agent.Get(entry).Active(), components.Blackboard.Get(entry).Values())
	}
	// Output: [Guard Guard/Watch] map[Health:100]
}
