package btsystem

import "math/bits"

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
	ownTime uint64 // it may need more than the system's clock and step
}

func (a *agent) bits() (*pageBits, uint64) {
	return &a.pool.system.bits[a.seat/pageSize], 1 << (a.seat % pageSize)
}

// startTicking makes the agent's turns a task's tick, until something wakes it.
func (s *System) startTicking(a *agent, task *Place) {
	q := quickTick{task: task}
	if task.directTick != nil {
		q.memory = a.at(task.memoryAt)
	}
	s.pages[a.seat/pageSize].quick[a.seat%pageSize] = q
	s.bits[a.seat/pageSize].ticks |= 1 << (a.seat % pageSize)
}

func (a *agent) stopTicking() {
	page, bit := a.bits()
	page.ticks &^= bit
	a.pool.system.disturbed = true
}

// tickAll gives quick turns to a set of seats. It stops after one that has led to anything more, and gives the last seat served.
func (s *System) tickAll(t *turn, page *page, first uint32, set uint64) (last int) {
	t.now, t.delta, t.hookClass, t.wake = s.now, s.step, timedHook, 0
	s.disturbed = false
	for {
		last = bits.TrailingZeros64(set) % pageSize
		q := &page.quick[last]
		t.agent, t.seat, t.place = &page.agents[last], first+uint32(last), q.task
		s.quickTurns++
		var r Result
		task := q.task
		if q.memory != nil {
			r = task.directTick(task.receiver, &t.Context, q.memory)
		} else {
			r = task.tick(&t.Context)
		}
		if r != InProgress || s.disturbed {
			t.afterQuickTick(task.node, r)
			return last
		}
		set &= set - 1
		if set == 0 || s.mail.waiting.Load() {
			return last
		}
	}
}

// tickAlone is a quick turn of an agent that has a clock of its own, or under a budget.
func (t *turn) tickAlone(task *Place) {
	t.beginHook(task, timedHook)
	t.wake = 0
	t.system.stats.Ticks++
	t.afterQuickTick(task.node, task.tick(&t.Context))
}

// afterQuickTick goes on with the turn, if the tick has made it more than that.
func (t *turn) afterQuickTick(n *node, r Result) {
	t.unwindIfOrphaned()
	if page, bit := t.agent.bits(); r == InProgress && t.wake == 0 && !t.turnEnded && page.ticks&bit != 0 {
		return
	}
	t.system.prefetched = t.agent.firstLines()
	t.agent.stopTicking()
	t.beginMarks()
	t.tickedUpTo = int64(n.index)
	t.taskGave(n, r)
	t.watchAndStep()
}

// prefetchPages is how many pages' full turns are fetched at once: few enough to stay in the cache.
const prefetchPages = 8

// prefetch starts the loads of some pages' full turns together. One by one, each would wait for memory in turn.
func (s *System) prefetch(firstPage int) {
	var due [2 * pageSize]*agent
	count := 0
	for i := firstPage; i < min(firstPage+prefetchPages, len(s.bits)); i++ {
		for set := s.bits[i].awake &^ s.bits[i].ticks; set != 0; set &= set - 1 {
			if count == len(due) {
				return // so many lie close together, and the processor sees that for itself
			}
			due[count] = &s.pages[i].agents[bits.TrailingZeros64(set)%pageSize]
			count++
		}
	}
	var sum uint64
	for _, a := range due[:count] {
		sum += a.firstLines()
	}
	s.prefetched = sum
}

// firstLines reads a word from each of the cache lines that a full turn is most likely to need.
func (a *agent) firstLines() uint64 {
	row := a.rowWords()
	last := len(row) - 1
	return row[0] + row[min(8, last)] + row[min(16, last)] + row[min(24, last)] + *(*uint64)(a.tickRow)
}
