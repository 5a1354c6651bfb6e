package btsystem

// checkGate looks at a node's gate, and sets the time for the next look.
func (t *turn) checkGate(n *node) (open bool, closedBy *Place) {
	if t.agent.state(n).flags&switchedOff != 0 {
		return false, nil
	}
	t.wake = Never
	closedBy = t.firstFailing(&n.gateChecks)
	t.agent.recheck(n, t.wake)
	return closedBy == nil, closedBy
}

// listen has a gate listen, and remember whether it is open now (rule 20).
func (t *turn) listen(n *node) {
	open, closedBy := t.checkGate(n)
	t.listenKnowing(n, open, orderOf(closedBy))
}

// listenKnowing is listen for a gate whose state is known. closedBy is the order of the observer that fails.
func (t *turn) listenKnowing(n *node, open bool, closedBy int) {
	a := t.agent
	st := a.state(n)
	st.flags &^= changedSelf | changedGate
	st.set(wasOpen, open)
	a.touch(n).listening |= n.bit
	if !open {
		st.cause = uint8(closedBy)
		t.silenceBeneath(n) // rule 21
	}
	if n.withListeningHooks != nil {
		t.startListening(n)
	}
}

// startListening calls the hooks of a gate that has begun to listen.
func (t *turn) startListening(n *node) {
	for _, p := range n.withListeningHooks {
		if called := t.agent.called(p); *called&hookListening == 0 {
			*called |= hookListening
			if p.startListening != nil {
				t.callHook(p, p.startListening)
			}
		}
	}
}

// silenceOne stops a node's own gate listening.
func (t *turn) silenceOne(n *node) {
	for _, p := range n.withListeningHooks {
		t.stopListening(p)
	}
	t.agent.wordOf(n).listening &^= n.bit
}

func (t *turn) silenceBeneath(n *node) {
	if n.hasSelector {
		t.silenceBranch(n)
	}
}

// silenceBranch is apart, so that silenceBeneath can be inlined.
func (t *turn) silenceBranch(n *node) {
	if n.nearGates != 0 {
		t.agent.wordOf(n).listening &^= n.nearGates
	} else {
		t.silence(n.index+1, n.end)
	}
}

// silence stops the gates of nodes[from:end] listening.
func (t *turn) silence(from, end uint32) {
	a := t.agent
	if end < 64 && a.pool.masks[0].listeningHooks == 0 { // as in most trees
		a.word(0).listening &^= within(0, from, end)
		return
	}
	for i := from / 64; i*64 < end; i = a.nextWord(i) {
		w := a.word(i)
		set := w.listening & within(i, from, end)
		for hooked := set & a.pool.masks[i].listeningHooks; hooked != 0; hooked &= hooked - 1 {
			for _, p := range a.pool.nodeAt(i, hooked).withListeningHooks {
				t.stopListening(p)
			}
		}
		w.listening &^= set
	}
}

func (t *turn) stopListening(p *Place) {
	if called := t.agent.called(p); *called&hookListening != 0 {
		*called &^= hookListening
		if p.stopListening != nil {
			t.callHook(p, p.stopListening)
		}
	}
}
