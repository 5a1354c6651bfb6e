package btsystem_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestReloadMatchesNodes(t *testing.T) {
	rest := func(d time.Duration) bt.Node { return nodes.Wait(d).Named("Rest") }
	wait, shut := rest(3*step), nodes.IsSet(flag)
	selector, sequence := bt.Selector("").Of, bt.Sequence("").Of
	undisturbed := []string{"4 exit Rest succeeded", "4 enter Rest"}
	for name, test := range map[string]struct {
		before, after bt.Node
		then          []string
	}{
		"a changed property":       {wait.With(nodes.Cooldown(time.Duration(0))), rest(9 * step).With(nodes.Cooldown(time.Duration(0))), undisturbed},
		"a later sibling":          {selector(wait), selector(wait, idle("New")), undisturbed},
		"a closed higher priority": {selector(wait), selector(idle("New").With(shut), wait), undisturbed},
		"an open higher priority":  {selector(wait), selector(idle("New"), wait), []string{"2 exit Rest aborted", "2 enter New"}},
		"news inside a closed one": {
			selector(selector(idle("").With(shut)), wait), selector(selector(idle("").With(shut), idle("New")), wait),
			[]string{"2 exit Rest aborted", "2 enter New"},
		},
		"a swap of priorities":     {selector(wait, idle("Low")), selector(idle("Low"), wait), []string{"2 exit Rest aborted", "2 enter Low"}},
		"an earlier step":          {sequence(wait), sequence(idle("New"), wait), []string{"4 exit Rest succeeded", "4 enter New"}},
		"the running step gone":    {sequence(wait, idle("Next")), sequence(idle("Next")), []string{"1 exit Rest aborted", "2 enter Next"}},
		"a new type":               {sequence(wait), sequence(idle("Rest")), []string{"1 exit Rest aborted", "2 enter Rest"}},
		"a new root":               {sequence(wait), selector(idle("New")), []string{"1 exit Rest aborted", "2 enter New"}},
		"a new failing observer":   {selector(wait, idle("Low")), selector(wait.With(shut.Aborts(bt.Self)), idle("Low")), []string{"2 exit Rest aborted", "2 enter Low"}},
		"a new side of a parallel": {bt.Parallel("", 0).Of(wait), bt.Parallel("", 0).Of(wait, idle("New")), []string{"2 enter New", "4 exit Rest succeeded"}},
		"the first of two twins edited": {
			sequence(wait, wait, idle("End")), sequence(rest(step), wait, idle("End")), undisturbed,
		},
	} {
		t.Run(name, func(t *testing.T) {
			run := start(t, test.before)
			run.Update()
			run.ExpectTrace("1 enter Rest")
			run.System.Reload(run.Agent.Tree(), treeOf(test.after))
			run.Advance(3 * step)
			run.ExpectTrace(test.then...)
		})
	}
}

func TestReloadEntersAndLeavesChangedDecorators(t *testing.T) {
	run := start(t, idle("Rest"))
	run.Update()
	run.System.Reload(run.Agent.Tree(), treeOf(idle("Rest").With(nodes.Hold(flag))))
	run.Update()
	assert.True(t, flag.Get(run.Agent))
	run.System.Reload(run.Agent.Tree(), treeOf(idle("Rest")))
	assert.False(t, flag.Get(run.Agent))
	run.ExpectTrace("1 enter Rest")
}

func TestReloadKeepsKeysByNameAndType(t *testing.T) {
	run := start(t, idle(""))
	count.Set(run.Agent, 3)
	other.Set(run.Agent, 4)
	edited := bt.NewSchema()
	kept, retyped := bt.NewKey(edited, "Count", 9), bt.NewKey(edited, "Other", "fresh")
	run.System.Reload(run.Agent.Tree(), bt.MustCompile(edited, idle("")))
	assert.Equal(t, 3, kept.Get(run.Agent))
	assert.Equal(t, "fresh", retyped.Get(run.Agent))
}

func TestReloadReachesTreesInSlotsFromInsideAHook(t *testing.T) {
	inner := func(children ...bt.Node) *bt.Tree { return treeOf(bt.Sequence("Inner").Of(children...)) }
	before, after := inner(nodes.Wait(2*step)), inner(nodes.Wait(2*step), idle("New"))
	run := start(t, bt.Dynamic(slot).With(bt.Every(0, "", func(c *bt.Context) {
		if c.System().Updates() == 2 {
			c.System().Reload(before, after)
		}
	})))
	slot.Set(run.Agent, before)
	run.Advance(3 * step)
	run.ExpectTrace("1 enter Inner", "3 enter New")
	assert.Same(t, after, slot.Get(run.Agent))
}

func TestReloadsFromOneUpdateApplyInOrder(t *testing.T) {
	version := func(name string) *bt.Tree { return treeOf(bt.Sequence("").Of(idle(name))) }
	first, second, third := version("First"), version("Second"), version("Third")
	run := start(t, once("", func(c *bt.Context) {
		c.System().Reload(first, second)
		c.System().Reload(second, third)
	}))
	agents := []bt.Agent{spawn(run.System, first), spawn(run.System, first)}
	run.Update()
	for _, agent := range agents {
		assert.Same(t, third, agent.Tree())
	}
}

func TestPanicDuringAReloadLeavesNoAgentOnTheOldTree(t *testing.T) {
	old := treeOf(idle("Old").With(nodes.OnExit("", func(c *bt.Context, _ bt.Result) {
		if flag.Get(c) {
			panic("dropped it")
		}
	})))
	s, fresh := bt.New(donburi.NewWorld()), treeOf(bt.Sequence("").Of(idle("New")))
	first, second := spawn(s, old), spawn(s, old)
	flag.Set(first, true)
	s.Update(step)
	assert.Contains(t, panicOf(func() { s.Reload(old, fresh) }), "dropped it")
	assert.True(t, first.Stopped())
	assert.True(t, first.Tree() == fresh && second.Tree() == fresh)
}

func TestAnEditThatOnlyRepointsAMappingIsHeard(t *testing.T) {
	inner := treeOf(bt.Selector("").Of(idle("Some").With(nodes.IsSet(count).Aborts(bt.Both)), idle("None")))
	run := start(t, bt.Call(inner).Map(count, count))
	other.Set(run.Agent, 1)
	run.Update()
	run.System.Reload(run.Agent.Tree(), treeOf(bt.Call(inner).Map(count, other)))
	run.Update()
	run.ExpectRunning("Some")
}
