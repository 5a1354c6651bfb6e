package native

import (
	"cmp"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// translator translates the nodes of one tree.
type translator struct {
	*converter
	tree *tree
}

// node translates n so that it gives onSkip where the source would skip it.
func (t *translator) node(n *model.Node, onSkip model.Status) *node {
	natural, exact := naturalSkip(n, onSkip)
	out := t.body(n, natural)
	f := t.about(n)
	if !f.skips() || exact && (natural == onSkip || onSkip == either) {
		return out
	}
	if f.skipsLate {
		t.Note(n.Origin, "if all that it runs is skipped after it has been entered, it counts as %s, not as skipped", results[natural])
	}
	return t.guard(n.Origin, model.Not(f.skipsIf), meaning(model.Skipped, onSkip), false, out)
}

// naturalSkip gives the status that n ends with, left to itself, if its children are skipped.
// It is not exact if n would then do what it must not.
func naturalSkip(n *model.Node, onSkip model.Status) (natural model.Status, exact bool) {
	switch n.Op {
	case model.Sequence:
		if last := len(n.Children) - 1; !slices.ContainsFunc(n.Children[:last], func(c *model.Node) bool { return !c.Helper }) {
			return onSkip, true
		}
		return model.Success, true
	case model.Fallback:
		return model.Failure, true
	case model.Call:
		return calleeSkip, true
	case model.Force, model.Loop:
		return cmp.Or(n.Status, model.Failure), true
	case model.Parallel, model.Race:
		return model.Success, needsAll(n)
	case model.After:
		if isNothing(n.Children[1]) {
			return model.Success, true
		}
		return model.Failure, isNothing(n.Children[2])
	}
	return onSkip, true
}

func isNothing(n *model.Node) bool { return n.Op == model.Constant && n.Status == model.Success }

func needsAll(n *model.Node) bool { return n.Value == model.Int(len(n.Children)) }

func (t *translator) body(n *model.Node, onSkip model.Status) *node {
	if n.Yields && t.mayGoOnAtOnce(n) {
		t.NoteAll(n.Origin, "it yields after a child that ends at once, and the source's tickOnce then ticks the whole tree again; "+
			"here it goes straight on, and only observers get a look in between")
	}
	if d := t.decorator(n); d != nil {
		d.name, d.comment = n.Name, n.Comment
		if n.Op == model.Invert {
			onSkip = onSkip.Opposite()
		}
		child := t.node(n.Children[0], onSkip)
		if slices.Contains([]model.Op{model.Loop, model.ForEach, model.Limit, model.Custom}, n.Op) {
			return child.repeatedBy(d)
		}
		return child.with(d)
	}
	name := n.Name
	if n.Op == model.Check && n.Cond.Op == model.Declared {
		// Only named nodes are traced.
		name = cmp.Or(name, n.Cond.Use.Type.Name)
	}
	if len(n.Children) == 0 {
		return t.leaf(n).titled(name, n.Comment)
	}
	return t.composite(n, onSkip).titled(name, n.Comment)
}

func (t *translator) nodes(nodes []*model.Node, onSkip model.Status) []*node {
	out := make([]*node, len(nodes))
	for i, n := range nodes {
		out[i] = t.node(n, onSkip)
	}
	return out
}

// decorator gives nil unless n is one decorator in Kinome too.
func (t *translator) decorator(n *model.Node) *node {
	switch n.Op {
	case model.Invert:
		return newNode("Invert")
	case model.Force:
		return force(n.Status)
	case model.Timeout:
		t.noteObserver(n.Origin)
		return newNode("TimeLimit", field{"time", t.valueFor(n, n.Value, model.DurationType)})
	case model.Loop:
		return t.loop(n)
	case model.ForEach:
		into, queue := t.key(t.tree, n.Key), t.ownKey(t.tree, "queue", 0)
		queue.unite(into)
		for _, item := range n.Args {
			queue.items = append(queue.items, constant(item.Value, into.typ()))
		}
		return newNode("ForEach", field{"in", keyName(queue)}, field{"into", keyName(into)})
	case model.Limit:
		limit := newNode("RunLimit", field{"count", t.valueFor(n, n.Value, model.IntType)}, field{"counts-on", list{plain("succeeded"), plain("failed")}})
		limit.cond = &model.Cond{Op: model.Declared}
		return limit
	case model.Custom:
		if n.Use.Type.Kind == model.Decorator {
			return t.use(n.Use)
		}
	}
	return nil
}

func (t *translator) leaf(n *model.Node) *node {
	switch n.Op {
	case model.Check:
		if n.Cond.Op == model.True {
			return finish(map[bool]model.Status{true: model.Success, false: model.Failure}[n.Cond.Is(true)])
		}
		return newNode("Check", field{"condition", t.condition(n.Origin, n.Cond)})
	case model.Set:
		k := t.key(t.tree, n.Key)
		if value, ok := t.value(n.Origin, n.Value, k.typ()); ok {
			return newNode("SetKey", keyField(k), field{"value", value})
		}
		return t.script(n.Origin, "Script", model.Task, model.Apply(":=", model.Key(n.Key), n.Value))
	case model.Clear:
		return newNode("ClearKey", keyField(t.key(t.tree, n.Key)))
	case model.Wait:
		wait := newNode("Wait", field{"time", t.valueFor(n, n.Value, model.DurationType)})
		if n.Spread.Text != "" {
			wait.properties = append(wait.properties, field{"deviation", constant(n.Spread, model.DurationType)})
		}
		return wait
	case model.Log:
		return newNode("Log", field{"message", textValue(n.Value.Text)})
	case model.Custom:
		return t.use(n.Use)
	case model.Call:
		return t.call(n)
	}
	return finish(n.Status)
}

func (t *translator) call(n *model.Node) *node {
	call := newNode("Subtree", field{"tree", text(n.Tree)})
	call.callee = t.trees[n.Tree]
	var keys mapping
	for _, b := range t.bindings[n] {
		if b.to != (model.Value{}) && (b.to.Key == "" || t.key(t.tree, b.to.Key).name != b.inner.name) {
			keys = append(keys, field{b.inner.name, t.valueFor(n, b.to, b.inner.typ())})
		}
	}
	if keys != nil {
		call.properties = append(call.properties, field{"map", keys})
	}
	return call
}

func (t *translator) composite(n *model.Node, onSkip model.Status) *node {
	switch n.Op {
	case model.Sequence, model.Fallback:
		if n.Reactive {
			return t.reactive(n)
		}
		return join(n.Op, t.nodes(n.Children, onSkip)...)
	case model.Guard:
		child := t.node(n.Children[0], onSkip)
		if n.Trips {
			wire := t.condition(n.Origin, n.Cond)
			wire.aborts = bt.Self
			return child.with(wire)
		}
		return t.guard(n.Origin, n.Cond, meaning(n.Status, onSkip), n.Reactive && t.about(n.Children[0]).runs, child)
	case model.After:
		return t.after(n.Children[0], n.Children[1], n.Children[2], onSkip)
	case model.IfElse:
		return t.ifElse(n, onSkip)
	case model.Switch:
		return t.choice(n.Origin, n.Cases, t.nodes(n.Children, onSkip))
	}
	return t.sideBySide(n)
}

// after leaves out the importer's own bookkeeping where it could never run.
func (t *translator) after(child, onSuccess, onFailure *model.Node, onSkip model.Status) *node {
	out := t.node(child, onSkip)
	if alwaysFails := child.Op == model.Force && child.Status == model.Failure; !isNothing(onSuccess) && (!onSuccess.Helper || !alwaysFails) {
		out = sequence(out, t.node(onSuccess, model.Success))
	}
	if !isNothing(onFailure) && (!onFailure.Helper || t.about(child).fails) {
		out = selector(out, t.node(onFailure, model.Success).with(force(model.Failure)))
	}
	return out
}

func join(op model.Op, nodes ...*node) *node {
	if op == model.Sequence {
		return sequence(nodes...)
	}
	return selector(nodes...)
}

// sideBySide translates the composites whose children are scopes.
func (t *translator) sideBySide(n *model.Node) *node {
	out, onSkip, instead := newNode("Parallel"), model.Success, "counts as succeeded, and is not tried again"
	switch {
	case n.Op == model.Custom:
		out = t.use(n.Use)
	case n.Op == model.Random:
		out.typ = "RandomSelector"
		var weights list
		for _, weight := range n.Args {
			weights = append(weights, t.valueFor(n, weight.Value, model.FloatType))
		}
		if weights != nil {
			out.properties = mapping{{"weights", weights}}
		}
	case n.Op == model.Race:
		out.typ, onSkip = "Race", model.Running
	case !needsAll(n):
		out.properties, onSkip = mapping{{"need", constant(n.Value, model.IntType)}}, model.Running
	}
	if onSkip == model.Running {
		instead = "waits until it is no longer skipped, and still counts as able to succeed"
	}
	if slices.ContainsFunc(n.Children, func(child *model.Node) bool { return t.about(child).skips() }) {
		t.Note(n.Origin, "a child that is skipped %s", instead)
	}
	out.children = t.nodes(n.Children, onSkip)
	return out
}

func keyField(k *key) field { return field{"key", keyName(k)} }

// value gives a constant, a key or an expression of the type. It reports false if there is none.
func (t *translator) value(o model.Origin, v model.Value, typ model.Type) (scalar, bool) {
	switch {
	case v.IsConstant():
		return t.apartFromKeys(constant(v, typ)), true
	case v.Key != "" && t.key(t.tree, v.Key).typ() == typ:
		return reference(t.key(t.tree, v.Key)), true
	}
	expression, ok := t.expression(o, v, typ, false)
	return text("$(" + expression + ")"), ok
}

// valueFor is value for a number that a node cannot do without.
func (t *translator) valueFor(n *model.Node, v model.Value, typ model.Type) scalar {
	if value, ok := t.value(n.Origin, v, typ); ok {
		return value
	}
	source := v.Keys()[0]
	wanted := map[model.Type]evidence{model.DurationType: holdsTime, model.IntType: holdsCount, model.FloatType: holdsFraction}
	k := t.ownKey(t.tree, bare(source)+"_as_"+string(typ), wanted[typ])
	t.Note(n.Origin, "the key %q is no %s, so it reads the new key %q instead, which the game has to set", source, typ, k.name)
	return reference(k)
}
