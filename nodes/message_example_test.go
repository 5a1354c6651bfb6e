package nodes_test

import (
	"context"
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/nodes"
)

func ExampleOnMessage() {
	keys := bt.NewSchema()
	noise := nodes.NewMessage[string](keys, "Noise")
	heard := bt.NewKey[string](keys, "Heard")
	investigate := bt.Do("Investigate", func(c *bt.Context) bt.Result {
		fmt.Println("heard", heard.Get(c))
		return bt.Succeeded
	})
	guard := bt.MustCompile(keys, bt.Selector("Guard").Of(
		investigate.With(nodes.OnMessage(noise, heard)),
		nodes.Idle(),
	))

	world := donburi.NewWorld()
	brains := bt.New(world)
	agent := brains.Attach(world.Entry(world.Create(components.Agent)), guard)
	nodes.Send(agent, noise, "a step")
	nodes.Send(agent, noise, "a door")
	brains.Update(time.Second / 60)
	brains.Update(time.Second / 60)
	// Output:
	// heard a step
	// heard a door
}

func ExampleSend_squad() {
	shared := bt.NewSchema()
	alert := bt.NewKey[int](shared, "Alert")
	keys := bt.NewSchema(shared)
	order := nodes.NewMessage[string](keys, "Order")
	world := donburi.NewWorld()
	brains := bt.New(world)
	agent := brains.Attach(world.Entry(world.Create(components.Agent)), bt.MustCompile(keys, nodes.Idle()))

	squad := brains.NewSquad(world.Entry(world.Create(components.Squad)), shared)
	agent.JoinSquad(squad)
	alert.Set(squad, 2)               // one value, which every member reads
	nodes.Send(squad, order, "flank") // a copy in each member's mailbox

	fmt.Println(alert.Get(agent), order.Get(agent))
	// Output: 2 1 waiting: [flank]
}

func ExampleBackground() {
	keys := bt.NewSchema()
	goal, steps := bt.NewKey(keys, "Goal", "gate"), bt.NewKey[int](keys, "Steps")
	search := func(ctx context.Context, to string) (int, error) { return len(to), ctx.Err() }

	plan := nodes.Background("Plan", steps, func(c *bt.Context) nodes.Work[int] {
		to := goal.Get(c) // read here, on the game's goroutine
		return func(ctx context.Context) (int, error) { return search(ctx, to) }
	})

	world := donburi.NewWorld()
	brains := bt.New(world)
	agent := brains.Attach(world.Entry(world.Create(components.Agent)), bt.MustCompile(keys, bt.Sequence("").Of(plan, nodes.Idle())))
	for !steps.IsSet(agent) {
		brains.Update(time.Second / 60)
		time.Sleep(time.Millisecond)
	}
	fmt.Println(steps.Get(agent))
	// Output: 4
}
