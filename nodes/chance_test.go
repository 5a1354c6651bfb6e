package nodes_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kinome/kinome/nodes"
)

func TestChancePassesItsShareOfTries(t *testing.T) {
	for p, want := range map[float64]int{0: 0, 0.25: 500, 1: 2000, math.NaN(): 0} {
		r := newRig(t, pass("A").With(nodes.Chance(X)))
		X.Set(r.agent, p)
		assert.InEpsilon(t, want+1, len(r.run(2000).entries())+1, 0.1, "probability %v", p)
	}
}

func TestChanceFollowsTheAgentsSeed(t *testing.T) {
	firstTries := map[int]bool{}
	for seed := range uint64(20) {
		r := newRig(t, pass("A").With(nodes.Chance(0.5)))
		r.agent.Seed(seed)
		firstTries[len(r.run(1).entries())] = true
	}
	assert.Len(t, firstTries, 2)
}
