package model

import bt "github.com/kinome/kinome/btsystem"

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

	selected *bt.Place

	paths  map[*bt.Place]string // Place.Path is too slow for every frame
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
	return Marks{paths: map[*bt.Place]string{}, folds: map[string]bool{}, breaks: map[string]Break{}}
}

func (k *Marks) path(p *bt.Place) string {
	if k.paths[p] == "" {
		k.paths[p] = p.Path()
	}
	return k.paths[p]
}

// Select selects a place, or none.
func (k *Marks) Select(p *bt.Place) { k.selected = p }

// Selected gives the selected place as it stands in a frame's tree, or nil.
func (k *Marks) Selected(f *Frame) *bt.Place {
	if k.selected == nil || f.Has(k.selected) {
		return k.selected
	}
	return k.selected.In(f.Root)
}

// Reveal selects a place and unfolds the way to it.
func (k *Marks) Reveal(p *bt.Place) {
	k.Select(p)
	k.Reveals++
	for above := p.Parent(); above != nil; above = above.Parent() {
		if k.folds[k.path(above)] {
			delete(k.folds, k.path(above))
		}
	}
}

// FoldsIdle reports whether branches are folded while they are not active.
func (k *Marks) FoldsIdle(f *Frame) bool {
	return k.rule == foldIdle || k.rule == bySize && len(f.places) > foldAbove
}

// SetFoldIdle folds every idle branch, or unfolds everything.
func (k *Marks) SetFoldIdle(fold bool) {
	clear(k.folds)
	if k.rule = foldNone; fold {
		k.rule = foldIdle
	}
}

// Folded reports whether a node's children are hidden.
func (k *Marks) Folded(f *Frame, node *bt.Place) bool {
	if len(node.Children()) == 0 {
		return false
	}
	if folded, chosen := k.folds[k.path(node)]; chosen {
		return folded
	}
	return k.FoldsIdle(f) && node != f.Root && !f.Look(node).Entered && !isBeneath(k.Selected(f), node)
}

func isBeneath(p, node *bt.Place) bool {
	return p != nil && (p.Parent() == node || isBeneath(p.Parent(), node))
}

// ToggleFold folds or unfolds a node. It then stays so, active or not, and the way to it stays open.
func (k *Marks) ToggleFold(f *Frame, node *bt.Place) {
	folded := k.Folded(f, node)
	for above := node.Parent(); above != nil; above = above.Parent() {
		k.folds[k.path(above)] = false
	}
	k.folds[k.path(node)] = !folded
}

// Breaks gives a node's breakpoints.
func (k *Marks) Breaks(node *bt.Place) Break {
	if len(k.breaks) == 0 {
		return 0
	}
	return k.breaks[k.path(node)]
}

// ToggleBreak sets or clears a breakpoint.
func (k *Marks) ToggleBreak(node *bt.Place, when Break) {
	if k.breaks[k.path(node)] ^= when; k.breaks[k.path(node)] == 0 {
		delete(k.breaks, k.path(node))
	}
}
