package nodes_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// passingOps lists the comparisons that pass, with a constant and with a key alike.
func passingOps[T comparable](t *testing.T, left, right T, ops ...string) string {
	keys := bt.NewSchema()
	l, r := bt.NewKey(keys, "L", left), bt.NewKey(keys, "R", right)
	if ops == nil {
		ops = nodes.Less.Choices()
	}
	return strings.Join(slices.DeleteFunc(ops, func(op string) bool {
		ok := passes(t, keys, nodes.CompareKeys(l, nodes.Op(op), r), func(bt.Agent) {})
		assert.Equal(t, ok, passes(t, keys, nodes.Compare(l, nodes.Op(op), right), func(bt.Agent) {}))
		return !ok
	}), " ")
}

func TestCompare(t *testing.T) {
	type mood int8
	type point struct{ x, y int }
	assert.Equal(t, "< <= !=", passingOps(t, -1, 2))
	assert.Equal(t, "<= == >=", passingOps(t, 0.5, 0.5))
	assert.Equal(t, "!= >= >", passingOps(t, time.Hour, step))
	assert.Equal(t, "< <= !=", passingOps(t, "ant", "bee"))
	assert.Equal(t, "< <= !=", passingOps[mood](t, -3, 1))
	assert.Equal(t, "!= >= >", passingOps[uint64](t, math.MaxUint64, math.MaxUint64-1))
	assert.Equal(t, "<= == >=", passingOps[float32](t, 0.1, 0.1))
	assert.Equal(t, "!=", passingOps(t, math.NaN(), 1))
	assert.Equal(t, "!=", passingOps(t, true, false, "==", "!="))
	assert.Equal(t, "==", passingOps(t, point{1, 2}, point{1, 2}, "==", "!="))
}

func TestCompareKeysObservesBoth(t *testing.T) {
	r := newRig(t, orIdle(stay("A").With(nodes.CompareKeys(Count, "<", Limit).Aborts(bt.Both))))
	r.expectAsleep()
	Limit.Set(r.agent, 5)
	r.run(1)
	Count.Set(r.agent, 5)
	r.run(1).expect("3 A", "4 A aborted")
}

func TestIsSetFollowsAnEntity(t *testing.T) {
	r := newRig(t, orIdle(stay("A").With(nodes.IsSet(Spot).Aborts(bt.Both))))
	r.expectAsleep()
	spot := r.world.Create(bodyTag)
	Spot.Set(r.agent, spot)
	r.run(1)
	r.world.Remove(spot)
	r.run(1).expect("3 A", "4 A aborted")
}
