package model

import (
	"fmt"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

// Recent is how long, in game time, a change or an abort stays marked.
const Recent = 2 * time.Second

// Options configure a Model.
type Options struct {
	Name    func(bt.Agent) string
	History int
	Record  bool
}

// Model follows one agent of a system.
type Model struct {
	// Marks are the user's, and outlast agents and trees.
	Marks Marks

	system  *bt.System
	options Options
	open    bool
	untrace func()

	agent  bt.Agent
	entity donburi.Entity
	label  string
	gone   bool
	clock  time.Duration // the agent's, as last seen

	live     *Frame
	timeline timeline
	changes  map[string]Change
	aborts   []Abort
	editing  bool

	past   *Frame // what is shown while scrubbing
	cursor int
	hold   hold
}

// New makes a closed model.
func New(s *bt.System, o Options) *Model {
	if o.History == 0 {
		o.History = defaultHistory
	}
	return &Model{system: s, options: o, Marks: newMarks()}
}

// IsOpen reports whether the inspector is showing.
func (m *Model) IsOpen() bool { return m.open }

// SetOpen opens or closes the inspector. Closing lets the game go on, since nothing on screen would say why it stands.
func (m *Model) SetOpen(open bool) {
	m.open = open
	if !open {
		m.Resume()
	}
	m.retrace()
}

// Tracing reports whether the model has a tracer on the system.
func (m *Model) Tracing() bool { return m.untrace != nil }

func (m *Model) retrace() {
	wanted := m.HasAgent() && (m.open || m.options.Record)
	switch {
	case wanted && !m.Tracing():
		m.untrace = m.system.Trace(m.hear)
		if m.live != nil && m.live.Update != m.system.Updates() && !m.gone {
			m.interrupt("not recorded while closed")
		}
		m.Refresh()
	case !wanted && m.Tracing():
		m.Refresh()
		m.untrace()
		m.untrace = nil
	}
}

// Select follows an agent with a new timeline. An agent that is not valid selects none.
func (m *Model) Select(a bt.Agent) {
	if a == m.agent {
		return
	}
	if m.Tracing() {
		m.untrace()
		m.untrace = nil
	}
	m.releaseAgent()
	m.agent, m.entity, m.label, m.gone = bt.Agent{}, donburi.Null, "", false
	m.live, m.past, m.aborts, m.changes = nil, nil, nil, map[string]Change{}
	m.timeline = timeline{limit: m.options.History}
	m.hold.hit, m.clock = nil, 0
	if a.Valid() {
		m.agent, m.entity, m.label = a, a.Entity(), m.Name(a)
	}
	m.holdAgent()
	m.retrace()
}

// Agent is the selected agent, which may be gone.
func (m *Model) Agent() bt.Agent { return m.agent }

// HasAgent reports whether an agent is selected, gone or not.
func (m *Model) HasAgent() bool { return m.entity != donburi.Null }

// Gone reports whether the selected agent has been removed or detached.
func (m *Model) Gone() bool { return m.gone }

// Label is the selected agent's name, as last seen.
func (m *Model) Label() string { return m.label }

// Name gives any agent's label.
func (m *Model) Name(a bt.Agent) string {
	switch {
	case !a.Valid():
		return "gone"
	case m.options.Name != nil:
		if name := m.options.Name(a); name != "" {
			return name
		}
	}
	return fmt.Sprintf("%s #%d", a.Tree().Name(), a.Entity().Id())
}

// Refresh looks at the agent again, and files what has happened since the last look.
func (m *Model) Refresh() {
	if !m.Tracing() {
		return
	}
	m.findAgent()
	if m.gone {
		if m.timeline.unsealed() {
			m.live = m.timeline.frameAt(m.timeline.end() - 1)
			m.timeline.seal(m.live)
		}
		return
	}
	m.label = m.Name(m.agent)
	m.noticeRewind()
	if m.live != nil {
		m.noticeSilentChanges()
	}
	frame := m.capture(lookClosely)
	if m.live == nil || m.timeline.unsealed() {
		m.explainAll(frame)
		m.timeline.seal(frame)
	}
	m.live = frame
}

// findAgent goes by entity, because a load or a new Attach may give the same entity another agent.
func (m *Model) findAgent() {
	agent, found := m.system.Agent(m.entity)
	switch {
	case !found && !m.gone:
		m.note("the agent is gone")
	case found && (m.gone || agent != m.agent):
		m.releaseAgent()
		m.agent, m.clock = agent, 0
		m.interrupt("the agent is back")
	}
	m.gone = !found
}

func (m *Model) noticeRewind() {
	before := m.clock
	if m.clock = m.agent.Now(); m.clock < before && m.agent.Valid() {
		m.forgetRecent()
		// What follows cannot be replayed from a frame of the abandoned future.
		m.timeline.restart(m.capture(lookWithoutHooks))
		m.note("restored to an earlier time")
	}
}

// noticeSilentChanges notes what the system has no events for.
func (m *Model) noticeSilentChanges() {
	moved := func(p *bt.Place) bool { return p != nil && m.agent.State(p).Entered != m.live.Look(p).Entered }
	switch {
	case m.agent.Tree() != m.live.Tree && m.agent.Tree().Name() == m.live.Tree.Name():
		m.note("tree reloaded")
	case m.agent.Tree() != m.live.Tree:
		m.note("now runs the tree " + m.agent.Tree().Name())
	case !m.timeline.unsealed() && m.agent.Root() == m.live.Root && slices.ContainsFunc(m.live.places, moved):
		m.interrupt("restored to another state")
	}
}

// interrupt notes a gap, across which "recent" means nothing.
func (m *Model) interrupt(why string) {
	m.forgetRecent()
	m.note(why)
}

func (m *Model) forgetRecent() {
	m.aborts = nil
	clear(m.changes)
}

func (m *Model) note(text string) {
	m.timeline.add(Record{Note: text, Update: m.system.Updates(), Now: m.system.Now()})
}

// hear is the tracer. It runs inside a turn, so it calls no hooks.
func (m *Model) hear(e bt.Event) {
	if e.Agent != m.agent {
		return
	}
	m.noticeRewind()
	r := Record{Kind: e.Kind, Place: e.Place, By: e.By, Result: e.Result, Update: m.system.Updates(), Now: m.system.Now()}
	switch e.Kind {
	case bt.EventWrite:
		r.Key, r.Value, r.Writer = e.Key.Name(), display.Value(e.Key.Peek(m.agent)), m.writer(e.By)
		m.changes[r.Key] = r.change()
	case bt.EventAbort:
		m.aborts = withAbort(m.aborts, r)
	}
	m.timeline.add(r)
	m.checkBreakpoint(r)
}

func (m *Model) writer(by *bt.Place) string {
	switch {
	case by != nil:
		return by.Name()
	case m.editing:
		return "you"
	}
	return "the game"
}

// String is one line of state that does not change while the game simply runs.
func (m *Model) String() string {
	if !m.open {
		return "closed"
	}
	line := "open agent=none"
	if m.HasAgent() {
		line = fmt.Sprintf("open agent=%q", m.label)
	}
	if m.gone {
		line += " gone"
	}
	if m.Paused() {
		return fmt.Sprintf("%s paused update=%d", line, m.system.Updates())
	}
	return line + " running"
}
