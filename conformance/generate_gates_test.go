package conformance

import (
	"pgregory.net/rapid"

	ref "github.com/kinome/kinome/conformance/internal/reference"
)

// drawThicket draws nested branches that mostly fail at gates, above a task that never ends.
// Trees drawn freely seldom keep gates listening deep beneath a branch that has been left.
func drawThicket(t *rapid.T) *ref.Node {
	branches := listOf(t, 1, 2, func(t *rapid.T) *ref.Node { return drawGated(t, 1+below(t, 3), true) })
	last := &ref.Node{Type: ref.Stub, Never: true}
	if oneIn(t, 4) {
		last.Abort = new(tick)
	}
	return &ref.Node{Type: ref.Selector, Children: append(branches, last)}
}

func drawGated(t *rapid.T, depth int, inSelector bool) *ref.Node {
	at := spot{callable: subtrees, gate: inSelector}
	var n *ref.Node
	switch {
	case depth > 0 && !oneIn(t, 4):
		n = &ref.Node{Type: pick(t, ref.Selector, ref.Selector, ref.Selector, ref.Sequence, ref.Utility)}
		if !inSelector {
			n.Type = ref.Selector
		}
		n.Children = listOf(t, 1, 3, func(t *rapid.T) *ref.Node { return drawGated(t, depth-1, n.Type != ref.Sequence) })
		drawScores(t, n)
	case oneIn(t, 8):
		return drawNode(t, at)
	default:
		n = drawTask(t)
		n.Never = false
	}
	if inSelector && (len(n.Children) == 0 || oneIn(t, 4)) {
		gate := ref.Decorator{Type: ref.IsSet, Key: pick(t, "A", "B", "C", "N"), Not: oneIn(t, 6)}
		gate.Aborts = pick(t, ref.LowerPriority, ref.LowerPriority, ref.Both, ref.Both, ref.None)
		gate.ValueChange = gate.Aborts != ref.None && oneIn(t, 6)
		n.Decorators = append(n.Decorators, gate)
	}
	if oneIn(t, 3) {
		n.Decorators = insert(t, n.Decorators, pick(t, drawDecorator(t, at), drawDecorator(t, at),
			ref.Decorator{Type: ref.Delay, Time: ref.Operand{Const: ref.Value(2 * tick)}}, ref.Decorator{Type: ref.Loop, Count: 2}, drawResume(t)))
	}
	return n
}
