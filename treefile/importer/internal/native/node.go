package native

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// node is a task, a composite or a decorator of the tree file.
type node struct {
	typ, name, comment string
	properties         mapping
	decorators         []*node
	children           []*node
	callee             *tree

	// Of a decorator.
	cond    *model.Cond // nil unless it is a condition
	negated bool
	aborts  bt.AbortMode
}

// builtIns are the types that the translation writes, or that a file must not hide.
var builtIns = []string{
	"Selector", "Sequence", "Parallel", "SimpleParallel", "Subtree", "DynamicSubtree", "Stub", "Race", "IfElse", "RandomSelector",
	"Wait", "Idle", "FinishWithResult", "SetKey", "ClearKey", "Add", "Log", "Check",
	"If", "ForEach", "RunLimit", "IsSet", "Compare", "CompareKeys", "And", "Or", "Chance", "TimeLimit", "Loop", "ForceSuccess", "ForceFailure", "Invert",
}

func newNode(typ string, properties ...field) *node { return &node{typ: typ, properties: properties} }

func parent(typ string, children ...*node) *node { return &node{typ: typ, children: children} }

var results = map[model.Status]string{model.Success: "succeeded", model.Failure: "failed"}

func finish(s model.Status) *node {
	if s == model.Running {
		return newNode("Idle")
	}
	return newNode("FinishWithResult", field{"result", plain(results[s])})
}

func force(s model.Status) *node {
	if s == model.Success {
		return newNode("ForceSuccess")
	}
	return newNode("ForceFailure")
}

func forever(until model.Status) *node { return loop(plain("forever"), until) }

func loop(count scalar, until model.Status) *node {
	n := newNode("Loop", field{"count", count})
	if until != 0 {
		n.properties = append(n.properties, field{"until", plain(results[until])})
	}
	return n
}

func (n *node) isUntitled() bool { return n.name == "" && n.comment == "" }

func (n *node) forces() bool { return n.typ == "ForceSuccess" || n.typ == "ForceFailure" }

func (n *node) changesResult() bool { return n.forces() || n.typ == "Invert" }

func (n *node) isSearched() bool { return n.typ == "Selector" || n.typ == "Sequence" }

// with wraps n in decorators, the first outermost, and drops those that cancel out.
func (n *node) with(decorators ...*node) *node {
	for _, d := range slices.Backward(decorators) {
		if len(n.decorators) > 0 && n.decorators[0].isUntitled() {
			if inner := n.decorators[0]; d.forces() && inner.changesResult() {
				n.decorators = n.decorators[1:]
			} else if d.typ == "Invert" && inner.typ == "Invert" && d.isUntitled() {
				n.decorators = n.decorators[1:]
				continue
			}
		}
		n.decorators = slices.Insert(n.decorators, 0, d)
	}
	return n
}

// repeatedBy adds a decorator that may repeat n. A repeat neither checks conditions again nor
// repeats a refusal (rules 11 and 12), so a node that has more than result changes gets a parent to carry it.
func (n *node) repeatedBy(d *node) *node {
	if n.callee != nil || slices.ContainsFunc(n.decorators, func(d *node) bool { return !d.changesResult() }) {
		n = parent("Sequence", n)
	}
	return n.with(d)
}

func (n *node) titled(name, comment string) *node {
	if name == "" && comment == "" {
		return n
	}
	if !n.isUntitled() || n.callee != nil && n.callee.root.name != "" && name != "" {
		n = parent("Sequence", n)
	}
	n.name, n.comment = name, comment
	return n
}

// sequence joins nodes, and takes in the children of any bare Sequence among them.
func sequence(nodes ...*node) *node {
	var children []*node
	for _, n := range nodes {
		if n.typ == "Sequence" && n.isUntitled() && len(n.decorators) == 0 && len(n.children) <= maxInlined {
			children = append(children, n.children...)
		} else {
			children = append(children, n)
		}
	}
	if len(children) == 1 {
		return children[0]
	}
	return parent("Sequence", children...)
}

const maxInlined = 16

// selector joins nodes that are not looked at again once they have failed.
func selector(nodes ...*node) *node {
	if len(nodes) == 1 {
		return nodes[0]
	}
	for i, n := range nodes[:len(nodes)-1] {
		nodes[i] = n.fenced()
	}
	return parent("Selector", nodes...)
}

// fenced keeps gates beneath n from listening once n has failed (rule 21).
func (n *node) fenced() *node {
	if n.traits()&hasGate != 0 {
		return n.scoped()
	}
	return n
}

// scoped puts n beneath a Parallel. That ends its gates with it (rule 21), and counts as a task in a dry run (rule 23).
func (n *node) scoped() *node {
	scope := parent("Parallel", n)
	for len(n.decorators) > 0 && n.decorators[0].cond != nil {
		scope.decorators, n.decorators = append(scope.decorators, n.decorators[0]), n.decorators[1:]
	}
	return scope
}

// traits say what a search finds in a branch before it comes to a task or a scope.
type traits uint8

const (
	hasGate traits = 1 << iota
	hasCondition
	hasCheck
	changesRefusal // a dry run may end in Succeeded, and so reach no task
)

func (n *node) traits() traits {
	var t traits
	switch {
	case n.typ == "Check":
		t = hasCheck
	case n.callee != nil:
		t = n.callee.traits
	case n.isSearched():
		for _, child := range n.children {
			t |= child.traits()
		}
	}
	for _, d := range slices.Backward(n.decorators) {
		switch {
		case d.aborts&bt.LowerPriority != 0:
			t |= hasGate | hasCondition
		case d.cond != nil:
			t |= hasCondition
		case d.changesResult() && t&hasCondition != 0:
			t |= changesRefusal
		}
	}
	return t
}

// measure gives the size and depth of n with subtrees pasted in.
func (n *node) measure() (size, depth int) {
	if n.callee != nil {
		return n.callee.size, n.callee.depth
	}
	for _, child := range n.children {
		childSize, childDepth := child.measure()
		size, depth = size+childSize, max(depth, childDepth)
	}
	return size + 1, depth + 1
}
