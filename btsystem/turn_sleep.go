package btsystem

import (
	"math/bits"
	"time"
)

// sleepUntilNeeded works out when the agent next has something to do.
func (t *turn) sleepUntilNeeded() {
	a := t.agent
	next, services, ticking := t.nextNeed()
	if ticking != nil || services != 0 {
		*t.system.quickTickOf(a.seat) = a.quickTick(ticking)
	}
	if a.pool.routineServices != nil {
		*a.routine() = routine{next, services}
		next = t.planRoutine()
	}
	t.sleepUntil(next, ticking != nil)
}

// sleepUntil spares the agent all turns before a time, but for its quickTick if it ticks.
func (t *turn) sleepUntil(next time.Duration, ticks bool) {
	a, s := t.agent, t.system
	if next <= t.now {
		return
	}
	if a.flags&ownClock != 0 {
		next = a.inSystemTime(next)
	}
	s.setAlarm(a.seat, next)
	if page, bit := s.bitsOf(a.seat); ticks {
		page.ticks |= bit
	} else {
		page.awake &^= bit
	}
}

// nextNeed gives a task that ticks in every turn, if there is one, the services that can run in a
// routine, and the time of anything else. It clears the turn's marks.
func (t *turn) nextNeed() (next time.Duration, services uint64, ticking *Place) {
	a := t.agent
	next = Never
	if a.pool.tended != nil {
		next = a.nextUpkeep()
	}
	if a.flags&anyDirty != 0 {
		next = 0
	}
	for i := uint32(0); i < a.pool.wordCount; i = a.nextWord(i) {
		w := a.word(i)
		for set := w.steps; set != 0; set &= set - 1 {
			n := a.pool.nodeAt(i, set)
			flags := a.state(n).flags
			if flags&running == 0 {
				next = 0
			} else if due := a.dueAt(n, flags); due <= t.now && ticking == nil && flags&(started|woken) == started {
				ticking = &n.Place
			} else {
				next = min(next, due)
			}
		}
		if untold := t.marks[i].untold; untold != 0 { // not a timer, which leaving or entering the node would overwrite
			w.dirty, a.flags, next = w.dirty|untold, a.flags|anyDirty, 0
		}
		w.timed &= w.entered | w.listening
		for set := w.timed; set != 0; set &= set - 1 {
			next = min(next, *a.timer(a.pool.nodeAt(i, set).recheckAt))
		}
		for set := w.entered & a.pool.masks[i].periodic; set != 0; set &= set - 1 {
			n := a.pool.nodeAt(i, set)
			for _, p := range n.periodic {
				switch {
				case a.state(n).flags&aborting != 0:
				case p.routineBit != 0:
					services |= p.routineBit
				default:
					next = min(next, a.schedule(p).due)
				}
			}
		}
		t.marks[i] = (turnMarks{})
		if i != 0 && w.steps|w.entered|w.listening|w.dirty == 0 {
			*a.summary() &^= 1 << i
		}
	}
	return next, services, ticking
}

// sleep takes an agent out of the updates until something wakes it.
func (s *System) sleep(a *agent) { s.bits[a.seat/pageSize].awake &^= 1 << (a.seat % pageSize) }

// setAlarm has a seat's agent woken at a time. An alarm that a write has overtaken may ring in vain.
func (s *System) setAlarm(seat uint32, alarm time.Duration) {
	page := seat / pageSize
	s.alarms[page][seat%pageSize] = alarm
	if alarm < s.pageAlarms[page] {
		s.pageAlarms[page], s.firstAlarm = alarm, min(s.firstAlarm, alarm)
	}
}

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
	for page, earliest := range s.pageAlarms {
		if earliest <= s.now {
			earliest = s.ringPage(page)
		}
		first = min(first, earliest)
	}
	s.firstAlarm = first
}

// ringPage wakes most agents without reading their records.
func (s *System) ringPage(i int) time.Duration {
	alarms, page := &s.alarms[i], &s.bits[i]
	rung, earliest := dueAlarms(alarms, s.now)
	for set := rung; set != 0; set &= set - 1 {
		alarms[lowestSeat(set)] = Never
	}
	routine := page.routine // which an alarm does not end
	for set := rung & s.ownTime(i); set != 0; set &= set - 1 {
		s.pages[i].agents[lowestSeat(set)].wake()
	}
	page.awake, page.ticks, page.routine = page.awake|rung, page.ticks&^rung, routine
	s.pageAlarms[i] = earliest
	return earliest
}

// dueAlarms gives those that are due, and the earliest of the others. It has no jump to mispredict.
func dueAlarms(alarms *[pageSize]time.Duration, now time.Duration) (due uint64, earliest time.Duration) {
	soon := now + 1
	least := uint64(Never - soon)
	for i := 0; i < pageSize-1; i += 2 {
		first, second := uint64(alarms[i]-soon), uint64(alarms[i+1]-soon) // for one that is due this wraps round, and has its top bit set
		due, least = (due*2+first>>63)*2+second>>63, min(least, min(first, second))
	}
	return bits.Reverse64(due), soon + time.Duration(least)
}
