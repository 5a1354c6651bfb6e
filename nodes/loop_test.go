package nodes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestLoopEnds(t *testing.T) {
	for name, c := range map[string]struct {
		node   bt.Node
		rounds int
		last   string
	}{
		"at its count":        {fail("A").With(nodes.Loop(3)), 3, "3 Top failed"},
		"at its result":       {fail("A").With(nodes.Loop(3, bt.Failed)), 1, "1 Top failed"},
		"out of retries":      {fail("A").With(nodes.Loop(2, bt.Succeeded)), 2, "2 Top failed"},
		"once for a key of 0": {pass("A").With(nodes.Loop(Count)), 1, "1 Top succeeded"},
		"never":               {pass("A").With(nodes.Loop(nodes.Forever)), 10, "10 A succeeded"},
		"inside another":      {pass("A").With(nodes.Loop(2), nodes.Loop(3)), 6, "6 Top succeeded"},
	} {
		r := newRig(t, once(c.node)).run(10)
		assert.Equal(t, c.last, r.lines[len(r.lines)-1], name)
		assert.Len(t, r.entries(), 1+c.rounds, name)
	}
}

func TestLoopCountDoesNotSurviveAnAbort(t *testing.T) {
	r := newRig(t, guarded(once(work("A", 1).With(nodes.Loop(3))))).run(3)
	assert.Equal(t, []string{"round 3 of 3"}, r.agent.Values(r.decorator("A"), bt.Basic))
	Go.Set(r.agent, false)
	r.run(1).entries()
	Go.Set(r.agent, true)
	assert.Equal(t, []string{"Top", "A", "A", "A"}, r.run(10).entries())
}
