package model

import "github.com/kinome/kinome/internal/debugger/record"

// Trees with more places than this start with their idle branches folded.
const foldAbove = 24

// Break says when a breakpoint pauses.
type Break uint8

// The kinds of breakpoint, which can be combined.
const (
	OnEnter Break = 1 << iota
	OnAbort
)

// Marks are the selection, folds and breakpoints. They go by path, so they survive a reload, and hold for every agent
// of a tree.
type Marks struct {
	// Reveals counts the calls of Reveal, for a view to know when to move.
	Reveals int

	selected *record.Place

	folds  map[string]bool
	breaks map[string]Break
	rule   foldRule
}

// A foldRule decides for the nodes that the user has not folded or unfolded.
type foldRule uint8

const (
	bySize foldRule = iota
	foldIdle
	foldNone
)

func newMarks() Marks {
	return Marks{folds: map[string]bool{}, breaks: map[string]Break{}}
}

// Select selects a place, or none.
func (k *Marks) Select(p *record.Place) { k.selected = p }

// Selected gives the selected place as it stands in a frame's tree, or nil.
func (k *Marks) Selected(f *Frame) *record.Place { return f.Find(k.selected) }

// Reveal selects a place and unfolds the way to it.
func (k *Marks) Reveal(p *record.Place) {
	k.Select(p)
	k.Reveals++
	for above := p.Node().Parent; above != nil; above = above.Parent {
		if k.folds[above.Path] {
			delete(k.folds, above.Path)
		}
	}
}

// FoldsIdle reports whether branches are folded while they are not active.
func (k *Marks) FoldsIdle(f *Frame) bool {
	return k.rule == foldIdle || k.rule == bySize && len(f.Tree.Places) > foldAbove
}

// SetFoldIdle folds every idle branch, or unfolds everything.
func (k *Marks) SetFoldIdle(fold bool) {
	clear(k.folds)
	k.rule = foldNone
	if fold {
		k.rule = foldIdle
	}
}

// Folded reports whether a node's children are hidden.
func (k *Marks) Folded(f *Frame, node *record.Place) bool {
	if len(node.Children) == 0 {
		return false
	}
	if folded, chosen := k.folds[node.Path]; chosen {
		return folded
	}
	return k.FoldsIdle(f) && node != f.Tree.Root && !f.Look(node).Entered && !isBeneath(k.Selected(f), node)
}

func isBeneath(p, node *record.Place) bool {
	return p != nil && (p.Node().Parent == node || isBeneath(p.Node().Parent, node))
}

// ToggleFold folds or unfolds a node. It then stays so, active or not, and the way to it stays open.
func (k *Marks) ToggleFold(f *Frame, node *record.Place) {
	folded := k.Folded(f, node)
	for above := node.Parent; above != nil; above = above.Parent {
		k.folds[above.Path] = false
	}
	k.folds[node.Path] = !folded
}

// Breaks gives a node's breakpoints.
func (k *Marks) Breaks(node *record.Place) Break { return k.breaks[node.Path] }

// ToggleBreak sets or clears a breakpoint.
func (k *Marks) ToggleBreak(node *record.Place, when Break) {
	k.breaks[node.Path] ^= when
	if k.breaks[node.Path] == 0 {
		delete(k.breaks, node.Path)
	}
}
