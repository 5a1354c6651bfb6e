package btsystem_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// lodger has no Exit hook, and holds something from its first entry on.
type lodger struct {
	j       *journal
	leaving func(*bt.Context)
}

func (lodger) Enter(_ *bt.Context, holds *bool) { *holds = true }

func (l lodger) Abandoned(c *bt.Context, holds *bool) {
	if *holds {
		*holds = false
		l.j.say("let go")
		if l.leaving != nil {
			l.leaving(c)
		}
	}
}

func TestEveryEndOfAnAgentsStateIsTold(t *testing.T) {
	empty := treeOf(idle(""))
	for name, prepare := range map[string]func(*bt.System, bt.Agent, btsave.Options) (end func()){
		"detach":  func(_ *bt.System, a bt.Agent, _ btsave.Options) func() { return a.Detach },
		"removal": func(_ *bt.System, a bt.Agent, _ btsave.Options) func() { return a.Entry().Remove },
		"close":   func(s *bt.System, _ bt.Agent, _ btsave.Options) func() { return s.Close },
		"swap": func(s *bt.System, a bt.Agent, _ btsave.Options) func() {
			return func() { s.Attach(a.Entry(), empty) }
		},
		"slot": func(s *bt.System, a bt.Agent, _ btsave.Options) func() {
			return func() { slot.Set(a, empty); s.Update(step) }
		},
		"edit": func(s *bt.System, a bt.Agent, _ btsave.Options) func() {
			return func() { s.Reload(slot.Get(a), empty) }
		},
		"panic": func(s *bt.System, a bt.Agent, _ btsave.Options) func() {
			return func() { flag.Set(a, true); assert.Panics(t, func() { s.Update(step) }) }
		},
		"rollback": func(s *bt.System, _ bt.Agent, _ btsave.Options) func() {
			var snapshot bt.Snapshot
			require.NoError(t, s.Snapshot(&snapshot))
			return func() { require.NoError(t, s.Restore(&snapshot, nil)) }
		},
		"load": func(s *bt.System, _ bt.Agent, o btsave.Options) func() {
			data, err := btsave.Save(s, o)
			require.NoError(t, err)
			return func() { require.NoError(t, btsave.Load(s, data, o)) }
		},
		"load of one": func(s *bt.System, a bt.Agent, o btsave.Options) func() {
			data, err := btsave.SaveAgent(a, o)
			require.NoError(t, err)
			return func() {
				_, err := btsave.LoadAgent(s, a.Entry(), data, o)
				require.NoError(t, err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, j := bt.New(donburi.NewWorld()), &journal{}
			inner := treeOf(idle("Inner").With(bt.NewDecorator(lodger{j: j})))
			agent := spawn(s, treeOf(bt.Dynamic(slot).With(bt.Every(0, "", func(c *bt.Context) {
				if flag.Get(c) {
					panic("broken")
				}
			}))))
			slot.Set(agent, inner)
			end := prepare(s, agent, btsave.Options{SameEntities: true, Trees: []*bt.Tree{agent.Tree(), inner}})
			s.Update(step)
			j.expect(t)
			end()
			j.expect(t, "let go")
		})
	}
}

func TestAnAbandonedHookThatMisbehavesSkipsNoOther(t *testing.T) {
	for _, misbehave := range []func(*bt.Context){
		func(*bt.Context) { panic("broken") },
		func(c *bt.Context) { c.System().Remove(c.Entity()) },
	} {
		j := &journal{}
		run := start(t, idle("").With(bt.NewDecorator(lodger{j, misbehave}), bt.NewDecorator(lodger{j, misbehave}), bt.NewDecorator(lodger{j: j})))
		run.Update()
		panicOf(run.Agent.Detach)
		j.expect(t, "let go", "let go", "let go")
	}
}

type oldFashioned struct{ succeeds }

func (oldFashioned) Abandoned() bool     { return false }
func (oldFashioned) Abandon(*bt.Context) {}

func TestAMethodThatOnlyResemblesAbandonedIsNoMistake(t *testing.T) {
	_, err := bt.Compile(board, bt.NewTask(oldFashioned{}))
	assert.NoError(t, err)
}

// stubborn never ends, nor gets done with an abort.
type stubborn struct{}

func (stubborn) Execute(*bt.Context) bt.Result { return bt.InProgress }
func (stubborn) Tick(*bt.Context) bt.Result    { return bt.InProgress }
func (stubborn) Abort(*bt.Context) bt.Result   { return bt.InProgress }

func TestRestartBranchDoesNotWait(t *testing.T) {
	for _, isAborting := range []bool{false, true} {
		run := start(t, bt.Selector("").Of(bt.Sequence("Work").With(nodes.IsSet(flag).Not().Aborts(bt.Self)).Of(bt.NewTask(stubborn{})), idle("Rest")))
		run.Update()
		work := run.Agent.Tree().Find("Work")
		if isAborting {
			flag.Set(run.Agent, true)
			run.Update()
			require.True(t, run.Agent.State(work).Aborting)
		}
		run.Agent.Pause()
		run.Agent.RestartBranch(work)
		assert.False(t, run.Agent.State(work).Entered)
		run.Agent.Resume()
		run.Update()
		run.ExpectRunning(map[bool]string{false: "stubborn", true: "Rest"}[isAborting])
	}
}

func TestTakeTurnFollowsTheTimeScale(t *testing.T) {
	run := start(t, idle(""))
	run.Agent.SetTimeScale(2)
	run.Agent.TakeTurn(step)
	assert.Equal(t, 2*step+1, run.Agent.Now())
}
