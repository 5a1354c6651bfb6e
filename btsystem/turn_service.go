package btsystem

import (
	"time"
	"unsafe"
)

// schedule is the timers of a service, or of a decorator that ticks.
type schedule struct {
	due   time.Duration
	ranAt time.Duration // one more than the time of a service's last run, or 0 if it has had none
}

func (a *agent) schedule(p *Place) *schedule { return (*schedule)(unsafe.Add(a.tickRow, p.scheduleAt)) }

// runDueServices runs services, and ticks decorators, in tree order.
func (t *turn) runDueServices() {
	a := t.agent
	for i := uint32(0); i < a.pool.wordCount; i = a.nextWord(i) {
		for set := a.word(i).entered & a.pool.masks[i].periodic; set != 0; set &= set - 1 {
			n := a.pool.nodeAt(i, set)
			if a.state(n).flags&aborting != 0 {
				continue
			}
			for _, p := range n.periodic {
				switch {
				case a.schedule(p).due > t.now:
				case p.kind == KindService:
					t.runService(p)
				default:
					t.tickDecorator(p)
				}
			}
		}
	}
}

// startServices runs those of a node's services that are due when it is entered (rule 16).
func (t *turn) startServices(n *node) {
	for _, p := range n.periodic {
		if due := &t.agent.schedule(p).due; p.kind == KindDecorator {
			*due = 0
		} else if p.everyEntry || *due <= t.now {
			t.runService(p)
		}
	}
}

func (t *turn) runService(p *Place) {
	if !t.markOnce(&t.hookMarks[p.id].ran) {
		return
	}
	interval := p.interval
	if p.deviation > 0 {
		offset := time.Duration(t.random.Uint64N(2*uint64(p.deviation)+1)) - p.deviation
		interval = later(interval, offset)
	}
	turn, timers := t.delta, t.agent.schedule(p)
	if timers.ranAt == 0 && t.system.spreadsServices {
		interval -= interval / phases * t.agent.phase()
	}
	timers.due = t.After(interval)
	if t.system.tracing {
		t.emit(EventService, p, nil, InProgress)
	}
	if timers.ranAt != 0 {
		t.delta = t.now + 1 - timers.ranAt
	}
	timers.ranAt = t.now + 1
	if p.runsOnChange {
		t.runSleepingService(p)
	} else {
		t.callHook(p, p.run)
	}
	t.delta = turn
}

// An interval has this many phases. Stepping through them by the golden ratio spreads any run of agents evenly.
const phases, phaseStep = 1024, 633

func (a *agent) phase() time.Duration { return time.Duration(a.details().serial * phaseStep % phases) }

// runSleepingService lets a service put its next run off. The timer is set last, so that its own writes do not wake it.
func (t *turn) runSleepingService(p *Place) {
	usual := t.agent.schedule(p).due
	t.beginHook(p, timedHook)
	t.wake = usual
	p.run(&t.Context)
	t.unwindIfOrphaned()
	t.agent.schedule(p).due = max(t.wake, usual)
}

func (t *turn) tickDecorator(p *Place) {
	t.beginHook(p, timedHook)
	t.wake = 0
	p.run(&t.Context)
	t.unwindIfOrphaned()
	t.agent.schedule(p).due = t.wake
	if p.aborts != None {
		t.agent.markDirty(p.node)
	}
}
