package btsystem

import (
	"math/bits"
	"time"
)

// sleep takes an agent out of the updates until something wakes it.
func (s *System) sleep(a *agent) { s.bits[a.slot/pageSize].awake &^= 1 << (a.slot % pageSize) }

// setAlarm has a slot's agent woken at a time. An alarm that a write has overtaken may ring in vain.
func (s *System) setAlarm(slot uint32, alarm time.Duration) {
	page := slot / pageSize
	s.pages[page].alarms[slot%pageSize] = alarm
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
			a.extra().pace.servedIn = s.updates
		}
	}
	page.awake, page.ticks, s.disturbed = page.awake|bit, page.ticks&^bit, true
}

// isStillToCome reports whether an update is under way that has not reached the agent.
func (s *System) isStillToCome(a *agent) bool {
	if !s.updating {
		return false
	}
	current := s.contexts[0].agent
	start := uint32(s.resumeAt)
	return current == nil || a.slot-start > current.slot-start // slots before the start wrap round, to come last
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
