package btsystem_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/nodes"
)

type handing struct{ out *bt.Handle }

func (h handing) Execute(c *bt.Context) bt.Result {
	*h.out = c.Handle()
	return bt.InProgress
}

type handingSlowly struct{ handing }

func (handingSlowly) Abort(*bt.Context) bt.Result { return bt.InProgress }

func startJob(t *testing.T, impl any) *bttest.Run {
	run := start(t, bt.Selector("").Of(bt.NewTask(impl).Named("Job").With(nodes.IsSet(flag).Not().Aborts(bt.Both)), idle("Rest")))
	run.Update()
	run.ExpectTrace("1 enter Job")
	return run
}

func TestOneOfManyGoroutinesFinishesATask(t *testing.T) {
	var handle bt.Handle
	run := startJob(t, handing{&handle})
	var group sync.WaitGroup
	var accepted atomic.Int32
	for range 8 {
		group.Go(func() {
			if handle.Finish(bt.Failed) {
				accepted.Add(1)
			}
		})
	}
	group.Wait()
	assert.EqualValues(t, 1, accepted.Load())
	run.ExpectTrace()
	run.Update()
	run.ExpectTrace("2 exit Job failed", "2 enter Rest")
}

func TestHandleFinishesWhileUpdatesRun(t *testing.T) {
	var handle bt.Handle
	run := startJob(t, handing{&handle})
	var group sync.WaitGroup
	group.Go(func() { handle.Finish(bt.Failed) })
	run.Advance(100 * step)
	group.Wait()
	run.Update()
	run.ExpectRunning("Rest")
}

func TestOldHandleNeverFinishesALaterRun(t *testing.T) {
	var handle bt.Handle
	run := startJob(t, handing{&handle})
	old := handle
	old.Finish(bt.Failed) // not yet delivered when its run is cut short
	run.Agent.Restart()
	run.Update()
	assert.False(t, old.Live())
	assert.False(t, old.Finish(bt.Failed))
	run.Advance(2 * step)
	run.ExpectRunning("Job")

	assert.True(t, handle.Live())
	run.World.Remove(run.Agent.Entity())
	assert.False(t, handle.Finish(bt.Succeeded))
	assert.False(t, bt.Handle{}.Finish(bt.Succeeded))
}

func TestHandleFinishesALatentAbort(t *testing.T) {
	var handle bt.Handle
	run := startJob(t, handingSlowly{handing{&handle}})
	flag.Set(run.Agent, true)
	run.Advance(3 * step)
	run.ExpectTrace("2 aborting Job")
	assert.True(t, handle.Finish(bt.Succeeded))
	run.Update()
	run.ExpectTrace("5 exit Job aborted", "5 enter Rest")
}

func TestHandleWaitsOutAPause(t *testing.T) {
	var handle bt.Handle
	run := startJob(t, handing{&handle})
	run.Agent.Pause()
	handle.Finish(bt.Failed)
	run.Advance(2 * step)
	run.Agent.Resume()
	run.Update()
	run.ExpectTrace("4 exit Job failed", "4 enter Rest")
}
