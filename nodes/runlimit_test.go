package nodes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestRunLimit(t *testing.T) {
	inner := bt.MustCompile(schema, bt.Sequence("").Of(work("A", 1).With(nodes.RunLimit(2))))
	assert.Equal(t, []string{"A", "A"}, newRig(t, bt.Call(inner)).run(20).entries())
}

func TestRunLimitCountsAnAbortedRun(t *testing.T) {
	r := newRig(t, orIdle(stay("A").With(nodes.IsSet(Go).Aborts(bt.Both), nodes.RunLimit(Limit).Aborts(bt.LowerPriority))))
	Limit.Set(r.agent, 1)
	r.run(1)
	Go.Set(r.agent, false)
	r.run(1)
	Go.Set(r.agent, true)
	r.run(3)
	Limit.Set(r.agent, 2)
	r.run(1).expect("1 A", "2 A aborted", "6 A")
}
