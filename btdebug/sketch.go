package btdebug

import (
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
)

// Subtrees that call each other can make a huge tree of a short file, so a drawing has limits, in places.
const (
	repeatsSubtreesUpTo = 2_000
	mostDrawn           = 20_000
)

// A sketch is the part of a branch that is drawn.
type sketch struct {
	node     *bt.Place
	children []*sketch
	// leftOut stands for the children that are not drawn, if any.
	leftOut string
}

// A sketcher chooses what one drawing shows.
type sketcher struct {
	drawn int
	shown map[*bt.Tree]bool
	// matters is true for a node whose children are worth showing even if that repeats a subtree.
	matters func(*bt.Place) bool
}

func newSketcher() *sketcher {
	return &sketcher{shown: map[*bt.Tree]bool{}, matters: func(*bt.Place) bool { return false }}
}

func (k *sketcher) sketch(n *bt.Place) *sketch {
	s := &sketch{node: n}
	k.drawn += 1 + len(n.Decorators()) + len(n.Services())
	if subtree := n.Subtree(); subtree != nil && len(n.Children()) > 0 {
		if k.shown[subtree] && k.drawn > repeatsSubtreesUpTo && !k.matters(n) {
			s.leftOut = "as drawn before"
			return s
		}
		k.shown[subtree] = true
	}
	for i, child := range n.Children() {
		if k.drawn >= mostDrawn {
			s.leftOut = fmt.Sprintf("%d more, past the limit of %d places", len(n.Children())-i, mostDrawn)
			break
		}
		s.children = append(s.children, k.sketch(child))
	}
	return s
}
