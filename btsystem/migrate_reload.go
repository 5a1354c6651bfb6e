package btsystem

import (
	"maps"
	"reflect"
	"slices"

	"github.com/kinome/kinome/internal/base/witness"
)

// catchUp moves every agent and squad to the newest version of what it runs.
func (s *System) catchUp(takeDefaults bool, failure *firstPanic) {
	var squads []Agent
	for a := range s.allRecords() {
		a.renewTreesInKeys()
		if a.flags&isSquad != 0 {
			squads = append(squads, a.handle())
		}
	}
	migrations := map[*program]*migration{}
	renew := func(a *agent) {
		m, known := migrations[a.pool.source]
		if !known {
			m = s.migrationToNewest(a.pool.source)
			migrations[a.pool.source] = m
		}
		if m != nil {
			s.migrate(a, m, takeDefaults, failure)
		}
	}
	for a := range s.allRecords() {
		if a.flags&isSquad == 0 {
			renew(a)
		}
	}
	for _, squad := range squads { // last, since the exit hooks of old trees use the old keys
		if a := squad.live(); a != nil {
			renew(a)
		}
	}
	s.reclaim()
	s.forgetUnusedPools()
}

// renewTreesInKeys tells no observer: a slot that holds the same tree, reloaded, has not changed.
func (a *agent) renewTreesInKeys() {
	for _, c := range a.pool.cells {
		if c.isTree {
			held := (**Tree)(a.at(c.location))
			*held = a.pool.system.newest(*held)
		}
	}
}

// migrationToNewest gives nil for a program that is up to date.
func (s *System) migrationToNewest(from *program) (m *migration) {
	isOld := func(t *Tree) bool { return s.newest(t) != t }
	switch {
	case from.tree == nil && s.squadProgram(from.squadSchema()) != from:
		m = match(from.shape(), s.squadProgram(from.squadSchema()))
	case isOld(from.tree) || slices.ContainsFunc(slices.Collect(maps.Values(from.bindings)), isOld) || !from.hasAllKeys():
		m = s.migrationTo(s.newest(from.tree), from.shape(), func(at int) *Tree { return s.newest(from.places[at].node.subtree) })
	default:
		return nil
	}
	m.identical = m.identical && slices.EqualFunc(from.places, m.to.places, haveSameSettings) && slices.EqualFunc(from.tended, m.to.tended, haveSameUpkeep)
	m.editedKeys = s.editedKeys(from, m)
	return m
}

// haveSameSettings sees the edits that a node's own description leaves out.
func haveSameSettings(a, b *Place) bool {
	sameKey := func(a, b AnyKey) bool { return a.Name() == b.Name() }
	return slices.Equal(a.methods, b.methods) && slices.EqualFunc(a.observes, b.observes, sameKey) && a.propertiesText() == b.propertiesText()
}

func haveSameUpkeep(a, b *cell) bool { return reflect.DeepEqual(a.upkeep.given, b.upkeep.given) }

func (s *System) migrate(a *agent, m *migration, takeDefaults bool, failure *firstPanic) {
	h, from := a.handle(), a.pool.source
	s.deliverResults()
	if !m.identical && a.flags&isSquad == 0 {
		failure.during(func() {
			s.withTurn(a, func(t *turn) {
				t.forced = true
				t.endWhatIsGone(from.nodes[0], m)
				t.abandonGone(m)
			})
		})
	}
	if h.live() == nil || a.pool.source != from { // an exit hook has removed it, or swapped its tree
		return
	}
	changed := m.move(a, takeDefaults)
	change := witness.Reloaded
	if m.identical {
		change = witness.NoChange
	}
	a.announce(news{Change: change})
	switch {
	case m.identical:
		a.goOnTicking(m)
	case a.flags&isSquad == 0:
		a.wake()
	default:
		for member := range (Squad{h}).Members() {
			member.Recheck()
		}
	}
	s.reclaim()
	failure.during(a.tellRestored)
	failure.during(func() { h.tellOfEdits(m.to, changed) })
}

// goOnTicking points an agent's quick turn at its task in an equal tree.
func (a *agent) goOnTicking(m *migration) {
	var task *Place
	quick := a.pool.system.quickTickOf(a.seat)
	if page, bit := a.bits(); page.ticks&bit != 0 {
		task = m.to.places[quick.task.id]
	}
	*quick = a.quickTick(task) // even with no task, since the old one would keep its tree alive
}

// tellOfEdits has observers and tracers hear of the keys whose values a reload has changed.
func (h Agent) tellOfEdits(p *program, changed []*cell) {
	for _, c := range changed {
		a := h.live()
		if a == nil || a.pool.source != p { // a hook or a tracer has removed it, or swapped its tree
			return
		}
		if !a.seesSquads(c) {
			a.changed(c)
		}
	}
}

// endWhatIsGone calls the last hooks of the places that the new tree lacks.
func (t *turn) endWhatIsGone(n *node, m *migration) {
	a := t.agent
	kept := m.newPlace[n.id] >= 0
	if !kept {
		t.silence(n.index, n.end)
		if a.isEntered(n) {
			t.interrupt(n, nil)
			a.wordOf(n).steps |= n.bit // shows where its parent had got to
		}
		return
	}
	for _, child := range n.children {
		t.endWhatIsGone(child, m)
	}
	for _, p := range n.withListeningHooks {
		if at := m.newPlace[p.id]; at < 0 || !slices.Contains(m.to.places[at].node.withListeningHooks, m.to.places[at]) {
			t.stopListening(p)
		}
	}
	for _, p := range slices.Backward(n.withEnterOrExit) {
		if m.newPlace[p.id] < 0 {
			t.exitHook(p, Aborted)
		}
	}
}
