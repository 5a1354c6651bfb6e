package btdebug

import (
	"iter"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// branch yields a node and all the nodes beneath it, in tree order.
func branch(top *bt.Place) iter.Seq[*bt.Place] {
	return func(yield func(*bt.Place) bool) { visit(top, yield) }
}

func visit(n *bt.Place, yield func(*bt.Place) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Children(), func(child *bt.Place) bool { return !visit(child, yield) })
}

// find gives the first node of a branch that is wanted, or nil.
func find(top *bt.Place, wanted func(*bt.Place) bool) *bt.Place {
	for n := range branch(top) {
		if wanted(n) {
			return n
		}
	}
	return nil
}

// twin gives the place beneath root that stands where p does in its own tree and is named alike, or nil.
// An agent's places differ from its tree's once a dynamic call is filled.
func twin(root, p *bt.Place) *bt.Place {
	own, theirs := []*bt.Place{root}, []*bt.Place{p}
	if above, list := holder(p); above != nil {
		aboveTwin := twin(root, above)
		if aboveTwin == nil {
			return nil
		}
		own, theirs = list(aboveTwin), list(above)
	}
	if i := slices.Index(theirs, p); i < len(own) && own[i].Name() == p.Name() && own[i].Type() == p.Type() {
		return own[i]
	}
	return nil
}

// holder gives the node that holds p, and the way to the list that p is in.
func holder(p *bt.Place) (*bt.Place, func(*bt.Place) []*bt.Place) {
	if p != p.Node() {
		return p.Node(), attachments
	}
	return p.Parent(), (*bt.Place).Children
}

func attachments(n *bt.Place) []*bt.Place { return slices.Concat(n.Decorators(), n.Services()) }

// between gives the nodes from top down to n, which lies in top's branch.
func between(top, n *bt.Place) []*bt.Place {
	if n == top {
		return []*bt.Place{n}
	}
	return append(between(top, n.Parent()), n)
}

func rootOf(p *bt.Place) *bt.Place {
	for p = p.Node(); p.Parent() != nil; {
		p = p.Parent()
	}
	return p
}

// isSearched reports whether n is a Selector or a Sequence, the only composites that a dry run or a jump goes through.
func isSearched(n *bt.Place) bool {
	return n != nil && (n.Flow() == bt.FlowSelector || n.Flow() == bt.FlowSequence)
}

func isCondition(d *bt.Place) bool { return d.HasHook("Check") }

// isInGate reports whether a decorator is part of its node's gate. On a root that no Selector calls, there is none.
func isInGate(d *bt.Place) bool {
	return d.AbortMode()&bt.LowerPriority != 0 && d.Parent() != nil && d.Parent().Flow() == bt.FlowSelector
}

func hasGate(n *bt.Place) bool { return slices.ContainsFunc(n.Decorators(), isInGate) }

// before gives the decorators that wrap d, through which its refusal passes (rule 11).
func before(d *bt.Place) []*bt.Place {
	all := d.Node().Decorators()
	return all[:slices.Index(all, d)]
}
