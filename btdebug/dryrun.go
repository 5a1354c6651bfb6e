package btdebug

import bt "github.com/kinome/kinome/btsystem"

// refuser gives what would refuse n now: its first failing condition, n itself if it is switched off, or nil.
func (e explainer) refuser(n *bt.Place) *bt.Place {
	if e.State(n).Disabled {
		return n
	}
	for _, d := range withHook(n, "Check") {
		if !e.Passes(d) {
			return d
		}
	}
	return nil
}

// asksToJump reports whether n's gate has news that the engine has yet to act on, and leads to a task (rules 22 and 25).
func (e explainer) asksToJump(n *bt.Place) bool {
	if state := e.State(n); !state.Listening || state.GateOpen && !e.Outlook(n).Changed {
		return false
	}
	for above := n.Parent(); above != nil && !e.State(above).Entered; above = above.Parent() {
		if e.refuser(above) != nil {
			return false
		}
	}
	return e.DryRun(n).Task != nil
}

func (e explainer) jumpsNextTurn(n *bt.Place) bool { return e.asksToJump(n) && e.isWatchedNextTurn(n) }

func (e explainer) isWatchedNextTurn(n *bt.Place) bool { return e.Outlook(n).Watch <= e.Now() }

func (e explainer) isNext(n *bt.Place) bool { return e.State(n).Next }

// obstacle says what would keep a search that starts at top from starting work in n, or gives "".
func (e explainer) obstacle(top, n *bt.Place) string {
	way := between(top, n)
	for _, p := range way[:len(way)-1] {
		if cause, values := e.refusalApart(p); cause != "" {
			return "its branch " + name(p) + " is " + cause + eachBeneath(values) + e.blindGate(p) + e.alsoRefused(n)
		}
	}
	if refusal := e.refusal(n); refusal != "" {
		return refusal + e.blindGate(n)
	}
	if run := e.DryRun(n); run.Task == nil {
		return "it leads to no task: " + e.deadEnd(run)
	}
	for _, p := range way[1:] {
		if clause := e.earlierSibling(p, n); clause != "" {
			return clause
		}
	}
	return ""
}

// earlierSibling tells of a sibling that a search would stop at before it came to p, on its way to n.
func (e explainer) earlierSibling(p, n *bt.Place) string {
	parent := p.Parent()
	if !isSearched(parent) || parent.Flow() == bt.FlowSelector && (find(p, e.asksToJump) != nil || find(p, e.isNext) != nil) {
		return "" // a jump skips them
	}
	for _, sibling := range parent.Children()[:p.ChildIndex()] {
		switch run := e.DryRun(sibling); {
		case run.Task != nil && parent.Flow() == bt.FlowSelector:
			return name(sibling) + " outranks it in " + name(parent) + ", which is not running"
		case run.Task != nil:
			return subject(p, n) + " comes after " + name(sibling) + " in " + name(parent) + ", which is not running"
		case resultsOf(run.Result) != goesOnAfter(parent):
			return name(parent) + ", above it, stops short of it: " + e.deadEnd(run)
		}
	}
	return ""
}

func (e explainer) deadEnd(run bt.DryRun) string {
	if len(run.Refused) > 1 {
		text := names(run.Refused) + " are refused"
		for _, n := range run.Refused[:min(len(run.Refused), mostListed)] {
			text += beneath + name(n) + " is " + e.refusal(n) + e.blindGate(n)
		}
		return text
	}
	n := run.Refused[0]
	return name(n) + " is " + e.refusal(n) + e.blindGate(n)
}
