package model

import (
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

// hold is the inspector's part in a pause. The pause itself is the control's, and shared with the editor.
type hold struct {
	isOurs     bool // the inspector has paused, and not the editor
	seen       moment
	wasHolding bool // at that moment
	hit        *record.Event
	checked    record.Cursor // breakpoints have seen the events up to here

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
	now, h := m.moment(), &m.hold
	// A load moves the count of updates too, but not in step with the epoch.
	made := now.updates - h.seen.updates
	if h.wasHolding && made > 0 && uint64(made) == now.epoch-h.seen.epoch && !m.Rewound() {
		h.ignored = true
	}
	m.control.Observe()
	if len(m.Marks.breaks) > 0 || !m.agent.Valid() {
		m.Refresh()
	}
	m.settle()
}

// settle follows every change to the pause.
func (m *Model) settle() {
	h := &m.hold
	h.seen, h.wasHolding = m.moment(), m.control.Holding()
	h.isOurs = h.isOurs && m.Paused()
	if !h.wasHolding {
		m.scrubbing, h.hit = false, nil
	}
	m.holdAgent()
}

func (m *Model) gameHolds() bool { return m.hold.asked && !m.hold.ignored }

// holdAgent pauses the agent itself only for a game that does not hold, because that pause is state: it would be saved.
func (m *Model) holdAgent() {
	switch {
	case !m.hold.isOurs || !m.control.Holding():
		m.releaseAgent()
	case !m.gameHolds() && m.agent.Valid() && !m.agent.Paused():
		m.agent.Pause()
		m.hold.pausedAgent = true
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
	return m.control.Holding()
}

// Paused reports whether the user, or a breakpoint, has paused.
func (m *Model) Paused() bool { return m.control.Paused() }

// Updates is the number of updates that the system has made.
func (m *Model) Updates() int { return m.system.Updates() }

// Pause holds the game.
func (m *Model) Pause() {
	m.control.Pause()
	m.hold.isOurs = true
	m.settle()
}

// Resume lets the game go on from where it stands, and shows that.
func (m *Model) Resume() {
	m.control.Resume()
	m.settle()
	m.hold.ignored = false
}

// TogglePause pauses or resumes.
func (m *Model) TogglePause() {
	if m.Paused() {
		m.Resume()
	} else {
		m.Pause()
	}
}

// Step lets the game make one update, and then holds it.
func (m *Model) Step() {
	m.control.Step()
	m.hold.isOurs = true
	m.settle()
}

// Hit is the event at which a breakpoint paused the game, or nil.
func (m *Model) Hit() *record.Event { return m.hold.hit }

// checkBreakpoints pauses after the update: one cannot be stopped half way.
func (m *Model) checkBreakpoints() {
	if m.Rewound() { // what follows will be new
		m.hold.checked = record.Cursor{Update: m.Updates()}
		return
	}
	events := m.history.Events
	for _, e := range events[m.history.Count(m.hold.checked):] {
		when := breakFor(e)
		if when != 0 && m.hold.hit == nil && m.Marks.Breaks(e.Place)&when != 0 {
			m.Pause()
			m.open, m.hold.hit = true, new(e)
			m.Marks.Reveal(e.Place)
		}
	}
	if len(events) > 0 {
		m.hold.checked = events[len(events)-1].At
	}
}

func breakFor(e record.Event) Break {
	switch {
	case e.Kind == bt.EventEnter:
		return OnEnter
	case e.Kind == bt.EventAborting, e.Kind == bt.EventExit && e.Result == bt.Aborted:
		return OnAbort
	}
	return 0
}
