package nodes_test

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
)

func TestMessagesFromAFile(t *testing.T) {
	ask := nodes.DoUntilMessageDefinition("Ask", "Asks itself.", func(c *bt.Context) bt.Result {
		nodes.Send(c, mailDone, mailGot.Get(c) == 1000)
		return bt.InProgress
	})
	tree := testkit.Load(t, mailKeys, `
  Main:
    type: Selector
    children:
      - type: Ask
        message: Done
        into: Stop
        fresh: true
        decides: true
        decorators: [{type: OnMessage, message: Note, into: Got}]
      - type: Sequence
        children:
          - {type: SendMessage, message: Ping}
          - {type: WaitForMessage, message: Ping}
          - {type: SendMessage, message: Note, value: 1000}
          - {type: Idle}
`, ask)
	r := bttest.New(t, tree)
	r.Update()
	r.ExpectResult("Ask", bt.Succeeded)
	assert.True(t, mailStop.Get(r.Agent))
	assert.Zero(t, testkit.Allocations(r.Update))
}

func TestBackgroundFromAFile(t *testing.T) {
	double := nodes.BackgroundDefinition("Double", "Doubles.", func(_ *bt.Context, n int) nodes.Work[int] {
		return func(context.Context) (int, error) { return 2 * n, nil }
	})
	tree := testkit.Load(t, workKeys, `
  Main:
    type: Sequence
    children:
      - {type: Double, input: 3, into: Value}
      - {type: Double, input: $Value, into: Value, error: Error}
      - {type: Idle}
`, double)
	synctest.Test(t, func(t *testing.T) {
		r := bttest.New(t, tree)
		for range 3 {
			r.Update()
			synctest.Wait()
		}
		assert.Equal(t, 12, workValue.Get(r.Agent))
		assert.Empty(t, workError.Get(r.Agent))
	})
}
