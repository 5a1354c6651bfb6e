package nodes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestLogic(t *testing.T) {
	a, b := nodes.IsSet(Go), nodes.IsSet(Flag)
	for _, x := range []bool{false, true} {
		for _, y := range []bool{false, true} {
			set := func(agent bt.Agent) { Go.Set(agent, x); Flag.Set(agent, y) }
			assert.Equal(t, x && y, passes(t, schema, nodes.And(a, b), set))
			assert.Equal(t, x || y, passes(t, schema, nodes.Or(a, b), set))
			assert.Equal(t, x != y, passes(t, schema, nodes.Or(nodes.And(a, b.Not()), nodes.And(nodes.Not(a), b)), set))
		}
	}
}

func TestLogicObservesAllItsKeys(t *testing.T) {
	condition := nodes.And(nodes.Or(nodes.IsSet(Flag), nodes.Compare(Count, ">", 2)), nodes.Not(nodes.IsSet(Text)))
	r := newRig(t, orIdle(stay("A").With(condition.Aborts(bt.Both))))
	r.expectAsleep()
	Count.Set(r.agent, 3)
	r.run(1)
	Text.Set(r.agent, "stop")
	r.run(1).expect("3 A", "4 A aborted")
}

func TestLogicPollsAPolledCondition(t *testing.T) {
	open := false
	outside := bt.If("Outside", func(*bt.Context) bool { return open })
	r := newRig(t, orIdle(stay("A").With(nodes.And(nodes.IsSet(Go), outside).Aborts(bt.Both)))).run(3)
	open = true
	r.run(1).expect("4 A")
}

func TestCheck(t *testing.T) {
	r := newRig(t, once(bt.Sequence("").Of(nodes.Check(nodes.IsSet(Go)).Named("A"), nodes.Check(nodes.IsSet(Flag)).Named("B"))))
	r.run(1).expect("1 Top", "1 A", "1 A succeeded", "1 B", "1 B failed", "1 Top failed")
}

func TestWhile(t *testing.T) {
	for _, while := range []bt.Decorator{nodes.While(nodes.Compare(Count, "<", 3)), nodes.While(nodes.Compare(Count, ">=", 3)).Not()} {
		r := newRig(t, once(nodes.Add(Count, 1).With(while)))
		r.run(9).expect("1 Top", "3 Top succeeded")
		assert.Equal(t, 3, Count.Get(r.agent))
	}
	newRig(t, once(pass("A").With(nodes.While(nodes.IsSet(Flag))))).run(1).expect("1 Top", "1 Top failed")
}

func TestWhileCutsARoundShortOnlyAsAnObserver(t *testing.T) {
	for mode, want := range map[bt.AbortMode]string{bt.None: "4 A succeeded", bt.Self: "2 A aborted"} {
		r := newRig(t, orIdle(work("A", 3).With(nodes.While(nodes.IsSet(Go)).Aborts(mode)))).run(1)
		Go.Set(r.agent, false)
		r.run(9).expect("1 A", want)
	}
}
