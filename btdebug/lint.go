package btdebug

import (
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
)

// maxWarnings keeps a large tree that repeats one mistake quick to check.
const maxWarnings = 200

// Lint finds what compiles but is surely a mistake:
//
//   - a branch that can never run;
//   - a delayed SimpleParallel whose background never ends;
//   - a cooldown or condition with no abort mode beside or beneath a gate, which keeps the gate from being heard;
//   - an abort mode or a reaction to changes that has no effect where it stands;
//   - an observer that leaves one of its keys unobserved;
//   - a test of a message's payload that is made before the payload arrives;
//   - a subtree that uses up a constant;
//   - a key that nothing uses.
//
// It knows nodes by their [bt.Traits], and assumes nothing of one that states none.
//
// Pass together all the trees that share keys or call each other. Keys are judged only if the traits
// of every node are complete. The unused keys of tree files are among the loader's warnings.
func Lint(trees ...*bt.Tree) []bt.Problem {
	l := linter{
		forecast:  newForecast(),
		fallbacks: map[*bt.Place]fallback{},
		testers:   map[*bt.Place]map[string]int{},
		seen:      map[bt.Problem]bool{},
	}
	used := calls{called: map[*bt.Tree]bool{}, slotDefaults: map[*bt.Tree]bool{}}
	for _, t := range trees {
		for n := range branch(t.Root()) {
			used.note(n)
		}
	}
	for _, l.tree = range trees {
		l.constants = map[string]*bt.Place{}
		l.idleRootGate(used)
		l.node(l.tree.Root())
	}
	return append(l.problems, unusedKeys(trees)...)
}

type linter struct {
	forecast
	fallbacks map[*bt.Place]fallback
	testers   map[*bt.Place]map[string]int
	tree      *bt.Tree
	constants map[string]*bt.Place // the call that maps each, by the key's name
	problems  []bt.Problem
	seen      map[bt.Problem]bool
}

func (l *linter) warn(p *bt.Place, cause, remedy string) {
	if len(l.problems) > maxWarnings {
		return
	}
	// A subtree stands in each of its callers, but is written once.
	if written := (bt.Problem{Origin: p.Origin(), Remedy: remedy}); written.Origin.File != "" {
		if l.seen[written] {
			return
		}
		l.seen[written] = true
	}
	if len(l.problems) == maxWarnings {
		cause, remedy = fmt.Sprintf("only %d warnings are listed", maxWarnings), "fix these to see the others"
	}
	l.problems = append(l.problems, bt.Problem{
		Tree: l.tree.Name(), Path: p.Path(), Origin: p.Origin(), Cause: cause, Remedy: remedy,
	})
}

// node checks a branch. What can never run gets that warning alone.
func (l *linter) node(n *bt.Place) {
	if l.contradiction(n) {
		return
	}
	l.unheardConditions(n)
	l.endlessBackground(n)
	l.idleSettings(n)
	l.spentConstants(n)
	children := n.Children()
	inOrder := isSearched(n) && !mayOverride(n)
	for i, child := range children {
		if inOrder && i > 0 && l.cutOff(children[i-1], children[i:]) {
			return
		}
		if !inOrder || i == 0 || !l.shadowed(children[i-1], child) {
			l.node(child)
		}
	}
}

func (l *linter) endlessBackground(n *bt.Place) {
	if !isDelayed(n) {
		return
	}
	if background := n.Children()[1]; l.onceEntered(background) == none {
		l.warn(n, fmt.Sprintf("it is delayed until its background %s ends, and that never ends", name(background)),
			"use finish: immediate, or let the background end: it is started again anyway while the main child runs")
	}
}
