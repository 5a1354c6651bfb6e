package btdebug_test

import (
	"bytes"
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

var (
	guardKeys = bt.NewSchema()
	seen      = bt.NewKey[bool](guardKeys, "Seen")

	// The cooldown lacks an abort mode, so this guard attacks once.
	guard = bt.MustCompile(guardKeys, bt.Selector("Guard").Of(
		nodes.Wait(time.Second).Named("Attack").With(
			nodes.IsSet(seen).Aborts(bt.Both),
			nodes.Cooldown(2*time.Second),
		),
		nodes.Idle().Named("Chase"),
	))
)

func newGuard() (*bt.System, bt.Agent) {
	world := donburi.NewWorld()
	brains := bt.New(world)
	agent := brains.Attach(world.Entry(world.Create(someone)), guard)
	seen.Set(agent, true)
	return brains, agent
}

func ExampleWhy() {
	brains, agent := newGuard()
	for range 4 {
		brains.Update(time.Second)
		fmt.Println(btdebug.Why(agent, guard.Find("Attack")))
	}
	// Output:
	// Attack: running, remaining: 1.000s
	// Attack: refused by Cooldown, unlock in 2.0s
	// Attack: refused by Cooldown, unlock in 1.0s
	// Attack: its conditions pass now, but Cooldown has no abort mode, so it waits until Chase ends
}

func ExampleLint() {
	for _, warning := range btdebug.Lint(guard) {
		fmt.Println(warning.Path)
		fmt.Println(warning.Cause)
		fmt.Println(warning.Remedy)
	}
	// Output:
	// Guard/Attack:Cooldown
	// it is beside a gate but has no abort mode, so once it has refused Attack, nothing tries that again while Chase runs, which may be for ever
	// give it aborts: lower-priority, or put a TimeLimit on Chase
}

func ExampleDump() {
	brains, agent := newGuard()
	brains.Update(time.Second)
	brains.Update(time.Second)
	fmt.Print(btdebug.Dump(agent, bt.Basic))
	// Output:
	// entity #1, tree Guard, at 2.000s
	// Guard (Selector)  [RUNNING]
	// ├─ Attack (Wait: 1.0s)  [refused, gate listening]
	// │      decorator IsSet: Seen, aborts both  [passes, Seen: true]
	// │      decorator Cooldown: lock for 2.0s after execution and return Failed  [fails, unlock in 2.0s]
	// └─ Chase (Idle: until aborted)  [RUNNING]
	// key Seen = true
}

func ExampleLine() {
	brains, _ := newGuard()
	brains.Trace(func(e bt.Event) {
		if line, ok := btdebug.Line(e); ok {
			fmt.Println(line)
		}
	})
	brains.Update(time.Second)
	brains.Update(time.Second)
	// Output:
	// enter Guard
	// enter Attack
	// exit Attack succeeded
	// exit Guard succeeded
	// enter Guard
	// enter Chase
}

func ExampleText() {
	fmt.Print(btdebug.Text(guard))
	// Output:
	// tree Guard
	// Guard (Selector)
	// ├─ Attack (Wait: 1.0s)
	// │      decorator IsSet: Seen, aborts both
	// │      decorator Cooldown: lock for 2.0s after execution and return Failed
	// └─ Chase (Idle: until aborted)
}

func ExampleSVG() {
	picture := btdebug.SVG(guard) // ready for os.WriteFile, or for a web page
	fmt.Println(bytes.Contains(picture, []byte("<svg")), bytes.Contains(picture, []byte("Attack")))
	// Output: true true
}
