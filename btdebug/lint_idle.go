package btdebug

import (
	"fmt"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// idleSettings warns of what a node's decorators are allowed to say, but does nothing.
func (l *linter) idleSettings(n *bt.Place) {
	for _, d := range withHook(n, "Check") {
		l.idleValueChange(d)
		l.unobservedProperty(d)
		l.testOfOldValue(d)
	}
}

func (l *linter) idleValueChange(d *bt.Place) {
	observed := d.ObservedKeys()
	takesWhatItObserves := d.HasHook("Enter") && len(observed) > 0 && len(without(observed, d.Traits().Writes)) == 0
	switch {
	case !reactsToChanges(d):
	case takesWhatItObserves && d.AbortMode()&bt.Self == 0:
		l.warn(d, "it is to react to value changes, but cannot abort itself, so a message that comes while "+name(d.Node())+" runs does not restart it",
			"remove notify: value-change, and use restart: true")
	case d.AbortMode() == bt.None:
		l.warn(d, "it is to react to value changes, but has no abort mode, so nothing happens when they come",
			"give it aborts: self to restart its node, or aborts: lower-priority to interrupt others")
	}
}

// unobservedProperty warns of an observer that has a key in a property, and leaves it out of Observes.
func (l *linter) unobservedProperty(d *bt.Place) {
	traits := d.Traits()
	mayUseKeysElsewhere := d.HasHook("Enter") || d.HasHook("Exit") || d.HasHook("Tick") || d.HasHook("Refused")
	if d.AbortMode() == bt.None || traits.Polled || mayUseKeysElsewhere {
		return
	}
	unobserved := traits.Reads
	for _, sibling := range d.Node().Decorators() { // a node's observers are looked at together
		if sibling.AbortMode()&d.AbortMode() == d.AbortMode() {
			if sibling.Traits().Polled && sibling.Traits().Interval == 0 {
				return
			}
			unobserved = without(unobserved, sibling.ObservedKeys())
		}
	}
	if len(unobserved) > 0 {
		l.warn(d, fmt.Sprintf("it reads %s, which it does not observe, so a change there aborts nothing", keyNames(unobserved)),
			"list every key that it reads in its Observes hook")
	}
}

// testOfOldValue warns if a condition delivers a value on entry, and another tests that value before.
func (l *linter) testOfOldValue(d *bt.Place) {
	if !d.HasHook("Enter") {
		return
	}
	n, traits := d.Node(), d.Traits()
	for _, key := range without(traits.Writes, traits.Reads) {
		// A gate's dry run looks beneath the node as well, before anything is entered.
		if test := blockingTest(n, key, isInGate(d)); test != nil {
			l.warn(test, fmt.Sprintf("it tests %s before %s has written it, which happens only once %s is entered, so it sees the old value",
				keyName(key), name(d), name(n)),
				"test the key in a Check task beneath "+name(n)+" or, for a message, use where")
		}
	}
}

// blockingTest gives a test of a key without which a search of n reaches no task, or nil.
// A negated one is spared: it is the way to ask for a key that is still empty.
func blockingTest(n *bt.Place, key bt.AnyKey, looksBeneath bool) *bt.Place {
	for _, d := range n.Decorators() {
		isRefusal := refusesAsFailed(d) && !d.HasHook("Enter") && !d.Negated()
		if isRefusal && hasKey(d.Traits().Reads, key) {
			return d
		}
	}
	if !looksBeneath || !isSearched(n) {
		return nil
	}
	isFree := func(child *bt.Place) bool { return blockingTest(child, key, true) == nil }
	if n.Flow() == bt.FlowSelector && slices.ContainsFunc(n.Children()[1:], isFree) {
		return nil
	}
	return blockingTest(n.Children()[0], key, true)
}
