package nodes_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func Example() {
	keys := bt.NewSchema()
	health := bt.NewKey(keys, "Health", 100)
	say := func(text string) bt.Node {
		return bt.Do(text, func(c *bt.Context) bt.Result {
			fmt.Printf("%.0fs %s\n", c.Now().Seconds(), text)
			return bt.Succeeded
		})
	}
	tree := bt.MustCompile(keys, bt.Selector("Guard").Of(
		bt.Sequence("Flee").With(nodes.Compare(health, "<", 30).Aborts(bt.Both)).Of(say("flee"), nodes.Idle()),
		say("strike").With(nodes.Cooldown(2*time.Second).Aborts(bt.LowerPriority)),
		nodes.Idle(),
	))

	world := donburi.NewWorld()
	brains := bt.New(world)
	guard := brains.Attach(world.Entry(world.Create(donburi.NewTag())), tree)
	for range 5 {
		brains.Update(time.Second)
	}
	health.Set(guard, 10)
	brains.Update(time.Second)
	// Output:
	// 1s strike
	// 3s strike
	// 5s strike
	// 6s flee
}

// Twice is a decorator that has its parent try its node a second time. Unlike
// a Loop's repeat, the node is left in between, so its conditions are checked again.
type Twice struct{}

type twiceMemory struct{ Repeating bool }

func (Twice) Exit(c *bt.Context, m *twiceMemory, r bt.Result) {
	m.Repeating = !m.Repeating && r != bt.Aborted
	if m.Repeating {
		c.SetChildOverride(c.Place().Node().ChildIndex())
	}
}

// A decorator of your own can use a child override to repeat its node.
func Example_childOverride() {
	say := func(c *bt.Context) bt.Result {
		fmt.Println(c.Place().Name())
		return bt.Succeeded
	}
	tree := bt.MustCompile(bt.NewSchema(), bt.Sequence("Combo").Of(
		bt.Do("Jab", say).With(bt.NewDecorator(Twice{})),
		bt.Do("Uppercut", say),
		nodes.Idle(),
	))

	world := donburi.NewWorld()
	brains := bt.New(world)
	brains.Attach(world.Entry(world.Create(donburi.NewTag())), tree)
	for range 3 {
		brains.Update(time.Second / 60)
	}
	// Output:
	// Jab
	// Jab
	// Uppercut
}

// Three guards take turns to attack, and circle while they wait.
func ExampleToken() {
	announce := bt.Do("Announce", func(c *bt.Context) bt.Result {
		fmt.Println("guard", c.Entity().Id(), "attacks")
		return bt.Succeeded
	})
	tree := bt.MustCompile(bt.NewSchema(), bt.Selector("Guard").Of(
		bt.Sequence("Attack").With(nodes.Token("melee", 1).Aborts(bt.LowerPriority)).Of(
			announce, nodes.Wait(time.Second),
		),
		nodes.Idle().Named("Circle"),
	))

	world := donburi.NewWorld()
	brains := bt.New(world)
	for _, guard := range world.CreateMany(3, donburi.NewTag()) {
		brains.Attach(world.Entry(guard), tree)
	}
	for range 40 {
		brains.Update(time.Second / 10)
	}
	// Output:
	// guard 1 attacks
	// guard 2 attacks
	// guard 3 attacks
	// guard 1 attacks
}
