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

func ExampleMirror() {
	keys := bt.NewSchema()
	stepsLeft := bt.NewKey[int](keys, "StepsLeft")
	tree := bt.MustCompile(keys, nodes.Idle().With(
		btecs.Mirror(stepsLeft, Walk, func(w *WalkData) int { return w.Steps }).Interval(0),
	))

	world := donburi.NewWorld()
	brains, entry := bt.New(world), world.Entry(world.Create(Walk))
	agent := brains.Attach(entry, tree)
	Walk.Get(entry).Steps = 3
	brains.Update(time.Second / 60)
	fmt.Println(stepsLeft.Get(agent))
	// Output: 3
}

func ExamplePublish() {
	tree := bt.MustCompile(bt.NewSchema(), bt.Sequence("").Of(
		btecs.Publish("Stumble", DamageEvent, func(c *bt.Context) Damage { return Damage{To: c.Entity(), Amount: 5} }),
		nodes.Idle(),
	))

	world := donburi.NewWorld()
	DamageEvent.Subscribe(world, func(_ donburi.World, d Damage) { fmt.Println("damage:", d.Amount) })
	brains := bt.New(world)
	brains.Attach(world.Entry(world.Create(components.Agent)), tree)
	brains.Update(time.Second / 60)
	events.ProcessAllEvents(world)
	// Output: damage: 5
}
