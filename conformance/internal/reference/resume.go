package reference

import (
	"slices"
	"time"
)

// bookmark is where an entered node was when a Resume on it or above it was aborted (rule 46).
type bookmark struct {
	// at has the children that it was at, each with a bookmark of its own unless it is to start afresh.
	at        map[*node]*bookmark
	listening []*node // in the branches of its other children
}

// resume gives the first Resume on the node, or nil.
func (n *node) resume() *decorator {
	if i := slices.IndexFunc(n.decorators, func(d *decorator) bool { return d.Type == Resume }); i >= 0 {
		return n.decorators[i]
	}
	return nil
}

// suspend has each Resume in a branch that is about to be aborted note where it is.
func (a *agent) suspend(n *node) {
	switch {
	case !n.entered || n.aborting:
	case n.resume() != nil:
		a.bookmarkOf(n)
	default:
		for _, child := range n.children {
			a.suspend(child)
		}
	}
}

func (a *agent) bookmarkOf(n *node) *bookmark {
	b := n.goingBack // if it still waits to start
	if b == nil {
		b = &bookmark{at: map[*node]*bookmark{}}
		for _, child := range n.children {
			a.addChild(b, child)
		}
	}
	if d := n.resume(); d != nil {
		d.bookmark, d.timer = b, timer{a.turn, time.Duration(a.read(d.keys, d.Time))}
	}
	n.bookmarked = true
	return b
}

func (a *agent) addChild(b *bookmark, child *node) {
	n := child.parent
	switch {
	case child.entered && !child.aborting:
		b.at[child] = a.bookmarkOf(child)
	case !child.entered && child.next != nil:
		b.at[child] = child.next.back
	case child == n.jumpingTo, child.entered && n.jumpingTo == nil && !n.decided:
		b.at[child] = nil
	default:
		b.listening = append(b.listening, child.listeningGates()...)
	}
}

// listeningGates leaves out what lies beneath a Resume that remembers an abort of its own.
func (n *node) listeningGates() (gates []*node) {
	if n.listening {
		gates = append(gates, n)
	}
	if d := n.resume(); d == nil || d.bookmark == nil {
		for _, child := range n.children {
			gates = append(gates, child.listeningGates()...)
		}
	}
	return gates
}

// wayBack gives the bookmark with which a node would be entered, or nil. A Resume decides for itself; any other node gets its parent's word.
func (a *agent) wayBack(n *node, fromParent *bookmark) *bookmark {
	d := n.resume()
	if d == nil {
		return fromParent
	}
	if a.isOver(d.timer) || d.Key != "" && d.seenAtStart != a.changes[d.keys(d.Key)] {
		return nil
	}
	return d.bookmark
}

// noteResetKey sets the moment since which a change of reset-on counts, for a node's Resume.
func (a *agent) noteResetKey(n *node) {
	if d := n.resume(); d != nil {
		d.seenAtStart = a.changes[d.keys(d.Key)]
	}
}

// firstChild gives the first child that the bookmark has, or nil. A slot's tree may have been changed since.
func (b *bookmark) firstChild(n *node) *node {
	for _, child := range n.children {
		if _, wasAt := b.at[child]; wasAt {
			return child
		}
	}
	return nil
}

// goBack is rule 47.
func (a *agent) goBack(n *node, b *bookmark) {
	for _, child := range n.children {
		if back, wasAt := b.at[child]; wasAt {
			child.next, n.chosen = &plannedStep{back: back}, child
		}
		if !n.isParallel() {
			child.triedIn = 0
		}
	}
	for _, gate := range b.listening {
		gate.listening = true
	}
	a.listenToChildren(n)
}

// wayBackIsClear is the end of rule 47. Any composite but Selector and Sequence counts as a task (rule 23).
func (a *agent) wayBackIsClear(n *node, b *bookmark) bool {
	if !n.isSearched() {
		return true
	}
	if b == nil || b.firstChild(n) == nil {
		return false
	}
	child := b.firstChild(n)
	return a.firstFailing(child, None) < 0 && a.wayBackIsClear(child, a.wayBack(child, b.at[child]))
}
