package btsystem_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
)

// squadOf makes a squad that shares the flag, the count, or both.
func squadOf(s *bt.System, hasFlag, hasCount bool) bt.Squad {
	shared := bt.NewSchema()
	if hasFlag {
		bt.NewKey[bool](shared, flag.Name())
	}
	if hasCount {
		bt.NewKey[int](shared, count.Name())
	}
	return s.NewSquad(s.World().Entry(s.World().Create(body)), shared)
}

func TestOfTwoSquadsWithOneKeyTheFirstJoinedCounts(t *testing.T) {
	run := start(t, reacting())
	team, world := squadOf(run.System, true, false), squadOf(run.System, true, true)
	run.Agent.JoinSquad(team)
	run.Agent.AddSquad(world)
	run.Advance(2 * step)

	flag.Set(world, true)
	count.Set(run.Agent, 7)
	run.Update()
	assert.Zero(t, run.System.Stats().Awake, "a hidden key wakes nobody")
	assert.Equal(t, 7, count.Get(world))

	run.World.Remove(team.Entity())
	run.Update()
	run.ExpectRunning("Alert")

	run.Agent.JoinSquad(squadOf(run.System, false, false))
	run.Update()
	run.ExpectRunning("Calm")
	assert.Empty(t, slices.Collect(world.Members()), "JoinSquad replaces")
}

func TestSeveralSquadsAgreeWithPlainListsThroughRestores(t *testing.T) {
	testkit.EachRestore(t, func(t *testing.T, keep testkit.Keep) {
		s, tree, random := bt.New(donburi.NewWorld()), treeOf(reacting()), rand.New(rand.NewPCG(5, 6))
		squads := []bt.Squad{squadOf(s, true, false), squadOf(s, false, true), squadOf(s, true, true)}
		agents, lists := make([]bt.Agent, 200), make([][]bt.Squad, 200)
		for i := range agents {
			agents[i] = spawn(s, tree)
		}
		shuffle := func(lists [][]bt.Squad) {
			for range 300 {
				i, squad := random.IntN(len(agents)), squads[random.IntN(len(squads))]
				switch random.IntN(6) {
				case 0:
					agents[i].JoinSquad(squad)
					lists[i] = []bt.Squad{squad}
				case 1, 2:
					agents[i].RemoveSquad(squad)
					lists[i] = slices.DeleteFunc(lists[i], func(q bt.Squad) bool { return q == squad })
				default:
					agents[i].AddSquad(squad)
					if !slices.Contains(lists[i], squad) {
						lists[i] = append(lists[i], squad)
					}
				}
			}
		}
		for round := range 10 {
			shuffle(lists)
			restore := keep(s, tree)
			shuffle(make([][]bt.Squad, len(agents)))
			restore()
			fresh := treeOf(reacting())
			s.Reload(tree, fresh)
			tree = fresh
			flag.Set(squads[round%2*2], round%4 < 2)
			s.Update(step)

			members := map[bt.Squad][]bt.Agent{}
			for i, agent := range agents {
				require.True(t, slices.Equal(lists[i], slices.Collect(agent.Squads())))
				first := slices.IndexFunc(lists[i], func(q bt.Squad) bool { return flag.In(q) })
				require.Equal(t, first >= 0 && flag.Get(lists[i][first]), agent.State(agent.Root().Children()[0]).Entered)
				for _, squad := range lists[i] {
					members[squad] = append(members[squad], agent)
				}
			}
			for _, squad := range squads {
				require.True(t, slices.Equal(members[squad], slices.Collect(squad.Members())))
			}
		}
		for _, agent := range agents {
			s.Remove(agent.Entity())
		}
		assert.Empty(t, slices.Collect(squads[2].Members()))
	})
}

func TestSeveralSquadsRollBackOntoNewEntitiesWithoutAllocating(t *testing.T) {
	run := start(t, reacting())
	team, world := squadOf(run.System, true, false), squadOf(run.System, false, true)
	run.Agent.AddSquad(team)
	alone, _ := btsave.Checksum(run.System, btsave.Options{})
	run.Agent.AddSquad(world)
	both, _ := btsave.Checksum(run.System, btsave.Options{})
	assert.NotEqual(t, alone, both)
	count.Set(world, 3)

	var snapshot bt.Snapshot
	assert.Zero(t, testkit.Allocations(func() {
		_ = run.System.Snapshot(&snapshot)
		run.Agent.RemoveSquad(team)
		_ = run.System.Restore(&snapshot, nil)
	}))

	old := world.Entity()
	run.World.Remove(old)
	fresh := run.World.Create(body)
	require.NoError(t, run.System.Restore(&snapshot, func(e donburi.Entity) donburi.Entity {
		if e == old {
			return fresh
		}
		return e
	}))
	assert.Equal(t, 3, count.Get(run.Agent))
}

func TestEachSquadHasItsOwnClockInTurnsByHand(t *testing.T) {
	run := start(t, idle(""))
	shared := bt.NewSchema()
	tag := bt.NewKey[nodes.Timer](shared, "Siren")
	team, world := squadOf(run.System, true, false), run.System.NewSquad(run.World.Entry(run.World.Create(body)), shared)
	run.Agent.AddSquad(team)
	run.Agent.AddSquad(world)
	spawn(run.System, run.Agent.Tree()).AddSquad(world)

	nodes.StartTimer(run.Agent, tag, 3*time.Second)
	run.Agent.TakeTurn(2 * time.Second)
	assert.InDelta(t, 2, team.Now().Seconds(), 1e-6)
	assert.InDelta(t, 2, nodes.TimeLeft(run.Agent, tag).Seconds(), 1e-6)
}
