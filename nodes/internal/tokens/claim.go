package tokens

import bt "github.com/kinome/kinome/btsystem"

// claim is one node of one agent, in the index.
type claim struct {
	agent       bt.Agent
	root, place *bt.Place // see state
	memory      *Memory   // valid until the node's Abandoned or Restored hook, which tell the index
	group       *group
	role

	previous, next *claim // in line
	sibling        *claim // the next of the same agent
	isCounted      bool   // among the group's trusted waiters
	watchedSize    int    // see group.watchers; 0 if it is none of them
}

// role is what a claim is to its group.
type role struct {
	holds, listens bool
	ticket         uint64 // 0 unless it stands in line
	size           int
}

func (r role) isNone() bool { return !r.holds && !r.listens && r.ticket == 0 }

func (w *claim) standAt(c *bt.Context, m *Memory) {
	w.root, w.place, w.memory = c.Agent().Root(), c.Place(), m
}

// state reports false while an agent is between a reload and the claim's own Restored hook.
func (w *claim) state() (bt.State, bool) {
	if w.agent.Root() != w.root {
		return bt.State{}, false
	}
	return w.agent.State(w.place), true
}

func (w *claim) watches() bool { return w.watchedSize != 0 }

// show gives the claim another role in its group.
func (w *claim) show(wanted role) {
	g := w.group
	if w.ticket != wanted.ticket {
		w.leaveLine()
	}
	before, wasHolder := w.role, g.isHeldBy(w.agent)
	w.role = wanted
	g.countSizes(wanted, 1)
	g.countSizes(before, -1)
	if before.holds != wanted.holds {
		g.countHolder(w, wasHolder)
	}
	if before.ticket == 0 && wanted.ticket != 0 {
		if firstKept(g.line.first) == nil {
			g.wakeWatchers(anySize) // a free token may be kept for it from now on
		}
		g.line.add(w)
		if w.memory.Spot.Uncalled {
			g.callSoon()
		}
	}
}

func (w *claim) leaveLine() {
	if w.ticket == 0 {
		return
	}
	g := w.group
	g.trusted.forget(w)
	g.line.remove(w)
	g.waiterSizes.add(w.size, -1)
	w.ticket = 0
}

func (w *claim) hasLapsed() bool { return !w.memory.Spot.isKept(w.agent) }

// sleepsInLine reports whether a waiter has no token to hope for until it is called.
func (w *claim) sleepsInLine() bool {
	uncalled := w.group.line.uncalled
	return w.listens && w.ticket != 0 && (w.size <= w.group.held || uncalled != nil && w.ticket >= uncalled.ticket)
}

// wants reports whether a waiter would take a token that was kept for it.
func (w *claim) wants() bool {
	if w.hasLapsed() || w.agent.Paused() || w.agent.Stopped() {
		return false
	}
	state, isCurrent := w.state()
	hasHadItsChance := w.listens && state.GateOpen // its jump led nowhere
	isFrozen := !w.listens && w.agent.TimeScale() == 0
	return isCurrent && !state.Disabled && !hasHadItsChance && !isFrozen && w.othersPass()
}

// othersPass takes a condition that panics to fail, and has its own agent meet that panic.
func (w *claim) othersPass() (pass bool) {
	x := w.group.index
	wasAsking := x.asking
	x.asking = true
	defer func() {
		x.asking = wasAsking
		if recover() != nil {
			w.agent.Recheck()
		}
	}()
	return OthersPass(w.agent, w.place)
}

// OthersPass reports whether the other conditions of a token's gate pass; if it is in no gate, all others of its node.
func OthersPass(agent bt.Agent, token *bt.Place) bool {
	gate := token.AbortMode() & bt.LowerPriority
	for _, d := range token.Node().Decorators() {
		if d != token && d.AbortMode()&gate == gate && !agent.Passes(d) {
			return false
		}
	}
	return true
}
