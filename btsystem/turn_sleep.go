package btsystem

import (
	"math/bits"
	"time"
)

// sleepUntilNeeded works out when the agent next has something to do.
func (t *turn) sleepUntilNeeded() {
	a, s := t.agent, t.system
	next, ticking := t.nextNeed()
	if next <= t.now {
		return
	}
	if a.flags&ownClock != 0 {
		next = a.inSystemTime(next)
	}
	s.setAlarm(a.seat, next)
	if ticking != nil {
		s.startTicking(a, ticking)
	} else {
		s.sleep(a)
	}
}

// nextNeed gives a task that ticks in every turn, if there is one, and the time of anything else. It clears the turn's marks.
func (t *turn) nextNeed() (next time.Duration, ticking *Place) {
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
		w.timed &= w.entered | w.listening
		for set := w.timed; set != 0; set &= set - 1 {
			next = min(next, *a.timer(a.pool.nodeAt(i, set).recheckAt))
		}
		for set := w.entered & a.pool.masks[i].periodic; set != 0; set &= set - 1 {
			next = min(next, a.nextService(a.pool.nodeAt(i, set)))
		}
		t.marks[i] = (turnMarks{})
		if i != 0 && w.steps|w.entered|w.listening|w.dirty == 0 {
			*a.summary() &^= 1 << i
		}
	}
	return next, ticking
}

// sleep takes an agent out of the updates until something wakes it.
func (s *System) sleep(a *agent) { s.bits[a.seat/pageSize].awake &^= 1 << (a.seat % pageSize) }

// setAlarm has a seat's agent woken at a time. An alarm that a write has overtaken may ring in vain.
func (s *System) setAlarm(seat uint32, alarm time.Duration) {
	page := seat / pageSize
	s.pages[page].alarms[seat%pageSize] = alarm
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
			a.details().pace.servedIn = s.updates
		}
	}
	page.awake, page.ticks, s.disturbed = page.awake|bit, page.ticks&^bit, true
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
	page, now, earliest := s.pages[i], s.now, Never
	var rung uint64
	for at, alarm := range &page.alarms {
		if alarm <= now {
			rung, page.alarms[at] = rung|1<<at, Never
		} else {
			earliest = min(earliest, alarm)
		}
	}
	for set := rung & s.ownTime(i); set != 0; set &= set - 1 {
		page.agents[bits.TrailingZeros64(set)].wake()
	}
	s.bits[i].awake |= rung
	s.bits[i].ticks &^= rung
	s.pageAlarms[i] = earliest
	return earliest
}
