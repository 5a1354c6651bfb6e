package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSightsWorkGrowsWithTheCrowdAndNoFaster(t *testing.T) {
	small, large := newWatchers(240), newWatchers(2400)
	assert.Greater(t, small.reads, 240*(updatesPerLook+2), "every update builds the index, and every agent looks")
	assert.InDelta(t, 10, float64(large.reads)/float64(small.reads), 1)
}
