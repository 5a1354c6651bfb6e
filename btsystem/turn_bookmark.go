package btsystem

// A bookmark says what a node was doing when a Resume above it was aborted (rule 46). It is two of the node's
// flags, so it takes no room, and follows its node through saves and edits.
//
// Bookmarks are not tidied away when a Resume forgets. A composite reads its children's only if
// it is itself being gone back into, and clears them whenever it starts.
type bookmark = nodeFlags

const (
	noBookmark   bookmark = 0
	wasListening bookmark = 1 << 14
	wasNext      bookmark = 2 << 14 // its parent was at it, but it has nothing to go on with
	wasRunning   bookmark = 3 << 14 // also set from its try until its start, while it is gone back into

	bookmarkFlags = wasListening | wasNext | wasRunning
)

func (st *nodeState) bookmark() bookmark { return st.flags & bookmarkFlags }

func (st *nodeState) setBookmark(b bookmark) { st.flags = st.flags&^bookmarkFlags | b }

// parentWasHere is true for wasNext and wasRunning.
func (st *nodeState) parentWasHere() bool { return st.flags&wasNext != 0 }

// bookmarkBranch has each Resume in a branch that is about to be aborted note where it is.
func (t *turn) bookmarkBranch(n *node) {
	a := t.agent
	switch {
	case a.state(n).flags&aborting != 0:
	case a.isEntered(n) && n.ownResume() != nil:
		t.bookmarkEntered(n)
	default:
		a.state(n).setBookmark(noBookmark) // any way back that led through here ends
		t.bookmarkChildren(n)
	}
}

func (t *turn) bookmarkChildren(n *node) {
	for child := t.agent.activeChild(n); child != nil; child = t.agent.nextActive(child) {
		t.bookmarkBranch(child)
	}
}

// bookmarkEntered notes what is going on beneath an entered node.
func (t *turn) bookmarkEntered(n *node) {
	a := t.agent
	if p := n.ownResume(); p != nil {
		t.beginHook(p, pureHook)
		until := t.After(p.resumes.within.Get(&t.Context))
		m := a.resumeMemory(p)
		m.Aborted, m.At, m.Until = true, t.now, until
	}
	st, way := a.state(n), a.course(n)
	if st.bookmark() == wasRunning {
		return // it waits to start on the way back, so the earlier bookmarks stand
	}
	for _, child := range n.children {
		t.bookmarkChild(child)
	}
	if way.followUp == followJump {
		a.state(n.childTowards(a.pool.nodes[way.target])).setBookmark(wasNext)
	}
}

func (t *turn) bookmarkChild(child *node) {
	a := t.agent
	st := a.state(child)
	isActive := a.isEntered(child) || a.hasStep(child)
	switch {
	case a.isEntered(child) && st.flags&aborting == 0:
		t.bookmarkEntered(child)
		st.setBookmark(wasRunning)
	case !a.isEntered(child) && isActive && st.bookmark() == wasRunning: // it was about to be gone back into
	default:
		a.bookmarkGates(child)
		if isActive && a.course(child.parent).followUp == followNothing {
			st.setBookmark(wasNext)
		}
	}
}

// bookmarkGates notes which gates listen in a branch that is not running.
func (a *agent) bookmarkGates(n *node) {
	st := a.state(n)
	st.setBookmark(noBookmark)
	if a.isListening(n) {
		st.setBookmark(wasListening)
	}
	if !a.keepsOwnBookmarks(n) {
		for _, child := range n.children {
			a.bookmarkGates(child)
		}
	}
}

// keepsOwnBookmarks is true for a node whose own Resume remembers an abort. No Resume above touches what lies beneath it.
func (a *agent) keepsOwnBookmarks(n *node) bool {
	p := n.ownResume()
	return p != nil && a.resumeMemory(p).Aborted
}
