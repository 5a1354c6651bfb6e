package btsystem_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/limits"
	"github.com/kinome/kinome/nodes"
)

type succeeds struct{}

func (succeeds) Execute(*bt.Context) bt.Result { return bt.Succeeded }

type (
	tickWithoutResult struct{ succeeds }
	contextByValue    struct{ succeeds }
	memoryByValue     struct{ succeeds }
	exitWithoutResult struct{ succeeds }
	misspeltAbort     struct{ succeeds }
	checkOnATask      struct{ succeeds }
	twoMemories       struct{ succeeds }
	observesOneKey    struct{ succeeds }
)

func (tickWithoutResult) Tick(*bt.Context)               {}
func (contextByValue) Tick(bt.Context) bt.Result         { return bt.Succeeded }
func (memoryByValue) Tick(*bt.Context, int) bt.Result    { return bt.Succeeded }
func (exitWithoutResult) Exit(*bt.Context)               {}
func (misspeltAbort) Abrot(*bt.Context) bt.Result        { return bt.Aborted } //nolint:misspell // on purpose
func (checkOnATask) Check(*bt.Context) bool              { return true }
func (twoMemories) Tick(*bt.Context, *int) bt.Result     { return bt.Succeeded }
func (twoMemories) Abort(*bt.Context, *string) bt.Result { return bt.Aborted }
func (observesOneKey) Observes() bt.AnyKey               { return flag }

func problemsOf(t *testing.T, root bt.Node) bt.Problems {
	t.Helper()
	tree, err := bt.Compile(board, root)
	require.Nil(t, tree)
	var problems bt.Problems
	require.ErrorAs(t, err, &problems)
	return problems
}

func badNodes() map[string]bt.Node {
	foreign := bt.NewSchema()
	task := nodes.Idle()
	gate := nodes.IsSet(flag).Aborts(bt.Both)
	return map[string]bt.Node{
		`"Stranger" is from another schema`: task.With(nodes.IsSet(bt.NewKey[int](foreign, "Stranger"))),
		`"Flag" is string here, and bool`:   nodes.SetKey(bt.NewKey[string](foreign, "Flag"), "x"),
		"does not accept Flag":              bt.NewTask(halve{Key: flag}),
		"key is missing":                    task.With(nodes.IsSet(bt.Key[int]{})),
		"only a child of a Selector":        task.With(gate),
		"root of the tree that it calls":    bt.Call(treeOf(task.With(gate))),
		"does not allow the abort mode":     task.With(nodes.Cooldown(step).Aborts(bt.Self)),
		"has no condition":                  task.With(nodes.Invert().Aborts(bt.Self)),
		"composite with no children":        bt.Selector(""),
		"is no composite":                   task.Of(task),
		"need":                              bt.Parallel("", 3).Of(task, task),
		"background":                        bt.SimpleParallel("", bt.Immediate).Of(task),
		"nil decorator":                     task.With(nil),
		"it is nil":                         bt.NewTask(nil),
		"function is nil":                   bt.Do("", nil),
		"-1s, a negative time":              nodes.Wait(-time.Second),
		"interval or deviation":             task.With(bt.Every(-step, "", func(*bt.Context) {})),
		"cycle of subtrees":                 bt.Call(nil),
		"make the types agree":              bt.Call(treeOf(task)).Map(count, "abc"),
		"does not have":                     bt.Call(treeOf(task)).Map(bt.NewKey[int](foreign, "Absent"), 1),
		"needs an Execute hook":             bt.NewTask(struct{}{}),
		"needs a Next or a Join":            bt.NewComposite(struct{}{}).Of(task),
	}
}

func TestProblemNamesTreeNodeCauseAndRemedy(t *testing.T) {
	for want, bad := range badNodes() {
		t.Run(want, func(t *testing.T) {
			problems := problemsOf(t, bt.Sequence("Top").Of(idle("Fine"), bad.Named("Bad")))
			require.Len(t, problems, 1)
			p := problems[0]
			assert.ErrorContains(t, p, want)
			assert.Equal(t, "Top", p.Tree)
			assert.Regexp(t, "^Top/Bad(:|$)", p.Path)
			assert.NotEmpty(t, p.Cause)
			assert.NotEmpty(t, p.Remedy)
		})
	}
}

func TestAllProblemsComeAtOnce(t *testing.T) {
	root := bt.Sequence("Top").Of(bt.Node{})
	for _, bad := range badNodes() {
		root = root.Of(bad)
	}
	problems := problemsOf(t, root)
	assert.Len(t, problems, len(badNodes())+1)
	assert.ErrorContains(t, problems[0], "zero Node")
	assert.Contains(t, panicOf(func() { treeOf(root) }), problems.Error())
}

func TestNearlyRightHooksDoNotCompile(t *testing.T) {
	for _, c := range []struct {
		impl any
		hook string
	}{
		{tickWithoutResult{}, "Tick"}, {contextByValue{}, "Tick"}, {memoryByValue{}, "Tick"}, {exitWithoutResult{}, "Exit"},
		{misspeltAbort{}, "Abort"}, {checkOnATask{}, "Check"}, {twoMemories{}, "memory"}, {observesOneKey{}, "Observes"},
	} {
		t.Run(fmt.Sprintf("%T", c.impl), func(t *testing.T) {
			assert.ErrorContains(t, problemsOf(t, bt.NewTask(c.impl).Named("Mine")), c.hook)
		})
	}
}

func TestDepthLimit(t *testing.T) {
	deep := reacting()
	for range limits.Depth - 2 {
		deep = bt.Sequence("").Of(deep)
	}
	run := start(t, deep)
	run.Update()
	flag.Set(run.Agent, true)
	run.Update()
	run.ExpectRunning("Alert")

	assert.ErrorContains(t, problemsOf(t, bt.Sequence("").Of(deep)), "more than 256 nodes deep")
	assert.ErrorContains(t, problemsOf(t, bt.Sequence("").Of(bt.Call(treeOf(deep)))), "more than 256 nodes deep")
}

func TestSizeLimit(t *testing.T) {
	visited := 0
	leaves := make([]bt.Node, limits.Nodes-4)
	leaf := once("", func(*bt.Context) { visited++ })
	for i := range leaves {
		leaves[i] = leaf
	}
	full := bt.Sequence("").Of(leaves...).Of(reacting())
	run := start(t, full)
	run.Update()
	flag.Set(run.Agent, true)
	run.Update()
	run.ExpectRunning("Alert")
	assert.Equal(t, len(leaves), visited)

	assert.ErrorContains(t, problemsOf(t, full.Of(leaf)), "more than 65000 nodes")
}

func TestDoublingBranchesAreRefusedWithoutBeingBuilt(t *testing.T) {
	n := nodes.Idle()
	for range 100 {
		n = bt.Sequence("").Of(n, n)
	}
	assert.ErrorContains(t, problemsOf(t, n), "more than 65000 nodes")
}

func TestBuildersLeaveTheirOriginalAlone(t *testing.T) {
	base := bt.Parallel("", 0).Of(idle("A")).Of(idle("B")).Of(idle("C"))
	left, right := base.Of(idle("L")), base.Of(idle("R"))
	for last, root := range map[string]bt.Node{"L": left, "R": right} {
		run := start(t, root)
		run.Update()
		run.ExpectRunning("A", "B", "C", last)
	}
}

func TestKeyDeclaredAfterTheTreeWasCompiled(t *testing.T) {
	schema := bt.NewSchema()
	var late bt.Key[int]
	tree := bt.MustCompile(schema, once("", func(c *bt.Context) { late.Set(c, late.Get(c)+1) }))
	late = bt.NewKey(schema, "Late", 41)

	run := start(t, idle(""))
	agent := spawn(run.System, tree)
	run.Update()
	assert.Equal(t, 42, late.Get(agent))
}

func TestUnlistedProblemsStillStopFurtherChecks(t *testing.T) {
	missing := bt.If("Missing", nil)
	assert.ErrorContains(t, problemsOf(t, idle("").With(nodes.And(missing, missing))), "its function is nil")

	root := bt.Sequence("")
	for range 1001 {
		root = root.Of(bt.NewTask(nil))
	}
	assert.ErrorContains(t, problemsOf(t, root), "it is nil")
}

type turnsRound struct{}

func (turnsRound) Check(*bt.Context) bool                        { return true }
func (turnsRound) ChangeResult(*bt.Context, bt.Result) bt.Result { return bt.Failed }

func TestNestedConditionMayHaveNoHookThatWouldBeIgnored(t *testing.T) {
	assert.ErrorContains(t, problemsOf(t, idle("").With(nodes.Not(bt.NewDecorator(turnsRound{})))), "more than a condition")
}

// Released programs may compare these, or use them as keys of maps.
var (
	_ map[bt.Place]bool
	_ map[bt.Tree]bool
)
