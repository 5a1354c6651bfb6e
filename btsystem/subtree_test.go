package btsystem_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/nodes"
)

func TestMappingReachesFunctionNodesAndObservers(t *testing.T) {
	sub := treeOf(bt.Sequence("").With(nodes.IsSet(count).Aborts(bt.Both)).Of(
		once("", func(c *bt.Context) { count.Set(c, count.Get(c)*2) }), idle("Inside")))
	run := start(t, bt.Selector("").Of(bt.Call(sub).Map(count, other), idle("Outside")))
	count.Set(run.Agent, 1)
	run.Update()
	run.ExpectRunning("Outside")
	other.Set(run.Agent, 5)
	run.Update()
	run.ExpectRunning("Inside")
	assert.Equal(t, []int{1, 10}, []int{count.Get(run.Agent), other.Get(run.Agent)})
}

func TestKeyThatTheCallerLacksIsPrivateToEachCall(t *testing.T) {
	j := &journal{}
	own := bt.NewSchema()
	visits := bt.NewKey(own, "Visits", 10)
	sub := bt.Call(bt.MustCompile(own, once("", func(c *bt.Context) {
		visits.Set(c, visits.Get(c)+1)
		j.say(visits.Get(c))
	})))
	run := start(t, bt.Sequence("").Of(sub, sub))
	run.Advance(2 * step)
	j.expect(t, "11", "11", "12", "12")
	assert.Contains(t, panicOf(func() { visits.Get(run.Agent) }), "Visits")
}

func TestDynamicCallFollowsItsSlot(t *testing.T) {
	run := start(t, bt.Selector("").Of(bt.Dynamic(slot).With(nodes.IsSet(slot).Aborts(bt.LowerPriority)), idle("Empty")))
	twin := spawn(run.System, run.Agent.Tree())
	run.Update()
	for _, tree := range []*bt.Tree{treeOf(idle("One")), treeOf(reacting()), nil} {
		slot.Set(run.Agent, tree)
		run.Update()
	}
	run.ExpectTrace("1 enter Empty", "2 exit Empty aborted", "2 enter One", "3 exit One aborted", "3 enter Calm",
		"4 exit Calm aborted", "4 enter Empty")
	assert.True(t, twin.State(twin.Root().Children()[1]).Running)
}

func TestDynamicCallMapsKeys(t *testing.T) {
	run := start(t, bt.Dynamic(slot).Map(count, other))
	slot.Set(run.Agent, treeOf(nodes.Add(count, 1)))
	run.Advance(3 * step)
	assert.Equal(t, []int{0, 3}, []int{count.Get(run.Agent), other.Get(run.Agent)})
}

func TestDynamicCallRefusesToRecurse(t *testing.T) {
	tree := treeOf(bt.Selector("").Of(bt.Dynamic(slot), idle("Bottom")))
	run := start(t, bt.Dynamic(slot))
	slot.Set(run.Agent, tree)
	run.Update()
	run.ExpectTrace("1 enter Bottom")
}

func TestNewTreeInASlotLeavesOtherBranchesRunning(t *testing.T) {
	run := start(t, bt.Parallel("", 0).Of(bt.Dynamic(slot), nodes.Wait(time.Second).Named("Beside")))
	slot.Set(run.Agent, treeOf(idle("One")))
	run.Advance(5 * step)
	slot.Set(run.Agent, treeOf(reacting()))
	run.Advance(time.Second)
	run.ExpectTrace("1 enter One", "1 enter Beside", "6 exit One aborted", "6 enter Calm", "11 exit Beside succeeded")
}

func TestSwitchingABranchOffForOneAgent(t *testing.T) {
	run := start(t, reacting())
	twin, alert := spawn(run.System, run.Agent.Tree()), run.Agent.Tree().Find("Alert")
	flag.Set(run.Agent, true)
	flag.Set(twin, true)
	run.Update()
	run.Agent.SetEnabled(alert, false)
	run.Advance(2 * step)
	assert.True(t, twin.State(alert).Running)
	run.Agent.SetEnabled(alert, true)
	run.Update()
	run.ExpectTrace("1 enter Alert", "2 exit Alert aborted", "2 enter Calm", "4 exit Calm aborted", "4 enter Alert")
}

// counting gives a tree that counts its rounds in a private key.
func counting(j *journal, above func(bt.Service) bt.Node) *bt.Tree {
	own := bt.NewSchema(board)
	visits := bt.NewKey[int](own, "Visits")
	return bt.MustCompile(own, above(bt.Every(0, "", func(c *bt.Context) {
		visits.Set(c, visits.Get(c)+1)
		j.say(visits.Get(c))
	})))
}

func TestTreesOfOneNameInASlotShareNoPrivateKeys(t *testing.T) {
	j := &journal{}
	run := start(t, bt.Dynamic(slot))
	for range 2 {
		slot.Set(run.Agent, counting(j, func(s bt.Service) bt.Node { return bt.Sequence("").Of(idle("").With(s)) }))
		run.Update()
	}
	j.expect(t, "1", "2", "1")
}

func TestCalledTreeKeepsPrivateKeysWhenItsDynamicRootSwitches(t *testing.T) {
	j := &journal{}
	run := start(t, bt.Call(counting(j, func(s bt.Service) bt.Node { return bt.Dynamic(slot).With(s) })))
	for _, name := range []string{"One", "Two", "Three"} {
		slot.Set(run.Agent, treeOf(idle(name)))
		run.Update()
	}
	j.expect(t, "1", "2", "3")
}

// There are more keys than a subtree's table has room for, so some are found only through its callers'.
func TestNestedSubtreesSeeEachKeyOrWhatItIsMappedTo(t *testing.T) {
	schema := bt.NewSchema()
	keys := make([]bt.Key[int], 150)
	for i := range keys {
		keys[i] = bt.NewKey(schema, fmt.Sprint("Key", i), i)
	}
	var seen []int
	tree := bt.MustCompile(schema, once("Read", func(c *bt.Context) {
		for _, key := range keys {
			seen = append(seen, key.Get(c))
		}
	}))
	want := make([]int, len(keys))
	for i := range want {
		want[i] = i
	}
	for _, mapped := range []int{3, 3 + 64, 100} {
		tree = bt.MustCompile(schema, bt.Sequence("").Of(bt.Call(tree).Map(keys[mapped], keys[mapped+1])))
		want[mapped]++
	}
	bttest.New(t, tree).Agent.TakeTurn(0)
	assert.Equal(t, want, seen)
}
