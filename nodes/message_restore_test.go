package nodes_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
)

func TestMessagesAreRestored(t *testing.T) {
	testkit.EachRestore(t, func(t *testing.T, keep testkit.Keep) {
		r := mailRun(t, nodes.WaitForMessage(mailNote, nodes.MessageOptions{Into: mailGot}))
		r.Update()
		nodes.Send(r.Agent, mailNote, 4)
		nodes.Send(r.Agent, mailNote, 5)
		nodes.Send(r.Agent, mailPing, nodes.Pulse{})
		restore := keep(r.System, r.Agent.Tree())
		r.Update()
		nodes.Send(r.Agent, mailNote, 6)
		mailPing.Clear(r.Agent)
		restore()
		assert.Zero(t, mailGot.Get(r.Agent))
		r.Update()
		assert.Equal(t, 4, mailGot.Get(r.Agent))
		assert.Equal(t, []int{5}, takeAllNotes(r.Agent))
		assert.True(t, mailPing.IsSet(r.Agent))
	})
}

func TestBackgroundIsCancelledAndFailsAfterARestore(t *testing.T) {
	testkit.EachRestore(t, func(t *testing.T, keep testkit.Keep) {
		for _, work := range []nodes.Work[int]{workUntilCancelled, func(context.Context) (int, error) { return 1, nil }} {
			withWork(t, work, func(t *testing.T, r *bttest.Run) {
				keep(r.System, r.Agent.Tree())()
				synctest.Wait()
				r.Update()
				r.ExpectResult("Plan", bt.Failed)
				assert.Zero(t, workValue.Get(r.Agent))
			})
		}
	})
}

func TestBackgroundGoesOnThroughAReload(t *testing.T) {
	work := func(ctx context.Context) (int, error) {
		time.Sleep(time.Hour)
		return 42, ctx.Err()
	}
	withWork(t, work, func(t *testing.T, r *bttest.Run) {
		r.System.Reload(r.Agent.Tree(), workTree(nil))
		time.Sleep(2 * time.Hour)
		r.Update()
		assert.Equal(t, 42, workValue.Get(r.Agent))
	})
}
