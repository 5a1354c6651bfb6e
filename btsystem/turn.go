package btsystem

import "time"

// turn is the interpreter: it carries out the rules for one agent at a time, and shows its Context to
// the hooks that it calls. The agent's row holds all that lasts, and a turn only what is forgotten at its end.
type turn struct {
	Context
	forced        bool  // aborts do not wait for latent tasks (rule 37)
	isIdle        bool  // it has been lent to a tool, whose questions are no part of the agent's past
	tickedUpTo    int64 // tasks up to the node of this index have had their tick
	planned       *node // the node that was last planned, started or ticked
	hurriedRounds int   // repeats that would have waited for the next turn (rule 49)
	marks         []turnMarks
	hookMarks     []hookMarks // by place
	number        uint64      // counts the turns, from 1
	ghost         agent       // what a hook goes on seeing after its agent's run has ended

	lap func(*Place) // set while an update is being timed
}

// turnMarks say what has happened to 64 nodes in this turn. The end of the turn clears them.
type turnMarks struct {
	tried       uint64 // it has been tried (rule 14)
	began       uint64 // it may repeat, and has been entered or has repeated (rule 14)
	postponed   uint64 // its step waits for the next turn
	interrupted uint64 // it has caused its one jump or restart (rule 26)
	untold      uint64 // a KeyChanged hook of its has had its call, and there is more news
}

// hookMarks give the numbers of the last turns in which a place had the hooks that come once in a turn.
type hookMarks struct{ ran, told uint64 }

func (t *turn) beginMarks() {
	t.tickedUpTo, t.planned, t.hurriedRounds = -1, nil, 0
	t.number++
	if len(t.hookMarks) < len(t.agent.pool.places) {
		t.growMarks()
	}
}

// growMarks makes room for any program with as many places.
func (t *turn) growMarks() {
	places := len(t.agent.pool.places)
	t.hookMarks = append(t.hookMarks, make([]hookMarks, places-len(t.hookMarks))...)
	t.marks = append(t.marks, make([]turnMarks, places/64+1-len(t.marks))...)
}

func (t *turn) marksOf(n *node) *turnMarks { return &t.marks[n.word] }

// markOnce sets one of the hookMarks, and reports whether it was clear.
func (t *turn) markOnce(mark *uint64) bool {
	before := *mark
	*mark = t.number
	return before != t.number
}

// takeTurn runs the services that are due, and then watches and steps until nothing is left to do (rule 6).
func (t *turn) takeTurn() {
	t.beginMarks()
	if t.agent.pool.tended != nil {
		t.tendKeys()
	}
	if t.agent.flags&unsettled != 0 {
		t.settle()
	}
	if t.agent.pool.hasPeriodic {
		t.runDueServices()
	}
	if t.agent.word(0).timed != 0 || t.agent.pool.wordCount > 1 {
		t.markDueObservers()
	}
	t.watchAndStep()
}

// watchAndStep watches and steps by turns, and then works out when the agent is next needed.
func (t *turn) watchAndStep() {
	a := t.agent
	for !t.turnEnded {
		if a.flags&anyDirty != 0 {
			t.watch()
			if t.turnEnded {
				break
			}
		}
		// Without parallels there is one step at most. If that was just planned, or
		// is a task that has just had its tick, there is no need to look for it.
		n := t.planned
		isOnlyStep := n != nil && !a.pool.hasParallel && a.hasStep(n)
		if isOnlyStep && !a.isEntered(n) {
			t.planned = nil
			t.try(n)
			continue
		}
		hasHadItsTick := isOnlyStep && a.state(n).flags&started != 0
		if hasHadItsTick || !t.step() {
			break
		}
	}
	t.turnEnded = false
	t.sleepUntilNeeded()
}

// step takes the first step in tree order, if there is one.
func (t *turn) step() bool {
	t.system.deliverResults()
	a := t.agent
	for i := uint32(0); i < a.pool.wordCount; i = a.nextWord(i) {
		for set := a.word(i).steps; set != 0; set &= set - 1 {
			n := a.pool.nodeAt(i, set)
			flags := a.state(n).flags
			if !t.mayStep(n, flags) {
				continue
			}
			// A sleeping task before this node has been passed, just as if it had been ticked.
			t.planned, t.tickedUpTo = nil, max(t.tickedUpTo, int64(n.index))
			switch {
			case flags&started != 0:
				t.tick(n)
			case flags&running != 0:
				if t.isReady(n) {
					t.planAny(t.start(n))
				}
			case a.isEntered(n):
				t.repeat(n)
			default:
				t.try(n)
			}
			return true
		}
	}
	return false
}

// mayStep reports whether a node's step belongs to this turn: a try that is not postponed, or a tick that is due.
func (t *turn) mayStep(n *node, flags nodeFlags) bool {
	if flags&running == 0 {
		return t.marksOf(n).postponed&n.bit == 0
	}
	return int64(n.index) > t.tickedUpTo && t.agent.dueAt(n, flags) <= t.now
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
func (t *turn) plan(n *node) {
	t.agent.touch(n).steps |= n.bit
	t.marksOf(n).postponed &^= n.bit
	t.planned = n
}

func (t *turn) planAny(n *node) {
	if n != nil {
		t.plan(n)
	}
}

// goRoundAgain plans another round, which waits for the next turn if the last one began in this turn (rule 14).
func (t *turn) goRoundAgain(n *node, beganInThisTurn uint64) {
	t.plan(n)
	if beganInThisTurn&n.bit != 0 {
		t.marksOf(n).postponed |= n.bit
		t.planned = nil
	}
}

func (t *turn) tryAgain(n *node) { t.goRoundAgain(n, t.marksOf(n).tried) }
