package nodes_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestWaitSleepsUntilItsTimeIsOver(t *testing.T) {
	r := newRig(t, once(work("A", 10)))
	r.run(1).expect("1 Top", "1 A")
	r.expectAsleep()

	place := r.tree.Find("A")
	assert.Equal(t, []string{"remaining: 0.800s"}, r.agent.Values(place, bt.Basic))
	left, total := r.agent.Timer(place)
	assert.InDelta(t, steps(8), left, 10)
	assert.Equal(t, time.Second, total)

	r.run(9).expect("11 A succeeded", "11 Top succeeded")
	_, total = r.agent.Timer(place)
	assert.Zero(t, total)
}

func TestWaitNeedsALaterUpdate(t *testing.T) {
	for _, d := range []time.Duration{0, -time.Hour} {
		r := newRig(t, once(nodes.Wait(Rest).Named("A")))
		Rest.Set(r.agent, d)
		r.run(3).expect("1 Top", "1 A", "2 A succeeded", "2 Top succeeded")
	}
}

func TestWaitsReadTheirKeyWhenTheyStart(t *testing.T) {
	for _, wait := range []bt.Node{nodes.Wait(Rest), nodes.WaitBlackboardTime(Rest)} {
		r := newRig(t, wait.Named("A"))
		Rest.Set(r.agent, steps(3))
		r.run(1)
		Rest.Set(r.agent, step)
		r.run(4).expect("1 A", "4 A succeeded", "4 A", "5 A succeeded", "5 A")
	}
}

func TestAbortedWaitStartsAfresh(t *testing.T) {
	r := newRig(t, guarded(work("A", 4))).run(2)
	Go.Set(r.agent, false)
	r.run(1)
	Go.Set(r.agent, true)
	r.run(5).expect("1 A", "3 A aborted", "4 A", "8 A succeeded", "8 A")
}

func TestWaitDeviatesBothWays(t *testing.T) {
	r := newRig(t, nodes.Wait(steps(5), steps(2)).Named("A"))
	var totals []time.Duration
	for range 1000 {
		_, total := r.run(1).agent.Timer(r.tree.Root())
		totals = append(totals, total)
	}
	assert.InDelta(t, steps(3)+step/10, slices.Min(totals), float64(step/10))
	assert.InDelta(t, steps(7)-step/10, slices.Max(totals), float64(step/10))
}

func TestHugeWaitsDoNotOverflow(t *testing.T) {
	r := newRig(t, nodes.Wait(bt.Never, bt.Never).Named("A"))
	for range 20 {
		r.spawn("")
	}
	assert.Len(t, r.run(5).lines, 21)
}

func TestIdleSleepsUntilAborted(t *testing.T) {
	r := newRig(t, guarded(stay("A")))
	r.expectAsleep()
	Go.Set(r.agent, false)
	r.run(1).expect("1 A", "3 A aborted")
}
