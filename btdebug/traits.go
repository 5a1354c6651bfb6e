package btdebug

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

func isCooldown(d *bt.Place) bool { return d.Traits().Depends == bt.DependsOnTime }

// isKeyTest reports whether a decorator does nothing but answer a question about keys.
func isKeyTest(d *bt.Place) bool {
	return d.Traits().Depends == bt.DependsOnKeys && !d.HasHook("Repeat")
}

func isTimeLimit(d *bt.Place) bool { return d.Traits().Ends == bt.EndsAtLimit }

func hasTimeLimit(n *bt.Place) bool { return slices.ContainsFunc(n.Decorators(), isTimeLimit) }

// canRefuse reports whether a decorator may fail when its node is tried.
func canRefuse(d *bt.Place) bool { return isCondition(d) && !isTimeLimit(d) }

// neverEnds reports whether a task or a repeating decorator surely goes on until it is aborted.
func neverEnds(p *bt.Place) bool { return p.Traits().Ends == bt.EndsNever }

// statedResults gives the results with which a task may end by itself, or which a repeating decorator lets through.
func statedResults(p *bt.Place) results {
	if neverEnds(p) {
		return none
	}
	return resultsOf(p.Traits().Always)
}

func repeats(d *bt.Place) bool { return d.HasHook("Repeat") || neverEnds(d) }

// retries reports whether a decorator surely runs its node again after a failure.
func retries(d *bt.Place) bool { return repeats(d) && statedResults(d)&fails == none }

// isParallel is true for the engine's own Parallel, which counts its children's results.
func isParallel(n *bt.Place) bool { return n.Flow() == bt.FlowParallel && !n.HasHook("Join") }

// endsWithChildren reports whether a composite ends when its children do, and only then.
func endsWithChildren(n *bt.Place) bool {
	ends := n.Traits().Ends
	return ends == bt.EndsByItself || ends == bt.EndsWithFirstChild
}

// hasKey goes by name, since one key can be held with or without its static type.
func hasKey(keys []bt.AnyKey, key bt.AnyKey) bool {
	return slices.ContainsFunc(keys, func(other bt.AnyKey) bool { return other.Name() == key.Name() })
}

// without gives the keys that are not among the others.
func without(keys, others []bt.AnyKey) []bt.AnyKey {
	return slices.DeleteFunc(slices.Clone(keys), func(key bt.AnyKey) bool { return hasKey(others, key) })
}
