package btsystem_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func ExampleDo() {
	walk := bt.Do("Walk", func(c *bt.Context) bt.Result {
		at := Position.Get(c.Entry())
		if at.X += 2 * c.Delta().Seconds(); at.X < 6 {
			return bt.InProgress
		}
		return bt.Succeeded
	})
	brains, _ := newAgent(bt.Sequence("").Of(walk, say("arrived"), nodes.Idle()))
	for range 3 {
		brains.Update(time.Second)
	}
	// Output: arrived
}

func ExampleEvery() {
	look := bt.Every(2*time.Second, "Look", func(c *bt.Context) { Danger.Set(c, c.Now() > 2*time.Second) })
	scared := bt.If("Scared", func(c *bt.Context) bool { return Danger.Get(c) }, Danger)
	brains, _ := newAgent(bt.Selector("").With(look).Of(
		bt.Sequence("Flee").With(scared.Aborts(bt.Both)).Of(say("run!"), nodes.Idle()),
		nodes.Idle(),
	))
	for range 3 {
		brains.Update(time.Second)
	}
	// Output: run!
}

type Aim struct {
	At   bt.Key[donburi.Entity]  `help:"Whom to aim at."`
	Time bt.Value[time.Duration] `help:"How long it takes."`
}

type aimMemory struct{ Done time.Duration }

func (a Aim) Observes() []bt.AnyKey { return []bt.AnyKey{a.At} }

func (a Aim) Execute(c *bt.Context, m *aimMemory) bt.Result {
	m.Done = c.After(a.Time.Get(c))
	return a.Tick(c, m)
}

func (a Aim) Tick(c *bt.Context, m *aimMemory) bt.Result {
	switch {
	case !a.At.IsSet(c):
		return bt.Failed
	case c.Now() >= m.Done:
		return bt.Succeeded
	}
	c.WakeAt(m.Done) // sleep until then, or until At changes
	return bt.InProgress
}

func ExampleNewTask() {
	aim := bt.NewTask(Aim{At: Target, Time: bt.Const(2 * time.Second)})
	brains, agent := newAgent(bt.Sequence("").Of(aim, say("bang")))
	Target.Set(agent, brains.World().Create(Position))
	for range 3 {
		brains.Update(time.Second)
	}
	// Output: bang
}

type HasAmmo struct {
	Key   bt.Key[int]
	Least int `min:"1"`
}

func (h HasAmmo) Check(c *bt.Context) bool { return h.Key.Get(c) >= h.Least }
func (h HasAmmo) Observes() []bt.AnyKey    { return []bt.AnyKey{h.Key} }
func (h HasAmmo) Describe() string         { return fmt.Sprintf("at least %d", h.Least) }

func (HasAmmo) Traits() bt.Traits { return bt.Traits{Depends: bt.DependsOnKeys, Complete: true} }

func ExampleNewDecorator() {
	loaded := bt.NewDecorator(HasAmmo{Key: Ammo, Least: 5})
	brains, agent := newAgent(bt.Selector("").Of(
		bt.Sequence("").With(loaded.Aborts(bt.Both)).Of(say("volley"), nodes.Idle()),
		nodes.Idle(),
	))
	fmt.Println(agent.Root().Children()[0].Decorators()[0].Description())
	brains.Update(time.Second)
	Ammo.Set(agent, 5)
	brains.Update(time.Second)
	// Output:
	// HasAmmo: at least 5
	// volley
}

// Restock adds a round for each second that has passed.
type Restock struct{ Into bt.Key[int] }

func (r Restock) Run(c *bt.Context) {
	r.Into.Set(c, r.Into.Get(c)+int(c.Delta()/time.Second))
}

func ExampleNewService() {
	restock := bt.NewService(Restock{Into: Ammo}).Interval(2 * time.Second)
	brains, agent := newAgent(nodes.Idle().With(restock))
	brains.Update(0)
	for range 4 {
		brains.Update(time.Second)
	}
	fmt.Println(Ammo.Get(agent))
	// Output: 7
}

// Again has the parent try this node again, until it has run Times times.
type Again struct{ Times int }

func (a Again) Exit(c *bt.Context, runs *int, r bt.Result) {
	if *runs++; *runs < a.Times && r != bt.Aborted {
		c.SetChildOverride(c.Place().Node().ChildIndex())
	} else {
		*runs = 0
	}
}

func ExampleContext_SetChildOverride() {
	brains, _ := newAgent(bt.Sequence("").Of(
		say("knock").With(bt.NewDecorator(Again{Times: 3})),
		say("enter"),
		nodes.Idle(),
	))
	for range 3 {
		brains.Update(time.Second)
	}
	// Output:
	// knock
	// knock
	// knock
	// enter
}

// InTurn runs one child each time it is entered, and the next one the next time.
type InTurn struct{}

func (InTurn) Next(c *bt.Context, turn *int, previous int, r bt.Result) (int, bt.Result) {
	if previous < 0 {
		return *turn % len(c.Place().Children()), bt.InProgress
	}
	*turn = previous + 1
	return 0, r
}

func ExampleNewComposite() {
	brains, _ := newAgent(bt.NewComposite(InTurn{}).Of(say("left"), say("right")))
	for range 3 {
		brains.Update(time.Second)
	}
	// Output:
	// left
	// right
	// left
}

// Animation holds the run that the game's animation system is to finish.
var Animation = donburi.NewComponentType[bt.Handle]()

type Play struct{}

func (Play) Execute(c *bt.Context) bt.Result {
	Animation.SetValue(c.Entry(), c.Handle())
	return bt.InProgress
}

func ExampleHandle() {
	world := donburi.NewWorld()
	brains := bt.New(world)
	entry := world.Entry(world.Create(Animation))
	brains.Attach(entry, bt.MustCompile(keys, bt.Sequence("").Of(bt.NewTask(Play{}), say("done"))))
	brains.Update(time.Second)

	Animation.GetValue(entry).Finish(bt.Succeeded)
	brains.Update(time.Second)
	// Output: done
}
