package reference

import (
	"fmt"
	"maps"
	"slices"
)

func sameName(key string) string { return key }

func newAgent(s Scenario) *agent {
	a := &agent{Scenario: s, values: map[string]Value{}, changes: map[string]int{}}
	maps.Copy(a.values, s.Keys)
	a.root = a.build(s.Root, sameName)
	a.nodes = number(nil, a.root)
	a.root.next = &plannedStep{}
	return a
}

// build gives a branch its state. A subtree call and the root that it calls
// become one node (rule 33): the call's attachments come first, and its name wins.
func (a *agent) build(spec *Node, keys keyNames) *node {
	n := &node{}
	n.attach(spec, keys)
	for spec.Type == Subtree {
		keys = a.mapKeys(n, keys, spec)
		root := *a.Trees[spec.Tree]
		if spec.Name != "" {
			root.Name = spec.Name
		}
		spec = &root
		n.attach(spec, keys)
	}
	n.Node, n.keys = spec, keys
	for i, childSpec := range spec.Children {
		child := a.build(childSpec, keys)
		child.parent, child.index = n, i
		n.children = append(n.children, child)
	}
	if spec.Type == Dynamic { // rule 44
		n.attach(&Node{Decorators: []Decorator{{Type: slotFilled, Key: spec.Key, Aborts: Self, ValueChange: true}}}, keys)
	}
	return n
}

// number appends a branch to a list in tree order.
func number(list []*node, n *node) []*node {
	n.order, list = len(list), append(list, n)
	for _, child := range n.children {
		list = number(list, child)
	}
	n.beneath = slices.Clone(list[n.order+1:])
	return list
}

// pasteSlot is rule 44: another tree than the last starts with fresh memory.
func (a *agent) pasteSlot(n *node) {
	if tree := a.values[n.keys(n.Key)]; tree != n.runs {
		child := a.build(a.Trees[a.Slots[tree-1]], n.keys)
		child.parent, n.children, n.runs = n, []*node{child}, tree
		a.nodes = number(nil, a.root)
	}
}

// isBeneathCallOf reports whether a dynamic call of a slot lies above n.
func (n *node) isBeneathCallOf(slot string) bool {
	above := n.parent
	return above != nil && (above.Type == Dynamic && above.keys(above.Key) == slot || above.isBeneathCallOf(slot))
}

func (n *node) attach(spec *Node, keys keyNames) {
	for _, d := range spec.Decorators {
		if d.Type == TimeLimit {
			d.Aborts = Self // rule 18
		}
		n.decorators = append(n.decorators, &decorator{Decorator: d, keys: keys})
	}
	for _, s := range spec.Services {
		n.services = append(n.services, &service{Service: s, keys: keys})
	}
}

// mapKeys names a subtree's keys. A constant becomes a key that nobody else has.
func (a *agent) mapKeys(n *node, caller keyNames, call *Node) keyNames {
	names := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(call.Map)) {
		to := call.Map[key]
		if to.Key != "" {
			names[key] = caller(to.Key)
			continue
		}
		names[key] = fmt.Sprintf("constant %d", len(a.values))
		a.values[names[key]] = to.Const
		if call.Fresh {
			n.constants = append(n.constants, constant{names[key], to.Const, len(n.decorators)})
		}
	}
	return func(key string) string {
		if name, mapped := names[key]; mapped {
			return name
		}
		return caller(key)
	}
}
