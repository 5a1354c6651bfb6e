package conformance

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/nodes"
)

func twinOf(run *bttest.Run) bt.Agent {
	return run.System.Attach(run.World.Entry(run.World.Create(body)), run.Agent.Tree())
}

func runs(a bt.Agent, name string) bool { return a.State(a.Tree().Find(name)).Running }

func TestPitfallAgentsOfOneTreeShareNoKeys(t *testing.T) {
	schema := bt.NewSchema(keys)
	route := bt.NewKey(schema, "Route", []int{1, 2})
	run := bttest.New(t, bt.MustCompile(schema, nodes.Idle().Named("MoveTo").With(
		nodes.Compare(x, nodes.GreaterOrEqual, 0).Aborts(bt.Self).OnValueChange())))
	first := twinOf(run)
	run.Update()
	x.Set(first, 5)
	route.Get(first)[0] = 9
	run.Update()
	run.ExpectTrace("1 enter MoveTo")
	assert.Zero(t, x.Get(run.Agent))
	assert.Equal(t, []int{1, 2}, route.Get(run.Agent))
}

func TestPitfallCloneSurvivesItsOriginal(t *testing.T) {
	run := begin(t, bt.Sequence("").Of(nodes.Wait(2*tick), nodes.Idle().Named("B")))
	entry := run.World.Entry(run.World.Create(components.Agent, components.Blackboard, components.NodeMemory))
	components.Agent.SetValue(entry, components.Agent.GetValue(run.Entry))
	components.Blackboard.SetValue(entry, components.Blackboard.GetValue(run.Entry))
	components.NodeMemory.SetValue(entry, components.NodeMemory.GetValue(run.Entry))
	clone := run.System.Attach(entry, run.Agent.Tree())
	run.Update()
	run.World.Remove(run.Agent.Entity())
	run.Update()
	assert.True(t, runs(clone, "Wait"))
	run.Update()
	assert.True(t, runs(clone, "B"))
}

func squadOf(run *bttest.Run, members ...bt.Agent) bt.Squad {
	squad := run.System.NewSquad(run.World.Entry(run.World.Create(body)), keys)
	for _, a := range members {
		a.JoinSquad(squad)
	}
	return squad
}

func TestPitfallSharedBoardSharesNoRunState(t *testing.T) {
	run := begin(t, bt.Sequence("").Of(nodes.Wait(2*tick).Named("A"), nodes.Idle().Named("B")))
	late := twinOf(run)
	squadOf(run, run.Agent, late)
	x.Set(late, 5)
	run.Advance(2 * tick)
	assert.Equal(t, 5, x.Get(run.Agent))
	assert.True(t, runs(run.Agent, "B") && runs(late, "A"))
}

func TestPitfallSharedWriteWakesEveryMember(t *testing.T) {
	run := begin(t, bt.Selector("").Of(nodes.Idle().Named("A").With(guard(off, bt.LowerPriority)), nodes.Idle()))
	twin := twinOf(run)
	squad := squadOf(run, run.Agent, twin)
	run.Advance(time.Second)
	off.Set(squad, true)
	run.Update()
	assert.True(t, runs(run.Agent, "A") && runs(twin, "A"))
}

func TestPitfallLongChainOfSubtrees(t *testing.T) {
	bare, nested := treeOf(nodes.Idle().Named("A")), treeOf(nodes.Idle())
	for range 5000 {
		bare = treeOf(bt.Call(bare))
	}
	begin(t, bt.Call(bare)).ExpectRunning("A")

	var err error
	for i := 0; i < 5000 && err == nil; i++ {
		nested, err = bt.Compile(keys, bt.Sequence("").Of(bt.Call(nested)))
	}
	assert.ErrorContains(t, err, "nodes deep")
}

func TestPitfallEachCallHasItsOwnMemory(t *testing.T) {
	sub := bt.Call(treeOf(nodes.Wait(2 * time.Second)))
	run := begin(t, onePass(bt.Parallel("", 0).Of(sub.Named("One"), bt.Sequence("").Of(nodes.Wait(time.Second), sub.Named("Two")))))
	run.Advance(4 * time.Second)
	run.ExpectTrace("1 enter One", "11 enter Two", "21 exit One succeeded", "31 exit Two succeeded")
}

// recording calls a tree that appends a key to a list.
func recording(schema *bt.Schema, key bt.Key[int], list *[]int) bt.Node {
	return bt.Call(bt.MustCompile(schema, action(func(c *bt.Context) { *list = append(*list, key.Get(c)) })))
}

func TestPitfallConstantsStayInTheirCall(t *testing.T) {
	var record []int
	own := bt.NewSchema(keys)
	n := bt.NewKey[int](own, "N")
	sub := recording(own, n, &record)
	run := begin(t, bt.Sequence("").Of(sub.Map(n, 1), sub.Map(n, 2)))
	assert.Equal(t, []int{1, 2}, record)
	assert.Panics(t, func() { n.Get(run.Agent) }, "the caller gains no such key")
}

func TestPitfallKeyIsInheritedThroughLevelsThatLackIt(t *testing.T) {
	var record []int
	sub := recording(keys, x, &record)
	for range 2 {
		sub = bt.Call(bt.MustCompile(bt.NewSchema(), bt.Sequence("").Of(sub)))
	}
	begin(t, bt.Sequence("").Of(nodes.SetKey(x, 4), sub))
	assert.Equal(t, []int{4}, record)
}

func TestPitfallMappedKeyIsFirstWrittenAtRunTime(t *testing.T) {
	var record []int
	own := bt.NewSchema()
	target := bt.NewKey[int](own, "Target")
	begin(t, bt.Sequence("").Of(nodes.SetKey(x, 8), recording(own, target, &record).Map(target, x)))
	assert.Equal(t, []int{8}, record)
}

func TestPitfallConstantHasTheTypeOfItsKey(t *testing.T) {
	var record []int
	begin(t, recording(keys, x, &record).Map(x, 3))
	assert.Equal(t, []int{3}, record)
	_, err := bt.Compile(keys, recording(keys, x, &record).Map(x, "abc"))
	require.ErrorContains(t, err, `key "X", which is int`)
}

func TestPitfallPolledGateDoesNotRestartASubtree(t *testing.T) {
	polled := bt.If("", func(c *bt.Context) bool { return off.Get(c) }).Aborts(bt.LowerPriority)
	sub := treeOf(bt.Sequence("").Of(nodes.Wait(time.Second).Named("Wait"), nodes.Idle().Named("B")))
	run := begin(t, bt.Selector("").With(nodes.Loop(nodes.Forever)).Of(nodes.Idle().With(polled), bt.Call(sub)))
	run.Advance(2 * time.Second)
	run.ExpectTrace("1 enter Wait", "11 exit Wait succeeded", "11 enter B")
}
