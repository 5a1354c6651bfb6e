// A guard rests until it has a target, and then strikes every two seconds.
package main

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

var (
	Body   = donburi.NewTag()
	keys   = bt.NewSchema()
	Target = bt.NewKey[donburi.Entity](keys, "Target")
	Guard  = bt.MustCompile(keys, bt.Selector("Guard").Of(
		bt.Do("Strike", func(c *bt.Context) bt.Result {
			fmt.Println("strike at", c.Now().Round(time.Second))
			return bt.Succeeded
		}).With(nodes.IsSet(Target).Aborts(bt.Both), nodes.Cooldown(2*time.Second).Aborts(bt.LowerPriority)),
		nodes.Wait(time.Minute),
	))
)

func main() {
	world := donburi.NewWorld()
	brains := bt.New(world)
	guard := world.Entry(world.Create(Body, bt.Brain))
	bt.Brain.SetValue(guard, bt.BrainData{Tree: Guard})
	for update := range 6 * 60 {
		if update == 60 {
			Target.Set(bt.AgentOf(guard), world.Create(Body)) // aborts the wait
		}
		brains.Update(time.Second / 60)
	}
}
