package btsystem

import (
	"slices"
	"time"
)

// Node describes a task, a composite or a subtree call. It is immutable: its
// methods give changed copies, and one value may stand in many places.
type Node struct{ def *nodeDef }

// Origin is where a loader found a node. Problems and warnings point there.
type Origin struct {
	// Type is the name that the node's type is registered under, if that is known.
	Type         string
	File         string
	Line, Column int
}

// part is what nodes, decorators and services have in common before compiling.
type part struct {
	kind   Kind
	impl   any
	name   string
	origin Origin

	aborts       AbortMode
	abortsGiven  bool
	negated      bool
	valueChange  bool
	pollInterval time.Duration // between looks at a condition that is polled; 0 for every turn

	interval, deviation time.Duration
	everyEntry          bool
}

type nodeDef struct {
	part
	flow        Flow
	attachments []Attachment
	children    []Node
	mappings    []mappingDef
	isCall      bool
	fresh       bool
	tree        *Tree
}

type mappingDef struct {
	inner AnyKey
	to    any
}

func composite(flow Flow, name string, impl any) Node {
	return Node{&nodeDef{part: part{kind: KindComposite, name: name, impl: impl}, flow: flow}}
}

// Selector tries its children in order until one succeeds. The name may be empty.
func Selector(name string) Node { return composite(FlowSelector, name, selector{}) }

// Sequence tries its children in order until one fails.
func Sequence(name string) Node { return composite(FlowSequence, name, sequence{}) }

// Parallel runs its children side by side. It succeeds when need of them have
// (all, if need is 0), and fails as soon as that cannot happen.
func Parallel(name string, need int) Node { return composite(FlowParallel, name, parallel{need}) }

// SimpleParallel runs a main child, whose result is its own, beside a background
// child that starts again whenever it ends.
func SimpleParallel(name string, finish FinishMode) Node {
	return composite(FlowSimpleParallel, name, simpleParallel{finish})
}

// NewComposite makes a composite from a struct with a Next or a Join hook.
func NewComposite(impl any) Node { return composite(FlowCustom, "", impl) }

// Choose makes a composite from a function, which is its Next hook.
func Choose(name string, next func(c *Context, previous int, r Result) (child int, result Result)) Node {
	return NewComposite(function{name: name, hooks: hooks{next: next}}).Named(name)
}

// NewTask makes a task from a struct with an Execute hook.
func NewTask(impl any) Node { return Node{&nodeDef{part: part{kind: KindTask, impl: impl}}} }

// Do makes a task from a function. It is called when the task starts, and then
// in every update for as long as it gives InProgress.
func Do(name string, run func(c *Context) Result) Node {
	return NewTask(function{name: name, hooks: hooks{execute: run, tick: run}}).Named(name)
}

// Call runs a tree as if it were pasted in, with memory of its own. The call and
// the tree's root become one node: the call's attachments come first, and its name wins.
//
// A key of the tree that is not mapped is the caller's key of that name if there
// is one, and otherwise private to this call.
func Call(t *Tree) Node {
	return Node{&nodeDef{part: part{kind: KindComposite}, isCall: true, tree: t}}
}

// Dynamic runs whichever tree the agent has in a key, and restarts when that
// changes. It is refused if the key is empty, or is already being run above it.
// The tree's memory and private keys last until the call runs another tree.
func Dynamic(slot Key[*Tree]) Node { return composite(FlowDynamic, "", dynamicCall{slot}) }

func (n Node) edit(change func(*nodeDef)) Node {
	if n.def == nil {
		return n // compiling reports it
	}
	def := *n.def
	change(&def)
	return Node{&def}
}

// With adds decorators and services. The first decorator is the outermost.
func (n Node) With(attachments ...Attachment) Node {
	return n.edit(func(d *nodeDef) { d.attachments = slices.Concat(d.attachments, attachments) })
}

// Of adds children to a composite.
func (n Node) Of(children ...Node) Node {
	return n.edit(func(d *nodeDef) { d.children = slices.Concat(d.children, children) })
}

// Map makes a key of the tree that a [Call] or a [Dynamic] runs stand for one of
// the caller's keys, for a [Value], or for a constant of the key's type.
func (n Node) Map(inner AnyKey, to any) Node {
	return n.edit(func(d *nodeDef) { d.mappings = append(slices.Clip(d.mappings), mappingDef{inner, to}) })
}

// Kind is KindComposite if the node takes children, and otherwise KindTask, for a subtree call too.
func (n Node) Kind() Kind {
	if n.def == nil || n.def.isCall || n.def.flow == FlowDynamic {
		return KindTask
	}
	return n.def.kind
}

// Named sets the name that people see. Traces show only named nodes.
func (n Node) Named(name string) Node { return n.edit(func(d *nodeDef) { d.name = name }) }

// At records where the node came from.
func (n Node) At(origin Origin) Node { return n.edit(func(d *nodeDef) { d.origin = origin }) }
