package nodes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// start counts in Count how often it is started.
func start() bt.Node { return nodes.Add(Count, 1).Named("A") }

func TestDelayStartsItsNodeOnce(t *testing.T) {
	r := newRig(t, once(start().With(nodes.Delay(steps(30)))))
	r.expectAsleep()
	assert.Zero(t, Count.Get(r.run(28).agent))
	r.run(10).expect("1 Top", "1 A", "31 A succeeded", "31 Top succeeded")
	assert.Equal(t, 1, Count.Get(r.agent))
}

func TestAbortedDelayStartsAfresh(t *testing.T) {
	r := newRig(t, guarded(start().With(nodes.Delay(steps(20))))).run(10)
	Go.Set(r.agent, false)
	r.run(5)
	Go.Set(r.agent, true)
	r.run(21).expect("1 A", "11 A aborted", "16 A", "36 A succeeded", "36 A")
	assert.Equal(t, 1, Count.Get(r.agent))
}

func TestDelayDoesNotStretchForARareThinker(t *testing.T) {
	r := newRig(t, once(start().With(nodes.Delay(steps(10))))).run(1)
	r.agent.SetInterval(4)
	assert.Zero(t, Count.Get(r.run(9).agent))
	assert.Equal(t, 1, Count.Get(r.run(4).agent))
}
