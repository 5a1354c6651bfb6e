package btecs_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/events"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/nodes"
)

func ExampleRunComponent() {
	game := ecs.NewECS(donburi.NewWorld())
	brains := bt.New(game.World)
	game.AddSystem(btecs.Fixed(brains, time.Second/60))

	stroll := btecs.RunComponent("Stroll", Walk, func(*bt.Context) WalkData { return WalkData{Steps: 2} })
	game.AddSystem(func(game *ecs.ECS) {
		for entry := range Walk.Iter(game.World) {
			if Walk.Get(entry).Steps--; Walk.Get(entry).Steps <= 0 {
				btecs.Finish(brains, entry.Entity(), Walk, bt.Succeeded)
			}
		}
	})

	entry := game.World.Entry(game.World.Create(components.Agent))
	brains.Attach(entry, bt.MustCompile(bt.NewSchema(), bt.Sequence("").Of(stroll, nodes.Idle())))
	for range 3 {
		game.Update()
		fmt.Println("walking:", entry.HasComponent(Walk))
	}
	// Output:
	// walking: true
	// walking: true
	// walking: false
}

func ExampleForward() {
	world := donburi.NewWorld()
	brains := bt.New(world)
	agent := brains.Attach(world.Entry(world.Create(components.Agent)), bt.MustCompile(keys, nodes.Idle()))

	btecs.Forward(brains, DamageEvent, hurt, func(d Damage) (donburi.Entity, int) { return d.To, d.Amount })

	DamageEvent.Publish(world, Damage{To: agent.Entity(), Amount: 10})
	events.ProcessAllEvents(world)
	fmt.Println(nodes.Receive(agent, hurt))
	// Output: 10 true
}
