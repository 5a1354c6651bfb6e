package btsystem_test

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// These tests follow the table "From Unreal" in docs/writing-nodes.md, row by row.

type (
	loudTask      struct{ *journal }
	loudDecorator struct{ *journal }
	loudService   struct{ *journal }
	lastChildOnly struct{ *journal }
)

func (n loudTask) Execute(*bt.Context) bt.Result   { n.say("execute"); return bt.InProgress }
func (n loudTask) Abort(*bt.Context) bt.Result     { n.say("abort"); return bt.InProgress }
func (n loudTask) Exit(_ *bt.Context, r bt.Result) { n.say("task exit", r) }

func (n loudTask) Tick(c *bt.Context) bt.Result {
	n.say("tick, aborting:", c.Aborting())
	return bt.Succeeded
}

func (n loudDecorator) Check(c *bt.Context) bool        { return !flag.Get(c) }
func (n loudDecorator) Enter(*bt.Context)               { n.say("decorator enter") }
func (n loudDecorator) Tick(*bt.Context)                { n.say("decorator tick") }
func (n loudDecorator) Refused(*bt.Context)             { n.say("refused") }
func (n loudDecorator) Exit(_ *bt.Context, r bt.Result) { n.say("decorator exit", r) }

func (n loudService) Enter(*bt.Context)               { n.say("service enter") }
func (n loudService) Run(*bt.Context)                 { n.say("run") }
func (n loudService) Exit(_ *bt.Context, r bt.Result) { n.say("service exit", r) }

func (n lastChildOnly) Next(c *bt.Context, previous int, r bt.Result) (int, bt.Result) {
	n.say("next after", previous)
	if previous < 0 {
		return len(c.Place().Children()) - 1, bt.InProgress
	}
	return 0, r
}

func TestFourKindsOfNode(t *testing.T) {
	j := &journal{}
	run := start(t, bt.Sequence("").Of(
		bt.NewComposite(lastChildOnly{j}).
			With(bt.NewDecorator(loudDecorator{j}), bt.NewService(loudService{j}).Interval(step)).
			Of(idle("Skipped"), bt.NewTask(loudTask{j})),
		idle("End"),
	))
	run.Update()
	j.expect(t, "decorator enter", "service enter", "run", "next after -1", "execute")
	run.Update()
	j.expect(t, "decorator tick", "run", "tick, aborting: false", "task exit succeeded", "next after 1",
		"service exit succeeded", "decorator exit succeeded")
	run.ExpectRunning("End")
}

type halve struct {
	Key bt.AnyKey `accepts:"integer,float"`
}

func (h halve) Execute(c *bt.Context) bt.Result {
	if key, ok := bt.As[int](h.Key); ok {
		key.Set(c, key.Get(c)/2)
	} else if key, ok := bt.As[float64](h.Key); ok {
		key.Set(c, key.Get(c)/2)
	}
	return bt.Succeeded
}

func TestKeyPropertyAcceptsASetOfTypes(t *testing.T) {
	run := start(t, bt.Sequence("").Of(bt.NewTask(halve{count}), bt.NewTask(halve{ratio})))
	count.Set(run.Agent, 5)
	ratio.Set(run.Agent, 5)
	run.Update()
	assert.Equal(t, 2, count.Get(run.Agent))
	assert.Equal(t, 2.5, ratio.Get(run.Agent))
	assert.ErrorContains(t, problemsOf(t, bt.NewTask(halve{whom})), "does not accept Whom")
}

type within struct {
	Radius  float64
	squared float64
}

func (w *within) Check(c *bt.Context) bool { return ratio.Get(c) <= w.squared }

func (w *within) Compile(*bt.Compiler) error {
	if w.Radius == 0 {
		return errors.New("its radius is 0; give it one")
	}
	w.squared = w.Radius * w.Radius
	return nil
}

func TestCompileHookValidatesAndPrecomputes(t *testing.T) {
	impl := &within{Radius: 3}
	run := start(t, idle("Near").With(bt.NewDecorator(impl)))
	assert.Zero(t, impl.squared, "the tree has a copy")
	ratio.Set(run.Agent, 8)
	run.Update()
	run.ExpectRunning("Near")

	p := problemsOf(t, idle("").With(bt.NewDecorator(within{})))[0]
	assert.Equal(t, []string{"its radius is 0", "give it one"}, []string{p.Cause, p.Remedy})
}

type described struct{ succeeds }

func (described) Name() string     { return "Bow" }
func (described) Icon() string     { return "star" }
func (described) Describe() string { return "deeply" }

func (described) Values(c *bt.Context, v bt.Verbosity) []string {
	if v == bt.Detailed {
		return []string{"bowing", fmt.Sprint("count: ", count.Get(c))}
	}
	return []string{"bowing"}
}

func TestNameIconAndDescriptions(t *testing.T) {
	run := start(t, bt.Sequence("").Of(bt.NewTask(described{}), bt.NewTask(succeeds{}).Named("Mine")))
	bow, plain := run.Agent.Root().Children()[0], run.Agent.Root().Children()[1]
	assert.Equal(t, []string{"Bow", "star", "Bow: deeply"}, []string{bow.Name(), bow.Icon(), bow.Description()})
	assert.Equal(t, []string{"Mine", "succeeds"}, []string{plain.Name(), plain.Type()})
	assert.Equal(t, []string{"bowing"}, run.Agent.Values(bow, bt.Basic))
	assert.Equal(t, []string{"bowing", "count: 0"}, run.Agent.Values(bow, bt.Detailed))
}

func TestTextsOfWaitAndCooldown(t *testing.T) {
	for mode, want := range map[bt.AbortMode]string{bt.None: "unlock in 3.2s", bt.LowerPriority: "restart in 3.2s"} {
		run := start(t, bt.Selector("").Of(
			bt.NewTask(succeeds{}).With(nodes.ForceFailure(), nodes.Cooldown(5*time.Second).Aborts(mode)),
			nodes.Wait(time.Second),
		))
		cooldown, wait := run.Agent.Root().Children()[0].Decorators()[1], run.Agent.Root().Children()[1]
		assert.Equal(t, "Wait: 1.0s", wait.Description())
		assert.Equal(t, "Cooldown: lock for 5.0s after execution and return Failed", cooldown.Description())
		run.Update()
		run.System.Update(884 * time.Millisecond)
		assert.Equal(t, []string{"remaining: 0.116s"}, run.Agent.Values(wait, bt.Basic))
		run.System.Update(916 * time.Millisecond)
		assert.Equal(t, []string{want}, run.Agent.Values(cooldown, bt.Basic))
	}
}

func TestLatentAbortAndDecoratorHooks(t *testing.T) {
	j := &journal{}
	run := start(t, bt.NewTask(loudTask{j}).With(bt.NewDecorator(loudDecorator{j}).Aborts(bt.Self)))
	run.Update()
	j.expect(t, "decorator enter", "execute")
	flag.Set(run.Agent, true)
	run.Update()
	j.expect(t, "decorator tick", "abort", "tick, aborting: true", "task exit aborted", "decorator exit aborted", "refused")
}

type napper struct{ *journal }

func (n napper) Execute(c *bt.Context) bt.Result {
	c.WakeAt(c.After(time.Second))
	return bt.InProgress
}

func (n napper) Tick(c *bt.Context) bt.Result {
	n.say("tick in update", c.System().Updates())
	c.WakeAt(bt.Never)
	return bt.InProgress
}

func TestTaskSleepsUntilItsTimer(t *testing.T) {
	j := &journal{}
	start(t, bt.NewTask(napper{j})).Advance(5 * time.Second)
	j.expect(t, "tick in update 11")
}

type endless struct{}

func (endless) Execute(*bt.Context) bt.Result { return bt.InProgress }

func TestAbsentHooksCostNothing(t *testing.T) {
	run := start(t, bt.NewTask(endless{}).With(nodes.IsSet(flag).Not().Aborts(bt.Self), nodes.Invert()))
	run.Advance(2 * step)
	count.Set(run.Agent, 1)
	run.Update()
	run.ExpectRunning("endless")
	assert.Equal(t, bt.Stats{Agents: 1}, run.System.Stats())
	assert.False(t, run.Agent.Root().HasHook("Tick"))
}

type listener struct{ *journal }

func (l listener) Observes() []bt.AnyKey                 { return []bt.AnyKey{flag, count} }
func (l listener) Check(c *bt.Context) bool              { return flag.Get(c) }
func (l listener) StartListening(*bt.Context)            { l.say("start listening") }
func (l listener) StopListening(*bt.Context)             { l.say("stop listening") }
func (l listener) KeyChanged(_ *bt.Context, k bt.AnyKey) { l.say("changed", k) }
func (l listener) AbortModes() []bt.AbortMode            { return []bt.AbortMode{bt.Both, bt.None} }

func TestObserverHearsOfListeningAndOfKeys(t *testing.T) {
	j := &journal{}
	run := start(t, bt.Selector("").Of(idle("High").With(bt.NewDecorator(listener{j})), idle("Low")))
	run.Update()
	j.expect(t, "start listening")
	count.Set(run.Agent, 1)
	other.Set(run.Agent, 1)
	run.Update()
	j.expect(t, "changed Count")
	flag.Set(run.Agent, true)
	run.Update()
	j.expect(t, "changed Flag", "stop listening")
	run.ExpectRunning("High")
}

func TestDecoratorLimitsItsAbortModes(t *testing.T) {
	d := bt.NewDecorator(listener{})
	assert.Equal(t, bt.Both, treeOf(idle("").With(d)).Root().Decorators()[0].AbortMode())
	assert.ErrorContains(t, problemsOf(t, idle("").With(d.Aborts(bt.Self))), "use both or none")
}

// opensAt reads something that is no key, and says when to look again.
type opensAt struct{ at *time.Duration }

func (opensAt) Observes() []bt.AnyKey { return nil }

func (o opensAt) Check(c *bt.Context) bool {
	if c.Now() < *o.at {
		c.WakeAt(*o.at)
	}
	return c.Now() >= *o.at
}

func TestDecoratorIsLookedAtAgainLaterOrNow(t *testing.T) {
	at := time.Second
	run := start(t, bt.Selector("").Of(idle("High").With(bt.NewDecorator(opensAt{&at}).Aborts(bt.Both)), idle("Low")))
	run.Advance(2 * time.Second)
	run.ExpectTrace("1 enter Low", "10 exit Low aborted", "10 enter High")

	at = time.Hour
	run.Update()
	run.ExpectTrace()
	run.Agent.Recheck()
	run.Update()
	run.ExpectRunning("Low")
}

func TestConditionThatNamesNoKeysIsPolled(t *testing.T) {
	open := false
	run := start(t, bt.Selector("").Of(
		idle("High").With(bt.If("", func(*bt.Context) bool { return open }).Aborts(bt.Both)), idle("Low")))
	for _, want := range []string{"Low", "High", "Low", "High"} {
		run.Update()
		run.ExpectRunning(want)
		open = !open
	}
}

func TestHookSeesItsParentAndOverridesTheNextChild(t *testing.T) {
	j := &journal{}
	skip := nodes.OnExit("", func(c *bt.Context, _ bt.Result) {
		node := c.Place().Node()
		j.say(node.Parent().Name(), node.ChildIndex())
		c.SetChildOverride(node.ChildIndex() + 2)
	})
	run := start(t, bt.Sequence("Top").Of(bt.NewTask(succeeds{}), bt.NewTask(succeeds{}).With(skip), idle("Skipped"), idle("Chosen")))
	run.Update()
	j.expect(t, "Top 1")
	run.ExpectRunning("Chosen")
}

type remembering struct{ *journal }

type runCount struct{ runs *[]int } // a pointer, which the collector must see

func (r remembering) InitMemory(_ *bt.Context, m *runCount, why bt.MemoryInit) {
	if r.say("restoring:", why == bt.RestoreSubtree); why == bt.Initialize {
		m.runs = new([]int)
	}
}

func (r remembering) Execute(_ *bt.Context, m *runCount) bt.Result {
	*m.runs = append(*m.runs, 0)
	r.say("run", len(*m.runs))
	return bt.Succeeded
}

func TestMemoryIsPerPlaceAndToldOfItsSubtree(t *testing.T) {
	j := &journal{}
	sub := bt.Call(treeOf(bt.NewTask(remembering{j})))
	run := start(t, bt.Sequence("").Of(sub, sub))
	run.Update()
	assert.ElementsMatch(t, []string{"restoring: false", "run 1", "restoring: false", "run 1"}, j.lines)
	j.lines = nil
	runtime.GC()
	run.Update()
	j.expect(t, "restoring: true", "run 2", "restoring: true", "run 2")
}

func TestExportedFieldsAreProperties(t *testing.T) {
	type shoot struct {
		At       bt.Key[int]
		AimTime  bt.Value[time.Duration] `help:"How long to aim."`
		Spread   float64                 `bt:"cone" min:"0" max:"1"`
		Internal int                     `bt:"-"`
		succeeds
	}
	properties := bt.Properties(shoot{})
	require.Len(t, properties, 3)
	at, aim, cone := properties[0], properties[1], properties[2]
	assert.Equal(t, []string{"at", "aim-time", "cone", "How long to aim."}, []string{at.Name, aim.Name, cone.Name, aim.Help})
	assert.Equal(t, []bool{true, false, true, true}, []bool{at.TakesKey, at.TakesConstant, aim.TakesKey, aim.TakesConstant})
	assert.Equal(t, reflect.TypeFor[time.Duration](), aim.Type)

	var s shoot
	require.NoError(t, at.Set(&s, count))
	require.NoError(t, aim.Set(&s, time.Second))
	require.NoError(t, cone.Set(&s, 2.0))
	require.Error(t, at.Set(&s, flag))
	assert.Equal(t, time.Second, aim.Get(s))
	assert.ErrorContains(t, problemsOf(t, bt.NewTask(s)), "at most 1")
}
