package btsystem_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

type trail struct {
	Seen    []donburi.Entity
	Scratch int `bt:"-"`
}

func TestRestoreCopesWithAgentsSpawnedAndRemoved(t *testing.T) {
	keys := bt.NewSchema(board)
	path := bt.NewKey[trail](keys, "Trail")
	tree := bt.MustCompile(keys, reacting())
	s := bt.New(donburi.NewWorld())
	stays, dies := spawn(s, tree), spawn(s, tree)
	dead := dies.Entity()
	squad := s.NewSquad(s.World().Entry(stays.Entity()), board)
	dies.JoinSquad(squad)
	count.Set(squad, 7)
	whom.Set(stays, dead)
	path.Set(stays, trail{[]donburi.Entity{dead}, 5})
	s.Update(step)

	var snapshot bt.Snapshot
	require.NoError(t, s.Snapshot(&snapshot))
	path.Get(stays).Seen[0] = donburi.Null
	s.Remove(dead)
	late := spawn(s, tree)
	s.Update(step)

	require.ErrorContains(t, s.Restore(&snapshot, nil), "is not in the world")
	require.ErrorContains(t, s.Restore(&snapshot, func(donburi.Entity) donburi.Entity { return stays.Entity() }), "for two agents")
	require.True(t, late.Valid(), "a failed restore changes nothing")

	reborn := s.World().Create(body)
	for range 2 {
		require.NoError(t, s.Restore(&snapshot, func(e donburi.Entity) donburi.Entity {
			if e == dead {
				return reborn
			}
			return e
		}))
		assert.Equal(t, trail{Seen: []donburi.Entity{reborn}}, path.Get(stays))
	}
	back, _ := s.Agent(reborn)
	assert.False(t, late.Valid() || dies.Valid())
	assert.True(t, back.State(tree.Find("Calm")).Entered)
	assert.Equal(t, 7, count.Get(back))
	assert.Equal(t, 1, s.Updates())
	assert.Equal(t, reborn, whom.Get(stays))
	s.Remove(reborn)
	assert.Equal(t, donburi.Null, whom.Get(stays))
}

func TestRestoreRewindsTimersAndGenerators(t *testing.T) {
	run := start(t, nodes.Wait(time.Second, 900*time.Millisecond).Named("Rest"))
	run.Agent.SetTimeScale(1.7)
	run.Advance(time.Second)
	var snapshot bt.Snapshot
	require.NoError(t, run.System.Snapshot(&snapshot))
	before := len(run.Trace())
	run.Advance(10 * time.Second)
	first := run.Trace()[before:]
	require.NotEmpty(t, first)

	require.NoError(t, run.System.Restore(&snapshot, nil))
	run.Advance(10 * time.Second)
	assert.Equal(t, first, run.Trace()[before+len(first):])
}

func TestHandleFromBeforeARestoreIsDead(t *testing.T) {
	var handles []bt.Handle
	run := start(t, bt.Do("Ask", func(c *bt.Context) bt.Result {
		handles = append(handles, c.Handle())
		c.WakeAt(bt.Never)
		return bt.InProgress
	}))
	run.Update()
	var snapshot bt.Snapshot
	require.NoError(t, run.System.Snapshot(&snapshot))
	require.NoError(t, run.System.Restore(&snapshot, nil))
	run.Update()
	assert.False(t, handles[0].Finish(bt.Succeeded))
	run.Update()
	run.ExpectTrace("1 enter Ask", "2 exit Ask failed", "2 enter Ask")
}

func TestSnapshotNamesWhatItCannotCopy(t *testing.T) {
	keys := bt.NewSchema()
	held := bt.NewKey[struct{ At *int }](keys, "Held")
	s := bt.New(donburi.NewWorld())
	held.Set(spawn(s, bt.MustCompile(keys, idle("Root"))), struct{ At *int }{new(1)})
	var snapshot bt.Snapshot
	require.ErrorContains(t, s.Snapshot(&snapshot), `tree "Root", key "Held": field At: a *int cannot be copied`)
	require.ErrorContains(t, s.Restore(&snapshot, nil), "empty")
}

func TestObserversHearOfEntitiesThatARestoreLoses(t *testing.T) {
	for _, inSquad := range []bool{false, true} {
		for _, mapped := range []bool{false, true} {
			run := start(t, bt.Selector("").Of(idle("Hunt").With(nodes.IsSet(whom).Aborts(bt.Both)), idle("Calm")))
			if inSquad {
				run.Agent.JoinSquad(newSquad(run))
			}
			prey := run.World.Create(body)
			whom.Set(run.Agent, prey)
			run.Update()
			var snapshot bt.Snapshot
			require.NoError(t, run.System.Snapshot(&snapshot))
			run.System.Remove(prey)
			require.NoError(t, run.System.Restore(&snapshot, func(e donburi.Entity) donburi.Entity {
				if mapped && e == prey {
					return donburi.Null
				}
				return e
			}))
			run.Update()
			assert.Equal(t, []string{"Calm"}, run.Running(), "in a squad: %v, mapped to none: %v", inSquad, mapped)
		}
	}
}

func TestRestoreMapsEntitiesInsideInterfaces(t *testing.T) {
	keys := bt.NewSchema()
	held := bt.NewKey[[]any](keys, "Held")
	s := bt.New(donburi.NewWorld())
	agent, dead, reborn := spawn(s, bt.MustCompile(keys, idle(""))), s.World().Create(body), s.World().Create(body)
	held.Set(agent, []any{nil, dead})
	var snapshot bt.Snapshot
	require.NoError(t, s.Snapshot(&snapshot))
	require.NoError(t, s.Restore(&snapshot, func(e donburi.Entity) donburi.Entity {
		if e == dead {
			return reborn
		}
		return e
	}))
	assert.Equal(t, []any{nil, reborn}, held.Get(agent))
}

// Under the race detector, a pointer past the end of the last small row would be fatal.
func TestRestoreOfManySmallSquads(t *testing.T) {
	s, empty := bt.New(donburi.NewWorld()), bt.NewSchema()
	var last bt.Squad
	for range 4096 {
		last = s.NewSquad(s.World().Entry(s.World().Create(body)), empty)
	}
	var snapshot bt.Snapshot
	require.NoError(t, s.Snapshot(&snapshot))
	require.NoError(t, s.Restore(&snapshot, nil))
	assert.True(t, last.Valid())
}

// clumsy waits on a handle, and panics after a restore while the flag is set.
type clumsy struct{}

func (clumsy) Execute(c *bt.Context) bt.Result {
	c.Handle()
	return bt.InProgress
}

func (clumsy) Restored(c *bt.Context) {
	if flag.Get(c) {
		panic("dropped it")
	}
}

func TestPanicInARestoredHookLeavesOthersIntact(t *testing.T) {
	s, tree := bt.New(donburi.NewWorld()), treeOf(bt.Selector("").Of(bt.NewTask(clumsy{}), idle("After")))
	first, second := spawn(s, tree), spawn(s, tree)
	flag.Set(first, true)
	s.Update(step)
	var snapshot bt.Snapshot
	require.NoError(t, s.Snapshot(&snapshot))
	assert.Contains(t, panicOf(func() { _ = s.Restore(&snapshot, nil) }), "dropped it")
	s.Update(step)
	assert.True(t, first.Stopped())
	assert.True(t, second.State(tree.Find("After")).Running)
}

func TestRollbackAllocatesNothingOnceWarm(t *testing.T) {
	run := start(t, reacting())
	run.Agent.JoinSquad(newSquad(run))
	run.Update()
	var snapshot bt.Snapshot
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		require.NoError(t, run.System.Snapshot(&snapshot))
		require.NoError(t, run.System.Restore(&snapshot, nil))
	}))
}
