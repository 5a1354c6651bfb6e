package btsystem

import (
	"math/bits"
	"slices"
	"time"
)

// sleepUntilNeeded works out when the agent next has something to do.
func (t *turn) sleepUntilNeeded() {
	a := t.agent
	r, ticking := t.nextNeed()
	*t.system.quickTickOf(a.seat) = a.quickTick(ticking)
	if a.pool.routineServices != nil {
		*a.routine() = r
	}
	t.sleepThrough(r, ticking != nil)
}

// sleepThrough spares the agent all turns but those of a routine, and its quickTick if it ticks.
func (t *turn) sleepThrough(r routine, ticks bool) {
	a, s, next := t.agent, t.system, r.until
	for set := r.services; set != 0; set &= set - 1 {
		next = min(next, a.schedule(a.pool.firstService(set)).due)
	}
	page, bit := s.bitsOf(t.seat)
	page.routine &^= bit
	if next < r.until {
		page.routine |= bit
	}
	if next <= t.now {
		return
	}
	if ticks {
		page.ticks |= bit
	} else {
		page.awake &^= bit
	}
	if a.flags&ownClock != 0 {
		next = a.inSystemTime(next)
	}
	s.setAlarm(t.seat, next)
}

// setAlarm has a seat's agent woken at a time. An alarm that a write has overtaken may ring in vain.
func (s *System) setAlarm(seat uint32, alarm time.Duration) {
	s.alarms[seat/pageSize][seat%pageSize] = alarm
	if page := &s.bits[seat/pageSize]; alarm < page.alarm {
		page.alarm, s.firstAlarm = alarm, min(s.firstAlarm, alarm)
	}
}

// nextNeed gives the agent's routine, and a task that ticks in every turn, if there is one. It clears the turn's marks.
func (t *turn) nextNeed() (r routine, ticking *Place) {
	a, p := t.agent, t.agent.pool
	next := Never
	if p.tended != nil {
		next = a.nextUpkeep()
	}
	for i := uint32(0); i < p.wordCount; i = a.nextWord(i) {
		w, marks, nodes := a.word(i), &t.marks[i], p.nodes[i*64:]
		for set := w.steps; set != 0; set &= set - 1 {
			n := nodes[bits.TrailingZeros64(set)]
			flags := a.state(n).flags
			if flags&running == 0 {
				next = 0
			} else if due := a.dueAt(n, flags); due <= t.now && ticking == nil && flags&(started|woken) == started {
				ticking = &n.Place
			} else {
				next = min(next, due)
			}
		}
		if marks.untold != 0 { // not a timer, which leaving or entering the node would overwrite
			w.dirty, a.flags = w.dirty|marks.untold, a.flags|anyDirty
		}
		*marks = turnMarks{}
		w.timed &= w.entered | w.listening
		for set := w.timed; set != 0; set &= set - 1 {
			next = min(next, *a.timer(nodes[bits.TrailingZeros64(set)].recheckAt))
		}
		for set := w.entered & p.masks[i].periodic; set != 0; set &= set - 1 {
			if n := nodes[bits.TrailingZeros64(set)]; a.state(n).flags&aborting == 0 {
				r.services |= n.routineBits
				for _, other := range n.beyondRoutine {
					next = min(next, a.schedule(other).due)
				}
			}
		}
		if i != 0 && w.steps|w.entered|w.listening|w.dirty == 0 {
			*a.summary() &^= 1 << i
		}
	}
	if a.flags&anyDirty == 0 {
		r.until = next
	}
	return r, ticking
}

// sleep takes an agent out of the updates until something wakes it.
func (s *System) sleep(a *agent) { s.bits[a.seat/pageSize].awake &^= 1 << (a.seat % pageSize) }

// wake gives the agent a full turn as soon as it can have one.
func (a *agent) wake() {
	s := a.pool.system
	page, bit := a.bits()
	if page.awake&bit == 0 && a.keepsTime() {
		a.startKeepingTime()
		if a.flags&paced != 0 {
			a.extras().pace.servedIn = s.updates
		}
	}
	page.awake, page.ticks, page.routine, s.disturbed = page.awake|bit, page.ticks&^bit, page.routine&^bit, true
	s.allSleep = false
}

// isStillToCome reports whether an update is under way that has not reached the agent.
func (s *System) isStillToCome(a *agent) bool {
	if !s.updating {
		return false
	}
	current := s.turns[0].agent
	start := uint32(s.resumeAt)
	return current == nil || a.seat-start > current.seat-start // seats before the start wrap round, to come last
}

func (s *System) ringAlarms() {
	if s.firstAlarm > s.now {
		return
	}
	first := Never
	for i := range s.bits {
		if s.bits[i].alarm <= s.now {
			s.prefetchAlarms(i + 4)
			s.ringPage(i)
		}
		first = min(first, s.bits[i].alarm)
	}
	s.firstAlarm, s.allSleep = first, false
}

// ringPage wakes most agents without reading their records.
func (s *System) ringPage(i int) {
	alarms, page := &s.alarms[i], &s.bits[i]
	rung := dueAlarms(alarms, s.now)
	for set := rung; set != 0; set &= set - 1 {
		alarms[lowestSeat(set)] = Never
	}
	routine := page.routine // which an alarm does not end
	for set := rung & s.ownTime(i); set != 0; set &= set - 1 {
		s.pages[i].agents[lowestSeat(set)].wake()
	}
	page.awake, page.ticks, page.routine = page.awake|rung, page.ticks&^rung, routine
	if rung&(rung-1) == 0 { // after several, the next update is likely to have some too
		page.alarm = slices.Min(alarms[:])
	}
}

// dueAlarms has no jump to mispredict.
func dueAlarms(alarms *[pageSize]time.Duration, now time.Duration) uint64 {
	var waiting uint64
	for i := pageSize - 1; i >= 3; i -= 4 {
		waits := func(at int) uint64 { return uint64(now-alarms[at]) >> 63 }
		waiting = (((waiting*2+waits(i))*2+waits(i-1))*2+waits(i-2))*2 + waits(i-3)
	}
	return ^waiting
}
