package model

import (
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

// mostRecorded is the size of a crowd whose whole past would soon fill the recorder. Beyond it, only the selected agent's is kept.
const mostRecorded = 50_000

// SetRecord says whether to keep recording while closed.
func (m *Model) SetRecord(on bool) {
	m.options.Record = on
	m.settleRecorder()
}

// Recording reports whether the model wants the system recorded.
func (m *Model) Recording() bool { return m.open || m.options.Record }

func (m *Model) settleRecorder() {
	isCrowd := m.system.Stats().Agents > mostRecorded
	if !m.Recording() || isCrowd != m.isCrowd {
		m.unfollow()
	}
	m.isCrowd = isCrowd
	m.control.Watch(m.Recording() && !isCrowd)
	m.Refresh()
}

// Refresh takes in what has happened to the agent since the last look.
func (m *Model) Refresh() {
	if !m.Recording() || !m.HasAgent() {
		return
	}
	m.findAgent()
	if m.follower == nil {
		return
	}
	_ = m.history.Feed(m.follower.Next()) // only bytes from elsewhere can be damaged
	m.checkBreakpoints()
	if !m.scrubbing {
		m.rows = fold(m.rows[:0], m.history.Events, m.options.History)
	}
	switch {
	case m.Rewound() && (!m.scrubbing || m.rewoundTo != m.Updates()): // by the editor, or for another agent
		m.showPast(record.Cursor{Update: m.Updates()})
	case !m.scrubbing:
		m.showFrame(m.history.Now())
	}
}

// findAgent goes by ID, which lasts through a rewind, and then by entity, which a new Attach gives another agent.
func (m *Model) findAgent() {
	var agent bt.Agent
	if !m.isCrowd {
		agent, _ = m.control.Agent(m.identity.id)
	}
	if !agent.Valid() {
		agent, _ = m.system.Agent(m.identity.entity)
	}
	if !agent.Valid() {
		return
	}
	if agent != m.agent {
		m.releaseAgent()
	}
	m.agent, m.identity = agent, m.identify(agent)
	id := m.identity.id
	if m.follower == nil || id != m.history.Agent.ID {
		m.follow(id)
	}
}

func (m *Model) follow(id record.ID) {
	m.unfollow()
	recorder := m.control.Recorder()
	if m.isCrowd {
		m.soloRecorder = record.New(m.system, record.Options{Name: m.nameEntity, Only: func(a bt.Agent) bool { return record.UsualID(a) == id }})
		recorder = m.soloRecorder
	}
	m.follower, m.history = recorder.Follow(id), record.NewHistory(id)
	m.hold.checked = record.Cursor{Update: m.system.Updates()}
}

func (m *Model) unfollow() {
	if m.follower != nil {
		m.follower.Close()
	}
	if m.soloRecorder != nil {
		m.soloRecorder.Close()
	}
	m.follower, m.soloRecorder, m.scrubbing = nil, nil, false
}
