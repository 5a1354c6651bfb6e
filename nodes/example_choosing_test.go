package nodes_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/nodes"
)

// doing is a task that prints its name, and takes a time.
func doing(name string, d time.Duration) bt.Node {
	return bt.Sequence(name).Of(bt.Do("", func(c *bt.Context) bt.Result {
		fmt.Printf("%.0fs %s\n", c.Now().Seconds(), name)
		return bt.Succeeded
	}), nodes.Wait(d))
}

func newAgent(keys *bt.Schema, root bt.Node) bt.Agent {
	world := donburi.NewWorld()
	return bt.New(world).Attach(world.Entry(world.Create(components.Agent)), bt.MustCompile(keys, root))
}

// The margin keeps a villager from dithering between two needs.
func ExampleUtilitySelector() {
	keys := bt.NewSchema()
	hunger, fatigue := bt.NewKey(keys, "Hunger", 0.5), bt.NewKey(keys, "Fatigue", 0.0)
	villager := newAgent(keys, nodes.UtilitySelector("Needs", nodes.UtilityOptions{Margin: 0.2}, hunger, fatigue).Of(
		doing("eat", time.Minute),
		doing("sleep", time.Hour),
	))

	for _, level := range []float64{0.4, 0.6, 0.8} {
		fatigue.Set(villager, level)
		villager.System().Update(time.Second)
	}
	// Output:
	// 1s eat
	// 3s sleep
}

// A child of weight 0 is left out.
func ExampleRandomSelector() {
	keys := bt.NewSchema()
	rage := bt.NewKey(keys, "Rage", 0.0)
	boss := newAgent(keys, nodes.RandomSelector("Move", bt.From(rage), bt.Const(1.0)).Of(
		doing("roar", time.Second),
		doing("swipe", time.Second),
	))

	boss.System().Update(time.Second)
	// Output: 1s swipe
}

func ExampleAnd() {
	keys := bt.NewSchema()
	seen, ammo := bt.NewKey[bool](keys, "Seen"), bt.NewKey(keys, "Ammo", 6)
	guard := newAgent(keys, bt.Selector("Guard").Of(
		doing("shoot", time.Minute).With(nodes.And(nodes.IsSet(seen), nodes.Compare(ammo, ">", 0)).Aborts(bt.Both)),
		doing("hide", time.Minute),
	))

	seen.Set(guard, true)
	guard.System().Update(time.Second)
	ammo.Set(guard, 0)
	guard.System().Update(time.Second)
	// Output:
	// 1s shoot
	// 2s hide
}

// Two spells share one cooldown, which the game reads and resets.
func ExampleTagCooldown() {
	keys := bt.NewSchema()
	magic := bt.NewKey[nodes.Timer](keys, "Magic")
	recharge := nodes.TagCooldown(magic, 10*time.Second).Aborts(bt.LowerPriority)
	mage := newAgent(keys, bt.Selector("Mage").Of(
		doing("fireball", time.Second).With(recharge),
		doing("frost", time.Second).With(recharge),
		nodes.Idle(),
	))

	for range 5 {
		mage.System().Update(time.Second)
	}
	fmt.Println("ready in", nodes.TimeLeft(mage, magic).Round(time.Second))
	magic.Clear(mage)
	mage.System().Update(time.Second)
	// Output:
	// 1s fireball
	// ready in 7s
	// 6s fireball
}
