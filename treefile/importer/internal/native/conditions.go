package native

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile/importer/internal/model"
)

var opposites = map[string]string{"==": "!=", "!=": "=="}

// condition gives the decorator for a condition that is no constant.
func (t *translator) condition(o model.Origin, c *model.Cond) *node {
	var d *node
	negated := c.Negated
	switch c.Op {
	case model.IsSet:
		d = newNode("IsSet", keyField(t.key(t.tree, c.Left.Key)))
	case model.Compare:
		relation := c.Relation
		if negated && opposites[relation] != "" {
			relation, negated = opposites[relation], false
		}
		d = t.comparison(o, c.Left, relation, c.Right)
	case model.Chance:
		d = newNode("Chance", field{"probability", constant(c.Left, model.FloatType)})
	case model.Declared:
		d = t.use(c.Use)
	default:
		var parts list
		for _, part := range c.Of {
			parts = append(parts, t.condition(o, part))
		}
		if d = newNode("And", field{"conditions", parts}); c.Op == model.AnyOf {
			d.typ = "Or"
		}
	}
	d.cond, d.negated, d.name, d.comment = c, negated, c.Name, c.Comment
	return d
}

func (t *translator) comparison(o model.Origin, left model.Value, relation string, right model.Value) *node {
	k := t.key(t.tree, left.Key)
	isOrdered := opposites[relation] == ""
	switch {
	case isOrdered && (k.typ() == model.BoolType || k.typ() == model.StringType):
		keys := slices.DeleteFunc([]string{left.Key, right.Key}, func(key string) bool { return key == "" || isOwn(key) })
		return t.use(t.Script(o, "ScriptCondition", model.Condition, left.String()+" "+relation+" "+right.String(), keys))
	case right.Key != "":
		return newNode("CompareKeys", keyField(k), field{"op", text(relation)}, field{"other", keyName(t.key(t.tree, right.Key))})
	case k.typ() == model.StringType && right.Type != model.StringType:
		t.Note(o, "the key %q also holds text, so it is compared with %s as text", left.Key, right.Text)
	}
	return newNode("Compare", keyField(k), field{"op", text(relation)}, field{"value", constant(right, k.typ())})
}

// conditions gives a decorator for each part that c joins with "and".
func (t *translator) conditions(o model.Origin, c *model.Cond, aborts bt.AbortMode) []*node {
	var decorators []*node
	for _, part := range c.Parts(model.AllOf) {
		d := t.condition(o, part)
		d.aborts, decorators = aborts, append(decorators, d)
	}
	if aborts != bt.None {
		t.noteObserver(o)
	}
	return decorators
}

func (t *translator) noteObserver(o model.Origin) {
	t.NoteAll(o, "its test is an observer: Kinome looks at it before an update's ticks and after each step, so it must have no side effects, "+
		"a change made by the tree itself counts at once, and the abort comes before the next start (rules 7 and 9)")
}

// guard makes the child give a status instead of running unless c holds: on entry, or all the while if it is watched.
func (t *translator) guard(o model.Origin, c *model.Cond, otherwise model.Status, watched bool, child *node) *node {
	aborts := bt.None
	if watched {
		aborts = bt.Self
	}
	switch {
	case c.Is(true):
		return child
	case c.Is(false) && otherwise == model.Success:
		return parent("Selector", finish(otherwise), child)
	case c.Is(false):
		return parent("Sequence", finish(otherwise), child)
	case otherwise == model.Running && watched:
		return t.choice(o, []*model.Cond{c}, []*node{child, finish(model.Running)})
	case otherwise == model.Running:
		return sequence(newNode("Check", field{"condition", t.condition(o, c)}).with(forever(model.Success)), child)
	case otherwise == model.Failure:
		return child.with(t.conditions(o, c, aborts)...)
	}
	// A refusal passes through the outer Invert alone, and the child's own result through both (rule 11).
	return child.with(newNode("Invert")).with(t.conditions(o, c, aborts)...).with(newNode("Invert"))
}

// choice runs the arm of the first case that holds, or else the last arm, and changes arms as the cases do.
// The arms exclude each other, so that the failure of one does not start the next.
func (t *translator) choice(o model.Origin, cases []*model.Cond, arms []*node) *node {
	for i, arm := range arms {
		conds, aborts := []*model.Cond{}, bt.Self
		if i < len(cases) {
			conds, aborts = append(conds, cases[i]), bt.Both
		}
		for _, earlier := range cases[:i] {
			if i == len(cases) || !excludes(earlier, cases[i]) {
				conds = append(conds, model.Not(earlier))
			}
		}
		// A jump needs a dry run that reaches a task (rule 22), and the arm's own conditions must have no say in that.
		if arm.traits()&hasCondition != 0 {
			arm = parent("Parallel", arm)
		}
		if c := model.And(conds...); c.Op == model.True {
			arms[i] = t.guard(o, c, model.Failure, false, arm)
		} else {
			arms[i] = arm.with(t.conditions(o, c, aborts)...)
		}
	}
	return parent("Selector", arms...)
}

// excludes reports whether two conditions compare one key with constants that surely differ.
func excludes(a, b *model.Cond) bool {
	isCase := func(c *model.Cond) bool {
		return c.Op == model.Compare && c.Relation == "==" && !c.Negated && c.Right.Key == ""
	}
	return isCase(a) && isCase(b) && a.Left == b.Left && model.Comparison(a.Right, "!=", b.Right).Is(true)
}

func (t *translator) ifElse(n *model.Node, onSkip model.Status) *node {
	test, arms := n.Children[0], t.nodes(n.Children[1:], onSkip)
	if t.about(test).skips() {
		t.Note(n.Origin, "a test that is skipped counts as failed")
	}
	if !n.Reactive || !slices.ContainsFunc(n.Children[1:], func(arm *model.Node) bool { return t.about(arm).runs }) {
		return parent("IfElse", append([]*node{t.node(test, model.Failure)}, arms...)...)
	}
	choose := func(c *model.Cond) *node {
		if len(arms) == 1 {
			return t.guard(n.Origin, c, model.Failure, true, arms[0])
		}
		return t.choice(n.Origin, []*model.Cond{c}, arms)
	}
	if c := t.asCondition(test, model.Failure); c != nil {
		return choose(c)
	}
	passed := t.ownKey(t.tree, "test_passed", holdsTruth)
	record := parent("IfElse", t.node(test, model.Failure), setFlag(passed, true), setFlag(passed, false))
	branches := choose(model.Holds(model.Key(passed.source)))
	if !t.about(test).runs {
		return parent("Race", record.with(forever(0)), branches)
	}
	t.Note(n.Origin, "its test is run again in every update; if that takes time, the branch is aborted meanwhile, where the source only holds it")
	return t.pollRunning(model.Sequence, record, branches)
}
