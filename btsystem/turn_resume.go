package btsystem

// decideToResume says, before the conditions of a node at or beneath a Resume are checked, whether it is gone back into (rule 46).
func (t *turn) decideToResume(n *node) {
	st, way := t.agent.state(n), t.agent.course(n)
	jumpsThrough := uint32(way.target) > n.index
	if t.wouldGoBackInto(n) && !jumpsThrough {
		st.setBookmark(wasRunning)
		return
	}
	st.setBookmark(noBookmark)
	if n.renewal != nil {
		t.renew(n) // leaving spared the call, in case it was gone back into
	}
}

// useUpResume has a Resume whose node is being entered forget its abort.
func (a *agent) useUpResume(n *node) {
	if p := n.ownResume(); p != nil {
		*a.resumeMemory(p) = resumeMemory{}
	}
}

// goBack plans the children that a starting composite was at, and reports whether there were any (rule 47).
func (t *turn) goBack(n *node) bool {
	a := t.agent
	st, way := a.state(n), a.course(n)
	resuming := st.bookmark() == wasRunning && a.firstBookmarked(n) != nil
	st.setBookmark(noBookmark)
	if n.flow == FlowNone {
		for p := n.nearestResume; p != nil; p = p.node.resumeAbove() {
			a.resumeMemory(p).KeyChanged = false
		}
	}
	if !resuming {
		for _, child := range n.children {
			a.state(child).setBookmark(noBookmark)
		}
		return false
	}
	way.target, st.flags = 0, st.flags|started
	if n.runsSideBySide() {
		t.goBackSideBySide(n)
	} else {
		t.goBackTo(a.firstBookmarked(n))
	}
	return true
}

func (a *agent) firstBookmarked(n *node) *node {
	for _, child := range n.children {
		if a.state(child).parentWasHere() {
			return child
		}
	}
	return nil
}

// goBackSideBySide runs the children that had not ended. One that an edit has added is among them.
func (t *turn) goBackSideBySide(n *node) {
	for _, child := range n.children {
		st, way := t.agent.state(child), t.agent.course(child)
		if st.parentWasHere() || way.gave == InProgress {
			way.gave = InProgress
			t.plan(child)
		}
	}
}

// goBackTo plans one child, with the gates of its siblings listening as they were.
func (t *turn) goBackTo(child *node) {
	n := child.parent
	t.plan(child)
	for _, sibling := range n.children {
		t.marksOf(sibling).tried &^= sibling.bit // it is a new round (rule 41)
		if sibling != child {
			t.listenAgain(sibling)
		}
	}
	if n.reconsider != nil {
		t.agent.markDirty(n)
	}
	if n.outranks != nil {
		t.listenToChildren(n, child)
	}
}

// listenAgain has the gates that listened in a branch listen with what they remembered, so that they hear what has opened them meanwhile.
func (t *turn) listenAgain(n *node) {
	a := t.agent
	st := a.state(n)
	listened := st.bookmark() == wasListening
	st.setBookmark(noBookmark)
	if listened && n.gated {
		a.touch(n).listening |= n.bit
		a.markDirty(n)
		t.startListening(n)
	}
	if !n.isScope && !a.keepsOwnBookmarks(n) && (n.isSearched() || n.outranks != nil) {
		for _, child := range n.children {
			t.listenAgain(child)
		}
	}
}

// wayBackIsClear reports, for a dry run, whether a Resume on the node would go back to a task (rule 47).
func (t *turn) wayBackIsClear(n *node) bool {
	a := t.agent
	if n.ownResume() == nil || !t.wouldGoBackInto(n) {
		return false
	}
	for n.isSearched() {
		n = a.firstBookmarked(n)
		if n == nil {
			return false
		}
		if refused, _ := t.wouldRefuse(n); refused {
			return false
		}
		if n.isSearched() && !t.wouldGoBackInto(n) {
			return false
		}
	}
	return true
}

func (t *turn) wouldGoBackInto(n *node) bool {
	if p := n.ownResume(); p != nil {
		return t.agent.resumeMemory(p).goesBack(t.now)
	}
	return t.agent.state(n).bookmark() == wasRunning
}
