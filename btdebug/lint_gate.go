package btdebug

import (
	"fmt"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// A fallback is the longest-running branch that a search may come to after a refusal.
type fallback struct {
	node   *bt.Place
	length length
	// mayFail is set if the search may also go on upwards, as Failed.
	mayFail bool
}

// unheardConditions warns of conditions that can refuse a node while the gate beside or above them is open.
// Their passing is not heard, and an open gate does not ask again (rule 22), so a lower branch keeps the agent.
func (l *linter) unheardConditions(n *bt.Place) {
	for _, d := range n.Decorators() {
		if !couldJoinGate(d) || fails.changedBy(before(d)...) != fails {
			continue
		}
		gate := n
		for !hasGate(gate) && isSearched(gate.Parent()) {
			gate = gate.Parent()
		}
		if !hasGate(gate) {
			continue
		}
		if lower := l.fallbackAfter(n); lower.node != nil && lower.length >= leastToWarnOf(d, gate) {
			l.warnUnheard(d, gate, lower)
		}
	}
}

func couldJoinGate(d *bt.Place) bool {
	// A game's condition that limits its abort modes may not allow the remedy.
	mayAbort := !d.HasHook("AbortModes") || isCooldown(d) || builtin(d) == "Token"
	return canRefuse(d) && mayAbort && !isInGate(d)
}

// leastToWarnOf says how long the lower branch must be able to run for a condition to be a mistake.
// Beneath a gate, plain conditions are the usual way to choose, so it takes more.
func leastToWarnOf(d, gate *bt.Place) length {
	switch {
	case d.Node() == gate && d.Aborts() == bt.None:
		return bounded
	case isCooldown(d):
		return unknown
	case slices.ContainsFunc(between(gate, d.Node())[1:], isLaterStep):
		return endless + 1 // it checks the work of earlier steps, as a task that fails would
	}
	return endless
}

func isLaterStep(n *bt.Place) bool { return n.Parent().Flow() == bt.FlowSequence && n.ChildIndex() > 0 }

func (l *linter) warnUnheard(d, gate *bt.Place, lower fallback) {
	where, mode, lacks := "beside a gate", bt.LowerPriority, "has no abort mode"
	if gate != d.Node() {
		where = "beneath the gate of " + gate.Name()
	}
	if d.Aborts() == bt.Self {
		mode, lacks = bt.Both, "aborts only self"
	}
	consequence := "until " + lower.node.Name() + " ends"
	if lower.length == endless {
		consequence = "while " + lower.node.Name() + " runs, which may be for ever"
	}
	cause := fmt.Sprintf("it is %s but %s, so once it has refused %s, nothing tries that again %s", where, lacks, d.Node().Name(), consequence)

	holder := d.Node()
	for holder.Parent().Flow() != bt.FlowSelector {
		holder = holder.Parent()
	}
	remedy := "give it aborts: " + mode.String()
	if holder != d.Node() {
		remedy = "move it up to " + holder.Name() + ", with aborts: " + mode.String()
	}
	if lower.length > bounded {
		remedy += ", or put a TimeLimit on " + lower.node.Name()
	}
	l.warn(d, cause, remedy)
}

// fallbackAfter follows the failure of n up through Sequences, and along Selectors.
func (l *linter) fallbackAfter(n *bt.Place) (longest fallback) {
	for parent := n.Parent(); isSearched(parent); n, parent = parent, parent.Parent() {
		if parent.Flow() == bt.FlowSelector {
			next := l.fallbackFrom(parent, n.ChildIndex()+1)
			if slices.ContainsFunc(between(rootOf(parent), parent), hasTimeLimit) {
				next.length = bounded
			}
			if longest = longer(longest, next); !next.mayFail {
				break
			}
		}
		if fails.changedBy(parent.Decorators()...) != fails || slices.ContainsFunc(parent.Decorators(), loopsForever) {
			break
		}
	}
	return longest
}

// fallbackFrom looks at a Selector's children from one on.
func (l *linter) fallbackFrom(selector *bt.Place, first int) fallback {
	if first == len(selector.Children()) {
		return fallback{mayFail: true}
	}
	child := selector.Children()[first]
	f, known := l.fallbacks[child]
	if !known {
		f = fallback{node: child, length: l.length(child)}
		if l.whenTried(child)&fails != none {
			f = longer(f, l.fallbackFrom(selector, first+1))
		}
		l.fallbacks[child] = f
	}
	return f
}

// longer gives the longer of two fallbacks that follow each other, and the earlier if they tie.
func longer(earlier, later fallback) fallback {
	if earlier.node == nil || later.length > earlier.length {
		return later
	}
	earlier.mayFail = later.mayFail
	return earlier
}
