package nodes_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func weights(list ...float64) (values []bt.Value[float64]) {
	for _, w := range list {
		values = append(values, bt.Const(w))
	}
	return values
}

func tally(names []string) map[string]int {
	counts := map[string]int{}
	for _, name := range names {
		counts[name]++
	}
	return counts
}

func TestRandomSelectorFollowsItsWeights(t *testing.T) {
	r := newRig(t, nodes.RandomSelector("", weights(3, 0, 1)...).Of(pass("A"), pass("B"), pass("C")))
	counts := tally(r.run(2000).entries())
	assert.InDelta(t, 1500, counts["A"], 80)
	assert.Equal(t, 2000, counts["A"]+counts["C"])
	assert.Zero(t, counts["B"])
}

func TestRandomCompositesTryEachChildOnceInEveryOrder(t *testing.T) {
	for result, root := range map[string]bt.Node{
		"failed":    nodes.RandomSelector("R").Of(fail("A"), fail("B"), fail("C")),
		"succeeded": nodes.RandomSequence("R").Of(pass("A"), pass("B"), pass("C")),
	} {
		r, orders := newRig(t, root), map[string]bool{}
		for range 100 {
			assert.Contains(t, r.run(1).lines, fmt.Sprint(r.update, " R ", result))
			order := r.entries()
			assert.ElementsMatch(t, []string{"R", "A", "B", "C"}, order)
			orders[fmt.Sprint(order)] = true
		}
		assert.Len(t, orders, 6)
	}
}

func TestRandomSequenceStopsAtAFailure(t *testing.T) {
	r := newRig(t, nodes.RandomSequence("R").Of(fail(""), fail("")))
	r.run(1).expect("1 R", "1 R failed")
}

func TestRandomSelectorMovesOnFromRefusalsAndSelfAborts(t *testing.T) {
	r := newRig(t, once(nodes.RandomSelector("").Of(
		stay("A").With(nodes.IsSet(Flag)), stay("B").With(nodes.TimeLimit(step)), stay("").With(nodes.TimeLimit(step)))))
	assert.Contains(t, r.run(9).lines, "3 Top failed")
	assert.Equal(t, []string{"Top", "B"}, r.entries())
}

func TestBadWeightsInKeys(t *testing.T) {
	for _, composite := range []func(string, ...bt.Value[float64]) bt.Node{nodes.RandomSelector, nodes.RandomSequence} {
		root := once(composite("", bt.From(X), bt.From(Y)).Of(pass("A"), pass("B")))
		for _, bad := range []float64{0, -1, math.NaN()} {
			r := newRig(t, root)
			X.Set(r.agent, bad)
			r.run(1).expect("1 Top", "1 Top failed")
		}
		r := newRig(t, root)
		X.Set(r.agent, math.Inf(1))
		r.run(1).expect("1 Top", "1 A", "1 A succeeded", "1 Top succeeded")
	}
}

func TestAbortedRandomSequenceStartsAFullRound(t *testing.T) {
	r := newRig(t, guarded(once(nodes.RandomSequence("").Of(work("A", 1), work("B", 1), work("C", 1))))).run(3)
	Go.Set(r.agent, false)
	r.run(1).entries()
	Go.Set(r.agent, true)
	assert.ElementsMatch(t, []string{"Top", "A", "B", "C"}, r.run(9).entries())
}
