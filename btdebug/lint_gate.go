package btdebug

import (
	"fmt"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// unheardConditions warns of conditions that can refuse a node while the gate beside or above them is open.
// Their passing is not heard, and an open gate does not ask again (rule 22), so a lower branch keeps the agent.
func (l *linter) unheardConditions(n *bt.Place) {
	for _, d := range n.Decorators() {
		if !couldJoinGate(d) {
			continue
		}
		gate := n
		for !hasGate(gate) && isSearched(gate.Parent()) {
			gate = gate.Parent()
		}
		if !hasGate(gate) {
			continue
		}
		if lower := l.fallbackAfter(d); lower.node != nil && lower.length >= leastToWarnOf(d, gate) {
			l.warnUnheard(d, gate, lower)
		}
	}
}

func couldJoinGate(d *bt.Place) bool {
	// A game's condition that limits its abort modes may not allow the remedy.
	mayAbort := !d.HasHook("AbortModes") || isCooldown(d) || d.Traits().Depends == bt.DependsOnAgents
	return refusesAsFailed(d) && mayAbort && !isInGate(d)
}

// leastToWarnOf says how long the lower branch must be able to run for a condition to be a mistake.
// Beneath a gate, plain conditions are the usual way to choose, so it takes more.
func leastToWarnOf(d, gate *bt.Place) length {
	switch {
	case d.Node() == gate && d.AbortMode() == bt.None:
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
		where = "beneath the gate of " + name(gate)
	}
	if d.AbortMode() == bt.Self {
		mode, lacks = bt.Both, "aborts only self"
	}
	consequence := "until " + name(lower.node) + " ends"
	if lower.length == endless {
		consequence = "while " + name(lower.node) + " runs, which may be for ever"
	}
	cause := fmt.Sprintf("it is %s but %s, so once it has refused %s, nothing tries that again %s", where, lacks, name(d.Node()), consequence)

	home := d.Node()
	for home.Parent().Flow() != bt.FlowSelector {
		home = home.Parent()
	}
	remedy := "give it aborts: " + mode.String()
	if home != d.Node() {
		remedy = "move it up to " + name(home) + ", with aborts: " + mode.String()
	}
	if lower.length > bounded {
		remedy += ", or put a TimeLimit on " + name(lower.node)
	}
	l.warn(d, cause, remedy)
}
