package model

import (
	bt "github.com/kinome/kinome/btsystem"
)

type hold struct {
	paused bool
	// A step lasts until the game has moved, which a fixed-step game does not do in every tick.
	stepping bool
	holding  bool // fixed for a tick, so that all the game's systems get the same answer
	seen     moment
	hit      *Record

	asked, ignored bool // has the game called Holding, and has it gone on all the same?
	pausedAgent    bool
}

type moment struct {
	updates int
	epoch   uint64 // moves without updates in a game that calls TakeTurn
}

func (m *Model) moment() moment { return moment{m.system.Updates(), m.system.Epoch()} }

// Tick is called once at the start of each of the game's ticks, before the user's input is handled.
func (m *Model) Tick() {
	if !m.open && !m.Tracing() {
		return
	}
	if m.timeline.unsealed() || !m.agent.Valid() {
		m.Refresh()
	}
	now, h := m.moment(), &m.hold
	if now != h.seen {
		h.stepping = false
	}
	// A load moves the count of updates too, but not in step with the epoch.
	if made := now.updates - h.seen.updates; h.holding && made > 0 && uint64(made) == now.epoch-h.seen.epoch {
		h.ignored = true
	}
	h.seen = now
	m.settle()
}

func (m *Model) settle() {
	m.hold.holding = m.hold.paused && !m.hold.stepping
	m.holdAgent()
}

// holdAgent pauses the agent itself only for a game that does not hold, because that pause is state: it would be saved.
func (m *Model) holdAgent() {
	h := &m.hold
	switch {
	case !h.paused || h.stepping:
		m.releaseAgent()
	case (!h.asked || h.ignored) && m.agent.Valid() && !m.agent.Paused():
		m.agent.Pause()
		h.pausedAgent = true
	}
}

func (m *Model) releaseAgent() {
	if m.hold.pausedAgent && m.agent.Valid() {
		m.agent.Resume()
	}
	m.hold.pausedAgent = false
}

// Holding is the answer to the game, which by asking takes on the job of standing still.
func (m *Model) Holding() bool {
	m.hold.asked = true
	return m.hold.holding
}

// Paused reports whether the user, or a breakpoint, has paused.
func (m *Model) Paused() bool { return m.hold.paused }

// Updates is the number of updates that the system has made.
func (m *Model) Updates() int { return m.system.Updates() }

// Pause holds the game.
func (m *Model) Pause() {
	m.hold.paused, m.hold.stepping, m.hold.seen = true, false, m.moment()
	m.settle()
}

// Resume lets the game go on, and shows the present.
func (m *Model) Resume() {
	m.hold.paused, m.hold.stepping, m.hold.hit, m.past = false, false, nil, nil
	m.settle()
	m.hold.ignored = false
}

// TogglePause pauses or resumes.
func (m *Model) TogglePause() {
	if m.hold.paused {
		m.Resume()
	} else {
		m.Pause()
	}
}

// Step lets the game make one update, and then holds it.
func (m *Model) Step() {
	m.hold.paused, m.hold.stepping, m.hold.seen, m.hold.hit, m.past = true, true, m.moment(), nil, nil
	m.settle()
}

// Hit is the event at which a breakpoint paused the game, or nil.
func (m *Model) Hit() *Record { return m.hold.hit }

// checkBreakpoint leaves the rest to the next Tick: an update cannot be stopped half way.
func (m *Model) checkBreakpoint(r Record) {
	var when Break
	switch {
	case r.Is(bt.EventEnter):
		when = OnEnter
	case r.Is(bt.EventAborting), r.Is(bt.EventExit) && r.Result == bt.Aborted:
		when = OnAbort
	}
	if when == 0 || m.hold.hit != nil || m.Marks.Breaks(r.Place)&when == 0 {
		return
	}
	m.open, m.hold.paused, m.hold.stepping, m.hold.hit = true, true, false, new(r)
	m.Marks.Reveal(r.Place)
}
