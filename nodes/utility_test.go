package nodes_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func utilityRig(t *testing.T, margin, x, y float64, a, b bt.Node) *rig {
	r := newRig(t, once(nodes.UtilitySelector("", nodes.UtilityOptions{Margin: margin}, X, Y).Of(a, b)))
	X.Set(r.agent, x)
	Y.Set(r.agent, y)
	return r
}

func TestUtilityTriesFromTheHighestDown(t *testing.T) {
	r := newRig(t, once(nodes.UtilitySelector("", nodes.UtilityOptions{}, -1.0, 5, -1, -2).Of(fail("A"), fail("B"), pass("C"), pass("D"))))
	r.run(1).expect("1 Top", "1 B", "1 B failed", "1 A", "1 A failed", "1 C", "1 C succeeded", "1 Top succeeded")
}

func TestUtilityChangesItsMindBeyondTheMargin(t *testing.T) {
	r := utilityRig(t, 0.5, 1, 0, stay("A"), stay("B"))
	r.expectAsleep()
	Y.Set(r.agent, 1.5)
	r.run(1).expect("1 Top", "1 A")
	Y.Set(r.agent, 1.75)
	r.run(1).expect("4 A aborted", "4 B")
	Y.Set(r.agent, 0.25)
	r.run(1).expect("5 B aborted", "5 A")
}

func TestUtilityScoresFunctionsAtItsInterval(t *testing.T) {
	hunger := 0.0
	options := nodes.UtilityOptions{Interval: steps(5), Observes: []bt.AnyKey{Flag}}
	r := newRig(t, nodes.UtilitySelector("", options,
		func(*bt.Context) float64 { return 1 }, func(*bt.Context) float64 { return hunger }).Of(stay("A"), stay("B")))
	r.expectAsleep()
	hunger = 2
	r.agent.Recheck()
	r.run(5).expect("1 A", "6 A aborted", "6 B")
	hunger = 0
	Flag.Set(r.agent, true)
	r.run(1).expect("8 B aborted", "8 A")
}

func TestUtilityDoesNotAbortForAChildThatCannotRun(t *testing.T) {
	r := utilityRig(t, 0, 1, 2, stay("A"), stay("B").With(nodes.IsSet(Flag))).run(1)
	Y.Set(r.agent, 3)
	r.run(1).expect("1 Top", "1 A")
	Flag.Set(r.agent, true)
	Y.Set(r.agent, 4)
	r.run(1).expect("3 A aborted", "3 B")
}

func TestUtilityDoesNotReturnToAChildThatFailed(t *testing.T) {
	r := utilityRig(t, 0, 1, 2, stay("A"), fail("B")).run(1)
	Y.Set(r.agent, 3)
	r.run(2).expect("1 Top", "1 B", "1 B failed", "1 A")
}

func TestUtilityLeavesOutNaN(t *testing.T) {
	nan := math.NaN()
	utilityRig(t, 0, nan, nan, stay("A"), stay("B")).run(1).expect("1 Top", "1 Top failed")

	r := utilityRig(t, 0, nan, -1, stay("A"), stay("B")).run(1)
	X.Set(r.agent, -5)
	Y.Set(r.agent, nan)
	r.run(1).expect("1 Top", "1 B", "2 B aborted", "2 A")
}

func TestAScoreThatReadsTheWorldIsPolledUnlessThereIsAnInterval(t *testing.T) {
	for interval, want := range map[int]string{0: "4 B", 5: "6 B"} {
		danger := 0.0
		score := bt.Computed("danger", func(*bt.Context) float64 { return danger })
		r := newRig(t, nodes.UtilitySelector("", nodes.UtilityOptions{Interval: steps(interval)}, bt.Const(1.0), score).Of(stay("A"), stay("B")))
		assert.Equal(t, interval == 0, r.run(3).system.Stats().Awake > 0, "awake")
		danger = 2
		assert.Equal(t, want, r.run(3).lines[2])
	}
}
