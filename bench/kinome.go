package main

import (
	"unsafe"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/nodes"
)

var (
	keys   = bt.NewSchema()
	danger = bt.NewKey[bool](keys, "Danger")
	target = bt.NewKey[donburi.Entity](keys, "Target")
	noise  = bt.NewKey[int32](keys, "Noise")
)

const handleSize = int(unsafe.Sizeof(bt.Agent{}))

type kinome struct {
	world   donburi.World
	system  *bt.System
	tree    *bt.Tree
	agents  []bt.Agent
	targets []donburi.Entity
	struck  int
}

// movers are the three tasks that move.
type movers struct{ flee, chase, stroll bt.Node }

func newKinome(agents int, p patrol, tuned bool) *kinome {
	w := donburi.NewWorld()
	k := &kinome{world: w, system: bt.New(w), agents: make([]bt.Agent, agents), targets: newTargets(w)}
	tasks := plainMovers(p)
	if tuned {
		tasks = tunedMovers(p, k.system)
	}
	k.tree = bt.MustCompile(keys, bt.Selector("Guard").Of(
		tasks.flee.With(nodes.IsSet(danger).Aborts(bt.Both)),
		bt.Sequence("Attack").With(
			nodes.IsSet(target).Aborts(bt.Both),
			nodes.Cooldown(recovery).Aborts(bt.LowerPriority),
		).Of(nodes.Wait(windUp), bt.Do("Strike", func(*bt.Context) bt.Result {
			k.struck++
			return bt.Succeeded
		})),
		tasks.chase.With(nodes.IsSet(target).Aborts(bt.Both)),
		bt.Sequence("Patrol").Of(tasks.stroll, nodes.Wait(p.rest)),
	))
	for i := range k.agents {
		k.spawn(i)
	}
	return k
}

func plainMovers(p patrol) movers {
	return movers{
		flee: bt.Do("Flee", func(c *bt.Context) bt.Result {
			positionComponent.Get(c.Entry()).flee()
			return bt.InProgress
		}),
		chase: bt.Do("Chase", func(c *bt.Context) bt.Result {
			positionComponent.Get(c.Entry()).chase()
			return bt.InProgress
		}),
		stroll: bt.NewTask(stroll{p.moves}),
	}
}

func tunedMovers(p patrol, system *bt.System) movers {
	positions := bt.CacheOf(system, positionComponent)
	return movers{
		flee: bt.Do("Flee", func(c *bt.Context) bt.Result {
			positions.Get(c).flee()
			return bt.InProgress
		}),
		chase: bt.Do("Chase", func(c *bt.Context) bt.Result {
			positions.Get(c).chase()
			return bt.InProgress
		}),
		stroll: bt.NewTask(tunedStroll{p.moves, positions}),
	}
}

type stroll struct{ Moves int32 }

func (s *stroll) Execute(c *bt.Context, left *int32) bt.Result {
	*left = s.Moves
	return s.Tick(c, left)
}

func (*stroll) Tick(c *bt.Context, left *int32) bt.Result {
	positionComponent.Get(c.Entry()).stroll()
	return countDown(left)
}

type tunedStroll struct {
	Moves     int32
	positions *bt.Cache[position]
}

func (s *tunedStroll) Execute(c *bt.Context, left *int32) bt.Result {
	*left = s.Moves
	return s.Tick(c, left)
}

func (s *tunedStroll) Tick(c *bt.Context, left *int32) bt.Result {
	s.positions.Get(c).stroll()
	return countDown(left)
}

func countDown(left *int32) bt.Result {
	if *left--; *left == 0 {
		return bt.Succeeded
	}
	return bt.InProgress
}

func (k *kinome) spawn(agent int) {
	entity := k.world.Create(positionComponent, components.Agent, components.Blackboard, components.NodeMemory)
	k.agents[agent] = k.system.Attach(k.world.Entry(entity), k.tree)
}

func (k *kinome) respawn(agent int) {
	k.world.Remove(k.agents[agent].Entity())
	k.spawn(agent)
}

func (k *kinome) write(writes []write) {
	for _, w := range writes {
		switch agent := k.agents[w.agent]; w.key {
		case dangerKey:
			danger.Set(agent, w.value != 0)
		case targetKey:
			target.Set(agent, k.targets[w.value])
		case noiseKey:
			noise.Set(agent, int32(w.value))
		}
	}
}

func (k *kinome) update()      { k.system.Update(step) }
func (k *kinome) strikes() int { return k.struck }

func (k *kinome) position(agent int) position {
	return positionComponent.GetValue(k.world.Entry(k.agents[agent].Entity()))
}
