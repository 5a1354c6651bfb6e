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

// tickAll gives quick turns to a set of seats. It stops after one that has led to anything more, and then gives that seat.
func (s *System) tickAll(t *turn, page *page, first uint32, set uint64) (last uint, hasStopped bool) {
	t.hookClass, t.wake, s.disturbed = timedHook, 0, false
	for ; set != 0; set &= set - 1 {
		if s.scout.includesTicks {
			s.scoutAhead()
		}
		at := lowestSeat(set)
		q := page.quick[at]
		t.agent, t.seat, t.place = &page.agents[at], first+uint32(at), q.task
		s.quickTurns++
		var r Result
		switch task := q.task; {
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
		t.afterQuickTick(q.task.node, r)
		return uint(lowestSeat(set)), true
	}
	return 0, false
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
