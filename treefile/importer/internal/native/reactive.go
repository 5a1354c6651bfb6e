package native

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// reactive translates a composite that ticks its earlier children again while a later one runs. It works from the right:
// conditions become observers, other children that end at once are polled, and for the rest there is a note.
func (t *translator) reactive(n *model.Node) *node {
	onSkip, end := steppedOver(n.Op), len(n.Children)-1
	for end > 0 && !t.about(n.Children[end]).runs {
		end--
	}
	t.noteStayingOpen(n.Children)
	r := &reaction{translator: t, source: n}
	for _, child := range slices.Backward(t.nodes(n.Children[end:], onSkip)) {
		if n.Op == model.Fallback && len(r.later) > 0 {
			child = child.fenced()
		}
		r.later = append(r.later, child)
	}
	for end > 0 {
		start := end - 1
		if t.about(n.Children[start]).runs {
			r.running(n.Children[start])
		} else {
			for start > 0 && !t.about(n.Children[start-1]).runs {
				start--
			}
			r.instant(n.Children[start:end])
		}
		end = start
	}
	r.note()
	return r.joined()
}

func (t *translator) noteStayingOpen(children []*model.Node) {
	earlierRuns := false
	for _, child := range children {
		if earlierRuns && child.StaysOpen && t.about(child).runs {
			t.NoteAll(child.Origin, "after an earlier sibling has run in its place, it starts afresh; behavior3js does not close it then, "+
				"so there it goes on with its place, count or time. A Resume decorator comes close")
		}
		earlierRuns = earlierRuns || t.about(child).runs
	}
}

// reaction is a reactive composite, of which the later children have been translated.
type reaction struct {
	*translator
	source *model.Node
	later  []*node // the last child first
	// The children that the source ticks again and Kinome does not, or only when their conditions turn true.
	neverAgain, onChange []string
}

func (r *reaction) joined() *node {
	slices.Reverse(r.later)
	if r.source.Op == model.Sequence || len(r.later) == 1 {
		return sequence(r.later...)
	}
	return parent("Selector", r.later...)
}

func (r *reaction) instant(children []*model.Node) {
	op, onSkip := r.source.Op, steppedOver(r.source.Op)
	conds := r.asConditions(children, onSkip)
	switch {
	case r.poll || len(conds) < len(children):
		// Each round ends in the update in which it began, so there is one round in each (rule 14).
		earlier := join(op, r.nodes(children, onSkip)...).repeatedBy(forever(onSkip.Opposite()))
		r.later = []*node{parent("Race", earlier, r.joined())}
	case op == model.Sequence:
		r.later = []*node{r.guardLater(model.And(conds...))}
	default:
		for _, c := range slices.Backward(conds) {
			r.later = append(r.later, finish(model.Success).with(r.conditions(r.source.Origin, c, bt.LowerPriority)...))
		}
	}
}

// guardLater keeps a named composite's name on the node that has its conditions.
func (r *reaction) guardLater(c *model.Cond) *node {
	later := r.joined()
	if r.source.Name != "" && !later.isUntitled() {
		later = parent("Sequence", later)
	}
	return r.guard(r.source.Origin, c, model.Failure, true, later)
}

func (r *reaction) running(child *model.Node) {
	op, onSkip := r.source.Op, steppedOver(r.source.Op)
	switch {
	case r.poll:
		r.later = []*node{r.pollRunning(op, r.node(child, onSkip), r.joined())}
	case op == model.Sequence:
		r.later = append(r.later, r.node(child, onSkip))
		r.neverAgain = append(r.neverAgain, child.Origin.Label)
	default:
		r.later = append(r.later, r.gated(child))
	}
}

// gated gives an earlier child of a reactive Fallback a gate of the conditions that it opens with.
func (r *reaction) gated(child *model.Node) *node {
	o := r.openingOf(child, model.Failure)
	out := r.node(r.hoisted(child), model.Failure)
	switch {
	case o.complete:
	case len(o.conds) == 0:
		r.neverAgain = append(r.neverAgain, child.Origin.Label)
	default:
		r.onChange = append(r.onChange, child.Origin.Label)
	}
	if t := out.traits(); t&changesRefusal != 0 && len(o.conds) > 0 || t&hasGate != 0 && (t&(hasCheck|changesRefusal) != 0 || len(o.conds) == 0) {
		out = out.scoped()
	}
	leading := slices.IndexFunc(out.decorators, func(d *node) bool { return d.cond == nil })
	if leading < 0 {
		leading = len(out.decorators)
	}
	for _, c := range o.conds {
		candidates := out.decorators[:leading]
		if i := slices.IndexFunc(candidates[:min(leading, maxCopied)], func(d *node) bool { return reflect.DeepEqual(d.cond, c) }); i >= 0 {
			candidates[i].aborts |= bt.LowerPriority
			r.noteObserver(r.source.Origin)
			continue
		}
		gate := r.conditions(r.source.Origin, c, bt.LowerPriority)
		out.decorators, leading = slices.Insert(out.decorators, leading, gate...), leading+len(gate)
	}
	return out
}

// hoisted turns the conditions that a plain Sequence starts with into a guard on the rest, where they can be a gate.
func (r *reaction) hoisted(n *model.Node) *model.Node {
	if n.Op != model.Sequence || n.Reactive || r.about(n).skips() {
		return n
	}
	leading := r.asConditions(n.Children[:len(n.Children)-1], model.Success)
	rest := *n
	rest.Children = n.Children[len(leading):]
	if len(leading) == 0 || r.about(&rest).skips() {
		return n
	}
	return model.If(model.And(leading...), model.Failure, &rest).From(n.Origin)
}

func (r *reaction) note() {
	const remedy = "; the source tries in every tick, which --poll keeps"
	names := func(labels []string) string {
		slices.Reverse(labels)
		return strings.Join(labels, ", ")
	}
	if len(r.neverAgain) > 0 {
		r.Note(r.source.Origin, "while a later child runs, it does not try again %s"+remedy, names(r.neverAgain))
	}
	if len(r.onChange) > 0 {
		r.Note(r.source.Origin, "while a later child runs, it tries again %s only when the opening conditions turn true, "+
			"and then aborts that child even if the attempt fails"+remedy, names(r.onChange))
	}
}

func setFlag(k *key, value bool) *node {
	return newNode("SetKey", keyField(k), field{"value", plain(strconv.FormatBool(value))})
}

// pollRunning ticks the earlier node in every update, and lets the later one run only while the earlier ends at once.
// A SimpleParallel reaches its background only if its main child is still running (rule 29), which is how that is told.
func (t *translator) pollRunning(op model.Op, earlier, later *node) *node {
	busy := t.ownKey(t.tree, "earlier_runs", holdsTruth)
	probe := parent("SimpleParallel", earlier, setFlag(busy, true))
	release := sequence(setFlag(busy, false), newNode("Wait", field{"time", plain("0s")}))
	if op == model.Fallback {
		release.with(force(model.Failure))
	}
	rounds := join(op, probe, release).with(forever(steppedOver(op).Opposite()))

	isBusy := t.condition(model.Origin{}, model.Holds(model.Key(busy.source)))
	isBusy.aborts = bt.Both
	return parent("Race", rounds, parent("Selector", finish(model.Running).with(isBusy), later))
}
