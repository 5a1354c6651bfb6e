package conformance

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestPitfallTaskSwapsOrRemovesItsOwnAgent(t *testing.T) {
	var c calls
	swap := func(ctx *bt.Context) { ctx.System().Attach(ctx.Entry(), treeOf(nodes.Idle().Named("U"))) }
	run := begin(t, bt.Sequence("").Of(action(swap).Named("A"), c.task("B", 0)))
	run.Advance(time.Second)
	run.ExpectTrace("1 enter A", "1 exit A aborted", "2 enter U")

	run = begin(t, bt.Sequence("").Of(action(func(ctx *bt.Context) { ctx.Entry().Remove() }).Named("A"), c.task("B", 0)))
	run.Advance(time.Second)
	run.ExpectTrace("1 enter A", "1 exit A aborted")
	c.expect(t, "")
}

type readsOnAbort struct{ read *[]int }

func (readsOnAbort) Execute(*bt.Context) bt.Result { return bt.InProgress }

func (r readsOnAbort) Abort(c *bt.Context) bt.Result {
	*r.read = append(*r.read, body.GetValue(c.Entry()))
	return bt.Aborted
}

func TestPitfallAbortHookCanStillReadComponents(t *testing.T) {
	var read []int
	run := begin(t, bt.NewTask(readsOnAbort{&read}))
	body.SetValue(run.Entry, 5)
	run.Entry.Remove()
	run.Update()
	assert.Equal(t, []int{5}, read)
}

func TestPitfallMonitorOfARemovedAgent(t *testing.T) {
	run := begin(t, nodes.Wait(time.Second))
	watched := run.Agent.Root()
	run.Entry.Remove()
	twin := run.System.Attach(run.World.Entry(run.World.Create(body)), treeOf(nodes.Wait(time.Second)))
	run.Update()
	assert.True(t, twin.Valid() && !run.Agent.Valid())
	assert.Zero(t, run.Agent.State(watched))
	assert.Empty(t, run.Agent.Values(watched, bt.Detailed))
	assert.Contains(t, btdebug.Dump(run.Agent, bt.Detailed), "gone")
}

// hearsOff ends the whole tree, if it is the first to hear of the key.
type hearsOff struct{ heard *int }

func (hearsOff) Observes() []bt.AnyKey { return []bt.AnyKey{off} }

func (h hearsOff) KeyChanged(c *bt.Context, _ bt.AnyKey) {
	*h.heard++
	c.Agent().Stop()
}

func TestPitfallObserverOfAFinishedBranchIsNotCalled(t *testing.T) {
	heard := 0
	observer := bt.NewDecorator(hearsOff{&heard})
	run := begin(t, bt.Sequence("").With(observer).Of(nodes.Idle().With(observer)))
	set(run, off, true)
	run.Update()
	assert.Equal(t, 1, heard)
}

func TestPitfallStoppedTreeStaysStopped(t *testing.T) {
	var c calls
	stop := bt.Every(0, "", func(ctx *bt.Context) {
		if off.Get(ctx) {
			ctx.Agent().Stop()
		}
	})
	run := begin(t, bt.Sequence("").With(stop).Of(c.task("A", endless), c.task("B", 0)))
	set(run, off, true)
	set(run, off, false)
	run.Advance(time.Second)
	c.expect(t, "A start, A abort, A aborted")
	run.Agent.Restart()
	run.Update()
	c.expect(t, "A start")
}

func TestPitfallReloadOfTheSameNameTakesEffect(t *testing.T) {
	var c calls
	run := begin(t, bt.Sequence("T").Of(c.task("A", endless)))
	run.System.Reload(run.Agent.Tree(), treeOf(bt.Sequence("T").Of(c.task("B", endless))))
	run.Update()
	c.expect(t, "A start, A abort, A aborted, B start")
}

func TestPitfallReloadsLeakNoTrees(t *testing.T) {
	version := func(i int) bt.Node {
		return bt.Selector("").Of(nodes.Idle().With(guard(off, bt.Both)), nodes.Wait(time.Hour+time.Duration(i/2)).Named("A"))
	}
	run := begin(t, version(0))
	var old []weak.Pointer[bt.Tree]
	for i := range 1000 {
		old = append(old, weak.Make(run.Agent.Tree()))
		run.System.Reload(run.Agent.Tree(), treeOf(version(i)))
		run.Update()
	}
	runtime.GC()
	kept := 0
	for _, tree := range old {
		if tree.Value() != nil {
			kept++
		}
	}
	assert.LessOrEqual(t, kept, 2)
	run.ExpectTrace("1 enter A")
}

func TestPitfallSwitchedOffRootAndEmptyComposite(t *testing.T) {
	run := begin(t, nodes.Idle().Named("A"))
	run.Agent.SetEnabled(run.Agent.Root(), false)
	run.Advance(2 * tick)
	run.Agent.SetEnabled(run.Agent.Root(), true)
	run.Update()
	run.ExpectTrace("1 enter A", "2 exit A aborted", "4 enter A")

	_, err := bt.Compile(keys, bt.Sequence(""))
	assert.ErrorContains(t, err, "no children")
}
