package btsystem

import "math/bits"

// Most turns are one task's tick and nothing else. Those read neither the agent's
// record nor its row, but for the task's own memory.

// quickTick is the whole turn of an agent that has the onlyTicks flag.
type quickTick struct {
	task   *Place
	memory pointer // nil unless the task's Tick hook takes it
}

// pageBits has a bit for each slot of a page.
type pageBits struct {
	awake uint64
	quick uint64 // awake, only ticks, and runs on the system's clock
}

func (a *agent) bits() (*pageBits, uint64) {
	return &a.pool.system.bits[a.slot/pageSize], 1 << (a.slot % pageSize)
}

// startTicking makes the agent's turns a task's tick, until something wakes it.
func (s *System) startTicking(a *agent, task *Place) {
	q := quickTick{task: task}
	if task.directTick != nil {
		q.memory = a.at(task.memoryAt)
	}
	s.pages[a.slot/pageSize].quick[a.slot%pageSize] = q
	if a.flags |= onlyTicks; a.flags&ownClock == 0 && s.budget == 0 {
		s.bits[a.slot/pageSize].quick |= 1 << (a.slot % pageSize)
	}
}

func (a *agent) stopTicking() {
	page, bit := a.bits()
	page.quick &^= bit
	a.flags &^= onlyTicks
	a.pool.system.disturbed = true
}

// tickAll gives quick turns to a set of slots. It stops after one that has led to anything more, and gives the last slot served.
func (s *System) tickAll(c *Context, page *page, first uint32, set uint64) (last int) {
	c.now, c.delta, c.hook, c.wake = s.now, s.step, timedHook, 0
	s.disturbed = false
	for {
		last = bits.TrailingZeros64(set) % pageSize
		q := &page.quick[last]
		c.agent, c.slot, c.place = &page.agents[last], first+uint32(last), q.task
		s.quickTurns++
		var r Result
		task := q.task
		if q.memory != nil {
			r = task.directTick(task.receiver, c, q.memory)
		} else {
			r = task.tick(c)
		}
		if r != InProgress || s.disturbed {
			c.afterQuickTick(task.node, r)
			return last
		}
		if set &= set - 1; set == 0 || s.mail.waiting.Load() {
			return last
		}
	}
}

// tickAlone is a quick turn of an agent that has a clock of its own, or under a budget.
func (c *Context) tickAlone(task *Place) {
	c.place, c.hook, c.wake = task, timedHook, 0
	c.system.stats.Ticks++
	c.afterQuickTick(task.node, task.tick(c))
}

// afterQuickTick goes on with the turn, if the tick has made it more than that.
func (c *Context) afterQuickTick(n *node, r Result) {
	c.returned()
	if r == InProgress && c.wake == 0 && !c.turnEnded && c.agent.flags&onlyTicks != 0 {
		return
	}
	c.agent.stopTicking()
	c.beginMarks()
	c.passed = int64(n.index)
	c.taskGave(n, r)
	c.finishTurn()
}

// prefetch starts the loads of a page's turns together. One by one, each would wait for memory in turn.
func (s *System) prefetch(page *page, awake pageBits) {
	var sum byte
	for set := awake.quick; set != 0; set &= set - 1 {
		if memory := page.quick[bits.TrailingZeros64(set)%pageSize].memory; memory != nil {
			sum += *(*byte)(memory)
		}
	}
	for set := awake.awake &^ awake.quick; set != 0; set &= set - 1 {
		const line, lines = 8, 4 // in words
		row := page.agents[bits.TrailingZeros64(set)%pageSize].rowWords()
		for i := 0; i < min(len(row), lines*line); i += line {
			sum += byte(row[i])
		}
	}
	s.prefetched = sum
}
