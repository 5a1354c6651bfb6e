package btdebug

import (
	"strings"

	bt "github.com/kinome/kinome/btsystem"
)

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

// refusal gives "refused by ..." or "switched off", or "" if n would be entered.
func (e explainer) refusal(n *bt.Place) string {
	d := e.refuser(n)
	switch d {
	case nil:
		return ""
	case n:
		return "switched off"
	}
	text := e.withValues("refused by "+conditionText(d), d)
	// "IsSet (Target), Target: false" says it twice.
	subject := subjectOf(d)
	return strings.Replace(text, " ("+subject+"), "+subject+":", ", "+subject+":", 1)
}

// A dryRun is the end of a search by conditions and result changes alone (rule 23).
type dryRun struct {
	// task is where the search would start work, or where it can be followed no further. It is nil for a dead end.
	task *bt.Place
	// In a dead end, refused holds the nodes that were refused, and result is what the branch gives.
	refused []*bt.Place
	result  results
}

func (e explainer) dryRun(n *bt.Place) dryRun {
	if d := e.refuser(n); d == n {
		return dryRun{refused: []*bt.Place{n}, result: fails}
	} else if d != nil {
		return dryRun{refused: []*bt.Place{n}, result: fails.changedBy(before(d)...)}
	}
	if !isSearched(n) {
		return dryRun{task: n}
	}
	var run dryRun
	for _, child := range n.Children() {
		inner := e.dryRun(child)
		if inner.task != nil {
			return inner
		}
		if inner.result == either {
			return dryRun{task: n}
		}
		run.refused, run.result = append(run.refused, inner.refused...), inner.result
		if run.result != goesOnAfter(n) {
			break
		}
	}
	run.result = run.result.changedBy(n.Decorators()...)
	return run
}

// asksToJump reports whether n's gate has opened since it was last watched, and leads to a task (rule 22).
func (e explainer) asksToJump(n *bt.Place) bool {
	if state := e.State(n); !state.Listening || state.GateOpen {
		return false
	}
	for above := n.Parent(); above != nil && !e.State(above).Entered; above = above.Parent() {
		if e.refuser(above) != nil {
			return false
		}
	}
	return e.dryRun(n).task != nil
}

func (e explainer) isNext(n *bt.Place) bool { return e.State(n).Next }

// obstacle says what would keep a search that starts at top from starting work in n, or gives "".
func (e explainer) obstacle(top, n *bt.Place) string {
	way := between(top, n)
	for _, p := range way[:len(way)-1] {
		if refusal := e.refusal(p); refusal != "" {
			return subject(p, n) + " is " + refusal + e.alsoRefused(n)
		}
	}
	if refusal := e.refusal(n); refusal != "" {
		return refusal
	}
	if run := e.dryRun(n); run.task == nil {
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
		switch run := e.dryRun(sibling); {
		case run.task != nil && parent.Flow() == bt.FlowSelector:
			return sibling.Name() + " outranks it in " + parent.Name() + ", which is not running"
		case run.task != nil:
			return subject(p, n) + " comes after " + sibling.Name() + " in " + parent.Name() + ", which is not running"
		case run.result == goesOnAfter(parent).other():
			return parent.Name() + ", above it, stops short of it: " + e.deadEnd(run)
		}
	}
	return ""
}

func (e explainer) deadEnd(run dryRun) string {
	if len(run.refused) > 1 {
		return names(run.refused) + " are refused"
	}
	return run.refused[0].Name() + " is " + e.refusal(run.refused[0])
}
