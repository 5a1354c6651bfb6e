package btsystem_test

import (
	"fmt"
	"time"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// play prints the trace of eight updates of a second each. Danger is set in the third to the fifth.
func play(root bt.Node) {
	brains, agent := newAgent(root)
	brains.Trace(func(e bt.Event) {
		if line, ok := btdebug.Line(e); ok {
			fmt.Println(brains.Updates(), line)
		}
	})
	for update := 1; update <= 8; update++ {
		Danger.Set(agent, update >= 3 && update <= 5)
		brains.Update(time.Second)
	}
}

func ExampleDecorator_Aborts() {
	play(bt.Selector("").Of(
		nodes.Idle().Named("Flee").With(nodes.IsSet(Danger).Aborts(bt.Both)),
		nodes.Idle().Named("Graze"),
	))
	// Output:
	// 1 enter Graze
	// 3 exit Graze aborted
	// 3 enter Flee
	// 6 exit Flee aborted
	// 6 enter Graze
}

func ExampleDecorator_Aborts_lowerPriority() {
	play(bt.Selector("").Of(
		nodes.Idle().Named("Flee").With(nodes.IsSet(Danger).Aborts(bt.LowerPriority)),
		nodes.Idle().Named("Graze"),
	))
	// Output:
	// 1 enter Graze
	// 3 exit Graze aborted
	// 3 enter Flee
}

func ExampleDecorator_Aborts_self() {
	play(bt.Selector("").Of(
		nodes.Idle().Named("Graze").With(nodes.IsSet(Danger).Not().Aborts(bt.Self)),
		nodes.Idle().Named("Hide"),
	))
	// Output:
	// 1 enter Graze
	// 3 exit Graze aborted
	// 3 enter Hide
}

func ExampleDecorator_Aborts_cooldown() {
	play(bt.Selector("").Of(
		nodes.FinishWithResult(bt.Succeeded).Named("Strike").With(
			nodes.IsSet(Danger).Aborts(bt.Both),
			nodes.Cooldown(2*time.Second).Aborts(bt.LowerPriority),
		),
		nodes.Idle().Named("Circle"),
	))
	// Output:
	// 1 enter Circle
	// 3 exit Circle aborted
	// 3 enter Strike
	// 3 exit Strike succeeded
	// 3 enter Circle
	// 5 exit Circle aborted
	// 5 enter Strike
	// 5 exit Strike succeeded
	// 5 enter Circle
}

// Sleep takes two seconds to get up.
type Sleep struct{}

func (Sleep) Execute(c *bt.Context, _ *time.Duration) bt.Result {
	c.WakeAt(bt.Never)
	return bt.InProgress
}

func (Sleep) Abort(c *bt.Context, up *time.Duration) bt.Result {
	*up = c.After(2 * time.Second)
	return bt.InProgress
}

func (Sleep) Tick(c *bt.Context, up *time.Duration) bt.Result {
	if c.Aborting() && c.Now() >= *up {
		return bt.Aborted
	}
	return bt.InProgress
}

func Example_latentAbort() {
	play(bt.Selector("").Of(
		nodes.Idle().Named("Flee").With(nodes.IsSet(Danger).Aborts(bt.LowerPriority)),
		bt.NewTask(Sleep{}).Named("Sleep"),
	))
	// Output:
	// 1 enter Sleep
	// 3 aborting Sleep
	// 5 exit Sleep aborted
	// 5 enter Flee
}

func ExampleDecorator_OnValueChange() {
	brains, agent := newAgent(
		bt.Sequence("Chase").With(nodes.IsSet(Target).Aborts(bt.Self).OnValueChange()).Of(
			say("plan a route"),
			nodes.Idle(),
		),
	)
	for range 2 {
		Target.Set(agent, brains.World().Create(Position))
		brains.Update(time.Second)
	}
	// Output:
	// plan a route
	// plan a route
}
