package btecs_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/components"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
)

type WalkData struct{ Steps int }

var (
	Walk = donburi.NewComponentType[WalkData](WalkData{Steps: 1})

	keys   = bt.NewSchema()
	number = bt.NewKey(keys, "Number", 3)
	other  = bt.NewKey[donburi.Entity](keys, "Other")
	stop   = bt.NewKey[bool](keys, "Stop")
	hurt   = nodes.NewMessage[int](keys, "Hurt")
)

func start(t *testing.T, n bt.Node, own ...donburi.IComponentType) *bttest.Run {
	r := bttest.New(t, bt.MustCompile(keys, testkit.Unless(stop, n)), bttest.Options{Components: own})
	r.Update()
	return r
}

func walk(name string) bt.Node {
	return btecs.RunComponent(name, Walk, func(c *bt.Context) WalkData { return WalkData{number.Get(c)} })
}

func TestRunComponentIsFinishedByASystem(t *testing.T) {
	for _, result := range []bt.Result{bt.Succeeded, bt.Failed} {
		r := start(t, walk("Walk"))
		r.Advance(time.Second)
		testkit.Shows(t, r.Agent, "Walk", "RunComponent: add WalkData until a system finishes it", "WalkData: {Steps:3}")
		for entry := range Walk.Iter(r.World) {
			assert.True(t, btecs.Finish(r.System, entry.Entity(), Walk, result))
		}
		r.Update()
		r.ExpectResult("Walk", result)
		assert.False(t, r.Entry.HasComponent(Walk))
		assert.False(t, btecs.Finish(r.System, r.Entry.Entity(), Walk, result))
	}
}

func TestRunComponentAbortTakesTheComponentAway(t *testing.T) {
	r := start(t, btecs.RunComponent("Walk", Walk, nil))
	assert.Equal(t, WalkData{1}, Walk.GetValue(r.Entry), "the type's default")
	stop.Set(r.Agent, true)
	r.Update()
	r.ExpectResult("Walk", bt.Aborted)
	assert.False(t, r.Entry.HasComponent(Walk))
}

func TestRunComponentFailsIfTheGameTakesTheComponent(t *testing.T) {
	r := start(t, walk("Walk"))
	r.Entry.RemoveComponent(Walk)
	r.Advance(250 * time.Millisecond)
	r.ExpectResult("Walk", bt.Failed)
}

func TestRunComponentBelongsToTheFirstTask(t *testing.T) {
	r := start(t, bt.Parallel("", 1).Of(walk("First"), btecs.RunComponent("Second", Walk, nil)))
	r.ExpectResult("Second", bt.Failed)
	assert.Equal(t, WalkData{3}, Walk.GetValue(r.Entry))
	btecs.Finish(r.System, r.Entry.Entity(), Walk, bt.Succeeded)
	r.Update()
	r.ExpectResult("First", bt.Succeeded)
}

func TestRunComponentLeavesTheWorldSound(t *testing.T) {
	r := start(t, walk("Walk"))
	bystander := testkit.Spawn(r.System, r.Agent.Tree())
	number.Set(bystander, 8)
	r.Update()
	entity := r.Entry.Entity()
	r.World.Remove(entity)
	assert.False(t, btecs.Finish(r.System, entity, Walk, bt.Succeeded))
	assert.Equal(t, WalkData{8}, Walk.GetValue(r.World.Entry(bystander.Entity())))
	r.World.Create(components.Agent, components.Blackboard, components.NodeMemory, Walk)
	assert.Equal(t, 2, r.World.Len())
}

func TestRunComponentWhoseBuildRemovesTheAgent(t *testing.T) {
	r := start(t, btecs.RunComponent("Walk", Walk, func(c *bt.Context) WalkData {
		c.System().Remove(c.Entity())
		return WalkData{}
	}))
	assert.Zero(t, r.World.Len())
}

func TestRunComponentDoesNotAllocateWhileItRuns(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	a := testkit.Spawn(s, bt.MustCompile(keys, walk("Walk")))
	assert.Zero(t, testkit.Allocations(func() { s.Update(testkit.Step) }))
	assert.True(t, btecs.Finish(s, a.Entity(), Walk, bt.Succeeded))
}

func TestRunComponentTakesOverFromAFinishedTask(t *testing.T) {
	r := start(t, bt.Parallel("", 0).Of(bt.Sequence("").Of(nodes.WaitForMessage(hurt), walk("Second")), walk("First")))
	btecs.Finish(r.System, r.Entry.Entity(), Walk, bt.Succeeded)
	nodes.Send(r.Agent, hurt, 1)
	r.Advance(time.Second)
	r.ExpectRunning("Second")
	assert.True(t, btecs.Finish(r.System, r.Entry.Entity(), Walk, bt.Succeeded))
}
