package btdebug

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// results is a set of the results that something may give. What is not known may give either.
type results uint8

const (
	succeeds results = 1 << iota
	fails
	none   results = 0
	either         = succeeds | fails
)

// resultsOf gives the set of one result, or either for a result that is not final.
func resultsOf(r bt.Result) results {
	switch r {
	case bt.Succeeded:
		return succeeds
	case bt.Failed:
		return fails
	default:
		return either
	}
}

func (r results) other() results { return either &^ r }

// changedBy passes results outwards through decorators, with no repeats (rule 11).
func (r results) changedBy(decorators ...*bt.Place) results {
	for _, d := range slices.Backward(decorators) {
		if r == none || !d.HasHook("ChangeResult") {
			continue
		}
		if traits := d.Traits(); traits.Inverts && r != either {
			r = r.other()
		} else {
			r = resultsOf(traits.Always)
		}
	}
	return r
}

// goesOnAfter gives the result of a child after which a Selector or Sequence tries the next.
func goesOnAfter(n *bt.Place) results {
	if n.Flow() == bt.FlowSelector {
		return fails
	}
	return succeeds
}

// forecast works out what branches may do, whatever the keys hold. Each answer is worked out once.
type forecast struct {
	entered map[*bt.Place]results
	lengths map[*bt.Place]length
}

func newForecast() forecast { return forecast{map[*bt.Place]results{}, map[*bt.Place]length{}} }

// whenTried gives the results that a node may pass to its parent.
func (f forecast) whenTried(n *bt.Place) results {
	r := f.onceEntered(n)
	for _, d := range n.Decorators() {
		if canRefuse(d) {
			r |= fails.changedBy(before(d)...)
		}
	}
	return r
}

// onceEntered is whenTried without the refusals.
func (f forecast) onceEntered(n *bt.Place) results {
	r, known := f.entered[n]
	if known {
		return r
	}
	r = f.own(n)
	for _, d := range slices.Backward(n.Decorators()) {
		r = r.changedBy(d)
		if repeats(d) {
			r &= statedResults(d)
		}
	}
	for _, d := range n.Decorators() {
		if d.AbortMode()&bt.Self != 0 {
			r |= fails.changedBy(before(d)...)
		}
	}
	f.entered[n] = r
	return r
}

// own gives a node's results before its decorators have their say.
func (f forecast) own(n *bt.Place) results {
	switch {
	case n.Kind() == bt.KindTask:
		return statedResults(n)
	case isSearched(n) && !mayOverride(n):
		return f.searchResults(n)
	case n.Flow() == bt.FlowSimpleParallel:
		return f.whenTried(n.Children()[0])
	case isParallel(n):
		return f.parallelResults(n)
	case endsWithChildren(n) && !slices.ContainsFunc(n.Children(), func(c *bt.Place) bool { return f.whenTried(c) != none }):
		return none
	}
	return statedResults(n)
}

func (f forecast) searchResults(n *bt.Place) results {
	goOn, r := goesOnAfter(n), none
	for _, child := range n.Children() {
		given := f.whenTried(child)
		if r |= given &^ goOn; given&goOn == none {
			return r
		}
	}
	return r | goOn
}

func (f forecast) parallelResults(n *bt.Place) (r results) {
	var maySucceed, mayFail int
	for _, child := range n.Children() {
		if f.whenTried(child)&succeeds != none {
			maySucceed++
		}
		if f.whenTried(child)&fails != none {
			mayFail++
		}
	}
	if maySucceed >= need(n) {
		r |= succeeds
	}
	if mayFail > len(n.Children())-need(n) {
		r |= fails
	}
	return r
}

func need(parallel *bt.Place) int {
	if count, _ := parallel.Property("need").(int); count > 0 {
		return count
	}
	return len(parallel.Children())
}

// mayOverride reports whether a game's decorator on one of n's children could set a child override (rule 15).
func mayOverride(n *bt.Place) bool {
	return slices.ContainsFunc(n.Children(), func(child *bt.Place) bool {
		return slices.ContainsFunc(child.Decorators(), func(d *bt.Place) bool {
			return (d.HasHook("Enter") || d.HasHook("Exit")) && !d.Traits().Complete
		})
	})
}
