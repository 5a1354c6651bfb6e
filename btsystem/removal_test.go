package btsystem_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestRemovalDoesNotWaitForALatentAbort(t *testing.T) {
	j := &journal{}
	run := start(t, bt.NewTask(loudTask{j}).With(bt.NewDecorator(loudDecorator{j}), bt.NewService(loudService{j})))
	run.Update()
	j.lines = nil
	run.World.Remove(run.Agent.Entity())
	j.expect(t, "abort", "task exit aborted", "service exit aborted", "decorator exit aborted")
	run.Advance(3 * step)
	j.expect(t)
}

func TestAgentsRemoveEachOtherFromTheirExitHooks(t *testing.T) {
	exits := 0
	run := start(t, idle("").With(nodes.OnExit("", func(c *bt.Context, _ bt.Result) {
		exits++
		for range 2 {
			c.System().Remove(whom.Get(c))
			c.System().Remove(c.Entity())
		}
	})))
	partner, bystander := spawn(run.System, run.Agent.Tree()), spawn(run.System, run.Agent.Tree())
	whom.Set(run.Agent, partner.Entity())
	whom.Set(partner, run.Agent.Entity())
	run.Update()
	run.System.Remove(run.Agent.Entity())
	assert.Equal(t, 2, exits)
	assert.Equal(t, 1, run.World.Len())
	assert.True(t, bystander.Valid() && run.World.Valid(bystander.Entity()))
}

func TestSecondRawRemovePanicsBeforeABystanderIsLost(t *testing.T) {
	run := start(t, idle("").With(nodes.OnExit("", func(c *bt.Context, _ bt.Result) { c.World().Remove(c.Entity()) })))
	bystander := spawn(run.System, treeOf(idle("")))
	body.SetValue(run.World.Entry(bystander.Entity()), 7)
	run.Update()
	assert.Contains(t, panicOf(func() { run.World.Remove(run.Agent.Entity()) }), "System.Remove")
	require.True(t, run.World.Valid(bystander.Entity()))
	assert.Equal(t, 7, body.GetValue(run.World.Entry(bystander.Entity())))
	run.Update()
	assert.True(t, bystander.State(bystander.Root()).Running)
}

func TestGoneAgentNeverReachesItsHeir(t *testing.T) {
	run := start(t, reacting())
	tree, gone, entity := run.Agent.Tree(), run.Agent, run.Agent.Entity()
	run.World.Remove(entity)
	heir := spawn(run.System, tree)
	require.Equal(t, entity.Id(), heir.Entity().Id())
	count.Set(heir, 3)

	count.Set(gone, 9)
	gone.Pause()
	gone.Stop()
	gone.Restart()
	gone.TakeTurn(step)
	gone.Detach()
	run.System.Remove(entity)

	assert.Zero(t, count.Get(gone))
	assert.Equal(t, 3, count.Get(heir))
	_, found := run.System.Agent(entity)
	assert.False(t, found)
	run.Update()
	assert.True(t, heir.State(heir.Root()).Running)
}

type suicidal struct{ heirs *[]bt.Agent }

func (s suicidal) Execute(c *bt.Context, m *int) bt.Result {
	if *m != 0 || len(*s.heirs) > 0 {
		count.Set(c, *m)
		return bt.InProgress
	}
	tree := c.Agent().Tree()
	c.System().Remove(c.Entity())
	*s.heirs = append(*s.heirs, spawn(c.System(), tree))
	*m = 99
	other.Set(c, 99)
	return bt.Succeeded
}

func TestStorageIsNotReusedUnderARunningHook(t *testing.T) {
	var heirs []bt.Agent
	start(t, bt.NewTask(suicidal{&heirs})).Advance(2 * step)
	require.Len(t, heirs, 1)
	assert.True(t, heirs[0].State(heirs[0].Root()).Running)
	assert.Zero(t, count.Get(heirs[0]), "its memory")
	assert.Zero(t, other.Get(heirs[0]))
}

func TestEntityKeyIsClearedByRemoval(t *testing.T) {
	run := start(t, bt.Selector("").Of(idle("Chase").With(nodes.IsSet(whom).Aborts(bt.Both)), idle("Patrol")))
	prey := run.World.Create(body)
	whom.Set(run.Agent, prey)
	run.Update()
	run.ExpectRunning("Chase")

	run.World.Remove(prey)
	run.World.Create(body)
	assert.Equal(t, donburi.Null, whom.Get(run.Agent))
	run.Update()
	run.ExpectRunning("Patrol")

	whom.Set(run.Agent, prey)
	assert.Equal(t, donburi.Null, whom.Get(run.Agent), "a dead entity is not stored")
}

func TestPanicStopsOnlyItsAgent(t *testing.T) {
	j, boom := &journal{}, errors.New("boom")
	run := start(t, nodes.Add(count, 1))
	culprit := spawn(run.System, treeOf(bt.Sequence("Top").With(bt.NewService(loudService{j})).Of(
		once("Bomb", func(*bt.Context) { panic(boom) }))))
	later := spawn(run.System, run.Agent.Tree())

	var failure *bt.PanicError
	func() {
		defer func() { failure, _ = recover().(*bt.PanicError) }()
		run.Update()
	}()
	require.NotNil(t, failure)
	assert.Equal(t, []any{culprit.Entity(), "Top", "Top/Bomb", boom}, []any{failure.Entity, failure.Tree, failure.Path, failure.Value})
	assert.Contains(t, string(failure.Stack), "removal_test.go")
	assert.True(t, culprit.Stopped())

	j.lines = nil
	before := []int{count.Get(run.Agent) + 3, count.Get(later) + 3}
	run.Advance(3 * step)
	assert.Equal(t, before, []int{count.Get(run.Agent), count.Get(later)})
	run.World.Remove(culprit.Entity())
	j.expect(t)
}

func TestMisusePanicsByName(t *testing.T) {
	stranger := bt.NewKey[int](bt.NewSchema(), "Stranger")
	inHook := func(fn func(*bt.Context)) func() { return start(t, once("", fn)).Update }
	inCheck := func(fn func(*bt.Context)) func() {
		return start(t, idle("").With(bt.If("", func(c *bt.Context) bool { fn(c); return true }))).Update
	}
	inExit := func(fn func(*bt.Context)) func() {
		return start(t, bt.Sequence("").Of(bt.NewTask(succeeds{}).With(nodes.OnExit("", func(c *bt.Context, _ bt.Result) { fn(c) })))).Update
	}
	run := start(t, idle(""))
	dead := run.World.Entry(run.World.Create(body))
	dead.Remove()
	for want, misuse := range map[string]func(){
		`no key "Stranger"`:        func() { stranger.Get(run.Agent) },
		"zero Key":                 func() { bt.Key[int]{}.Set(run.Agent, 1) },
		`"Flag"`:                   func() { bt.NewKey[int](board, "Flag") },
		"cannot be given a string": func() { count.Assign(run.Agent, "three") },
		"nil":                      func() { run.System.Attach(run.Entry, nil) },
		"removed":                  func() { run.System.Attach(dead, run.Agent.Tree()) },
		"world":                    func() { run.System.Attach(start(t, idle("")).Entry, run.Agent.Tree()) },
		"time cannot go back":      func() { run.System.Update(-step) },
		"time scale is -1":         func() { run.Agent.SetTimeScale(-1) },
		"Update":                   inHook(func(c *bt.Context) { c.System().Update(step) }),
		"TakeTurn":                 inHook(func(c *bt.Context) { c.Agent().TakeTurn(step) }),
		"write a key":              inCheck(func(c *bt.Context) { count.Set(c, 1) }),
		"(?i)rand":                 inCheck(func(c *bt.Context) { c.Rand() }),
		"WakeAt":                   inExit(func(c *bt.Context) { c.WakeAt(0) }),
		"OnExit chose child 5":     inExit(func(c *bt.Context) { c.SetChildOverride(5) }),
		"Func chose child 5":       start(t, bt.Choose("", func(*bt.Context, int, bt.Result) (int, bt.Result) { return 5, bt.InProgress }).Of(idle(""))).Update,
	} {
		assert.Regexp(t, want, panicOf(misuse))
	}
}

func TestEntityThatOutlivedAPanicCanBeRemovedLater(t *testing.T) {
	run, failing := start(t, idle("")), true
	run.World.OnRemove(func(donburi.World, donburi.Entity) {
		if failing {
			panic("the game's own callback")
		}
	})
	entity := run.Agent.Entity()
	assert.Panics(t, func() { run.System.Remove(entity) })
	failing = false
	run.Update()
	run.System.Remove(entity)
	assert.False(t, run.World.Valid(entity))
}
