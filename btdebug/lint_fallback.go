package btdebug

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// A fallback is the longest-running branch that a search may come to after a refusal.
type fallback struct {
	node   *bt.Place
	length length
	// mayFail is set if all that follows may be refused too.
	mayFail bool
}

// fallbackAfter follows a refusal by d up through Sequences, and along Selectors.
func (l *linter) fallbackAfter(d *bt.Place) (longest fallback) {
	n := d.Node()
	for parent := n.Parent(); isSearched(parent); n, parent = parent, parent.Parent() {
		if parent.Flow() == bt.FlowSelector {
			next := l.fallbackFrom(parent, n.ChildIndex()+1)
			if slices.ContainsFunc(between(rootOf(parent), parent), hasTimeLimit) {
				next.length = bounded
			}
			if longest = longer(longest, next); !next.mayFail || l.choosesBy(parent, d) {
				break
			}
		}
		if fails.changedBy(parent.Decorators()...) != fails || slices.ContainsFunc(parent.Decorators(), retries) {
			break
		}
	}
	return longest
}

// fallbackFrom looks at a Selector's children from one on.
func (l *linter) fallbackFrom(selector *bt.Place, first int) fallback {
	if first == len(selector.Children()) {
		return fallback{mayFail: true}
	}
	child := selector.Children()[first]
	f, known := l.fallbacks[child]
	if !known {
		f = fallback{node: child, length: l.length(child)}
		if mayBeRefused(child) {
			f = longer(f, l.fallbackFrom(selector, first+1))
		}
		l.fallbacks[child] = f
	}
	return f
}

// longer gives the longer of two fallbacks that follow each other, and the earlier if they tie.
func longer(earlier, later fallback) fallback {
	if earlier.node == nil || later.length > earlier.length {
		return later
	}
	earlier.mayFail = later.mayFail
	return earlier
}

// mayBeRefused reports whether conditions alone may fail a branch before any task starts.
func mayBeRefused(n *bt.Place) bool {
	if slices.ContainsFunc(n.Decorators(), refusesAsFailed) {
		return true
	}
	if !isSearched(n) || fails.changedBy(n.Decorators()...) != fails {
		return false
	}
	if n.Flow() == bt.FlowSequence {
		return mayBeRefused(n.Children()[0])
	}
	return !slices.ContainsFunc(n.Children(), func(child *bt.Place) bool { return !mayBeRefused(child) })
}

func refusesAsFailed(d *bt.Place) bool { return canRefuse(d) && fails.changedBy(before(d)...) == fails }

// choosesBy reports whether several children of a Selector test one of d's keys.
// Between them they probably cover every case, so the Selector will not fail for it.
func (l *linter) choosesBy(selector, d *bt.Place) bool {
	testers, known := l.testers[selector]
	if !known {
		testers = map[string]int{}
		for _, child := range selector.Children() {
			for key := range testedKeys(child) {
				testers[key]++
			}
		}
		l.testers[selector] = testers
	}
	return slices.ContainsFunc(d.Keys(), func(key bt.AnyKey) bool { return testers[key.Name()] > 1 })
}

func testedKeys(n *bt.Place) map[string]bool {
	tested := map[string]bool{}
	for _, d := range n.Decorators() {
		if isKeyTest(d) {
			for _, key := range d.Keys() {
				tested[key.Name()] = true
			}
		}
	}
	return tested
}
