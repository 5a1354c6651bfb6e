package btsystem

import (
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/image"
)

// What loading and rolling back have in common. Neither calls any hook but Abandoned, before, and Restored, after.

func (s *System) savedClock() image.Clock {
	return image.Clock{
		Now: s.now, Exact: s.exact, Updates: s.updates, Budget: s.budget,
		ResumeAt: s.resumeAt, Seed: s.seed, Attached: s.attached,
	}
}

func (a *agent) header(h *image.Header) {
	s, x, p := a.pool.system, a.details(), a.pace()
	page, bit := a.bits()
	*h = image.Header{
		Entity: a.entity, Seat: a.seat, Random: x.random, Serial: x.serial,
		IsSquad: a.flags&isSquad != 0, Paused: a.flags&paused != 0, Stopped: a.flags&stopped != 0,
		Unsettled: a.flags&unsettled != 0, ServedIn: p.servedIn, Behind: a.flags&behind != 0,
		Awake: page.awake&bit != 0, Alarm: s.alarms[a.seat/pageSize][a.seat%pageSize],
		Now: a.now(), Base: p.base, Anchor: p.anchor, Scale: p.scale, Interval: p.interval, Since: x.since,
		MoreSquads: h.MoreSquads[:0],
	}
	if a.flags&inSquad != 0 {
		h.Squad = a.extras().squad.entity
	}
	for _, squad := range a.moreSquads() {
		h.MoreSquads = append(h.MoreSquads, squad.entity)
	}
}

func flagIf(on bool, flag agentFlags) agentFlags {
	if on {
		return flag
	}
	return 0
}

func (a *agent) setHeader(h *image.Header) {
	x := a.details()
	a.flags = flagIf(h.IsSquad, isSquad|stopped) | flagIf(h.Stopped, stopped) | flagIf(h.Unsettled, unsettled)
	x.random, x.serial = h.Random, h.Serial
	a.setClock(h.Now, pace{scale: h.Scale, interval: h.Interval}, h.Paused)
}

// setSchedule puts an agent back exactly where it was in its system's time.
func (a *agent) setSchedule(h *image.Header) {
	s, x := a.pool.system, a.details()
	a.flags = a.flags&^behind | flagIf(h.Behind, behind)
	x.since = h.Since
	if a.flags&paced != 0 {
		p := a.extras().pace
		p.servedIn = h.ServedIn
		if h.Scale != 1 {
			p.base, p.anchor = h.Base, h.Anchor // scaling rounds from the anchor
		}
	}
	s.setAlarm(a.seat, max(h.Alarm, 0))
	if !h.Awake {
		s.sleep(a)
	}
}

// restoring is scratch for replacing all records.
type restoring struct {
	claimed [2]allocator // entity ids, by role
	kept    allocator    // seats whose records go on
	squads  []membership
	lost    []sharedKey
	header  image.Header
}

type sharedKey struct {
	squad *agent
	cell  *cell
}

// lose tells observers of a key whose entity the game has not brought back. A squad's members hear once they have joined.
func (a *agent) lose(c *cell) {
	if r := &a.pool.system.restoring; a.flags&isSquad != 0 {
		r.lost = append(r.lost, sharedKey{a, c})
	} else {
		a.notify(c)
	}
}

type membership struct {
	member *agent
	squad  donburi.Entity
}

func (n *allocator) has(number uint32) bool {
	return int(number/64) < len(n.taken) && n.taken[number/64]>>(number%64)&1 != 0
}

func (n *allocator) reset() {
	clear(n.taken)
	n.full, n.used = 0, 0
}

func roleOf(h *image.Header) int {
	if h.IsSquad {
		return asSquad
	}
	return asAgent
}

// replaceRecords makes the system's records those of the headers, whose entities are this world's.
// fill must overwrite each one's whole row; an agent that has the same entity and seat as before keeps its handle.
func (s *System) replaceRecords(clock image.Clock, count int, at func(int) (*image.Header, *program), fill func(int, *agent)) error {
	if s.closed {
		return errors.New("the system has been closed; make a new one")
	}
	if err := s.checkRecords(count, at); err != nil {
		return err
	}
	var failure firstPanic
	hooksRan := s.abandonAll(&failure)
	if hooksRan {
		if err := s.checkRecords(count, at); err != nil { // the hooks may have removed entities
			return err
		}
	}
	for a := range s.allRecords() {
		if a.flags&(inSquad|isSquad) != 0 {
			a.forgetSquads()
		}
		if !s.restoring.kept.has(a.seat) {
			s.release(a)
		}
	}
	s.now, s.exact, s.updates, s.budget = clock.Now, clock.Exact, clock.Updates, clock.Budget
	s.resumeAt, s.seed, s.attached, s.epoch = clock.ResumeAt, clock.Seed, clock.Attached, s.epoch+1
	s.restoring.squads = s.restoring.squads[:0]
	for i := range count {
		h, p := at(i)
		var a *agent
		if s.restoring.kept.has(h.Seat) {
			a = s.record(h.Seat)
			a.changeRow(p)
		} else {
			s.seats.claim(h.Seat)
			a = s.occupy(h.Seat, s.world.Entry(h.Entity), p)
		}
		a.setHeader(h)
		a.setSchedule(h)
		fill(i, a)
		if h.Squad != donburi.Null {
			s.restoring.squads = append(s.restoring.squads, membership{a, h.Squad})
		}
		for _, squad := range h.MoreSquads {
			s.restoring.squads = append(s.restoring.squads, membership{a, squad})
		}
	}
	for _, m := range s.restoring.squads {
		m.member.joinSquad(s.recordOf(m.squad, asSquad))
	}
	for _, key := range s.restoring.lost {
		key.squad.notifyMembers(key.cell)
	}
	s.restoring.lost = nil
	for _, cache := range s.caches {
		cache.forgetAll() // the game may have restored its components with Set
	}
	s.resetLocals()
	for _, w := range s.witnesses {
		w.Restored()
	}
	for a := range s.allRecords() {
		if len(a.pool.restorers) == 0 {
			a.failLostHandles() // no hook, so no panic to hold
		} else {
			failure.during(a.tellRestored)
		}
	}
	failure.raise()
	return nil
}

func (s *System) checkRecords(count int, at func(int) (*image.Header, *program)) error {
	r := &s.restoring
	r.claimed[asAgent].reset()
	r.claimed[asSquad].reset()
	r.kept.reset()
	for i := range count {
		h, _ := at(i)
		if !s.isAlive(h.Entity) {
			return fmt.Errorf("%v is not in the world; create an entity for each agent and squad, and give the mapping", h.Entity)
		}
		claimed, id := &r.claimed[roleOf(h)], uint32(h.Entity.Id())
		if claimed.has(id) {
			return fmt.Errorf("the mapping gives %v for two agents; give each its own entity", h.Entity)
		}
		claimed.claim(id)
		if a := s.recordOf(h.Entity, roleOf(h)); a != nil && a.seat == h.Seat {
			r.kept.claim(h.Seat)
		}
	}
	return nil
}

// changeRow ends a record's handles, and gives it a row of a program. That may be its old row, which the caller must overwrite.
func (a *agent) changeRow(p *program) {
	a.revokeHandles()
	a.dropReferences()
	if old := a.pool; old.source != p {
		old.vacate(a.rowIndex)
		old.system.poolFor(p).giveRow(a)
	}
}
