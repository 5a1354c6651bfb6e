//go:build !race

package btsave

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Under the race detector a sync.Pool drops items on purpose, and hashing a map takes its scratch space from one.
func TestChecksumAllocatesNothing(t *testing.T) {
	g := midGame()
	o := g.options()
	assert.Zero(t, testing.AllocsPerRun(100, func() { _, _ = Checksum(g.System, o) }))
}
