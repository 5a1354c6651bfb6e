package conformance

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/nodes"
)

// The pitfalls_*_test.go files hold faults that users have reported against other libraries.

var (
	keys = bt.NewSchema()
	k    = bt.NewKey(keys, "K", true)
	off  = bt.NewKey[bool](keys, "Off")
	x    = bt.NewKey[int](keys, "X")
)

// calls lists the hooks that the tasks of a test have had.
type calls struct{ list []string }

// task runs for a number of ticks, or endlessly.
type task struct {
	name  string
	ticks int
	calls *calls
}

const endless = -1

func (t task) note(hook string) { t.calls.list = append(t.calls.list, t.name+" "+hook) }

func (t task) Execute(_ *bt.Context, left *int) bt.Result {
	t.note("start")
	*left = t.ticks
	return t.result(*left)
}

func (t task) Tick(_ *bt.Context, left *int) bt.Result {
	t.note("tick")
	*left--
	return t.result(*left)
}

func (task) result(left int) bt.Result {
	if left == 0 {
		return bt.Succeeded
	}
	return bt.InProgress
}

func (t task) Abort(*bt.Context, *int) bt.Result       { t.note("abort"); return bt.Aborted }
func (t task) Exit(_ *bt.Context, _ *int, r bt.Result) { t.note(r.String()) }

func (c *calls) task(name string, ticks int) bt.Node {
	return bt.NewTask(task{name, ticks, c}).Named(name)
}

// expect compares the calls since the last time.
func (c *calls) expect(t *testing.T, want string) {
	t.Helper()
	assert.Equal(t, want, strings.Join(c.list, ", "))
	c.list = nil
}

func guard(key bt.AnyKey, mode bt.AbortMode) bt.Decorator { return nodes.IsSet(key).Aborts(mode) }
func treeOf(root bt.Node) *bt.Tree                        { return bt.MustCompile(keys, root) }

// onePass runs its children in order, and then nothing more.
func onePass(children ...bt.Node) bt.Node { return bt.Sequence("").Of(children...).Of(nodes.Idle()) }

func action(fn func(*bt.Context)) bt.Node {
	return bt.Do("", func(c *bt.Context) bt.Result {
		fn(c)
		return bt.Succeeded
	})
}

// begin gives an agent that has had its first update, at time zero.
func begin(t *testing.T, root bt.Node) *bttest.Run {
	run := bttest.New(t, treeOf(root), bttest.Options{Components: []donburi.IComponentType{body}})
	run.System.Update(0)
	return run
}

func set(run *bttest.Run, key bt.Key[bool], to bool) {
	key.Set(run.Agent, to)
	run.System.Update(0)
}

func timesEntered(run *bttest.Run, name string) int {
	return len(slices.DeleteFunc(run.Trace(), func(line string) bool { return !strings.HasSuffix(line, " enter "+name) }))
}

func TestPitfallGuardedTaskIsToldOfItsAbort(t *testing.T) {
	var c calls
	run := begin(t, bt.Selector("").Of(c.task("A", endless).With(guard(k, bt.Self)), c.task("B", endless)))
	set(run, k, false)
	run.Update()
	c.expect(t, "A start, A abort, A aborted, B start, B tick")
}

func TestPitfallFinishedTaskIsNotAborted(t *testing.T) {
	var c calls
	run := begin(t, onePass(bt.Sequence("").Of(c.task("A", 4), c.task("B", 0), c.task("C", 3))))
	run.Advance(time.Second)
	run.Agent.Detach()
	c.expect(t, "A start, A tick, A tick, A tick, A tick, A succeeded, B start, B succeeded, C start, C tick, C tick, C tick, C succeeded")
}

func TestPitfallCooldownLetsItsBranchEnd(t *testing.T) {
	var c calls
	run := begin(t, bt.Selector("").With(nodes.Cooldown(time.Second)).Of(c.task("A", 0).With(guard(off, bt.None)), c.task("B", 0)))
	set(run, off, true)
	run.Advance(time.Second)
	c.expect(t, "B start, B succeeded, A start, A succeeded")
}

func TestPitfallDelayStartsItsTaskOnce(t *testing.T) {
	var c calls
	run := begin(t, c.task("A", endless).With(nodes.Delay(3*time.Second)))
	for _, want := range []string{"", "", "A start", "A tick"} {
		run.System.Update(time.Second)
		c.expect(t, want)
	}
}

func TestPitfallOldTaskLetsGoBeforeTheNewOneClaims(t *testing.T) {
	var c calls
	claimed := bt.NewKey[bool](keys, "Claimed")
	run := begin(t, bt.Selector("").Of(
		c.task("A", endless).With(guard(off, bt.LowerPriority), nodes.Hold(claimed)), c.task("B", endless).With(nodes.Hold(claimed))))
	set(run, off, true)
	c.expect(t, "B start, B abort, B aborted, A start")
	assert.True(t, claimed.Get(run.Agent))
}

func TestPitfallParallelAbortsTheChildThatItCutsShort(t *testing.T) {
	var c calls
	begin(t, bt.Selector("").Of(bt.Parallel("", 0).Of(c.task("A", endless), nodes.FinishWithResult(bt.Failed)), c.task("Next", endless)))
	c.expect(t, "A start, A abort, A aborted, Next start")
}

func TestPitfallChildrenOfAParallelAreAbortedOnce(t *testing.T) {
	var c calls
	run := begin(t, bt.Parallel("", 0).With(guard(k, bt.Self)).Of(c.task("A", endless), c.task("B", endless)))
	set(run, k, false)
	run.Advance(time.Second)
	c.expect(t, "A start, B start, A abort, A aborted, B abort, B aborted")
}

func TestPitfallRefusalRunsTheSiblingOnce(t *testing.T) {
	var c calls
	begin(t, bt.Selector("").Of(c.task("A", 0).With(guard(off, bt.None)), c.task("B", 0)))
	c.expect(t, "B start, B succeeded")
}

// picksTarget writes in its enter hook, since a condition may change nothing.
type picksTarget struct{ Passes bool }

func (p picksTarget) Check(*bt.Context) bool { return p.Passes }
func (picksTarget) Enter(c *bt.Context)      { x.Set(c, 7) }

func TestPitfallGuardComesBeforeTheTask(t *testing.T) {
	var c calls
	seen := 0
	begin(t, action(func(c *bt.Context) { seen = x.Get(c) }).With(bt.NewDecorator(picksTarget{true})))
	assert.Equal(t, 7, seen)
	begin(t, c.task("A", 0).With(bt.NewDecorator(picksTarget{false}))).Agent.Detach()
	c.expect(t, "")
}

func TestPitfallCountsDoNotSurviveAnAbort(t *testing.T) {
	for name, loop := range map[string][]bt.Attachment{
		"repeat": {nodes.Loop(3)},
		"retry":  {nodes.Loop(3, bt.Succeeded), nodes.ForceFailure()},
	} {
		run := begin(t, onePass(nodes.Wait(tick).Named("A").With(guard(k, bt.Self), nodes.ForceSuccess()).With(loop...)))
		run.Advance(2 * tick)
		set(run, k, false)
		assert.Equal(t, 3, timesEntered(run, "A"), name)
		set(run, k, true)
		run.Advance(time.Second)
		assert.Equal(t, 6, timesEntered(run, "A"), name)
	}
}

func TestPitfallAbortedDelayStartsAfresh(t *testing.T) {
	var c calls
	run := begin(t, c.task("A", endless).With(guard(k, bt.Self), nodes.Delay(2*time.Second)))
	run.Advance(time.Second)
	set(run, k, false)
	run.Advance(5 * tick)
	set(run, k, true)
	run.Advance(19 * tick)
	c.expect(t, "")
	run.Update()
	c.expect(t, "A start")
	assert.Equal(t, 2, timesEntered(run, "A"))
}

func TestPitfallCooldownOutlivesASwitchOfBranch(t *testing.T) {
	var c calls
	run := begin(t, bt.Selector("").Of(
		c.task("Attack", 0).With(guard(k, bt.Both), nodes.Cooldown(5*time.Second)), nodes.Wait(tick)))
	run.Advance(time.Second)
	set(run, k, false)
	run.Advance(time.Second)
	set(run, k, true)
	run.Advance(29 * tick)
	assert.Equal(t, 1, timesEntered(run, "Attack"))
	run.Update()
	assert.Equal(t, 2, timesEntered(run, "Attack"))
}

func TestPitfallTimersDoNotStretch(t *testing.T) {
	for _, interval := range []int{1, 20} {
		var c calls
		run := bttest.New(t, treeOf(c.task("A", endless).With(nodes.Delay(time.Second))), bttest.Options{Step: time.Second / 60})
		run.Agent.SetInterval(interval)
		for len(run.Trace()) == 0 {
			run.Update()
		}
		run.Advance(time.Second - time.Second/50)
		c.expect(t, "")
		run.Update()
		c.expect(t, "A start")
	}
}

func TestPitfallTimeIsGameTime(t *testing.T) {
	run := begin(t, onePass(nodes.Wait(5*time.Second).Named("A").With(nodes.TimeLimit(10*time.Second))))
	for range 1000 {
		run.System.Update(0)
	}
	run.System.Update(5 * time.Second)
	run.ExpectTrace("1 enter A", "1002 exit A succeeded")
}

func TestPitfallChangeDuringAPauseIsNotLost(t *testing.T) {
	var c calls
	run := begin(t, c.task("A", endless).With(guard(k, bt.Self)))
	run.Agent.Pause()
	set(run, k, false)
	run.Advance(time.Second)
	c.expect(t, "A start")
	run.Agent.Resume()
	run.Update()
	c.expect(t, "A abort, A aborted")
}

func TestPitfallTimeLimitWinsATie(t *testing.T) {
	run := begin(t, nodes.Wait(41*tick).Named("A").With(nodes.TimeLimit(5*time.Second)))
	for range 5 {
		run.System.Update(time.Second)
	}
	run.ExpectTrace("1 enter A", "6 exit A aborted", "6 enter A")
}
