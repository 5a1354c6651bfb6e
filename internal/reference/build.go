package reference

import (
	"fmt"
	"maps"
	"slices"
)

func sameName(key string) string { return key }

func newAgent(s Scenario) *agent {
	a := &agent{values: map[string]Value{}, changes: map[string]int{}, steps: s.Steps}
	maps.Copy(a.values, s.Keys)
	a.root = a.build(s.Trees, s.Root, sameName)
	a.root.next = &plannedStep{}
	return a
}

// build gives a branch its state. A subtree call and the root that it calls
// become one node (rule 33): the call's attachments come first, and its name wins.
func (a *agent) build(trees map[string]*Node, spec *Node, keys keyNames) *node {
	n := &node{order: len(a.nodes)}
	a.nodes = append(a.nodes, n)
	n.attach(spec, keys)
	for spec.Type == Subtree {
		keys = a.mapKeys(keys, spec.Map)
		root := *trees[spec.Tree]
		if spec.Name != "" {
			root.Name = spec.Name
		}
		spec = &root
		n.attach(spec, keys)
	}
	n.Node, n.keys = spec, keys
	for i, childSpec := range spec.Children {
		child := a.build(trees, childSpec, keys)
		child.parent, child.index = n, i
		n.children = append(n.children, child)
	}
	n.beneath = slices.Clone(a.nodes[n.order+1:])
	return n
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
func (a *agent) mapKeys(caller keyNames, mapping map[string]Operand) keyNames {
	names := map[string]string{}
	for key, to := range mapping {
		if to.Key != "" {
			names[key] = caller(to.Key)
			continue
		}
		names[key] = fmt.Sprintf("constant %d", len(a.values))
		a.values[names[key]] = to.Const
	}
	return func(key string) string {
		if name, mapped := names[key]; mapped {
			return name
		}
		return caller(key)
	}
}
