package conformance

import (
	"math"

	"pgregory.net/rapid"

	ref "github.com/kinome/kinome/conformance/internal/reference"
)

// resumingScenarios are thick with Resume, ForEach, fresh calls and utility gates, and run long on restless keys.
// Those rules need several aborts in a row at one place, which trees drawn freely seldom have.
var resumingScenarios = rapid.Custom(func(t *rapid.T) scenario {
	s := ref.Scenario{Trees: map[string]*ref.Node{}, Slots: subtrees, Refusals: true, Keys: map[string]ref.Value{listKey: 3}}
	s.Trees[subtrees[0]] = drawBusy(t, below(t, 2), false, "")
	s.Trees[subtrees[1]] = drawBusy(t, below(t, 2), true, "")
	stun := &ref.Node{Type: ref.Stub, Never: true, Decorators: []ref.Decorator{{Type: ref.IsSet, Key: "C", Aborts: ref.Both}}}
	work := drawBusy(t, 1+below(t, 2), true, subtrees[1])
	work.Decorators = insert(t, work.Decorators, drawResume(t))
	s.Root = &ref.Node{Type: ref.Selector, Children: []*ref.Node{stun, work, {Type: ref.Stub, After: new(3 * tick)}}}
	for update := range 60 {
		key := pick(t, "A", "A", "B", "B", "C", "C", "C", "N", listKey)
		s.Steps = append(s.Steps, tick)
		s.Events = append(s.Events, ref.Event{Update: update + 1, Set: map[string]ref.Value{key: drawValue(t, key)}})
	}
	nameAll(s)
	return scenario{s}
})

// drawBusy may call a subtree, if it is given one whose root may have a gate.
func drawBusy(t *rapid.T, depth int, gate bool, callable string) *ref.Node {
	n := &ref.Node{Type: ref.Stub, After: new(pick(t, tick, 2*tick, 4*tick)), Results: []ref.Result{pick(t, ref.Succeeded, ref.Succeeded, ref.Failed)}}
	switch {
	case callable != "" && oneIn(t, 4):
		n = &ref.Node{Type: ref.Subtree, Tree: subtrees[0], Fresh: true, Map: map[string]ref.Operand{"A": {Const: drawValue(t, "A")}}}
		if gate {
			n.Tree = callable
		}
	case depth > 0:
		n = &ref.Node{Type: pick(t, ref.Selector, ref.Selector, ref.Sequence, ref.Sequence, ref.Utility, ref.Parallel)}
		hearsGates := n.Type == ref.Selector || n.Type == ref.Utility
		n.Children = listOf(t, 2, 3, func(t *rapid.T) *ref.Node { return drawBusy(t, below(t, depth), hearsGates, callable) })
		drawScores(t, n)
	case oneIn(t, 3):
		n.Abort = new(2 * tick)
	case oneIn(t, 2):
		n.Set = map[string]ref.Value{"A": drawValue(t, "A")}
	case oneIn(t, 2):
		n.After = nil
	}
	condition := ref.Decorator{Type: ref.IsSet, Key: pick(t, "A", "B"), Not: oneIn(t, 2), Aborts: pick(t, ref.None, ref.Self)}
	if gate {
		condition.Aborts = pick(t, ref.LowerPriority, ref.LowerPriority, ref.Both)
	}
	if oneIn(t, 2) {
		n.Decorators = append(n.Decorators, condition)
	}
	if oneIn(t, 3) {
		n.Decorators = insert(t, n.Decorators, pick(t, drawResume(t),
			ref.Decorator{Type: ref.Delay, Time: ref.Operand{Const: ref.Value(2 * tick)}},
			ref.Decorator{Type: ref.Loop, Count: 2, AtOnce: oneIn(t, 2)},
			ref.Decorator{Type: ref.ForEach, Key: listKey, Into: "N"},
		))
	}
	return n
}

func drawResume(t *rapid.T) ref.Decorator {
	d := ref.Decorator{Type: ref.Resume, Time: ref.Operand{Const: math.MaxInt64}}
	if oneIn(t, 4) {
		d.Time = drawTimeOperand(t)
	}
	if oneIn(t, 4) {
		d.Key = drawKey(t)
	}
	return d
}

func drawScores(t *rapid.T, n *ref.Node) {
	if n.Type != ref.Utility {
		return
	}
	n.Scores, n.Margin = nil, pick(t, 0, 0, 1)
	for range n.Children {
		n.Scores = append(n.Scores, below(t, 4))
	}
}
