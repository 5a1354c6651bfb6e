package native

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// condition gives the decorator for a condition that is no constant.
func (t *translator) condition(o model.Origin, c *model.Cond) *node {
	d := t.test(o, c)
	if d == nil {
		d = t.structure(o, c)
		d.negated = c.Negated
	}
	d.cond, d.name, d.comment = c, c.Name, c.Comment
	return d
}

// test gives nil unless c can be one expression.
func (t *translator) test(o model.Origin, c *model.Cond) *node {
	const mostParts = 24
	v, ok := formulaOf(c)
	if !ok || sizeOf(c) > mostParts {
		return nil
	}
	expression, ok := t.expression(o, v, model.BoolType, true)
	if !ok {
		return nil
	}
	return newNode("If", field{"expr", text(expression)})
}

// formulaOf reports false if a part of c is the game's, or has a title that would be lost.
func formulaOf(c *model.Cond) (model.Value, bool) {
	v := c.Value
	for i, part := range c.Of {
		next, ok := formulaOf(part)
		switch {
		case !ok || part.Name+part.Comment != "":
			return v, false
		case i == 0:
			v = next
		case c.Op == model.AllOf:
			v = model.Apply("&&", v, next)
		default:
			v = model.Apply("||", v, next)
		}
	}
	if c.Negated {
		v = model.Apply("!", v)
	}
	return v, c.Op == model.IsSet || len(c.Of) > 0
}

func (t *translator) structure(o model.Origin, c *model.Cond) *node {
	switch c.Op {
	case model.IsSet:
		return t.script(o, "ScriptCondition", model.Condition, c.Value)
	case model.Chance:
		return newNode("Chance", field{"probability", constant(c.Value, model.FloatType)})
	case model.Declared:
		return t.use(c.Use)
	}
	var parts list
	for _, part := range c.Of {
		parts = append(parts, t.condition(o, part))
	}
	if c.Op == model.AnyOf {
		return newNode("Or", field{"conditions", parts})
	}
	return newNode("And", field{"conditions", parts})
}

// script leaves to the game what no expression can say.
func (t *translator) script(o model.Origin, typeName string, kind model.Kind, v model.Value) *node {
	named := v.Map(func(key string) model.Value { return model.Key(t.key(t.tree, key).name) })
	return t.use(t.Script(o, typeName, kind, named.String(), v.Keys()))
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
	x, y := a.Value.Formula, b.Value.Formula
	if x == nil || y == nil || x.Operator != "==" || y.Operator != "==" || a.Negated || b.Negated {
		return false
	}
	return x.Of[0] == y.Of[0] && model.Comparison(x.Of[1], "!=", y.Of[1]).Is(true)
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
