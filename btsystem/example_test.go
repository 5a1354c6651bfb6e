package btsystem_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

var Position = donburi.NewComponentType[math.Vec2]()

var (
	keys   = bt.NewSchema()
	Target = bt.NewKey[donburi.Entity](keys, "Target")
	Danger = bt.NewKey[bool](keys, "Danger")
	Ammo   = bt.NewKey(keys, "Ammo", 3)
)

// say is a task that prints a line.
func say(text string) bt.Node {
	return bt.Do("", func(*bt.Context) bt.Result {
		fmt.Println(text)
		return bt.Succeeded
	})
}

// newAgent attaches a tree to an entity in a world of its own.
func newAgent(root bt.Node) (*bt.System, bt.Agent) {
	world := donburi.NewWorld()
	brains := bt.New(world)
	return brains, brains.Attach(world.Entry(world.Create(Position)), bt.MustCompile(keys, root))
}

func Example() {
	guard := bt.MustCompile(keys, bt.Selector("Guard").Of(
		say("strike").With(
			nodes.IsSet(Target).Aborts(bt.Both),
			nodes.Cooldown(2*time.Second).Aborts(bt.LowerPriority),
		),
		bt.Sequence("Rest").Of(say("rest"), nodes.Wait(time.Minute)),
	))

	world := donburi.NewWorld()
	brains := bt.New(world)
	agent := brains.Attach(world.Entry(world.Create(Position)), guard)
	brains.Update(time.Second)

	Target.Set(agent, world.Create(Position))
	for range 3 {
		brains.Update(time.Second)
	}
	// Output:
	// rest
	// strike
	// rest
	// strike
	// rest
}

func ExampleCompile() {
	_, err := bt.Compile(keys, bt.Sequence("Guard").Of(
		nodes.Wait(-time.Second),
		bt.Selector("Fight"),
	))
	fmt.Println(err)
	// Output:
	// tree "Guard", node "Guard/Wait": its property time is -1s, a negative time; give it a time of zero or more
	// tree "Guard", node "Guard/Fight": it is a composite with no children; give it a child, or remove it
}

func ExampleKey() {
	brains, agent := newAgent(bt.Do("Shoot", func(c *bt.Context) bt.Result {
		Ammo.Set(c, Ammo.Get(c)-1)
		return bt.Succeeded
	}))
	brains.Update(time.Second)
	fmt.Println(Ammo.Get(agent))
	// Output: 2
}

func ExampleCall() {
	own := bt.NewSchema()
	times := bt.NewKey[int](own, "Times")
	burst := bt.MustCompile(own, say("bang").With(nodes.Loop(times)))

	brains, _ := newAgent(bt.Sequence("").Of(
		bt.Call(burst).Map(times, 1),
		say("reload"),
		bt.Call(burst).Map(times, Ammo),
		nodes.Idle(),
	))
	for range 5 {
		brains.Update(time.Second)
	}
	// Output:
	// bang
	// reload
	// bang
	// bang
	// bang
}

func ExampleDynamic() {
	schema := bt.NewSchema()
	job := bt.NewKey[*bt.Tree](schema, "Job")
	worker := bt.MustCompile(schema, bt.Selector("").Of(bt.Dynamic(job), say("no job")))

	world := donburi.NewWorld()
	brains := bt.New(world)
	agent := brains.Attach(world.Entry(world.Create(Position)), worker)
	brains.Update(time.Second)
	job.Set(agent, bt.MustCompile(schema, say("fishing")))
	brains.Update(time.Second)
	// Output:
	// no job
	// fishing
}

func ExampleSquad() {
	brains, guard := newAgent(bt.Selector("").Of(
		bt.Sequence("").With(nodes.IsSet(Danger).Aborts(bt.Both)).Of(say("to arms"), nodes.Idle()),
		nodes.Idle(),
	))
	shared := bt.NewSchema()
	bt.NewKey[bool](shared, "Danger")
	world := brains.World()
	squad := brains.NewSquad(world.Entry(world.Create(Position)), shared)
	guard.JoinSquad(squad)
	brains.Update(time.Second)

	Danger.Set(squad, true)
	brains.Update(time.Second)
	// Output: to arms
}

func ExampleAgent_TakeTurn() {
	endTurn := nodes.OnExit("", func(c *bt.Context, _ bt.Result) { c.EndTurn() })
	_, goblin := newAgent(bt.Sequence("").Of(say("move").With(endTurn), say("attack").With(endTurn)))
	goblin.TakeTurn(time.Second)
	fmt.Println("the player's turn")
	goblin.TakeTurn(time.Second)
	// Output:
	// move
	// the player's turn
	// attack
}

func ExampleSystem_Trace() {
	brains, _ := newAgent(bt.Selector("").Of(
		say("bang").Named("Shoot").With(nodes.IsSet(Target)),
		nodes.Idle(),
	))
	cancel := brains.Trace(func(e bt.Event) {
		if e.Kind == bt.EventRefuse {
			fmt.Println(e.Place.Name(), "was refused by", e.By.Name())
		}
	})
	defer cancel()
	brains.Update(time.Second)
	// Output: Shoot was refused by IsSet
}

func ExampleSystem_Reload() {
	shift := func(last string) bt.Node { return bt.Sequence("").Of(nodes.Wait(2*time.Second), say(last)) }
	brains, agent := newAgent(shift("halt"))
	brains.Update(time.Second)
	brains.Update(time.Second)

	brains.Reload(agent.Tree(), bt.MustCompile(keys, shift("who goes there?")))
	brains.Update(time.Second) // the wait has carried on
	// Output: who goes there?
}
