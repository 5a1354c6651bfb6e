package nodes_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestDeviationSpreadsATimeWithinItsBounds(t *testing.T) {
	for name, n := range map[string]bt.Node{
		"Delay":     pass("A").With(nodes.RandomDelay(steps(5), steps(2))),
		"TimeLimit": stay("A").With(nodes.RandomTimeLimit(steps(5), steps(2))),
		"Cooldown":  pass("A").With(nodes.CooldownWith(steps(5), nodes.CooldownSettings{Deviation: bt.Const(steps(2))})),
	} {
		r := newRig(t, n)
		var gaps []int
		for last := 0; r.update < 400; {
			if len(r.run(1).entries()) > 0 {
				gaps, last = append(gaps, r.update-last), r.update
			}
		}
		assert.Equal(t, []int{4, 5, 6, 7}, slices.Compact(slices.Sorted(slices.Values(gaps[1:]))), name)
	}
}

func TestWaitUpdatesCountsTheAgentsOwnTurns(t *testing.T) {
	r := newRig(t, once(nodes.WaitUpdates(2).Named("A"))).run(1)
	r.agent.Pause()
	r.run(5).agent.TakeTurn(0)
	assert.Equal(t, []string{"remaining: 1 updates"}, r.agent.Values(r.tree.Find("A"), bt.Basic))
	r.agent.TakeTurn(0)
	r.expect("1 Top", "1 A", "6 A succeeded", "6 Top succeeded")
}
