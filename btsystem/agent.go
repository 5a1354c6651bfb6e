package btsystem

import (
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/witness"
)

// Agent is a handle to an entity that runs a tree. It can be compared and kept: once the
// agent is gone its methods do nothing, and never reach another that took its place.
//
// Its methods may be called from game code, from hooks, and while a query is iterated.
type Agent struct {
	record     *agent
	generation uint32
}

func (h Agent) live() *agent {
	if h.record == nil || h.record.generation != h.generation {
		return nil
	}
	return h.record
}

func (h Agent) has(flag agentFlags) bool { return h.live() != nil && h.record.flags&flag != 0 }

// Attach has an entity run a tree, from the next update on.
//
// If the entity runs another tree, that one's branches are aborted, and keys keep their
// values by name and type. If it runs this tree already, nothing happens.
// A tree that has been reloaded stands for its newest version.
func (s *System) Attach(entry *donburi.Entry, t *Tree) Agent {
	if t == nil {
		misuse("Attach was given a nil tree")
	}
	if !s.accepts(entry, "Attach") {
		return Agent{}
	}
	t = s.newest(t)
	if a := s.recordOf(entry.Entity(), asAgent); a != nil {
		h := a.handle()
		if s.newest(a.pool.tree) == t || a.flags&leaving != 0 {
			return h
		}
		if survived := s.end(a); survived {
			s.swap(a, t.program())
		}
		return h
	}
	p := t.program()
	a := s.occupy(s.seats.take(), entry, p)
	x := a.details()
	x.serial = s.attached
	x.random.Seed(mix(s.seed), mix(^x.serial))
	s.attached++
	a.startEntityKeys()
	a.startAfresh()
	a.announce(news{Change: witness.Attached})
	return a.handle()
}

// accepts reports false for an entity that is on its way out.
func (s *System) accepts(entry *donburi.Entry, caller string) bool {
	switch {
	case s.closed:
		misuse("%s was called on a system that has been closed", caller)
	case entry == nil:
		misuse("%s was given a nil entry", caller)
	case donburi.World(entry.World) != s.world:
		misuse("%s was given an entry of another world", caller)
	case !entry.Valid():
		misuse("%s was given an entity that has been removed", caller)
	}
	return !s.shared.isRemoving(entry.Entity())
}

// mix is SplitMix64's output function, so that neighbouring seeds give unrelated streams.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// startAfresh has the root tried in the agent's next update (rule 5).
func (a *agent) startAfresh() {
	a.word(0).steps |= 1
	a.flags = a.flags&^stopped | unsettled
	if s := a.pool.system; s.updating {
		a.flags |= newcomer
		s.newcomers = append(s.newcomers, a)
	} else {
		a.wake()
	}
}

// halt aborts the agent's branches there and then (rule 37). It reports false if a hook
// that it called has itself removed, stopped or restarted the agent, or swapped its tree.
func (s *System) halt(a *agent) bool {
	s.orphan(a, nil)
	if a.word(0).entered == 0 && s.depth == 0 { // inside a hook, gates may outlast the root
		a.word(0).steps = 0
		return true
	}
	h := a.handle()
	return s.withTurn(a, (*turn).abortAll) && h.live() != nil
}

// end is halt for an agent whose memory is about to go.
func (s *System) end(a *agent) bool { return s.halt(a) && s.abandon(a) }

func (s *System) swap(a *agent, p *program) {
	a.dropReferences()
	old := *a
	s.retired = append(s.retired, retiredStorage{pool: a.pool, rowIndex: a.rowIndex})
	s.poolFor(p).giveRow(a)
	a.startEntityKeys()
	for _, c := range p.cells {
		if before := old.pool.keys.find(c.key.id); before != nil && c.owner == nil {
			a.overwrite(c, old.at(before.location))
		}
	}
	a.startAfresh()
	a.announce(news{Change: witness.Swapped})
	if s.depth == 0 {
		s.reclaim()
	}
}

// Valid reports whether the agent is still attached.
func (h Agent) Valid() bool { return h.live() != nil }

// Entity gives the agent's entity, or [donburi.Null] if it is gone.
func (h Agent) Entity() donburi.Entity {
	if a := h.live(); a != nil {
		return a.entity
	}
	return donburi.Null
}

// Entry gives the agent's entry, or nil if it is gone.
func (h Agent) Entry() *donburi.Entry {
	if a := h.live(); a != nil {
		return a.freshEntry()
	}
	return nil
}

// System gives the system that runs the agent, or nil if it is gone.
func (h Agent) System() *System {
	if a := h.live(); a != nil {
		return a.pool.system
	}
	return nil
}

// Tree gives the agent's tree, or nil if it is gone.
func (h Agent) Tree() *Tree {
	if a := h.live(); a != nil {
		return a.pool.tree
	}
	return nil
}

// Detach aborts the agent's branches, without waiting for latent aborts, and discards its state.
func (h Agent) Detach() {
	if a := h.live(); a != nil && a.flags&leaving == 0 {
		if a.flags&isSquad == 0 {
			forgetBrain(a.freshEntry())
		}
		a.pool.system.detach(a)
	}
}

func (s *System) detach(a *agent) {
	h := a.handle()
	a.flags |= leaving
	if a.flags&isSquad == 0 {
		s.halt(a)
	}
	if h.live() != nil {
		s.abandon(a)
	}
	if h.live() != nil { // an exit hook may have removed the entity
		s.release(a)
	}
}

// Stop aborts the agent's branches, without waiting for latent aborts. Nothing runs until
// Restart. Memory and keys stay.
func (h Agent) Stop() {
	if a := h.halted(); a != nil {
		a.flags |= stopped
		a.announce(news{Change: witness.Stopped})
	}
}

// halted halts the agent, and gives its record, or nil if it is gone or on its way out.
func (h Agent) halted() *agent {
	a := h.live()
	if a == nil || a.flags&leaving != 0 {
		return nil
	}
	if survived := a.pool.system.halt(a); !survived {
		return nil
	}
	return a
}

// Stopped reports whether the agent was stopped, by Stop or by a panic in one of its hooks.
func (h Agent) Stopped() bool { return h.has(stopped) }

// Restart aborts as Stop does, and has the root tried in the next update.
func (h Agent) Restart() {
	if a := h.halted(); a != nil {
		a.startAfresh()
		a.announce(news{Change: witness.Restarted})
	}
}

// RestartBranch aborts a node that is entered, as Stop does, and has it tried again in the agent's next
// turn. It works on a paused agent too. From one of the agent's own hooks it panics.
func (h Agent) RestartBranch(p *Place) {
	a := h.live()
	if a == nil || a.flags&leaving != 0 {
		return
	}
	s, n := a.pool.system, a.own(p).node
	s.mustBeOutsideHooksOf(a, "RestartBranch")
	if a.isEntered(n) {
		s.withTurn(a, func(t *turn) { t.restartNow(n) })
	}
}

// Seed restarts the agent's generator from a seed of the game's choosing.
func (h Agent) Seed(seed uint64) {
	if a := h.live(); a != nil {
		a.details().random.Seed(mix(seed), mix(mix(seed)))
	}
}

// SetEnabled switches a branch on or off for this agent. One that is off is refused,
// is aborted if it is entered, and counts as a closed gate if it has one.
func (h Agent) SetEnabled(p *Place, on bool) {
	a := h.live()
	if a == nil {
		return
	}
	n := a.own(p).node
	if st := a.state(n); (st.flags&switchedOff == 0) != on {
		st.set(switchedOff, !on)
		change := witness.SwitchedOff
		if on {
			change = witness.SwitchedOn
		}
		a.announce(news{Change: change, Place: &n.Place})
		a.markDirty(n)
		a.wake()
	}
}

// Recheck has the agent look at all its observers, and tick its sleeping tasks, in its next
// watch and steps. It is for conditions on something other than keys and time.
func (h Agent) Recheck() {
	a := h.live()
	if a == nil {
		return
	}
	for i, m := range a.pool.masks {
		w := a.word(uint32(i))
		w.dirty |= w.entered&m.self | w.listening
	}
	a.flags |= anyDirty
	a.wake()
	for i, w := range a.words() {
		for set := w.steps & w.entered; set != 0; set &= set - 1 {
			if st := a.state(a.pool.nodeAt(uint32(i), set)); st.flags&running != 0 {
				st.flags |= woken
			}
		}
	}
}
