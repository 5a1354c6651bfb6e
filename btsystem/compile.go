package btsystem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/base/limits"
)

// Compiler is what a node's Compile hook is given.
type Compiler struct {
	tree     string
	schema   *Schema
	problems Problems
	reported int // counts those that are left out of problems, too
	checked  map[*nodeDef]*branch
	foreign  foreignKeys

	path       []string
	attachment string
	origin     Origin
	children   int
	current    *behaviour
}

// branch is a checked node with all beneath it. A call is not pasted in yet, which
// keeps compiling cheap however large the result would be.
type branch struct {
	*behaviour
	flow        Flow
	attachments []*behaviour
	children    []*branch
	tree        *Tree
	mappings    []mapping
	fresh       bool // a call whose own keys start anew

	size, depth     int
	parts           int
	attachmentCount int  // with those of the root that it calls
	gated           bool // likewise
}

// mapping ties a subtree's key to a caller's key or to a constant.
type mapping struct{ inner, to *keyDef }

// CompileOptions adjust [Compile]. The zero value works.
type CompileOptions struct {
	_ [0]func() // lets it gain fields of any type
	// Name is the tree's name, by which saves know it. The default is its root's.
	Name string
	// Was lists names that the tree has had, so that saves from then find it.
	Was []string
}

// MustCompile is [Compile] for package-level variables: it panics on an error.
func MustCompile(s *Schema, root Node, options ...CompileOptions) *Tree {
	t, err := Compile(s, root, options...)
	if err != nil {
		panic(err)
	}
	return t
}

// Compile checks a tree and readies it for any number of agents, in any number of worlds.
// With its subtrees pasted in, it may have 65,000 nodes and be 256 deep. The error is of type [Problems].
func Compile(s *Schema, root Node, options ...CompileOptions) (*Tree, error) {
	o := atMostOne(options, "Compile")
	name := cmp.Or(o.Name, root.label())
	if s == nil {
		s = NewSchema()
	}
	k := &Compiler{tree: name, schema: s, checked: map[*nodeDef]*branch{}, foreign: foreignKeys{}}
	if len(s.parents) > 0 {
		k.checkAgreement(s)
	}
	top := k.branch(root, root.label(), nil)
	switch {
	case top.size > limits.Nodes:
		k.report(fmt.Sprintf("it has more than %d nodes once its subtrees are pasted in", limits.Nodes), "split it, or run parts of it as dynamic subtrees")
	case top.parts > limits.Parts:
		k.report(fmt.Sprintf("it has more than %d decorators, services and private keys once its subtrees are pasted in", limits.Parts), "split it, or run parts of it as dynamic subtrees")
	case top.depth > limits.Depth:
		k.report(fmt.Sprintf("it is more than %d nodes deep once its subtrees are pasted in", limits.Depth), "flatten it")
	}
	if len(k.problems) > 0 {
		return nil, k.problems
	}
	return &Tree{name: name, schema: s, root: top, id: lastTreeID.Add(1), ancestry: &ancestry{formerNames: slices.Clone(o.Was)}, isNamed: o.Name != ""}, nil
}

// Children gives the number of children of the node, or of the node that it is attached to.
func (k *Compiler) Children() int { return k.children }

func (k *Compiler) report(cause, remedy string) {
	const most = 1000 // each holds a path, which can be long
	k.reported++
	if len(k.problems) >= most {
		return
	}
	p := Problem{k.tree, strings.Join(k.path, "/") + k.attachment, k.origin, cause, remedy}
	if len(k.problems) == 0 || k.problems[len(k.problems)-1] != p {
		k.problems = append(k.problems, p)
	}
}

func (n Node) label() string {
	switch {
	case n.def == nil:
		return "nil"
	case n.def.name != "":
		return n.def.name
	case n.def.isCall && n.def.tree != nil:
		return n.def.tree.name
	case n.def.isCall:
		return "Subtree"
	}
	return typeNameOf(n.def.part)
}

// numbered tells equal labels apart, as Wait, Wait[2] and so on.
type numbered map[string]int

func (seen numbered) next(label string) string {
	seen[label]++
	return numberedLabel(label, seen[label]-1)
}

func (k *Compiler) branch(n Node, label string, parent *branch) *branch {
	outer := k.origin
	k.path = append(k.path, label)
	defer func() { k.path, k.origin = k.path[:len(k.path)-1], outer }()
	if n.def == nil {
		k.report("it is a zero Node", "build it with a constructor, and declare it before the tree that uses it")
		return &branch{size: 1, depth: 1}
	}
	if len(k.path) > limits.Depth {
		return &branch{size: 1, depth: 1} // the depth of the whole is reported
	}
	k.origin = n.def.origin
	b := k.checked[n.def]
	if b == nil {
		b = k.newBranch(n.def.enabled())
		k.checked[n.def] = b
	}
	if b.gated && parent != nil && !mayHaveGates(parent.flow, parent.behaviour) {
		k.reportGate(b, parent)
	}
	return b
}

func (k *Compiler) reportGate(b, parent *branch) {
	subject := "the root of the tree that it calls"
	if at := slices.IndexFunc(b.attachments, (*behaviour).isInGate); at >= 0 {
		gate := b.attachments[at]
		subject, k.origin = "its decorator "+gate.displayName(), cmp.Or(gate.origin, k.origin)
	}
	k.report(
		fmt.Sprintf("%s aborts lower-priority branches, which only a child of a Selector can, and this is a child of a %s", subject, parent.typeName),
		"use the abort mode self or none, or move the decorator to a child of a Selector or a UtilitySelector",
	)
}

func (b *behaviour) isInGate() bool { return b.aborts&LowerPriority != 0 }

func (k *Compiler) newBranch(def *nodeDef) *branch {
	b := &branch{flow: def.flow, tree: def.tree, fresh: def.fresh, size: 1, depth: 1}
	k.children = len(def.children)
	if def.isCall {
		k.call(b, def)
	} else {
		before := k.reported
		b.behaviour = k.behaviour(def.part)
		if b.flow == FlowCustom && b.next == nil && b.join == nil && k.reported == before {
			k.report("a composite needs a Next or a Join hook", "add one of them")
		}
		if b.join != nil {
			b.flow = FlowParallel
		}
	}
	k.attach(b, def)
	k.mapKeys(b, def)

	takesChildren := Node{def}.Kind() == KindComposite
	switch {
	case takesChildren && len(def.children) == 0:
		k.report("it is a composite with no children", "give it a child, or remove it")
	case !takesChildren && len(def.children) > 0:
		k.report("it has children, and is no composite", "put them in a Sequence or a Selector")
	}
	labels := numbered{}
	for _, child := range def.children {
		checked := k.branch(child, labels.next(child.label()), b)
		b.children = append(b.children, checked)
		b.size, b.depth = min(b.size+checked.size, limits.Nodes+1), max(b.depth, checked.depth+1)
		b.parts = min(b.parts+checked.parts, limits.Parts+1)
	}
	return b
}

func (k *Compiler) call(b *branch, def *nodeDef) {
	b.behaviour = &behaviour{part: def.part, typeName: "Subtree"}
	if def.tree == nil || def.tree.root == nil {
		b.tree = nil
		k.report("it calls a nil tree, as it would in a cycle of subtrees", "compile that tree first; for recursion, use a dynamic call")
		return
	}
	root := def.tree.root
	b.size, b.depth, b.gated, b.attachmentCount = root.size, root.depth, root.gated, root.attachmentCount
	b.parts = root.parts + len(def.mappings) + len(k.foreign.of(def.tree.schema, k.schema).keys)
}

func (k *Compiler) attach(b *branch, def *nodeDef) {
	origin := k.origin
	attachments := def.attachments
	if call, ok := def.impl.(dynamicCall); ok && call.Slot.def != nil {
		attachments = append(slices.Clip(attachments), NewDecorator(slotFilled{call.Slot}).Aborts(Self).OnValueChange())
	}
	labels := numbered{}
	for _, a := range attachments {
		if a == nil || a.attachment().kind == KindTask {
			k.report("it has a nil decorator or service", "build it with a constructor, and declare it before the tree that uses it")
			continue
		}
		p := a.attachment()
		k.attachment, k.origin = ":"+labels.next(cmp.Or(p.name, typeNameOf(p))), cmp.Or(p.origin, origin)
		checked := k.behaviour(p)
		b.attachments, b.gated = append(b.attachments, checked), b.gated || checked.isInGate()
		k.attachment, k.origin = "", origin
	}
	b.parts += len(b.attachments)
	b.attachmentCount += len(b.attachments)
	if b.attachmentCount > limits.Attachments {
		k.report(fmt.Sprintf("it has more than %d decorators and services", limits.Attachments), "move some to a node above it")
	}
}
