package model

import (
	"math"
	"sort"

	"github.com/kinome/kinome/internal/debugger/record"
)

// Scrubbing reports whether an earlier moment is shown.
func (m *Model) Scrubbing() bool { return m.scrubbing }

// CanRewind reports whether scrubbing moves the game itself.
func (m *Model) CanRewind() bool { return m.control.CanRewind() && m.gameHolds() && !m.isCrowd }

// Rewound reports whether the game has gone back, and can still go forward again.
func (m *Model) Rewound() bool { return m.control.IsRewound() }

// Refusal says why the game did not follow the last scrub, or is nil.
func (m *Model) Refusal() error { return m.refusal }

// showsLiveAgent reports whether the agent is now as the frame has it.
func (m *Model) showsLiveAgent() bool {
	isWhereTheGameIs := m.Rewound() && !m.frame.Partial && m.frame.At.Update == m.Updates()
	return m.agent.Valid() && (!m.scrubbing || isWhereTheGameIs)
}

// Row is the index of the last row at or before the shown moment, or -1.
func (m *Model) Row() int {
	return sort.Search(len(m.rows), func(i int) bool { return m.rows[i].At.Compare(m.frame.At) > 0 }) - 1
}

// Span gives the first and the last update that can be scrubbed to.
func (m *Model) Span() (first, last int) {
	first, last = m.history.First, m.history.Last
	if len(m.rows) == m.options.History {
		first = m.rows[0].At.Update
	}
	return first, last
}

// ScrubTo shows the agent as it was at a moment, or the nearest that is still kept. It pauses the game,
// and rewinds one that allows it to the end of that update.
func (m *Model) ScrubTo(at record.Cursor) {
	m.Refresh()
	if m.frame == nil {
		return
	}
	m.Pause()
	if m.CanRewind() {
		m.rewind(at.Update)
	}
	if m.Rewound() && at.Event == 0 {
		at.Update = m.Updates() // not every update is kept
	}
	m.showPast(at)
}

func (m *Model) rewind(update int) {
	m.refusal, m.hold.hit = m.control.Rewind(update), nil
	m.settle()
	m.findAgent()
}

func (m *Model) showPast(at record.Cursor) {
	m.scrubbing, m.rewoundTo = true, m.Updates()
	m.showFrame(m.history.Frame(at))
}

// ScrubBy moves by a number of rows. Going past the last returns to the present.
func (m *Model) ScrubBy(rows int) {
	m.Refresh()
	if m.frame == nil || len(m.rows) == 0 {
		return
	}
	to := m.Row() + rows
	isAfterRow := m.Row() >= 0 && m.rows[m.Row()].At != m.frame.At
	if isAfterRow && rows < 0 {
		to++
	}
	if to >= len(m.rows) {
		m.ShowPresent()
		return
	}
	m.ScrubTo(m.rows[max(0, to)].At)
}

// ShowPresent ends scrubbing, and brings a rewound game forward again. The game stays paused.
func (m *Model) ShowPresent() {
	if m.Rewound() {
		m.rewind(math.MaxInt32)
	}
	m.showGame()
}

// showGame shows the game where it stands. One that is rewound gives up its future.
func (m *Model) showGame() {
	m.control.Commit()
	m.scrubbing = false
	m.Refresh()
}
