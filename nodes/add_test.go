package nodes_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func sum[T nodes.Number](t *testing.T, start, amount T) T {
	keys := bt.NewSchema()
	a, b, other := bt.NewKey(keys, "A", start), bt.NewKey(keys, "B", start), bt.NewKey(keys, "Other", amount)
	r := newRigWith(t, keys, once(bt.Sequence("").Of(nodes.Add(a, amount), nodes.AddFrom(b, other)))).run(1)
	assert.Equal(t, a.Get(r.agent), b.Get(r.agent))
	return a.Get(r.agent)
}

func TestAdd(t *testing.T) {
	type ammo uint8
	assert.Equal(t, -2, sum(t, 3, -5))
	assert.Equal(t, 0.75, sum(t, 0.5, 0.25))
	assert.Equal(t, steps(3), sum(t, step, steps(2)))
	assert.Equal(t, ammo(7), sum[ammo](t, 3, 4))
}

func TestAddStopsAtTheLimits(t *testing.T) {
	assert.Equal(t, uint8(255), sum[uint8](t, 200, 100))
	assert.Equal(t, int8(127), sum[int8](t, 100, 100))
	assert.Equal(t, int8(-128), sum[int8](t, -100, -100))
	assert.Equal(t, bt.Never, sum(t, bt.Never, step))
	assert.Equal(t, int64(math.MinInt64), sum[int64](t, -1, math.MinInt64))
	assert.Equal(t, uint64(math.MaxUint64), sum[uint64](t, math.MaxUint64, 1))
}
