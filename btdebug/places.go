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

// isInGate reports whether a decorator is part of its node's gate. The root of an agent's tree, or of a slot's, has none.
func isInGate(d *bt.Place) bool {
	return d.AbortMode()&bt.LowerPriority != 0 && d.Parent() != nil && d.Parent().Flow() != bt.FlowDynamic
}

func gateOf(n *bt.Place) []*bt.Place {
	return slices.DeleteFunc(slices.Clone(n.Decorators()), func(d *bt.Place) bool { return !isInGate(d) })
}

func reactsToChanges(d *bt.Place) bool {
	return d.Kind() == bt.KindDecorator && d.Property("value-change") == true
}

// withHook gives a node's decorators that have a hook.
func withHook(n *bt.Place, hook string) []*bt.Place {
	return slices.DeleteFunc(slices.Clone(n.Decorators()), func(d *bt.Place) bool { return !d.HasHook(hook) })
}

func hasGate(n *bt.Place) bool { return slices.ContainsFunc(n.Decorators(), isInGate) }

// before gives the decorators that wrap d, through which its refusal passes (rule 11).
func before(d *bt.Place) []*bt.Place {
	all := d.Node().Decorators()
	return all[:slices.Index(all, d)]
}
