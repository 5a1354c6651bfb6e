package btsystem

import "time"

// Most turns are one task's tick and nothing else. Those read neither the agent's
// record nor its row, but for the task's own memory.

// quickTick is the whole turn of an agent that only ticks.
type quickTick struct {
	task   *Place
	memory pointer // nil unless the task's Tick hook takes it
}

// pageBits has a bit for each seat of a page.
type pageBits struct {
	awake   uint64
	ticks   uint64 // its turn is its quickTick, until something wakes it
	routine uint64 // its next alarm is for a service, and nothing else has happened to it: see routine
	ownTime uint64 // it may need more than the system's clock and step

	alarm time.Duration // none of the page's is earlier
}

func (s *scheduler) bitsOf(seat uint32) (*pageBits, uint64) {
	return &s.bits[seat/pageSize], 1 << (seat % pageSize)
}

func (a *agent) bits() (*pageBits, uint64) { return a.pool.system.bitsOf(a.seat) }

func (s *System) quickTickOf(seat uint32) *quickTick {
	return &s.pages[seat/pageSize].quick[seat%pageSize]
}

// quickTick gives the turn that is a task's tick. The task may be nil.
func (a *agent) quickTick(task *Place) quickTick {
	if task == nil || task.directTick == nil {
		return quickTick{task: task}
	}
	return quickTick{task, a.at(task.memoryAt)}
}

func (a *agent) stopTicking() {
	page, bit := a.bits()
	page.ticks, page.routine = page.ticks&^bit, page.routine&^bit
	a.pool.system.disturbed = true
}

// sweepPage gives turns to those of a page's awake seats that lie ahead, and reports whether the budget lasted.
func (s *System) sweepPage(t *turn, i int, ahead uint64) bool {
	page, first := s.pages[i], uint32(i*pageSize)
	// The bits are read again after all but a quick turn, since it may have woken the next agent.
	for set := s.bits[i].awake & ahead; set != 0; set = s.bits[i].awake & ahead {
		quick := s.bits[i].ticks &^ s.ownTime(i)
		if t.lap != nil {
			quick = 0
		}
		t.now, t.delta, t.hookClass, t.wake, s.disturbed = s.now, s.step, timedHook, 0, false
		for ; set != 0; set &= set - 1 {
			at := lowestSeat(set)
			q := &page.quick[at]
			if quick>>at&1 == 0 {
				if s.scout.isOut {
					s.scoutAhead()
				}
				if !s.giveTurn(t, &page.agents[at], q.task) {
					return false
				}
				break
			}
			if s.scout.includesTicks {
				s.scoutAhead()
			}
			task := q.task
			t.agent, t.seat, t.place = &page.agents[at], first+uint32(at), task
			s.quickTurns++
			var r Result
			switch {
			case q.memory != nil:
				r = task.directTick(task.receiver, &t.Context, q.memory)
			case task.bareTick != nil:
				r = task.bareTick(task.receiver, &t.Context)
			default:
				r = task.tick(&t.Context)
			}
			if r == InProgress && !s.disturbed {
				if !s.mail.waiting.Load() { // on its own, this compiles to one jump
					continue
				}
			}
			t.afterQuickTick(task.node, r)
			break
		}
		ahead &= -(set & -set) << 1 // those above its lowest bit
		s.deliverResults()
	}
	return true
}

// tickAlone is a quick turn of an agent that has a clock of its own, or under a budget.
func (t *turn) tickAlone(task *Place) { t.afterQuickTick(task.node, t.callTick(task)) }

// afterQuickTick goes on with the turn, if the tick has made it more than that.
func (t *turn) afterQuickTick(n *node, r Result) {
	t.unwindIfOrphaned()
	if page, bit := t.agent.bits(); r == InProgress && t.wake == 0 && !t.turnEnded && page.ticks&bit != 0 {
		return
	}
	t.beginMarks()
	t.goOnAfterTick(n, r)
}

// goOnAfterTick makes a full turn of one that has had its tick.
func (t *turn) goOnAfterTick(n *node, r Result) {
	t.agent.prefetchRowInCrowd()
	t.agent.stopTicking()
	t.tickedUpTo = int64(n.index)
	t.taskGave(n, r)
	t.watchAndStep()
}
