package nodes_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestCooldownReopensItsGate(t *testing.T) {
	r := newRig(t, orIdle(work("A", 1).With(nodes.Cooldown(time.Second).Aborts(bt.LowerPriority))))
	r.run(2).expect("1 A", "2 A succeeded")
	r.expectAsleep()
	assert.Equal(t, []string{"restart in 0.8s"}, r.agent.Values(r.decorator("A"), bt.Basic))
	left, total := r.agent.Timer(r.decorator("A"))
	assert.InDelta(t, steps(8), left, 10)
	assert.Equal(t, time.Second, total)
	r.run(8).expect("12 A")
}

func TestCooldownReadsItsTimeOnLeaving(t *testing.T) {
	r := newRig(t, work("A", 1).With(nodes.Cooldown(Rest))).run(1)
	Rest.Set(r.agent, steps(3))
	r.run(1)
	Rest.Set(r.agent, time.Hour)
	assert.Equal(t, []string{"unlock in 0.3s"}, r.agent.Values(r.decorator("A"), bt.Basic))
	r.run(3).expect("1 A", "2 A succeeded", "5 A")
}

func TestCooldownOutlivesAnAbort(t *testing.T) {
	for want, startsOn := range map[string][]bt.Result{"7 A": nil, "3 A": {bt.Succeeded, bt.Failed}} {
		r := newRig(t, orIdle(stay("A").With(
			nodes.IsSet(Go).Aborts(bt.Both), nodes.Cooldown(steps(5), nodes.CooldownOptions{StartsOn: startsOn}).Aborts(bt.LowerPriority)))).run(1)
		Go.Set(r.agent, false)
		r.run(1)
		Go.Set(r.agent, true)
		r.run(8).expect("1 A", "2 A aborted", want)
	}
}

func TestCooldownInASubtreeKeepsItsTimestamp(t *testing.T) {
	inner := bt.MustCompile(schema, bt.Sequence("").Of(pass("A").With(nodes.Cooldown(steps(3)))))
	newRig(t, bt.Call(inner)).run(4).expect("1 A", "1 A succeeded", "4 A", "4 A succeeded")
}
