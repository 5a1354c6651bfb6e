package btsystem_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/nodes"
)

// callers are the places from which a game may steer an agent. Each calls fn once, and runs one update.
var callers = map[string]func(run *bttest.Run, ownHook *func(), fn func()){
	"game code": func(run *bttest.Run, _ *func(), fn func()) {
		run.Update()
		fn()
	},
	"a query": func(run *bttest.Run, _ *func(), fn func()) {
		run.Update()
		for range donburi.NewQuery(filter.Contains(components.Agent)).Iter(run.World) {
			fn()
		}
	},
	"its own hook": func(run *bttest.Run, ownHook *func(), fn func()) {
		*ownHook = fn
		run.Update()
		*ownHook = func() {}
	},
	"another agent's hook": func(run *bttest.Run, _ *func(), fn func()) {
		helper := spawn(run.System, treeOf(once("", func(*bt.Context) { fn() })))
		run.Update()
		helper.Detach()
	},
}

func TestSteeringFromAnywhere(t *testing.T) {
	next := treeOf(idle("Next"))
	moves := map[string]struct {
		move    func(*bttest.Run)
		trace   []string
		running []string
	}{
		"detach":  {func(r *bttest.Run) { r.Agent.Detach() }, []string{"2 exit Work aborted"}, nil},
		"remove":  {func(r *bttest.Run) { r.System.Remove(r.Agent.Entity()) }, []string{"2 exit Work aborted"}, nil},
		"stop":    {func(r *bttest.Run) { r.Agent.Stop() }, []string{"2 exit Work aborted"}, nil},
		"pause":   {func(r *bttest.Run) { r.Agent.Pause() }, nil, []string{"Work"}},
		"restart": {func(r *bttest.Run) { r.Agent.Restart() }, []string{"2 exit Work aborted", "3 enter Work"}, []string{"Work"}},
		"swap":    {func(r *bttest.Run) { r.System.Attach(r.Entry, next) }, []string{"2 exit Work aborted", "3 enter Next"}, []string{"Next"}},
	}
	for name, m := range moves {
		for caller, call := range callers {
			t.Run(name+" from "+caller, func(t *testing.T) {
				ownHook := func() {}
				run := start(t, bt.Do("Work", func(*bt.Context) bt.Result { ownHook(); return bt.InProgress }))
				run.Update()
				run.ExpectTrace("1 enter Work")
				call(run, &ownHook, func() { m.move(run) })
				run.Advance(3 * step)
				run.ExpectTrace(m.trace...)
				run.ExpectRunning(m.running...)
			})
		}
	}
}

func TestSwapKeepsKeysAndTheHandle(t *testing.T) {
	run := start(t, idle("Old"))
	flag.Set(run.Agent, true)
	assert.Equal(t, run.Agent, run.System.Attach(run.Entry, treeOf(reacting())))
	run.Update()
	run.ExpectRunning("Alert")
}

func TestPauseStopsTheAgentsClock(t *testing.T) {
	run := start(t, bt.Sequence("").Of(nodes.Wait(time.Second), idle("After")))
	run.Advance(4 * step)
	run.Agent.Pause()
	before := run.Agent.Now()
	run.Advance(time.Minute)
	assert.True(t, run.Agent.Paused())
	assert.Equal(t, before, run.Agent.Now())
	run.Agent.Resume()
	run.Advance(6 * step)
	run.ExpectRunning("Wait")
	run.Update()
	run.ExpectRunning("After")
}

func TestTimeScale(t *testing.T) {
	run := start(t, bt.Sequence("").Of(nodes.Wait(time.Second), idle("After")))
	run.Update()
	run.Agent.SetTimeScale(2)
	run.Advance(time.Second)
	run.ExpectTrace("6 enter After")
}

func TestTurnByHandTakesOneAction(t *testing.T) {
	act := func(name string) bt.Node { return once(name, (*bt.Context).EndTurn) }
	run := start(t, bt.Sequence("").Of(act("Move"), act("Shoot")))
	bystander := spawn(run.System, treeOf(idle("")))
	run.Agent.TakeTurn(time.Second)
	run.ExpectTrace("0 enter Move", "0 exit Move succeeded")
	run.Agent.TakeTurn(time.Second)
	run.ExpectTrace("0 enter Shoot", "0 exit Shoot succeeded")
	assert.False(t, bystander.State(bystander.Root()).Entered)
}

func TestAgentAttachedInAnUpdateStartsInTheNext(t *testing.T) {
	j := &journal{}
	child := treeOf(bt.Sequence("").Of(once("", func(c *bt.Context) { j.say(c.System().Updates()) }), idle("")))
	start(t, bt.Sequence("").Of(once("", func(c *bt.Context) { spawn(c.System(), child) }), idle(""))).Advance(time.Second)
	j.expect(t, "2")
}

func TestBudgetServesEveryAgentInTurn(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	s.SetBudget(3)
	tree := treeOf(nodes.Add(count, 1))
	for range 10 {
		spawn(s, tree)
	}
	for range 10 {
		s.Update(step)
		assert.Equal(t, 7, s.Stats().Deferred)
	}
	for a := range s.Agents() {
		assert.Equal(t, 3, count.Get(a))
	}
}

// donburi miscounts the rows of an archetype that is first reached by adding or removing a component.
func TestAttachAndDetachSetNoTrapForCreate(t *testing.T) {
	w := donburi.NewWorld()
	s := bt.New(w)
	tree := treeOf(idle(""))
	created := w.Entry(w.Create(components.Agent, components.Blackboard, components.NodeMemory, Position))
	given := spawn(s, tree)
	s.Attach(created, tree).Detach()

	ours := []donburi.IComponentType{components.Agent, components.Blackboard, components.NodeMemory}
	for _, own := range []donburi.IComponentType{body, Position} {
		for subset := range 8 {
			layout := []donburi.IComponentType{own}
			for i, c := range ours {
				if subset>>i&1 == 1 {
					layout = append(layout, c)
				}
			}
			require.NotPanics(t, func() { s.Attach(w.Entry(w.Create(layout...)), tree) })
		}
	}
	s.Update(step)
	assert.True(t, given.Valid())
	assert.Len(t, slices.Collect(s.Agents()), 17)
	assert.Equal(t, 18, donburi.NewQuery(filter.Contains(ours...)).Count(w), "Detach leaves the components, empty")
}

func TestDetachAnEntityThatHasNothingElse(t *testing.T) {
	run := bttest.New(t, treeOf(idle("A")))
	run.Agent.Detach()
	require.True(t, run.Entry.Valid())
	again := run.System.Attach(run.Entry, treeOf(idle("B")))
	run.Update()
	assert.True(t, again.State(again.Root()).Running)
	assert.False(t, run.Agent.Valid(), "the old handle stays dead")
}

func TestAttachAndDetachAllWhileAQueryRuns(t *testing.T) {
	w := donburi.NewWorld()
	s := bt.New(w)
	tree := treeOf(idle(""))
	w.CreateMany(20, body)
	for entry := range body.Iter(w) {
		s.Attach(entry, tree)
	}
	s.Update(step)
	assert.Equal(t, 20, s.Stats().Agents)
	for entry := range body.Iter(w) {
		if a, ok := s.Agent(entry.Entity()); ok {
			a.Detach()
		}
	}
	assert.Empty(t, slices.Collect(s.Agents()))
	assert.Equal(t, 20, w.Len())
}

func TestWorldsShareNothing(t *testing.T) {
	tree := treeOf(reacting())
	one, two := bttest.New(t, tree), bttest.New(t, tree)
	require.Equal(t, one.Agent.Entity(), two.Agent.Entity())
	flag.Set(one.Agent, true)
	one.Advance(time.Second)
	two.Update()
	one.ExpectRunning("Alert")
	one.World.Remove(one.Agent.Entity())
	two.ExpectTrace("1 enter Calm")
	two.ExpectRunning("Calm")
	assert.Less(t, two.System.Now(), 2*step)
}

func TestWorldsRunOnTheirOwnGoroutines(t *testing.T) {
	dynamic := treeOf(bt.Dynamic(slot))
	inner := treeOf(nodes.Add(count, 1))
	var group sync.WaitGroup
	for range 4 {
		s := bt.New(donburi.NewWorld())
		entry := s.World().Entry(s.World().Create(body))
		group.Go(func() {
			a := s.Attach(entry, dynamic)
			slot.Set(a, inner)
			for range 50 {
				s.Update(step)
			}
			assert.Equal(t, 50, count.Get(a))
		})
	}
	group.Wait()
}

func TestClockStopsAtItsEnd(t *testing.T) {
	run := start(t, reacting())
	for range 3 {
		run.System.Update(bt.Never)
		assert.Greater(t, run.Agent.Now(), 290*365*24*time.Hour)
	}
	flag.Set(run.Agent, true)
	run.Update()
	run.ExpectRunning("Alert")
}

func TestSteadyUpdateAllocatesNothing(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	flip := bt.Every(3*step, "", func(c *bt.Context) { flag.Set(c, !flag.Get(c)) })
	tree := treeOf(bt.Selector("").With(flip).Of(
		nodes.Wait(step).With(nodes.IsSet(flag).Aborts(bt.Both), nodes.Cooldown(step).Aborts(bt.LowerPriority)),
		bt.Parallel("", 0).Of(nodes.Wait(2*step), nodes.Add(count, 1)),
	))
	for range 50 {
		spawn(s, tree)
	}
	// The first run is a warm-up, and the second is counted whole, so that a rare allocation is not averaged away.
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 600 {
			s.Update(step)
		}
	}))
}
