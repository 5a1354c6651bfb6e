package btsystem

import "slices"

// EventKind says what an [Event] reports. Later releases may add kinds.
type EventKind uint8

// The kinds of event.
const (
	// EventEnter is a node being entered, or repeating.
	EventEnter EventKind = iota
	// EventExit is the end of a node's run, with its own Result. Each EventEnter has one.
	EventExit
	// EventRefuse is a failed try. By is the condition, or nil if the node is switched off.
	EventRefuse
	// EventAbort is the start of an abort. Place is the top of what is ended, and By the
	// observer or composite that asked, or nil for the game.
	EventAbort
	// EventAborting is a task that takes time over its abort.
	EventAborting
	// EventService is a service about to run.
	EventService
	// EventWrite follows a change of Key. By is the place whose hook wrote it, or nil for the game.
	EventWrite
)

// String gives the kind in lower case.
func (k EventKind) String() string {
	return nameOf(k, []string{"enter", "exit", "refuse", "abort", "aborting", "service", "write"})
}

// Event is something that happened to an agent. Its Kind says which of the other fields are set.
type Event struct {
	Kind      EventKind
	Agent     Agent
	Place, By *Place
	Result    Result
	Key       AnyKey
}

// tracerList holds those who listen to events.
type tracerList struct {
	tracing   bool // there are tracers or witnesses
	tracers   []*func(Event)
	witnesses []anyWitness
	nextLap   func(*Place) // that the next update is timed with
}

func (l *tracerList) noteListeners() { l.tracing = len(l.tracers)+len(l.witnesses) > 0 }

// Trace has listen called for every event, until cancel is. With no tracer, events cost nothing.
func (s *System) Trace(listen func(Event)) (cancel func()) {
	if listen == nil {
		misuse("Trace was given a nil function")
	}
	// The list is replaced, never changed, since a tracer may cancel while it is being called.
	s.tracers, s.tracing = append(slices.Clip(s.tracers), &listen), true
	return func() {
		s.tracers = slices.DeleteFunc(slices.Clone(s.tracers), func(t *func(Event)) bool { return t == &listen })
		s.noteListeners()
	}
}

func (s *System) emit(e Event) {
	for _, listen := range s.tracers {
		(*listen)(e)
	}
}

func (t *turn) emit(kind EventKind, p, by *Place, r Result) {
	t.place = p
	for _, w := range t.system.witnesses {
		w.Stepped(t.seat, uint8(kind), uint8(r), p, by)
	}
	if len(t.system.tracers) > 0 {
		t.system.emit(Event{Kind: kind, Agent: t.agent.handle(), Place: p, By: by, Result: r})
	}
	t.unwindIfOrphaned()
}
