package btsystem

import (
	"math/bits"
	"time"
	"unsafe"
)

// Most runs of a service change no verdict. Such a turn reads the agent's tick row, and leaves its row alone.

// routine is what a full turn has found out about the turns that follow it.
type routine struct {
	until    time.Duration // nothing is due before this but the services, and the agent's quickTick
	services uint64        // a bit for each of the program's routineServices whose node runs
}

func (a *agent) routine() *routine { return (*routine)(unsafe.Add(a.tickRow, a.pool.routineAt)) }

func (p *program) firstService(set uint64) *Place {
	return p.routineServices[bits.TrailingZeros64(set)]
}

// followRoutine runs the services that are due, and then ticks the task, if there is one. As soon as a hook leads to anything more, it goes on as a full turn.
func (t *turn) followRoutine(task *Place) {
	a := t.agent
	t.beginMarks()
	for set := a.routine().services; set != 0; set &= set - 1 {
		if p := a.pool.firstService(set); a.schedule(p).due <= t.now {
			t.runService(p)
		}
	}
	if !t.keepsRoutine() || t.system.mail.waiting.Load() {
		t.watchAndStep()
		return
	}
	if task != nil {
		r := t.callTick(task)
		if r != InProgress || t.wake != 0 || !t.keepsRoutine() {
			t.goOnAfterTick(task.node, r)
			return
		}
	}
	t.sleepThrough(*a.routine(), task != nil)
}

func (t *turn) keepsRoutine() bool {
	page, bit := t.system.bitsOf(t.seat)
	return page.routine&bit != 0 && !t.turnEnded
}
