package btdebug

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// length is how long a branch may run while its conditions go on passing.
type length uint8

const (
	bounded length = iota
	unknown
	endless
)

func (f forecast) length(n *bt.Place) length {
	l, known := f.lengths[n]
	if known {
		return l
	}
	l = f.ownLength(n)
	for _, d := range n.Decorators() {
		switch {
		case !repeats(d):
		case neverEnds(d):
			l = endless
		case d.Traits().Ends != bt.EndsByItself:
			l = max(l, unknown)
		}
	}
	if hasTimeLimit(n) {
		l = bounded
	}
	f.lengths[n] = l
	return l
}

func (f forecast) ownLength(n *bt.Place) length {
	switch {
	case n.Kind() == bt.KindTask:
		return taskLength(n)
	case neverEnds(n):
		return endless
	case n.Flow() == bt.FlowDynamic:
		return unknown
	case n.Flow() == bt.FlowSimpleParallel && !isDelayed(n):
		return f.length(n.Children()[0])
	}
	lengths := make([]length, len(n.Children()))
	for i, child := range n.Children() {
		lengths[i] = f.length(child)
	}
	slices.Sort(lengths)
	switch longest := lengths[len(lengths)-1]; {
	case n.Traits().Ends == bt.EndsWithFirstChild:
		return lengths[0]
	case isParallel(n):
		return lengths[need(n)-1]
	case !endsWithChildren(n):
		return min(longest, unknown)
	default:
		return longest
	}
}

func taskLength(task *bt.Place) length {
	switch {
	case neverEnds(task):
		return endless
	case task.Traits().Ends == bt.EndsByItself || !task.HasHook("Tick"):
		return bounded
	}
	return unknown
}

func isDelayed(n *bt.Place) bool {
	return n.Flow() == bt.FlowSimpleParallel && n.Property("finish") == bt.Delayed
}
