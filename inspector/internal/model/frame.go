package model

import (
	"slices"
	"time"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

// Recent is how long, in game time, a change or an abort stays marked.
const Recent = 2 * time.Second

const mostArrows = 3

// Frame is a recorded moment, with what the inspector marks on it.
type Frame struct {
	*record.Frame
	// Aborts are the recent ones, each with an observer of its own.
	Aborts []record.Event
	// Partial marks a moment inside an update.
	Partial bool

	byPath map[string]*record.Place
}

// Frame is what to show: the present, or the moment scrubbed to. It is nil if the agent was never seen.
func (m *Model) Frame() *Frame { return m.frame }

func (m *Model) showFrame(recorded *record.Frame) {
	if recorded == nil {
		m.frame = nil
		return
	}
	events, count := m.history.Events, m.history.Count(recorded.At)
	f := &Frame{Frame: recorded, Partial: count < len(events) && events[count].At.Update == recorded.At.Update}
	f.findAborts(events[:count])
	if m.frame != nil && m.frame.Tree == f.Tree {
		f.byPath = m.frame.byPath
	} else {
		f.byPath = map[string]*record.Place{}
		for _, p := range f.Tree.Places {
			f.byPath[p.Path] = p
		}
	}
	m.frame = f
}

func (f *Frame) findAborts(past []record.Event) {
	const mostEvents = 4096 // game time stands still in a game of turns
	for _, e := range slices.Backward(past[max(0, len(past)-mostEvents):]) {
		if f.Freshness(e.Time) == 0 || len(f.Aborts) == mostArrows {
			return
		}
		supersedes := func(later record.Event) bool { return later.By == e.By || later.Place == e.Place }
		if e.Kind == bt.EventAbort && e.By != nil && !slices.ContainsFunc(f.Aborts, supersedes) {
			f.Aborts = append(f.Aborts, e)
		}
	}
}

// Find gives the place that stands in this frame's tree where p stands in its own, or nil.
func (f *Frame) Find(p *record.Place) *record.Place {
	if p == nil {
		return nil
	}
	return f.byPath[p.Path]
}

// Freshness falls from 1 to 0 as something that happened at a time stops being recent.
func (f *Frame) Freshness(at time.Duration) float64 {
	return max(0, min(1, 1-float64(f.Time-at)/float64(Recent)))
}

// Why explains a place of the shown frame.
func (m *Model) Why(p *record.Place) string {
	why := m.frame.Why(p)
	m.askAgent(p, func(live *bt.Place) { why = btdebug.Why(m.agent, live) })
	return m.history.WithNames(why)
}

// Values gives the runtime values of a place of the shown frame. The past has only the basic ones.
func (m *Model) Values(p *record.Place, verbosity bt.Verbosity) (named []string) {
	values := m.frame.Look(p).Values
	if verbosity != bt.Basic || m.Rewound() {
		m.askAgent(p, func(live *bt.Place) { values = m.agent.Values(live, verbosity) })
	}
	for _, value := range values {
		named = append(named, m.history.WithNames(value))
	}
	return named
}

// askAgent is for what a recording leaves out, and does nothing unless the agent is as shown.
func (m *Model) askAgent(p *record.Place, ask func(live *bt.Place)) {
	if !m.showsLiveAgent() {
		return
	}
	// We ask at times when the tree would not. If a hook panics, the frame has said so already.
	defer func() { _ = recover() }()
	live := livePlace(m.agent.Root(), p)
	if live != nil {
		ask(live)
	}
}

// livePlace is nil where a reload has changed the tree of a game that is rewound.
func livePlace(root *bt.Place, p *record.Place) *bt.Place {
	if p.Parent == nil {
		return root
	}
	holder := livePlace(root, p.Parent)
	if holder == nil {
		return nil
	}
	live, recorded := holder.Children(), p.Parent.Children
	switch p.Kind {
	case bt.KindDecorator:
		live, recorded = holder.Decorators(), p.Parent.Decorators
	case bt.KindService:
		live, recorded = holder.Services(), p.Parent.Services
	}
	i := slices.Index(recorded, p)
	if i >= len(live) || live[i].Name() != p.Name {
		return nil
	}
	return live[i]
}

// Standstill is "paused" or "stopped" if the game has done that to the agent.
func (m *Model) Standstill() string {
	switch {
	case m.frame.Stopped:
		return "stopped"
	case m.frame.Paused && !m.hold.pausedAgent:
		return "paused"
	}
	return ""
}
