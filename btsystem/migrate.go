package btsystem

import "github.com/kinome/kinome/internal/base/image"

// adoption fills a fresh row from the state of another tree. It calls no hook, and trusts
// nothing: whatever it is given, the row ends up in a state that the rules can reach.
type adoption struct {
	*migration
	agent *agent
	state *image.State
}

func (m *migration) adopt(a *agent, state *image.State) {
	a.startEntityKeys()
	for i, c := range a.pool.cells {
		if old := m.oldKey[i]; old >= 0 && state.Keys[old] != nil {
			a.overwrite(c, state.Keys[old])
		}
	}
	if len(a.pool.nodes) == 0 {
		return
	}
	d := adoption{m, a, state}
	root, runs := a.pool.nodes[0], a.flags&stopped == 0
	a.word(0).steps = 0
	d.adoptNode(root, runs, false)
	if runs && !a.isEntered(root) {
		a.word(0).steps |= 1
	}
	if !m.identical {
		a.flags |= unsettled | anyDirty
	}
}

var noState image.PlaceState

func (d adoption) old(p *Place) *image.PlaceState {
	if at := d.oldPlace[p.id]; at >= 0 {
		return &d.state.Places[at]
	}
	return &noState
}

// adoptPlace fills in a place's memory, its timers, and which of its hooks have been called.
func (d adoption) adoptPlace(p *Place) {
	a, old := d.agent, d.old(p)
	if p.memory != nil && old.Memory != nil && a.hasMemoryNow(p) {
		p.memory.Copy(a.at(p.memoryAt), old.Memory)
	}
	if wake := a.wakeOf(p); wake != nil {
		*wake = max(old.Wake, 0)
	}
	if p.runsOnChange && !d.identical {
		a.schedule(p).due = 0 // the edit may have ended its rest
	}
	if p.kind == KindService {
		a.schedule(p).ranAt = max(old.RanAt, 0)
	}
	if p.unheardAt != 0 {
		*a.unheard(p) = old.Unheard & (1<<len(p.observes) - 1)
	}
	if p.calledAt != 0 {
		kept := hookInitialized
		if a.isEntered(p.node) {
			kept |= hookEntered
		}
		if a.isListening(p.node) {
			kept |= hookListening
		}
		if p.memory != nil && old.Memory == nil {
			kept &^= hookInitialized
		}
		*a.called(p) = calledHooks(old.CalledHooks) & kept
	}
	if p.initMemory != nil && *a.called(p)&hookInitialized == 0 {
		a.flags |= unsettled
	}
}

// adoptNode fills in a branch. Its parent says whether it may be active, and whether its gate may listen.
func (d adoption) adoptNode(n *node, mayBeActive, mayListen bool) {
	a, old := d.agent, d.old(&n.Place)
	w, st, way := a.touch(n), a.state(n), a.course(n)
	*st = nodeState{flags: nodeFlags(old.Flags), cause: old.Detail, last: Result(old.Last) & Aborted}
	if passed := Result(old.Passed); passed <= Failed && !n.sharesCourse() {
		way.gave = passed
	}
	switch {
	case mayBeActive && old.Entered:
		w.entered |= n.bit
		d.adoptEntered(n, old)
	case mayBeActive && old.Steps:
		w.steps |= n.bit
		st.flags, way.target = st.flags&^ofRun, d.beneath(n, old.Link)
	default:
		st.flags &^= ofRun
	}
	if old.Listening && mayListen && !a.isEntered(n) && mayHaveGates(n.parent.flow, n.parent.behaviour) && (n.gated || st.flags&offered != 0) {
		w.listening |= n.bit
	}
	if old.Dirty || !d.identical && a.isWatched(n) {
		a.markDirty(n)
	}
	if old.Timed && n.recheckAt != 0 && n.onlyTestsKeys {
		a.recheck(n, 0)
	} else if old.Timed && n.recheckAt != 0 {
		a.recheck(n, max(old.Recheck, 0))
	}
	d.adoptPlace(&n.Place)
	for _, p := range n.attachments {
		d.adoptPlace(p)
	}
	d.adoptChildren(n, mayListen)
}

// adoptEntered keeps as much of an entered node's run, and of what was to follow it, as still makes sense.
func (d adoption) adoptEntered(n *node, old *image.PlaceState) {
	st, way := d.agent.state(n), d.agent.course(n)
	if st.flags&running == 0 {
		st.flags &^= ofRun &^ aborting
	} else if st.flags&started == 0 && (n.withReady == nil || !d.identical) {
		st.flags |= woken // what it waited for may have changed, or gone
	}
	if st.flags&started == 0 || n.flow == FlowNone {
		d.agent.wordOf(n).steps |= n.bit
	}
	if n.flow != FlowNone {
		st.flags &^= hasHandle | handleSucceeded | handleFailed
	}
	way.target = d.beneath(n, old.Link)
	isStarted, isAborting := st.flags&started != 0, st.flags&aborting != 0
	switch then := followUp(old.Follow); {
	case isAborting && (then == followFail || then == followRestart):
		way.followUp, st.cause = then, d.decoratorOrder(n, int(old.Detail))
	case isAborting || !isStarted || n.isLeaf():
	case then == followFinish && (Result(old.Detail) == Succeeded || Result(old.Detail) == Failed):
		way.followUp = then
	case then == followJump && (n.isSearched() || n.flow == FlowCustom):
		way.followUp = then
		if uint32(way.target) <= n.index {
			way.target = uint16(n.index + 1)
		}
	}
	if isStarted && way.followUp != followJump && d.to.nodes[way.target].parent != n {
		way.target = 0 // an override is a child
	}
}

// beneath gives the new index of an old place, if that is a node in n's branch, and 0 otherwise.
func (d adoption) beneath(n *node, oldPlace int) uint16 {
	if oldPlace <= 0 || oldPlace >= len(d.newPlace) || d.newPlace[oldPlace] < 0 {
		return 0
	}
	if target := d.to.places[d.newPlace[oldPlace]].node; target.index >= n.index && target.index < n.end {
		return uint16(target.index)
	}
	return 0
}

// decoratorOrder gives the position now of the decorator that had a position before.
func (d adoption) decoratorOrder(n *node, before int) uint8 {
	for _, part := range d.oldParts[d.oldPlace[n.id]] {
		if Kind(d.from.Places[part].Kind) != KindDecorator {
			continue
		}
		before--
		if before < 0 {
			if now := d.newPlace[part]; now >= 0 {
				return uint8(d.to.places[now].order)
			}
			break
		}
	}
	return 0
}

// adoptChildren fills in a node's children, and picks a successor if the active one is gone.
func (d adoption) adoptChildren(n *node, mayListen bool) {
	a := d.agent
	st, way := a.state(n), a.course(n)
	isStarted := st.flags&started != 0
	winding := st.flags&aborting != 0 || way.followUp != followNothing // only latent aborts are left
	if a.isEntered(n) {
		mayListen = isStarted && st.flags&aborting == 0 && way.followUp != followFinish
	} else {
		mayListen = mayListen && !n.isScope
	}
	sideBySide := n.runsSideBySide()
	var active *node
	for _, child := range n.children {
		old := d.old(&child.Place)
		mayBeActive := isStarted && (active == nil || sideBySide) && (!winding || old.Entered && nodeFlags(old.Flags)&aborting != 0)
		d.adoptNode(child, mayBeActive, mayListen && (n.isSearched() || n.outranks != nil))
		if winding {
			a.course(child).followUp = followNothing
		}
		if a.isEntered(child) || a.hasStep(child) {
			active = child
		} else if sideBySide && isStarted && !winding && d.isYetToRun(child) {
			a.wordOf(child).steps |= child.bit
		}
	}
	if !isStarted || !n.isSearched() || st.flags&aborting != 0 || way.followUp == followFinish {
		return
	}
	if way.followUp == followJump {
		active = n.childTowards(d.to.nodes[way.target])
	} else if active == nil {
		active = d.replaceGoneChild(n)
	}
	if n.flow == FlowSelector && active != nil && !d.identical {
		d.offerHigherPriorities(active)
	}
}

func (d adoption) isYetToRun(child *node) bool {
	if child.parent.flow == FlowSimpleParallel {
		child = child.parent.children[0] // the background runs for as long as the main child does
	}
	return d.agent.course(child).gave == InProgress
}

// replaceGoneChild has a Selector or Sequence go on from where its active child stood.
func (d adoption) replaceGoneChild(n *node) *node {
	next := 0
	for _, part := range d.oldParts[d.oldPlace[n.id]] {
		if old := &d.state.Places[part]; old.Entered || old.Steps {
			break
		}
		if now := d.newPlace[part]; now >= 0 && d.to.places[now].isNode() {
			next = d.to.places[now].node.childIndex + 1
		}
	}
	st, way := d.agent.state(n), d.agent.course(n)
	way.target = 0
	if next < len(n.children) {
		child := n.children[next]
		d.agent.wordOf(child).steps |= child.bit
		return child
	}
	way.followUp, st.cause = followFinish, uint8(Succeeded)
	if n.flow == FlowSelector {
		way.followUp, way.target = followJump, uint16(n.index+1)
	}
	d.agent.flags |= unsettled
	return nil
}

// offerHigherPriorities gives what is new above the active child of a Selector one look, as a gate that has just opened.
func (d adoption) offerHigherPriorities(active *node) {
	a := d.agent
	for _, n := range active.parent.children[:active.childIndex] {
		movedUp := d.oldPlace[active.id] >= 0 && d.oldPlace[n.id] > d.oldPlace[active.id]
		if (d.hasNewBranch[n.id] || movedUp) && !a.isEntered(n) {
			st := a.state(n)
			st.flags = st.flags&^wasOpen | offered
			a.wordOf(n).listening |= n.bit
			a.markDirty(n)
		}
	}
}
