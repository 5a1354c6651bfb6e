package btsystem

import "time"

// alarms wake sleeping agents. An alarm that has been overtaken by a write is left to ring in vain.
type alarms struct {
	bySlot []*[pageSize]time.Duration
	byPage []time.Duration // the earliest in each page
	first  time.Duration
}

// sleep takes an agent out of the updates until its wakeAt.
func (s *System) sleep(a *agent) {
	page, at := a.slot/pageSize, a.slot%pageSize
	s.awake[page] &^= 1 << at
	s.setAlarm(a.slot, a.inSystemTime(a.wakeAt))
}

func (s *System) setAlarm(slot uint32, alarm time.Duration) {
	page := slot / pageSize
	s.bySlot[page][slot%pageSize] = alarm
	s.byPage[page], s.first = min(s.byPage[page], alarm), min(s.first, alarm)
}

// wake gives the agent a full turn as soon as it can have one.
func (a *agent) wake() {
	a.tick = nil
	s := a.pool.system
	awake, bit := &s.awake[a.slot/pageSize], uint64(1)<<(a.slot%pageSize)
	if *awake&bit == 0 && a.keepsTime() {
		a.extra().since = s.exact
		if s.isStillToCome(a) {
			a.extra().since -= s.step
		}
		if a.flags&paced != 0 {
			a.extra().pace.servedIn = s.updates
		}
	}
	*awake |= bit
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
	if s.first > s.now {
		return
	}
	first := Never
	for page, earliest := range s.byPage {
		if earliest <= s.now {
			earliest = s.ringPage(page)
		}
		first = min(first, earliest)
	}
	s.first = first
}

func (s *System) ringPage(page int) time.Duration {
	earliest, alarms := Never, s.bySlot[page]
	for at, alarm := range alarms {
		if alarm > s.now {
			earliest = min(earliest, alarm)
			continue
		}
		alarms[at] = Never
		if s.awake[page]&(1<<at) == 0 {
			s.pages[page][at].wake()
		}
	}
	s.byPage[page] = earliest
	return earliest
}
