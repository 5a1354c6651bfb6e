package model

import (
	"fmt"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/record"
)

// Options configure a Model.
type Options struct {
	Name       func(bt.Agent) string
	EntityName func(donburi.Entity) string
	History    int
	Record     bool
}

// Model is what the user has chosen to look at: a system, one of its agents, and a moment.
type Model struct {
	// Marks are the user's, and outlast agents, trees and systems.
	Marks Marks

	system  *bt.System
	options Options
	open    bool
	control *control.Control
	isCrowd bool // the system has too many agents to record them all

	subject
	hold hold
}

// subject is the selected agent.
type subject struct {
	agent    bt.Agent
	identity identity

	soloRecorder *record.Recorder // in a crowd
	follower     *record.Follower
	history      *record.History
	rows         []Row
	edits        []edit

	frame     *Frame // nil until the agent has been seen
	scrubbing bool
	rewoundTo int   // the update at which the game stood when the frame was chosen
	refusal   error // of the last rewind
}

// New makes a closed model.
func New(s *bt.System, o Options) *Model {
	if o.History == 0 {
		o.History = defaultHistory
	}
	m := &Model{system: s, options: o, Marks: newMarks()}
	m.control = control.New(s, m.nameEntity)
	m.settleRecorder()
	return m
}

// System is the one that is shown.
func (m *Model) System() *bt.System { return m.system }

// IsOpen reports whether the inspector is showing.
func (m *Model) IsOpen() bool { return m.open }

// SetOpen opens or closes the inspector. Closing lets the game go on, since nothing on screen would say why it stands.
func (m *Model) SetOpen(open bool) {
	m.open = open
	if !open && m.hold.isOurs {
		m.Resume()
	}
	m.settleRecorder()
}

// MoveTo shows another system, and in it the selected agent's counterpart, if it has one.
func (m *Model) MoveTo(s *bt.System) {
	if s == m.system {
		return
	}
	wanted := m.identity
	m.Select(bt.Agent{})
	m.system = s
	m.control.Watch(false)
	m.control.Move(s)
	m.settle()
	m.settleRecorder()
	m.Select(m.counterpart(wanted))
}

// Select shows an agent. One that is not valid selects none.
func (m *Model) Select(a bt.Agent) {
	if a == m.agent {
		return
	}
	m.releaseAgent()
	m.unfollow()
	m.subject, m.hold.hit = subject{}, nil
	if a.Valid() {
		m.agent, m.identity = a, m.identify(a)
	}
	m.holdAgent()
	m.Refresh()
}

// Agent is the selected agent, which may be gone.
func (m *Model) Agent() bt.Agent { return m.agent }

// HasAgent reports whether an agent is selected, gone or not.
func (m *Model) HasAgent() bool { return m.identity.entity != donburi.Null }

// Gone reports whether the selected agent has been removed or detached.
func (m *Model) Gone() bool { return m.HasAgent() && !m.agent.Valid() }

// Label is the selected agent's name, as last seen.
func (m *Model) Label() string { return m.identity.label }

// String is one line of state that does not change while the game simply runs.
func (m *Model) String() string {
	if !m.open {
		return "closed"
	}
	line := "open agent=none"
	if m.HasAgent() {
		line = fmt.Sprintf("open agent=%q", m.Label())
	}
	if m.Gone() {
		line += " gone"
	}
	if m.Paused() {
		return fmt.Sprintf("%s paused update=%d", line, m.system.Updates())
	}
	return line + " running"
}
