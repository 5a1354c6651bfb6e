package btsystem_test

import (
	"log"
	"os"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/nodes"
)

func withBrain(s *bt.System, tree *bt.Tree) *donburi.Entry {
	entry := s.World().Entry(s.World().Create(body, bt.Brain))
	bt.Brain.SetValue(entry, bt.BrainData{Tree: tree})
	return entry
}

func loud(j *journal) *bt.Tree { return treeOf(idle("").With(bt.NewDecorator(loudDecorator{j}))) }

func TestABrainStartsAndStopsItsEntity(t *testing.T) {
	s, j := bt.New(donburi.NewWorld()), &journal{}
	entry := withBrain(s, loud(j))
	s.Update(step)
	assert.Contains(t, j.lines, "decorator enter")

	j.lines = nil
	entry.RemoveComponent(bt.Brain)
	s.Update(step)
	j.expect(t, "decorator exit aborted")
	assert.False(t, bt.AgentOf(entry).Valid())
	assert.True(t, entry.HasComponent(components.Detached))

	donburi.Add(entry, bt.Brain, &bt.BrainData{Tree: treeOf(idle("Again"))})
	s.Update(step)
	assert.Equal(t, []string{"Again"}, components.Agent.Get(entry).Active())
	assert.False(t, entry.HasComponent(components.Detached))
}

func TestABrainWaitsForItsTree(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	entry := withBrain(s, nil)
	s.Update(step)
	assert.False(t, bt.AgentOf(entry).Valid())
	bt.Brain.Get(entry).Tree = treeOf(idle(""))
	s.Update(step)
	assert.Equal(t, 1, s.Stats().Awake)
}

func TestKeysCanBeSetBeforeABrainsFirstUpdate(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	entry := withBrain(s, treeOf(reacting()))
	flag.Set(bt.AgentOf(entry), true)
	s.Update(step)
	assert.Equal(t, []string{"Selector", "Selector/Alert"}, components.Agent.Get(entry).Active())
}

func TestADetachedBrainDoesNotStartAgain(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	entry := withBrain(s, treeOf(idle("")))
	bt.AgentOf(entry).Detach()
	s.Update(step)
	s.Update(step)
	assert.False(t, bt.AgentOf(entry).Valid())
	assert.False(t, entry.HasComponent(bt.Brain))
}

func TestABrainStartsAgainAfterARollbackToBeforeItsStart(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	entry := withBrain(s, treeOf(nodes.Add(count, 1)))
	var snapshot bt.Snapshot
	require.NoError(t, s.Snapshot(&snapshot))
	s.Update(step)
	s.Update(step)
	require.NoError(t, s.Restore(&snapshot, nil))
	s.Update(step)
	assert.Equal(t, 1, count.Get(bt.AgentOf(entry)))
}

func TestAQueryLeavesOutDetachedAgents(t *testing.T) {
	s, tree := bt.New(donburi.NewWorld()), treeOf(idle(""))
	running := donburi.NewQuery(filter.And(filter.Contains(components.Agent), filter.Not(filter.Contains(components.Detached))))
	first := spawn(s, tree).Entry()
	spawn(s, tree)
	spawn(s, tree)
	visited := 0
	for entry := range running.Iter(s.World()) {
		bt.AgentOf(entry).Detach() // it must move no entity under the query
		visited++
	}
	assert.Equal(t, 3, visited)
	s.Update(step)
	assert.Zero(t, running.Count(s.World()))
	s.Attach(first, tree)
	s.Update(step)
	assert.Equal(t, 1, running.Count(s.World()))
}

type startCounter struct{}

func (startCounter) Execute(_ *bt.Context, starts *int) bt.Result {
	*starts++
	return bt.Succeeded
}

func TestAnEntryIsEnough(t *testing.T) {
	s, tree := bt.New(donburi.NewWorld()), treeOf(bt.NewTask(startCounter{}))
	entry := withBrain(s, tree)
	s.Update(step)
	s.Update(step)
	var starts int
	var found *bt.System
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		agent := bt.AgentOf(entry)
		count.Set(agent, count.Get(agent)+1)
		starts, _ = bt.MemoryOf[int](agent, tree.Root())
		found = bt.SystemOf(entry.World)
	}))
	assert.Same(t, s, found)
	assert.Equal(t, []int{11, 2}, []int{count.Get(bt.AgentOf(entry)), starts})
	assert.Contains(t, panicOf(func() { bt.MemoryOf[string](bt.AgentOf(entry), tree.Root()) }), "no memory of type string")
}

func TestZeroedAndCopiedComponentsMisleadNobody(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	wolf, sheep := spawn(s, treeOf(idle("Wolf"))), spawn(s, treeOf(idle("Sheep")))
	components.NodeMemory.SetValue(wolf.Entry(), components.NodeMemoryData{})
	components.Blackboard.SetValue(wolf.Entry(), components.Blackboard.GetValue(sheep.Entry()))
	assert.Equal(t, "Wolf", components.Agent.Get(wolf.Entry()).TreeName())
	assert.Equal(t, donburi.Null, components.NodeMemory.Get(wolf.Entry()).Entity())
	assert.Equal(t, sheep.Entity(), components.Blackboard.Get(wolf.Entry()).Entity())

	components.Agent.Set(wolf.Entry(), components.Agent.Get(sheep.Entry()))
	assert.Equal(t, wolf, bt.AgentOf(wolf.Entry()))
	components.Agent.SetValue(wolf.Entry(), components.AgentData{})
	assert.Equal(t, []bt.Agent{wolf, sheep}, []bt.Agent{bt.AgentOf(wolf.Entry()), bt.AgentOf(sheep.Entry())})
}

func clone(entry *donburi.Entry) *donburi.Entry {
	layout := entry.Archetype().ComponentTypes()
	twin := entry.World.Entry(entry.World.Create(layout...))
	for _, component := range layout {
		twin.SetComponent(component, entry.Component(component))
	}
	return twin
}

func TestAClonedEntityDoesNotPassForItsSource(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	attached, brained := spawn(s, treeOf(idle("Wolf"))).Entry(), withBrain(s, treeOf(idle("Sheep")))
	s.Update(step)
	statue, lamb := clone(attached), clone(brained)
	s.Update(step)
	assert.False(t, components.Agent.Get(statue).Attached())
	assert.Nil(t, components.Blackboard.Get(statue).Values())
	assert.True(t, statue.HasComponent(components.Detached))
	for _, entry := range []*donburi.Entry{attached, brained, lamb} {
		assert.Equal(t, entry.Entity(), components.Blackboard.Get(entry).Entity())
		assert.Len(t, components.Agent.Get(entry).Active(), 1)
	}
}

func TestANewSystemTakesOverTheEntitiesOfAClosedOne(t *testing.T) {
	s, tree := bt.New(donburi.NewWorld()), treeOf(idle("Sheep"))
	kept, dropped := withBrain(s, tree), spawn(s, tree).Entry()
	s.Update(step)
	s.Close()
	s = bt.New(s.World())
	bt.Brain.SetValue(kept, bt.BrainData{Tree: tree})
	s.Update(step)
	assert.Equal(t, []string{"Sheep"}, components.Agent.Get(kept).Active())
	assert.True(t, dropped.HasComponent(components.Detached))
}

func TestATurnByHandStopsAnEntityThatHasLostItsBrain(t *testing.T) {
	s, j := bt.New(donburi.NewWorld()), &journal{}
	entry := withBrain(s, loud(j))
	bt.AgentOf(entry).TakeTurn(step)
	j.lines = nil
	entry.RemoveComponent(bt.Brain)
	bt.AgentOf(entry).TakeTurn(step)
	j.expect(t, "decorator exit aborted")
	assert.False(t, bt.AgentOf(entry).Valid())
}

func TestChangingTheTreeOfAStartedBrainIsLoggedOnce(t *testing.T) {
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	s, calm, wild := bt.New(donburi.NewWorld()), treeOf(idle("Calm")), treeOf(idle("Wild"))
	changed, swapped, both := withBrain(s, calm), withBrain(s, calm), withBrain(s, calm)
	s.Update(step)
	bt.Brain.SetValue(changed, bt.BrainData{Tree: wild})
	s.Attach(swapped, wild)
	bt.Brain.SetValue(both, bt.BrainData{Tree: wild})
	s.Attach(both, wild)
	for range 9 {
		s.Update(step)
	}
	assert.Equal(t, 1, strings.Count(logged.String(), "call System.Attach"))
	assert.Contains(t, logged.String(), changed.Entity().String())
}

func TestClosingEndsEveryAgent(t *testing.T) {
	s, j := bt.New(donburi.NewWorld()), &journal{}
	agent := spawn(s, loud(j))
	squad := s.NewSquad(agent.Entry(), board)
	s.Update(step)
	j.lines = nil
	var snapshot bt.Snapshot
	require.NoError(t, s.Snapshot(&snapshot))
	s.Close()
	require.ErrorContains(t, s.Restore(&snapshot, nil), "closed")
	s.Update(step)
	j.expect(t, "decorator exit aborted")
	assert.False(t, agent.Valid() || squad.Valid())
	assert.Nil(t, bt.SystemOf(s.World()))
	assert.Contains(t, panicOf(func() { spawn(s, loud(j)) }), "closed")
}

func TestAHookCanCloseItsSystem(t *testing.T) {
	s, j := bt.New(donburi.NewWorld()), &journal{}
	spawn(s, loud(j))
	spawn(s, treeOf(once("", func(c *bt.Context) { c.System().Close() })))
	s.Update(step)
	assert.Contains(t, j.lines, "decorator exit aborted")
	assert.Zero(t, s.Stats().Agents)
}

func TestADroppedWorldIsCollected(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	spawn(s, treeOf(idle("")))
	dropped := weak.Make(s)
	runtime.GC()
	assert.Nil(t, dropped.Value())
}

func TestAProvidedServiceOutlastsARollback(t *testing.T) {
	s, j := bt.New(donburi.NewWorld()), &journal{}
	bt.Provide(s, j)
	spawn(s, treeOf(once("", func(c *bt.Context) { bt.Provided[*journal](c.System()).say("heard") })))
	var snapshot bt.Snapshot
	require.NoError(t, s.Snapshot(&snapshot))
	require.NoError(t, s.Restore(&snapshot, nil))
	s.Update(step)
	j.expect(t, "heard")
	assert.Contains(t, panicOf(func() { bt.Provided[string](s) }), "Provide")
}
