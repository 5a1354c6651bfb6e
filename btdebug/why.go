package btdebug

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// Why says why a place in an agent's tree is running, or why it is not. Its first line gives the one cause:
//
//	Attack: refused by Cooldown, restart in 1.2s
//	Attack: Flee outranks it
//	Attack: its condition passes now, but has no abort mode, so it waits until Patrol ends
//
// Whatever else is worth knowing follows on indented lines:
//
//	Attack: its branch Fight is refused by "Sees the fox"
//	  Target: none
//	  if tried now, it would be refused by Cooldown, unlock in 0.4s
//
// It calls only pure hooks, so asking changes nothing.
func Why(a bt.Agent, p *bt.Place) string {
	if p == nil {
		return "there is no such node"
	}
	return name(p) + ": " + explainer{a}.place(p)
}

// beneath starts a line of detail.
const beneath = "\n  "

// An explainer's methods give clauses, whose "it" is the place that was asked about.
type explainer struct{ bt.Agent }

func (e explainer) place(p *bt.Place) string {
	if !e.Valid() {
		return "the agent is gone"
	}
	p = p.In(e.Root())
	switch {
	case p == nil:
		return "it is not in the tree that the agent runs now"
	case e.Stopped():
		return "the agent is stopped"
	}
	var clause string
	switch {
	case p != p.Node():
		clause = e.attachment(p)
	case e.State(p).Entered:
		clause = e.entered(p)
	default:
		clause = e.notEntered(p) + e.remembered(p)
	}
	if e.Paused() {
		clause += beneath + "the agent is paused"
	}
	return clause
}

func (e explainer) withValues(clause string, p *bt.Place) string {
	return withValues(clause, valuesOf(e.Agent, p, bt.Basic))
}

func (e explainer) entered(n *bt.Place) string {
	state := e.State(n)
	switch tasks := e.activeBeneath(n); {
	case e.isAborting(n) && n.Kind() == bt.KindTask:
		return "aborted, and taking its time to stop"
	case e.isAborting(n):
		return "aborted, and waiting for " + names(tasks) + " to stop"
	case state.Disabled:
		return "switched off, so it is aborted in the next turn"
	case state.Waiting:
		return "entered, but " + e.heldBack(n)
	case e.missedAbort(n) != "":
		return "still running, because " + e.missedAbort(n)
	case !state.Running:
		return e.repeating(n) + e.unenforced(n)
	case n.Kind() == bt.KindTask:
		return e.withValues("running", n) + e.unenforced(n) + e.blindness(n)
	case len(tasks) == 0:
		return "entered, and goes on in the next turn" + e.unenforced(n)
	case !slices.ContainsFunc(tasks, func(task *bt.Place) bool { return !e.isAborting(task) }):
		return "waiting for " + names(tasks) + " to stop after an abort"
	default:
		return "running " + names(tasks) + e.unenforced(n) + e.blindness(n) + e.blindness(tasks[:min(len(tasks), mostListed)]...)
	}
}

// activeBeneath gives the entered nodes of a branch that have no entered child, the top excepted.
func (e explainer) activeBeneath(n *bt.Place) []*bt.Place {
	var active []*bt.Place
	for _, child := range e.enteredChildren(n) {
		if beneath := e.activeBeneath(child); beneath != nil {
			active = append(active, beneath...)
		} else {
			active = append(active, child)
		}
	}
	return active
}

func (e explainer) enteredChildren(n *bt.Place) []*bt.Place {
	return slices.DeleteFunc(slices.Clone(n.Children()), func(child *bt.Place) bool { return !e.State(child).Entered })
}

func (e explainer) isAborting(n *bt.Place) bool {
	return n != nil && (e.State(n).Aborting || e.isAborting(n.Parent()))
}

func (e explainer) heldBack(n *bt.Place) string {
	holders := withHook(n, "Ready")
	return e.naming("waits for ", holders, "starts in the next turn") + e.blindness(holders...)
}

func (e explainer) repeating(n *bt.Place) string {
	return e.naming("goes round again in the next turn, for ", withHook(n, "Repeat"), "goes round again in the next turn")
}

// naming ends a clause with the decorators that may be its cause, and with the values if there is just one.
func (e explainer) naming(clause string, decorators []*bt.Place, otherwise string) string {
	switch len(decorators) {
	case 0:
		return otherwise
	case 1:
		return e.withValues(clause+name(decorators[0]), decorators[0])
	}
	return clause + names(decorators)
}

func selfObservers(n *bt.Place) []*bt.Place {
	return slices.DeleteFunc(withHook(n, "Check"), func(d *bt.Place) bool { return d.AbortMode()&bt.Self == 0 })
}

// missedAbort tells of a Self observer that fails, though the engine is not about to look.
func (e explainer) missedAbort(n *bt.Place) string {
	failing := slices.DeleteFunc(selfObservers(n), e.Passes)
	if len(failing) == 0 || e.isWatchedNextTurn(n) {
		return ""
	}
	return e.unnoticed(failing, conditionText(failing[0])+" fails now", name(n)+" goes on")
}

// unenforced tells of a condition that fails while its node runs. A cooldown or a limit on runs is meant to.
func (e explainer) unenforced(n *bt.Place) string {
	failing := slices.DeleteFunc(withHook(n, "Check"), e.Passes)
	for _, d := range failing {
		if d.AbortMode()&bt.Self != 0 {
			return beneath + conditionText(d) + " fails now, and aborts it in the next turn"
		}
	}
	for _, d := range failing {
		if !d.HasHook("AbortModes") {
			return beneath + conditionText(d) + " fails now, but does not abort self, so it goes on"
		}
	}
	return e.blindness(selfObservers(n)...)
}

func (e explainer) attachment(p *bt.Place) string {
	n := p.Node()
	entered := e.State(n).Entered
	switch {
	case e.State(p).Disabled:
		return name(n) + " is switched off"
	case entered && e.isAborting(n):
		return "silent while " + name(n) + " is being aborted"
	case isCondition(p):
		return e.withValues(statusOf(e.Agent, p), p) + beneath + e.watching(p)
	case !entered && keepsTime(p):
		return e.withValues("idle until "+name(n)+" is entered", p)
	case !entered:
		return "idle until " + name(n) + " is entered"
	case p.Kind() == bt.KindService:
		return e.withValues("runs while "+name(n)+" is entered", p)
	}
	return e.withValues("in force while "+name(n)+" is entered", p)
}

// keepsTime is true for a decorator that has a timer and no condition, as Resume has. Its values matter while its node is not entered.
func keepsTime(p *bt.Place) bool { return p.HasHook("Timer") && !isCondition(p) }

// remembered gives what such decorators say, on a node and above it, as far as the nearest that is entered.
func (e explainer) remembered(n *bt.Place) (details string) {
	for ; n != nil && !e.State(n).Entered; n = n.Parent() {
		for _, d := range n.Decorators() {
			if keepsTime(d) && len(valuesOf(e.Agent, d, bt.Basic)) > 0 {
				details += beneath + e.withValues(name(n)+" has "+name(d), d)
			}
		}
	}
	return details
}

// watching says what a change in a condition would do.
func (e explainer) watching(d *bt.Place) string {
	n := d.Node()
	switch state := e.State(n); {
	case state.Entered && d.AbortMode()&bt.Self != 0 && !e.Passes(d) && !e.isWatchedNextTurn(n):
		return e.missedAbort(n)
	case state.Entered && d.AbortMode()&bt.Self != 0:
		return "it aborts " + name(n) + " when it fails" + e.blindness(d)
	case state.Entered:
		return "it does not abort self, so " + name(n) + " goes on either way"
	case state.Listening && isInGate(d):
		return "the gate of " + name(n) + " is listening" + e.blindness(d)
	}
	return "it is not looked at until the search reaches " + name(n)
}
