package btsystem

import "time"

// turnMarks say what has happened to 64 nodes in this turn. The end of the turn clears them.
type turnMarks struct {
	tried, began uint64 // rule 14
	held         uint64 // its step waits for the next turn
	interrupted  uint64 // rule 26
}

// hookMarks say which of 64 places have had, in this turn, a hook that comes once in a turn.
type hookMarks struct{ ran, told uint64 }

func (c *Context) beginMarks() {
	c.passed, c.planned, c.hookMarks = -1, nil, c.hookMarks[:0]
	for len(c.marks) < int(c.agent.pool.wordCount) {
		c.marks = append(c.marks, turnMarks{})
	}
}

func (c *Context) marksOf(n *node) *turnMarks { return &c.marks[n.word] }

func (c *Context) hookMarksOf(p *Place) *hookMarks {
	for len(c.hookMarks) <= p.id/64 {
		c.hookMarks = append(c.hookMarks, hookMarks{})
	}
	return &c.hookMarks[p.id/64]
}

// takeTurn is rule 6.
func (c *Context) takeTurn() {
	c.beginMarks()
	if c.agent.flags&unsettled != 0 {
		c.settle()
	}
	if c.agent.pool.hasPeriodic {
		c.runDueServices()
	}
	if c.agent.word(0).timed != 0 || c.agent.pool.wordCount > 1 {
		c.markDueObservers()
	}
	c.finishTurn()
}

func (c *Context) finishTurn() {
	a := c.agent
	for !c.turnEnded {
		if a.flags&anyDirty != 0 {
			if c.watch(); c.turnEnded {
				break
			}
		}
		// Without parallels there is one step at most. If that was just planned, or
		// is a task that has just had its tick, there is no need to search.
		n := c.planned
		isOnlyStep := n != nil && !a.pool.hasParallel && a.hasStep(n)
		if isOnlyStep && !a.isEntered(n) {
			c.planned, c.passed = nil, max(c.passed, int64(n.index))
			c.try(n)
		} else if isOnlyStep && a.state(n).flags&started != 0 || !c.step() {
			break
		}
	}
	c.turnEnded = false
	c.sleepUntilNeeded()
}

// step takes the first step in tree order, if there is one.
func (c *Context) step() bool {
	c.system.readMail()
	a := c.agent
	for i := uint32(0); i < a.pool.wordCount; i = a.nextWord(i) {
		for set := a.word(i).steps; set != 0; set &= set - 1 {
			n := a.pool.nodeAt(i, set)
			flags := a.state(n).flags
			if flags&running == 0 && c.marks[i].held&n.bit != 0 || flags&running != 0 && !c.isDue(n, flags) {
				continue
			}
			// A sleeping task before this node has been passed, just as if it had been ticked.
			c.planned, c.passed = nil, max(c.passed, int64(n.index))
			switch {
			case flags&started != 0:
				c.tick(n)
			case flags&running != 0:
				c.startIfReady(n)
			case a.isEntered(n):
				c.repeat(n)
			default:
				c.try(n)
			}
			return true
		}
	}
	return false
}

func (c *Context) isDue(n *node, flags nodeFlags) bool {
	return int64(n.index) > c.passed && c.agent.dueAt(n, flags) <= c.now
}

// dueAt gives the time for a running node's next tick.
func (a *agent) dueAt(n *node, flags nodeFlags) time.Duration {
	switch {
	case flags&woken != 0:
		return 0
	case flags&started != 0 && n.tick == nil:
		return Never
	}
	return *a.timer(n.wakeAt)
}

// plan makes trying or repeating a node a step.
func (c *Context) plan(n *node) {
	c.agent.touch(n).steps |= n.bit
	c.marksOf(n).held &^= n.bit
	c.planned = n
}

// goRoundAgain is rule 14: the step waits if the last round began in this turn.
func (c *Context) goRoundAgain(n *node, beganInThisTurn uint64) {
	c.plan(n)
	if beganInThisTurn&n.bit != 0 {
		c.marksOf(n).held |= n.bit
		c.planned = nil
	}
}

func (c *Context) tryAgain(n *node) { c.goRoundAgain(n, c.marksOf(n).tried) }
