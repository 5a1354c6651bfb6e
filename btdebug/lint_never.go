package btdebug

import (
	"fmt"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

// cutOff warns if a Selector or Sequence can never get past a child to the rest.
func (l *linter) cutOff(child *bt.Place, rest []*bt.Place) bool {
	given, parent := l.whenTried(child), child.Parent()
	if given&goesOnAfter(parent) != none {
		return false
	}
	habit := map[results]string{none: "never ends", succeeds: "never fails", fails: "never succeeds"}[given]
	remedy := "give " + name(child) + " a condition, or move it to the end"
	switch {
	case parent.Flow() == bt.FlowSelector:
	case l.onceEntered(child) == none:
		remedy = "let " + name(child) + " end, or move it to the end"
	default:
		remedy = "let " + name(child) + " succeed, or use a Selector"
	}
	subject := "it"
	if len(rest) > 1 {
		subject = "it and all after it"
	}
	l.warn(rest[0], fmt.Sprintf("%s can never run, because %s comes before it in a %s and %s", subject, name(child), display.Short(parent.Type()), habit), remedy)
	return true
}

// contradiction warns if a node asks for a condition and for its opposite.
func (l *linter) contradiction(n *bt.Place) bool {
	asked := map[question]*bt.Place{}
	for _, d := range n.Decorators() {
		if !isKeyTest(d) {
			continue
		}
		if other := asked[questionOf(d)]; other != nil && other.Negated() != d.Negated() {
			l.warn(n, fmt.Sprintf("it can never run, because it needs both %s and %s", conditionText(other), conditionText(d)), "remove one of the two")
			return true
		}
		asked[questionOf(d)] = d
	}
	return false
}

// shadowed warns if a Selector's child n could be tried only after the one above it was refused by a condition that n has too.
func (l *linter) shadowed(above, n *bt.Place) bool {
	if n.Parent().Flow() != bt.FlowSelector || len(above.Decorators()) == 0 || l.own(above)&fails != none {
		return false
	}
	for _, d := range above.Decorators() {
		same := func(own *bt.Place) bool {
			return isKeyTest(own) && questionOf(own) == questionOf(d) && own.Negated() == d.Negated()
		}
		if !isKeyTest(d) || !slices.ContainsFunc(n.Decorators(), same) {
			return false
		}
		if !isInGate(d) && hasGate(n) {
			return false // a jump may reach n without trying the one above
		}
	}
	l.warn(n, fmt.Sprintf("it can never run, because %s outranks it, passes whenever it would, and never fails", name(above)),
		"put it before "+name(above)+", or change the conditions of one of them")
	return true
}

// A question is the same for key tests that ask the same, negated or not.
type question struct{ typeName, subject, keys string }

func questionOf(d *bt.Place) question {
	return question{d.Type(), wholeSubject(d), fmt.Sprint(d.Keys())}
}
