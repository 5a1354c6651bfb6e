package reference

import (
	"slices"
	"time"
)

// passes is a decorator's condition; one that has none passes (rule 4).
func (a *agent) passes(n *node, d *decorator) bool {
	value := a.values[d.keys(d.Key)]
	switch d.Type {
	case IsSet:
		return (value != 0) != d.Not
	case slotFilled:
		return value != 0 && !n.isBeneathCallOf(d.keys(d.Key))
	case Compare:
		return compare(value, d.Op, a.read(d.keys, d.Value)) != d.Not
	case ForEach: // rule 48
		return len(a.items(d)) > 0
	case Cooldown: // rule 27
		return a.isOver(d.timer) != d.Not
	case TimeLimit: // rule 18
		return !n.entered || !a.isOver(d.timer)
	default:
		return true
	}
}

func compare(left Value, op string, right Value) bool {
	switch op {
	case "<":
		return left < right
	case "<=":
		return left <= right
	case "==":
		return left == right
	case "!=":
		return left != right
	case ">=":
		return left >= right
	case ">":
		return left > right
	}
	panic("reference: unknown Compare op " + op)
}

// observes reports whether d has the given abort mode. None asks for any decorator.
func (d *decorator) observes(mode AbortMode) bool { return d.Aborts&mode == mode }

// firstFailing gives the index of the first such decorator that fails, or -1. A node
// that is switched off fails before its first (rule 43).
func (a *agent) firstFailing(n *node, mode AbortMode) int {
	if n.off {
		return 0
	}
	return slices.IndexFunc(n.decorators, func(d *decorator) bool {
		return d.observes(mode) && !a.passes(n, d)
	})
}

func (a *agent) enterHook(n *node, d *decorator) {
	if n.goingBack == nil {
		d.rounds = 0 // rules 12, 47
	}
	switch {
	case d.Type == ForEach:
		d.begun = false
		a.writeItem(d)
	case d.Type == TimeLimit || d.Type == Delay:
		d.timer = timer{a.turn, time.Duration(a.read(d.keys, d.Time))}
	case d.Type == Hold:
		a.write(d.keys, map[string]Value{d.Key: 1})
	case d.Type == Override && !d.OnExit:
		n.overrideNext(d.Child)
	}
}

func (a *agent) exitHook(n *node, d *decorator, own Result) {
	switch {
	case d.Type == Cooldown && (len(d.StartsOn) == 0 || slices.Contains(d.StartsOn, own)):
		d.timer = timer{a.turn, time.Duration(a.read(d.keys, d.Time))}
	case d.Type == Hold:
		a.write(d.keys, map[string]Value{d.Key: 0})
	case d.Type == Override && d.OnExit:
		n.overrideNext(d.Child)
	}
}

// overrideNext is rule 15. A parallel composite has no next child.
func (n *node) overrideNext(child int) {
	if n.parent != nil && !n.parent.isParallel() {
		n.parent.override = n.parent.children[child]
	}
}

// change is a decorator's say in a result (rule 11).
func (d *decorator) change(r Result) Result {
	switch {
	case d.Type == ForceSuccess, d.Type == Invert && r == Failed:
		return Succeeded
	case d.Type == ForceFailure, d.Type == Invert:
		return Failed
	}
	return r
}

// changeBefore passes a result through the decorators listed before one, with no repeats.
func (n *node) changeBefore(index int, r Result) Result {
	for _, d := range slices.Backward(n.decorators[:index]) {
		r = d.change(r)
	}
	return r
}
