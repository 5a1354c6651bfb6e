package btsystem_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/nodes"
)

// newSquad shares the flag and the entity key, and no other.
func newSquad(run *bttest.Run) bt.Squad {
	shared := bt.NewSchema()
	bt.NewKey[bool](shared, "Flag")
	bt.NewKey[donburi.Entity](shared, "Whom")
	squad := run.System.NewSquad(run.World.Entry(run.World.Create(body)), shared)
	run.Agent.JoinSquad(squad)
	return squad
}

func TestSquadWriteWakesJustItsObservers(t *testing.T) {
	run := start(t, reacting())
	squad := newSquad(run)
	deaf, outsider := spawn(run.System, treeOf(idle(""))), spawn(run.System, run.Agent.Tree())
	deaf.JoinSquad(squad)
	run.Advance(2 * step)

	flag.Set(deaf, true)
	count.Set(deaf, 1)
	run.Update()
	run.ExpectRunning("Alert")
	assert.Equal(t, 1, run.System.Stats().Awake)
	assert.Equal(t, []any{true, false, 0}, []any{flag.Get(squad), flag.Get(outsider), count.Get(run.Agent)})
	assert.True(t, run.World.Entry(squad.Entity()).HasComponent(components.Squad))

	run.World.Remove(deaf.Entity())
	assert.Equal(t, []bt.Agent{run.Agent}, slices.Collect(squad.Members()))
}

func TestMemberNoticesJoiningAndLeaving(t *testing.T) {
	for name, leave := range map[string]func(*bttest.Run, bt.Squad){
		"leaves":        func(run *bttest.Run, _ bt.Squad) { run.Agent.LeaveSquad() },
		"joins another": func(run *bttest.Run, _ bt.Squad) { newSquad(run) },
		"squad removed": func(run *bttest.Run, squad bt.Squad) { run.World.Remove(squad.Entity()) },
	} {
		t.Run(name, func(t *testing.T) {
			run := start(t, reacting())
			squad := newSquad(run)
			run.Agent.LeaveSquad()
			flag.Set(squad, true)
			run.Update()
			run.Agent.JoinSquad(squad)
			run.Update()
			leave(run, squad)
			run.Update()
			run.ExpectTrace("1 enter Calm", "2 exit Calm aborted", "2 enter Alert", "3 exit Alert aborted", "3 enter Calm")
			assert.Empty(t, slices.Collect(squad.Members()))
		})
	}
}

func TestSquadKeyReachesASwappedTreeAndAMappedSubtree(t *testing.T) {
	own := bt.NewSchema()
	prey := bt.NewKey[donburi.Entity](own, "Prey")
	hunt := bt.MustCompile(own, idle("Hunt").With(nodes.IsSet(prey).Aborts(bt.Both)))

	run := start(t, idle(""))
	squad := newSquad(run)
	run.System.Attach(run.Entry, treeOf(bt.Selector("").Of(bt.Call(hunt).Map(prey, whom), idle("Rest"))))
	run.Update()
	enemy := run.World.Create(body)
	whom.Set(squad, enemy)
	run.Update()
	run.ExpectRunning("Hunt")
	run.World.Remove(enemy)
	run.Update()
	run.ExpectRunning("Rest")
}
