package btsystem

import (
	"math"
	"time"

	"github.com/kinome/kinome/internal/base/witness"
)

// clock is the system's time.
type clock struct {
	now, exact time.Duration // with and without the nanosecond that rule 5 adds to each step
	step       time.Duration // the length of the last update
	updates    int
	epoch      uint64 // see System.Epoch
}

// pace is the clock of an agent that is paused, scaled, slowed or ahead of the system.
// Any other agent's clock is the system's plus its skew.
type pace struct {
	scale    float64
	interval int
	servedIn int // the update of its last turn, or of its waking
	// The agent's clock showed base when the system's showed anchor.
	base, anchor time.Duration
}

func scaled(d time.Duration, scale float64) time.Duration {
	if scale == 1 {
		return d
	}
	if product := float64(d) * scale; product < math.MaxInt64 {
		return time.Duration(product)
	}
	return Never
}

func (a *agent) skew() time.Duration {
	if a.flags&skewed == 0 {
		return 0
	}
	return a.extras().skew
}

func (a *agent) now() time.Duration {
	s := a.pool.system
	if a.flags&paced == 0 {
		return s.now + a.skew()
	}
	p := a.extras().pace
	if a.flags&paused != 0 {
		return p.base
	}
	return min(later(p.base, scaled(s.now-p.anchor, p.scale)), Never-1)
}

// inSystemTime gives when the agent's clock will show t, or a little earlier.
func (a *agent) inSystemTime(t time.Duration) time.Duration {
	if a.flags&paced == 0 {
		return later(t, -a.skew())
	}
	p := a.extras().pace
	if t == Never || p.scale == 0 {
		return Never
	}
	wait := scaled(t-p.base, 1/p.scale)
	if p.scale != 1 {
		wait -= wait>>48 + 1 // more than rounding can have added
	}
	return later(p.anchor, wait)
}

func (a *agent) pace() pace {
	if a.flags&paced == 0 {
		return pace{scale: 1, interval: 1}
	}
	return *a.extras().pace
}

// setClock has the agent's clock show now, and run on at a pace.
func (a *agent) setClock(now time.Duration, p pace, isPaused bool) {
	s := a.pool.system
	if !a.keepsTime() {
		a.startKeepingTime()
	}
	a.flags &^= paused | paced | skewed
	if isPaused {
		a.flags |= paused
	}
	if !isPaused && p.scale == 1 && p.interval <= 1 && now <= s.now {
		a.flags |= behind
		if now != s.now {
			a.extras().skew, a.flags = now-s.now, a.flags|skewed
		}
	} else {
		x := a.extras()
		if x.pace == nil {
			x.pace = new(pace)
		}
		*x.pace = pace{scale: p.scale, interval: p.interval, servedIn: s.updates, base: now, anchor: s.now}
		a.flags |= paced
	}
	a.useOwnTime()
	a.wake() // its alarm was set by the old pace
	a.announce(news{Change: witness.Paced})
}

// useOwnTime must follow setting any flag of ownClock.
func (a *agent) useOwnTime() {
	page, bit := a.bits()
	page.ownTime |= bit
	a.pool.system.disturbed = true
}

// ownTime gives the seats of a page that may not simply take the system's clock and step.
func (s *System) ownTime(page int) uint64 {
	if s.budget > 0 {
		return ^uint64(0)
	}
	return s.bits[page].ownTime
}

// keepsTime reports whether the agent's turns may be longer than an update, so that it must note when it had the last.
func (a *agent) keepsTime() bool { return a.flags&(paced|behind) != 0 || a.pool.system.budget > 0 }

// startKeepingTime counts from now, or from the start of an update that has yet to reach the agent.
func (a *agent) startKeepingTime() {
	s, x := a.pool.system, a.details()
	x.since = s.exact
	if s.isStillToCome(a) {
		x.since -= s.step
	}
}

// collectDelta gives the time since the agent's last turn, but for any that it slept through.
func (a *agent) collectDelta() time.Duration {
	if !a.keepsTime() {
		return a.pool.system.step
	}
	x, exact := a.details(), a.pool.system.exact
	delta := scaled(exact-x.since, a.pace().scale)
	x.since, a.flags = exact, a.flags&^behind
	if a.flags&paced != 0 {
		a.extras().pace.servedIn = a.pool.system.updates
	}
	return delta
}

// Now gives the agent's own clock.
func (h Agent) Now() time.Duration {
	if a := h.live(); a != nil {
		return a.now()
	}
	return 0
}

// Pause stops the agent's clock and its turns. Its keys can still be written, and its
// observers react when it resumes. From one of its own hooks, Pause also ends the turn.
func (h Agent) Pause() {
	if a := h.live(); a != nil {
		a.setClock(a.now(), a.pace(), true)
		for _, t := range a.pool.system.turns[:a.pool.system.depth] {
			if t.agent == a {
				t.turnEnded = true
				a.announce(news{Change: witness.EndedTurn})
			}
		}
	}
}

// Resume undoes Pause.
func (h Agent) Resume() {
	if a := h.live(); a != nil && a.flags&paused != 0 {
		a.setClock(a.now(), a.pace(), false)
		a.details().since = a.pool.system.exact
	}
}

// Paused reports whether the agent is paused.
func (h Agent) Paused() bool { return h.has(paused) }

// SetTimeScale makes the agent's clock run that many times as fast as the system's.
func (h Agent) SetTimeScale(scale float64) {
	if !(scale >= 0) || math.IsInf(scale, 0) {
		misuse("the time scale is %v; use a number that is zero or more", scale)
	}
	if a := h.live(); a != nil && a.pace().scale != scale {
		a.setClock(a.now(), pace{scale: scale, interval: a.pace().interval}, a.flags&paused != 0)
	}
}

// TimeScale gives what SetTimeScale has set: 1 at first, and 0 if the agent is gone.
func (h Agent) TimeScale() float64 {
	if a := h.live(); a != nil {
		return a.pace().scale
	}
	return 0
}

// Interval gives what SetInterval has set: 1 at first, and 0 if the agent is gone.
func (h Agent) Interval() int {
	if a := h.live(); a != nil {
		return a.pace().interval
	}
	return 0
}

// SetInterval gives the agent a turn in only one update of that many. Agents are spread
// evenly over the updates. Timers keep their length, and [Context.Delta] covers the gap.
func (h Agent) SetInterval(updates int) {
	if updates < 1 || updates > math.MaxInt32 {
		misuse("the interval is %d updates; use 1 or more", updates)
	}
	if a := h.live(); a != nil && a.pace().interval != updates {
		a.setClock(a.now(), pace{scale: a.pace().scale, interval: updates}, a.flags&paused != 0)
	}
}

// TakeTurn advances this agent's clock alone, by dt times its time scale, and gives it a turn, even if it is paused.
// A turn-based game can call it in place of [System.Update]. See also [Squad.Now].
func (h Agent) TakeTurn(dt time.Duration) {
	a := h.live()
	if a == nil || a.flags&(stopped|leaving) != 0 {
		return
	}
	s := a.pool.system
	s.mustBeOutsideHooksOf(a, "TakeTurn")
	if hasLostBrain(a.freshEntry()) {
		h.Detach()
		return
	}
	if dt > 0 {
		dt = scaled(dt, a.pace().scale)
	}
	a.setClock(advance(a.now(), dt), a.pace(), a.flags&paused != 0)
	a.advanceSquads(dt)
	s.epoch++
	s.deliverResults()
	s.prepareTurns()
	if h.live() == nil || a.flags&stopped != 0 { // by an exit hook that a BeforeTurns led to
		return
	}
	s.withTurn(a, func(t *turn) {
		t.delta = dt
		t.takeTurn()
	})
}
