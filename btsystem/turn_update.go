package btsystem

import (
	"math/bits"
	"slices"
	"time"
)

// scheduler knows who has a turn. All of it but the budget and the option can be rebuilt from the records.
type scheduler struct {
	bits       []pageBits
	alarms     [][pageSize]time.Duration // by seat
	firstAlarm time.Duration             // none in any page is earlier
	allSleep   bool                      // an update has found so, and nobody has been woken since

	spreadsServices bool // see Options

	updating  bool
	newcomers []*agent // attached or restarted during this update, so their first turn is in the next
	budget    int      // turns in an update, or 0 for no limit
	resumeAt  int      // the seat at which the budget ran out

	// disturbed is set by whatever may make a quick turn more than a tick, or change who has a turn.
	disturbed  bool
	scout      scout
	quickTurns int // in this update; stats leaves them out
	stats      Stats
}

func (s *scheduler) addPage() {
	var none [pageSize]time.Duration
	for i := range none {
		none[i] = Never
	}
	s.bits, s.alarms = append(s.bits, pageBits{alarm: Never}), append(s.alarms, none)
}

// Update advances the game clock by dt, and gives a turn to each agent that has something to do.
func (s *System) Update(dt time.Duration) {
	s.mustBeOutsideHooks("Update")
	s.shared.removing = s.shared.removing[:0] // any that is left has outlived a panic in a game's callback
	s.followComponents()
	s.now, s.exact, s.step = advance(s.now, dt), later(s.exact, dt), dt
	s.planScout()
	s.updates, s.epoch, s.stats, s.quickTurns = s.updates+1, s.epoch+1, Stats{}, 0
	t := s.push()
	s.updating = true
	defer s.endUpdate()
	for _, w := range s.witnesses {
		w.Began(dt)
	}

	t.lap, s.nextLap = s.nextLap, nil
	s.deliverResults()
	s.prepareTurns()
	s.ringAlarms()
	s.allSleep = s.allSleep || !slices.ContainsFunc(s.bits, func(page pageBits) bool { return page.awake != 0 })
	if s.allSleep {
		s.resumeAt = 0
		return
	}
	end := len(s.pages) * pageSize
	start := min(s.resumeAt, end)
	if s.giveTurns(t, start, end) && s.giveTurns(t, 0, start) {
		s.resumeAt = 0
	}
}

// advance moves a clock on by a step and a nanosecond, and stays short of Never (rule 5).
func advance(clock, dt time.Duration) time.Duration {
	if dt < 0 {
		misuse("time cannot go back, and the step is %v", dt)
	}
	if dt == 0 {
		return clock
	}
	return min(later(later(clock, dt), 1), Never-1)
}

func (s *System) endUpdate() {
	if t := s.turns[0]; t.lap != nil {
		t.lap(nil)
		t.lap = nil
	}
	s.updating = false
	for _, a := range s.newcomers {
		if a.flags&newcomer != 0 {
			a.flags &^= newcomer
			a.wake()
		}
	}
	s.newcomers = s.newcomers[:0]
	for _, w := range s.witnesses {
		w.Ended()
	}
	s.pop()
}

// giveTurns serves the seats from one up to another, and reports whether the budget lasted.
func (s *System) giveTurns(t *turn, from, to int) bool {
	s.sendScout(from)
	for from < to {
		from = s.sweep(t, from, to)
		if from < 0 {
			return false
		}
	}
	return true
}

// sweep serves seats until a hook ends its own agent, which unwinds to here. It gives the seat to go on from, or -1 when the budget is spent.
func (s *System) sweep(t *turn, from, to int) (next int) {
	defer func() {
		if value := recover(); value != nil {
			t.recovered(value)
			next = int(t.agent.seat) + 1
		}
	}()
	for i := from / pageSize; i*pageSize < to; i++ {
		if s.bits[i].awake == 0 {
			continue
		}
		if !s.sweepPage(t, i, within(i, from, to)) {
			return -1
		}
	}
	return to
}

// within gives the bits of a word that stand for the numbers from one up to another.
func within[N int | uint32](word, from, to N) uint64 {
	set := ^uint64(0)
	if word == from/64 {
		set <<= uint(from) % 64
	}
	if word == to/64 {
		set &= 1<<(uint(to)%64) - 1
	}
	return set
}

// sweepPage gives turns to those of a page's awake seats that lie ahead, and reports whether the budget lasted.
// It reads the bits again and again, since a turn may wake the next agent.
func (s *System) sweepPage(t *turn, i int, ahead uint64) bool {
	page := s.pages[i]
	for set := s.bits[i].awake & ahead; set != 0; set = s.bits[i].awake & ahead {
		t.now, t.delta = s.now, s.step
		needMore := set &^ (s.bits[i].ticks &^ s.ownTime(i))
		if t.lap != nil {
			needMore = set
		}
		upToFirst := needMore ^ (needMore - 1) // all, if there is none
		if quick := set &^ needMore & upToFirst; quick != 0 {
			if last, hasStopped := s.tickAll(t, page, uint32(i*pageSize), quick); hasStopped {
				ahead &= ^uint64(1) << last
				s.deliverResults()
				continue
			}
		}
		if at := lowestSeat(needMore); needMore != 0 && !s.giveTurn(t, &page.agents[at], page.quick[at].task) {
			return false
		}
		ahead &^= upToFirst
		s.deliverResults()
	}
	return true
}

// giveTurn serves an awake agent whose turn may be more than a tick, and reports whether the budget lasted.
func (s *System) giveTurn(t *turn, a *agent, task *Place) bool {
	if s.scout.isOut {
		s.scoutAhead()
	}
	page, bit := s.bitsOf(a.seat)
	switch {
	case a.flags&(ownClock|stopped|newcomer) == 0 && s.budget == 0:
		page.ownTime &^= bit
	case !s.admitOrSleep(a):
		return true
	case s.budget > 0 && s.stats.Awake >= s.budget:
		s.deferFrom(a)
		return false
	default:
		t.now, t.delta = a.now(), a.collectDelta()
	}
	t.agent, t.seat = a, a.seat
	s.stats.Awake++
	switch {
	case page.ticks&bit != 0:
		t.tickAlone(task)
	case page.routine&bit != 0 && a.routine().until > t.now:
		t.followRoutine(task)
	default:
		t.takeTurn()
	}
	return true
}

// admitOrSleep reports whether an awake agent has a turn in this update, and puts one that can have none to sleep.
func (s *System) admitOrSleep(a *agent) bool {
	if a.flags&(paused|stopped|newcomer) != 0 {
		s.sleep(a)
		return false
	}
	if a.flags&paced == 0 {
		return true
	}
	p := a.extras().pace
	isItsPhase := (uint64(s.updates)+a.details().serial)%uint64(p.interval) == 0
	mayHaveBeenDeferred := s.budget > 0 || a.flags&behind != 0
	return isItsPhase || mayHaveBeenDeferred && s.updates-p.servedIn > p.interval
}

// SetBudget limits the turns in one update; 0 is no limit. The next update begins with
// the agents that were left over, and their [Context.Delta] includes the time they missed.
func (s *System) SetBudget(turns int) {
	if turns < 0 {
		misuse("the budget is %d turns; use 0 for no limit", turns)
	}
	if (s.budget == 0) != (turns == 0) {
		for a := range s.allRecords() {
			if !a.keepsTime() {
				a.startKeepingTime()
			}
			a.flags |= behind
			a.useOwnTime()
		}
	}
	s.budget = turns
}

// deferFrom ends the update at an agent, and counts those that it leaves waiting.
func (s *System) deferFrom(first *agent) {
	from, to := int(first.seat), s.resumeAt
	if from >= to {
		s.deferSeats(from, len(s.pages)*pageSize)
		from = 0
	}
	s.deferSeats(from, to)
	s.resumeAt = int(first.seat)
	s.stats.Awake += s.stats.Deferred
}

func (s *System) deferSeats(from, to int) {
	for i := from / pageSize; i*pageSize < to && i < len(s.bits); i++ {
		s.stats.Deferred += bits.OnesCount64(s.bits[i].awake & within(i, from, to))
	}
}
