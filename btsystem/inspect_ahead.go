package btsystem

import (
	"slices"
	"time"
)

// DryRun is where a search of a branch would end now, going by conditions and result changes alone (rule 23).
type DryRun struct {
	// Task is where work would start, or where the search can be followed no further. It is nil for a dead end.
	Task *Place
	// Refused lists the nodes that were refused on the way.
	Refused []*Place
	// Result is what the branch would give its parent, in a dead end.
	Result Result
}

// DryRun searches a node's branch as an opening gate does, but changes nothing.
func (h Agent) DryRun(node *Place) (run DryRun) {
	h.withIdleTurn(node, func(t *turn, p *Place) { _, run.Result = t.dryRun(p.node, false, &run) })
	return run
}

// Outlook says when the engine will come back to a node, if no observed key changes before.
// Its times are on the agent's clock. One that is not in the future means the next turn.
type Outlook struct {
	// Watch is when its observers are looked at, or its Reconsider hook is asked. It may be [Never].
	Watch time.Duration
	// Tick is when its running task is ticked, or its Ready hooks are asked. It may be [Never], unless a [Handle] is out.
	Tick time.Duration
	// Changed is true if a value-change observer has a change to react to (rule 25).
	Changed bool
}

// Outlook gives a node's outlook. For a decorator or a service it gives its node's.
func (h Agent) Outlook(p *Place) Outlook {
	outlook := Outlook{Watch: Never, Tick: Never}
	a := h.live()
	if a == nil {
		return outlook
	}
	n := a.own(p).node
	w, flags := a.wordOf(n), a.state(n).flags
	switch {
	case !a.isWatched(n):
		return outlook
	case w.dirty&n.bit != 0:
		outlook.Watch = 0
	case w.timed&n.bit != 0:
		outlook.Watch = *a.timer(n.recheckAt)
	}
	switch {
	case flags&(hasHandle|handleSucceeded|handleFailed) != 0:
		outlook.Tick = 0
	case a.hasStep(n) && flags&running != 0:
		outlook.Tick = a.dueAt(n, flags)
	}
	outlook.Changed = flags&changedGate != 0
	if a.isEntered(n) {
		outlook.Changed = flags&changedSelf != 0
	}
	return outlook
}

// readTracer is who hears of one agent's unobserved reads.
type readTracer struct {
	agent  *agent
	report func(by *Place, key AnyKey)
}

// TraceUnobserved calls during, and meanwhile reports each key that is read, but not observed, by a hook of
// this agent that may go to sleep: an observer's condition, a task that ticks, Ready or Reconsider.
// A change of such a key wakes nothing. It slows the agent's reads while it lasts.
func (forTools) TraceUnobserved(h Agent, report func(by *Place, key AnyKey), during func()) {
	a := h.live()
	if a == nil {
		during()
		return
	}
	s := a.pool.system
	outer := s.readTracer
	s.readTracer = readTracer{a, report}
	boards := a.appendSquads(append(make([]*agent, 0, usualSquads), a))
	boards = slices.DeleteFunc(boards, func(board *agent) bool { return board.flags&readsTraced != 0 }) // by an outer call
	for _, board := range boards {
		board.flags |= readsTraced
	}
	defer func() {
		s.readTracer = outer
		for _, board := range boards {
			board.flags &^= readsTraced
		}
	}()
	during()
}

// traceRead follows a read of a board, which is the traced agent's or its squad's. keys is the scope of the read.
func (s *System) traceRead(board *agent, keys *keyTable, def *keyDef) {
	if s.depth == 0 {
		return
	}
	t := s.turns[s.depth-1]
	maySleep := t.hookClass == timedHook || t.hookClass == pureTimedHook
	if t.agent != s.readTracer.agent || !maySleep || !t.agent.pool.owns(t.place) || def.computed != nil {
		return
	}
	if board != t.agent {
		keys = t.agent.pool.keys
	}
	read := keys.find(def.id)
	if read == nil { // a key that only the squad has
		read = &cell{key: def}
	}
	// What a computed key reads is traced by itself.
	if read.key.computed == nil && t.place.misses(read) {
		s.readTracer.report(t.place, read.key.public)
	}
}

// misses reports whether the place may sleep through a change of a cell.
func (p *Place) misses(c *cell) bool {
	var self, gate bool
	for _, o := range c.observers {
		if o.word == p.node.word {
			self, gate = o.self&p.node.bit != 0, o.gate&p.node.bit != 0
		}
	}
	switch {
	case p.check != nil && p.aborts != None:
		return !p.polled && (p.aborts&Self != 0 && !self || p.isInGate() && p.node.gated && !gate)
	case p.reconsider != nil:
		return !self
	case p.tick != nil || p.ready != nil:
		return !slices.ContainsFunc(c.subscribers, func(s subscriber) bool { return s.place == p && s.wakes })
	}
	return false
}

func (a *agent) canAskAll(places []*Place) bool {
	return !slices.ContainsFunc(places, func(p *Place) bool { return !a.isInitialized(p) })
}
