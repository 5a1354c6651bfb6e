package conformance

import (
	"fmt"
	"slices"
	"time"

	"pgregory.net/rapid"

	ref "github.com/kinome/kinome/conformance/internal/reference"
)

const (
	tick = 100 * time.Millisecond
	huge = time.Duration(1 << 57) // 4.6 years, so that a run stays inside the clock's 292
)

var (
	flagKeys   = []string{"A", "B", "C"}
	numberKeys = []string{"N", "M"}
	slotKeys   = []string{"S", "R"}
	subtrees   = []string{"T1", "T2"} // each may call those before it
)

const (
	timeKey = "D"
	listKey = "L"
)

// scenarios draws trees that compile, with their inputs. Few keys and short times make things meet.
var scenarios = rapid.Custom(func(t *rapid.T) scenario {
	if oneIn(t, 10) {
		return resumingScenarios.Draw(t, "resuming")
	}
	s := ref.Scenario{Trees: map[string]*ref.Node{}, Slots: subtrees, Refusals: true}
	for i, name := range subtrees {
		s.Trees[name] = drawNode(t, spot{depth: below(t, 3), callable: subtrees[:i], gate: i > 0})
	}
	if oneIn(t, 2) {
		s.Root = drawThicket(t)
	} else {
		s.Root = drawNode(t, spot{depth: 1 + below(t, 4), callable: subtrees, gate: true, composite: true})
	}
	if s.Root.Type == ref.Selector && oneIn(t, 4) {
		s.Root.Children = slices.Insert(s.Root.Children, 0, ballast(50+below(t, 14)))
	}
	s.Keys = drawWrites(t, 0, 4)
	delete(s.Keys, slotKeys[0]) // a tree cannot be a default of its own schema
	delete(s.Keys, slotKeys[1])
	for _, u := range listOf(t, 1, 3, func(t *rapid.T) []update { return listOf(t, 1, 10, drawUpdate) }) {
		for _, one := range u {
			s.Steps = append(s.Steps, one.step)
			one.event.Update = len(s.Steps)
			s.Events = append(s.Events, one.event)
		}
	}
	nameAll(s)
	return scenario{s}
})

// ballast is a branch that is always refused. The engine keeps nodes in sets of 64, and
// this pushes the rest of a tree across the end of the first.
func ballast(size int) *ref.Node {
	n := &ref.Node{Type: ref.Sequence, Name: ballastName, Decorators: []ref.Decorator{{Type: ref.Compare, Key: "N", Op: "<"}}}
	for range size {
		n.Children = append(n.Children, &ref.Node{Type: ref.Stub})
	}
	return n
}

const ballastName = "ballast"

type update struct {
	step  time.Duration
	event ref.Event
}

func drawUpdate(t *rapid.T) update {
	u := update{step: tick, event: ref.Event{Set: drawWrites(t, 0, 3)}}
	if oneIn(t, 4) {
		u.step = pick(t, 0, 0, 1, tick/3, tick-1, 3*tick, huge)
	}
	if oneIn(t, 8) {
		u.event.Switch = fmt.Sprintf("n%d", 1+below(t, 6))
	}
	return u
}

func drawTime(t *rapid.T) time.Duration {
	return pick(t, tick, tick, tick, 2*tick, 2*tick, 3*tick, 5*tick, 0, 0, 1, tick+1, 2*huge, 1<<63-1)
}

func drawKey(t *rapid.T) string { return pick(t, "A", "A", "A", "B", "B", "C", "N", "N", "M") }

func drawValue(t *rapid.T, key string) ref.Value {
	switch key {
	case timeKey:
		return ref.Value(drawTime(t))
	case listKey:
		return ref.Value(below(t, 4))
	case "A", "B", "C":
		return ref.Value(below(t, 2))
	}
	return ref.Value(below(t, 3))
}

func drawWrites(t *rapid.T, least, most int) map[string]ref.Value {
	writes := map[string]ref.Value{}
	for _, key := range listOf(t, least, most, func(t *rapid.T) string {
		if oneIn(t, 4) {
			return pick(t, timeKey, listKey, listKey, slotKeys[0], slotKeys[0], slotKeys[1])
		}
		return drawKey(t)
	}) {
		writes[key] = drawValue(t, key)
	}
	return writes
}

func drawTimeOperand(t *rapid.T) ref.Operand {
	if oneIn(t, 6) {
		return ref.Operand{Key: timeKey}
	}
	return ref.Operand{Const: ref.Value(drawTime(t))}
}

// spot says what may stand at a place in a tree.
type spot struct {
	depth     int
	callable  []string
	gate      bool // rule 19
	override  bool
	composite bool
}

func drawNode(t *rapid.T, at spot) *ref.Node {
	var n *ref.Node
	switch {
	case at.depth > 0 && (at.composite || below(t, 5) >= 2):
		n = drawComposite(t, at)
	case len(at.callable) > 0 && oneIn(t, 7):
		n = drawCall(t, at)
	case oneIn(t, 10):
		n = &ref.Node{Type: ref.Dynamic, Key: pick(t, slotKeys...)}
	default:
		n = drawTask(t)
	}
	if below(t, 4) >= 1 && (!at.composite || oneIn(t, 3)) {
		n.Decorators = listOf(t, 1, 3, func(t *rapid.T) ref.Decorator { return drawDecorator(t, at) })
	}
	n.Services = sometimes(t, 6, 2, func(t *rapid.T) ref.Service {
		return ref.Service{Interval: drawTime(t), EveryEntry: oneIn(t, 3), Set: drawWrites(t, 0, 1)}
	})
	return n
}

func drawComposite(t *rapid.T, at spot) *ref.Node {
	n := &ref.Node{Type: pick(t, ref.Selector, ref.Selector, ref.Selector, ref.Selector, ref.Selector, ref.Selector,
		ref.Sequence, ref.Sequence, ref.Sequence, ref.Parallel, ref.SimpleParallel, ref.Race, ref.Backwards, ref.Switch, ref.Utility, ref.Utility)}
	inside := spot{depth: at.depth - 1, callable: at.callable, gate: n.Type == ref.Selector || n.Type == ref.Utility}
	inside.override = n.Type == ref.Selector || n.Type == ref.Sequence || n.Type == ref.Backwards
	least, most := 1, 4
	if n.Type == ref.SimpleParallel {
		least, most, n.Delayed = 2, 2, oneIn(t, 2)
	}
	n.Children = listOf(t, least, most, func(t *rapid.T) *ref.Node { return drawNode(t, inside) })
	switch n.Type {
	case ref.Parallel:
		n.Need = below(t, len(n.Children)+1)
	case ref.Switch:
		n.Key = pick(t, numberKeys...)
	case ref.Utility:
		drawScores(t, n)
	}
	keepOverridesInRange(n)
	return n
}

func keepOverridesInRange(root *ref.Node) {
	for _, n := range flatten(root) {
		for _, child := range n.Children {
			for i := range child.Decorators {
				child.Decorators[i].Child %= len(n.Children)
			}
		}
	}
}

// drawCall may call the second subtree, whose root can have a gate, only where a gate is allowed.
func drawCall(t *rapid.T, at spot) *ref.Node {
	n := &ref.Node{Type: ref.Subtree, Tree: subtrees[0], Map: map[string]ref.Operand{}, Fresh: oneIn(t, 2)}
	if at.gate && len(at.callable) > 1 && oneIn(t, 2) {
		n.Tree = subtrees[1]
	}
	for _, kind := range [][]string{flagKeys, numberKeys} {
		switch key := pick(t, kind...); below(t, 4) {
		case 2:
			n.Map[key] = ref.Operand{Key: pick(t, kind...)}
		case 3:
			n.Map[key] = ref.Operand{Const: drawValue(t, key)}
		}
	}
	return n
}

func drawTask(t *rapid.T) *ref.Node {
	if oneIn(t, 5) {
		return &ref.Node{Type: ref.Wait, Time: drawTimeOperand(t)}
	}
	n := &ref.Node{Type: ref.Stub, EndTurn: oneIn(t, 12)}
	switch below(t, 4) {
	case 1, 2:
		n.After = new(drawTime(t))
	case 3:
		n.Never = true
	}
	if (n.Never || n.After != nil) && oneIn(t, 3) {
		n.Abort = new(pick(t, tick, tick, 0, 2*tick, 3*tick))
	}
	n.Results = sometimes(t, 2, 3, func(t *rapid.T) ref.Result { return pick(t, ref.Failed, ref.Failed, ref.Succeeded) })
	if oneIn(t, 3) {
		n.Set = drawWrites(t, 1, 2)
	}
	return n
}

func drawDecorator(t *rapid.T, at spot) ref.Decorator {
	d := ref.Decorator{Type: pick(t, ref.IsSet, ref.IsSet, ref.IsSet, ref.IsSet, ref.IsSet, ref.IsSet, ref.Compare,
		ref.Compare, ref.Cooldown, ref.Cooldown, ref.TimeLimit, ref.Hold, ref.Loop, ref.ForceSuccess,
		ref.ForceFailure, ref.Invert, ref.Delay, ref.Override, ref.Resume, ref.Resume, ref.ForEach)}
	switch d.Type {
	case ref.IsSet, ref.Compare:
		drawCondition(t, at, &d)
	case ref.Cooldown:
		d.Time = drawTimeOperand(t)
		if at.gate && below(t, 3) > 0 {
			d.Aborts = ref.LowerPriority
		}
		d.StartsOn = sometimes(t, 3, 2, func(t *rapid.T) ref.Result { return pick(t, ref.Succeeded, ref.Failed, ref.Aborted) })
	case ref.TimeLimit, ref.Delay:
		d.Time = drawTimeOperand(t)
	case ref.Hold:
		d.Key = pick(t, flagKeys...)
	case ref.Loop:
		d.Count, d.Until = pick(t, 2, 1, 3, 0), pick(t, "", "", ref.Succeeded, ref.Failed)
		d.AtOnce = d.Count > 0 && oneIn(t, 3)
	case ref.Resume:
		return drawResume(t)
	case ref.ForEach:
		d.Key, d.Into, d.AtOnce = listKey, pick(t, numberKeys...), oneIn(t, 2)
		if at.gate && oneIn(t, 2) {
			d.Aborts = ref.LowerPriority
		}
	case ref.Override:
		if !at.override {
			return ref.Decorator{Type: ref.Invert}
		}
		d.Child, d.OnExit = below(t, 4), oneIn(t, 2)
	}
	return d
}

func drawCondition(t *rapid.T, at spot, d *ref.Decorator) {
	d.Key, d.Not = drawKey(t), oneIn(t, 2)
	d.Aborts = pick(t, ref.None, ref.Self, ref.Self)
	if at.gate {
		d.Aborts = pick(t, ref.None, ref.Self, ref.LowerPriority, ref.LowerPriority, ref.Both, ref.Both, ref.Both)
	}
	d.ValueChange = d.Aborts != ref.None && oneIn(t, 4)
	if d.Type == ref.Compare {
		d.Key, d.Op = pick(t, numberKeys...), pick(t, "==", "!=", "<", "<=", ">", ">=")
		d.Value = ref.Operand{Const: drawValue(t, d.Key)}
		if !d.ValueChange && oneIn(t, 3) {
			d.Value = ref.Operand{Key: pick(t, numberKeys...)}
		}
	}
}

// nameAll names every node and service, so that all are traced.
func nameAll(s ref.Scenario) {
	nameBranch(s.Root, "n")
	for _, name := range subtrees {
		nameBranch(s.Trees[name], name+".")
	}
}

func nameBranch(root *ref.Node, prefix string) {
	for i, n := range flatten(root) {
		n.Name = fmt.Sprint(prefix, i)
		for j := range n.Services {
			n.Services[j].Name = fmt.Sprint(n.Name, "s", j)
		}
	}
}

// flatten lists a branch in tree order, without any ballast.
func flatten(n *ref.Node) []*ref.Node {
	if n.Name == ballastName {
		return nil
	}
	list := []*ref.Node{n}
	for _, child := range n.Children {
		list = append(list, flatten(child)...)
	}
	return list
}
