package nodes_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestKeyTasksWrite(t *testing.T) {
	r := newRig(t, once(bt.Sequence("").Of(
		nodes.SetKey(Count, 7), nodes.CopyKey(Limit, Count), nodes.SetKey(Text, "hi"), nodes.ClearKey(Go),
		nodes.Wait(time.Second), nodes.Timestamp(Rest),
	)))
	r.run(20).expect("1 Top", "11 Top succeeded")
	assert.Equal(t, 7, Limit.Get(r.agent))
	assert.Equal(t, "hi", Text.Get(r.agent))
	assert.False(t, Go.Get(r.agent), "cleared is zero, not the default")
	assert.InDelta(t, steps(11), Rest.Get(r.agent), 20)
}

func TestAWrittenKeyAbortsItsOwnBranch(t *testing.T) {
	newRig(t, guarded(bt.Sequence("A").Of(nodes.SetKey(Go, false), stay("B")))).run(2).expect("1 A", "1 A aborted")
}
