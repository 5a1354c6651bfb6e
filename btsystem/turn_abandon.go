package btsystem

// Exit hooks do not run when a panic stops an agent, or a load overwrites it. The Abandoned hook
// does, and on every other path too, so a node can count on it to let go of what it holds.

// abandon calls all of an agent's Abandoned hooks. It reports false if one of them has ended or restarted the agent.
func (s *System) abandon(a *agent) bool {
	if len(a.pool.abandoners) == 0 {
		return true
	}
	h := a.handle()
	return s.withTurn(a, (*turn).abandonEach) && h.live() != nil
}

// abandonAfterPanic is abandon for the turn that panicked. A second panic is dropped in favour of the first.
func (s *System) abandonAfterPanic(a *agent, t *turn) {
	t.agent = &t.ghost // so that the hooks cannot orphan it
	t.ghost = *a
	var second firstPanic
	second.during(func() { s.abandon(a) })
}

// abandonEach keeps its position in the record: a hook that panics or removes
// its own agent leads here again, and that call goes on with the next place.
func (t *turn) abandonEach() {
	places, next := t.agent.pool.abandoners, &t.agent.extras().nextAbandoned
	for int(*next) < len(places) && !t.orphaned {
		*next++
		t.callAbandoned(places[*next-1])
	}
	*next = 0
	t.unwindIfOrphaned()
}

// abandonGone calls the Abandoned hooks of the places that a migration leaves behind.
func (t *turn) abandonGone(m *migration) {
	for _, p := range t.agent.pool.abandoners {
		if m.newPlace[p.id] < 0 {
			t.callAbandoned(p)
			t.unwindIfOrphaned()
		}
	}
}

func (t *turn) callAbandoned(p *Place) {
	if t.agent.isInitialized(p) {
		t.beginHook(p, plainHook)
		p.abandoned(&t.Context)
	}
}

// abandonAll tells every agent that a load or a rollback is about to replace it, and reports whether any has such a hook.
func (s *System) abandonAll(failure *firstPanic) (told bool) {
	for a := range s.allRecords() {
		if len(a.pool.abandoners) > 0 {
			failure.during(func() { s.abandon(a) })
			told = true
		}
	}
	return told
}

// isInitialized is false for a place whose memory has yet to see its InitMemory hook.
func (a *agent) isInitialized(p *Place) bool {
	return p.initMemory == nil || *a.called(p)&hookInitialized != 0
}
