package btdebug

import (
	"cmp"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// notEntered explains a node by the place where the way to it leaves the entered nodes.
func (e explainer) notEntered(n *bt.Place) string {
	top := n
	for top.Parent() != nil && !e.State(top.Parent()).Entered {
		top = top.Parent()
	}
	if find(top, e.isNext) != nil || top.Parent() == nil {
		return e.upcoming(top, n) + e.lastFailure(n)
	}
	parent := top.Parent()
	current := e.currentChildren(parent)
	if parent.Flow() == bt.FlowSelector && len(current) > 0 && current[0].ChildIndex() > top.ChildIndex() && !e.isAborting(parent) {
		if obstacle := e.obstacle(top, n); obstacle != "" {
			return obstacle
		}
		return e.unheard(top, n, current[0])
	}
	if parent.Flow() == bt.FlowCustom && len(current) > 0 && hasGate(top) && e.asksToJump(top) && !e.isWatchedNextTurn(top) {
		return e.unnoticed(gateOf(top), whose(top, n, "gate")+" is open now", name(current[0])+" goes on")
	}
	return e.position(top, n, current) + cmp.Or(e.alsoRefused(n), e.lastFailure(n)) + e.blindGate(top)
}

// currentChildren gives the children that are entered or, failing that, about to be tried.
func (e explainer) currentChildren(n *bt.Place) []*bt.Place {
	if entered := e.enteredChildren(n); len(entered) > 0 {
		return entered
	}
	return slices.DeleteFunc(slices.Clone(n.Children()), func(child *bt.Place) bool { return !e.isNext(child) })
}

// subject names the top of the way to n, from n's point of view.
func subject(top, n *bt.Place) string {
	if top == n {
		return "it"
	}
	return name(top) + ", above it,"
}

func (e explainer) upcoming(top, n *bt.Place) string {
	if obstacle := e.obstacle(top, n); obstacle != "" {
		return obstacle
	}
	if parent := top.Parent(); parent != nil && isOneAtATime(parent) {
		if stopping := e.enteredChildren(parent); len(stopping) > 0 {
			return subject(top, n) + " is tried once " + names(stopping) + " has stopped after an abort"
		}
	}
	return subject(top, n) + " is tried in the next turn"
}

func isOneAtATime(n *bt.Place) bool {
	return n.Flow() != bt.FlowParallel && n.Flow() != bt.FlowSimpleParallel
}

// position says what top's parent is doing instead of running it.
func (e explainer) position(top, n *bt.Place, current []*bt.Place) string {
	parent, it := top.Parent(), subject(top, n)
	switch state := e.State(parent); {
	case e.isAborting(parent):
		return name(parent) + ", above it, is being aborted"
	case state.Waiting:
		return name(parent) + ", above it, " + e.heldBack(parent)
	case !state.Running:
		return name(parent) + ", above it, " + e.repeating(parent)
	case parent.Flow() == bt.FlowSimpleParallel && top.ChildIndex() == 1:
		return it + " is not started again, since the main child of " + name(parent) + " has ended"
	case !isOneAtATime(parent):
		return it + " has had its run, and " + name(parent) + " is waiting for " + names(current)
	case len(current) == 0:
		return name(parent) + ", above it, goes on in the next turn"
	case e.State(current[0]).Aborting:
		return name(parent) + ", above it, is waiting for " + name(current[0]) + " to stop after an abort"
	case parent.Flow() == bt.FlowSelector:
		return name(current[0]) + " outranks it"
	case parent.Flow() != bt.FlowSequence:
		return name(parent) + " chose " + name(current[0]) + " instead" + e.valuesBeneath(parent) + e.blindness(parent)
	case current[0].ChildIndex() < top.ChildIndex():
		return it + " comes after " + name(current[0]) + " in " + name(parent)
	}
	return name(parent) + " has moved on to " + name(current[0]) + ", and a Sequence never goes back"
}

// unheard explains a node that could run now, and outranks the current one.
func (e explainer) unheard(top, n, current *bt.Place) string {
	if gate := find(top, e.jumpsNextTurn); gate != nil {
		return e.jumping(gate, n, current)
	}
	if gate := find(top, e.asksToJump); gate != nil && hasGate(gate) {
		return e.unnoticed(gateOf(gate), whose(gate, n, "gate")+" is open now", name(current)+" goes on")
	}
	way := between(top, cmp.Or(e.DryRun(n).Task, n))
	waits := ", so it waits until " + name(current) + " ends"
	refused := slices.IndexFunc(way, func(p *bt.Place) bool { return e.State(p).Refused })
	if refused < 0 {
		return e.history(top, n) + waits + e.failureValues(n)
	}
	for _, p := range way[refused:] {
		if clause := deafCondition(p, n); clause != "" {
			return clause + waits
		}
	}
	switch p := way[refused]; {
	case !hasGate(p):
		return subject(p, n) + " was refused when it was last tried" + waits
	case e.State(p).Listening:
		return whose(p, n, "gate") + " is open, but it led to no task when it opened, and it does not ask again" + waits
	default:
		return whose(p, n, "gate") + " is open, but not listening, since no search has reached it lately" + waits
	}
}

// jumping explains a gate that the next watch finds open. That watch carries out the first request in tree order (rule 17).
func (e explainer) jumping(gate, n, current *bt.Place) string {
	news := whose(gate, n, "gate") + " has just opened"
	if e.State(gate).GateOpen {
		news = "a key that " + whose(gate, n, "gate") + " watches has just changed"
	}
	asksFirst := func(p *bt.Place) bool {
		if !e.State(p).Entered {
			parent := p.Parent()
			needsScore := parent.Flow() == bt.FlowCustom && e.State(parent).Entered
			return !needsScore && e.jumpsNextTurn(p)
		}
		isAbove := p.Index() < gate.Index() && slices.Contains(between(e.Root(), gate), p)
		return isAbove && e.isWatchedNextTurn(p) && (e.Outlook(p).Changed || len(slices.DeleteFunc(selfObservers(p), e.Passes)) > 0)
	}
	switch first := find(e.Root(), asksFirst); {
	case e.State(first).Entered:
		return news + ", but " + name(first) + ", above it, is aborted first"
	case first != gate && excludes(first, gate):
		return news + ", but " + name(first) + " outranks it, and is about to start"
	case e.State(gate).GateOpen:
		return news + ", which interrupts " + name(current) + " in the next turn"
	}
	return news + ", and interrupts " + name(current) + " in the next turn"
}

// excludes reports whether a jump to one node keeps the other from running, as they are not side by side.
func excludes(one, other *bt.Place) bool {
	way := between(rootOf(other), other)
	for !slices.Contains(way, one) {
		one = one.Parent()
	}
	return isOneAtATime(one)
}

// whose names a part of p, from n's point of view.
func whose(p, n *bt.Place, part string) string {
	if p == n {
		return "its " + part
	}
	return "the " + part + " of " + name(p)
}

// history tells how the search got past a branch that was not refused.
func (e explainer) history(top, n *bt.Place) string {
	state := e.State(top)
	clause := subject(top, n) + " was passed over"
	switch state.Last {
	case bt.Succeeded, bt.Failed:
		clause = subject(top, n) + " " + state.Last.String() + " when it last ran"
	case bt.Aborted:
		clause = subject(top, n) + " was aborted when it last ran"
	}
	if state.Listening {
		return clause + ", and its gate, being open already, does not ask again"
	}
	return clause + ", and no gate is listening for it"
}

// deafCondition tells of a condition of p that passes, but is no part of a gate.
func deafCondition(p, n *bt.Place) string {
	conditions := slices.DeleteFunc(withHook(p, "Check"), func(d *bt.Place) bool { return !canRefuse(d) })
	deaf := slices.DeleteFunc(slices.Clone(conditions), isInGate)
	if len(deaf) == 0 {
		return ""
	}
	lack := "no abort mode"
	if slices.ContainsFunc(deaf, func(d *bt.Place) bool { return d.AbortMode() != bt.None }) {
		lack = "no lower-priority abort"
	}
	switch {
	case len(conditions) == 1:
		return whose(p, n, "condition") + " passes now, but has " + lack
	case len(deaf) == 1:
		return whose(p, n, "conditions") + " pass now, but " + conditionText(deaf[0]) + " has " + lack
	}
	return whose(p, n, "conditions") + " pass now, but " + names(deaf) + " have " + lack
}
