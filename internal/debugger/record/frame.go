package record

import (
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/base/witness"
)

// Frame is an agent at one moment.
type Frame struct {
	At   Cursor
	Time time.Duration
	Tree *Tree
	Keys []Key
	// Paused, Stopped and Gone say what the game has done to the agent.
	Paused, Stopped, Gone bool

	state *state
	past  []Event
}

// Key is one line of the blackboard. Value and Exact are those of a [Value].
type Key struct {
	KeyInfo
	Value, Exact string
	// Write is its last change, or nil if the history has none.
	Write *Event
}

// Look is one place at one moment. A decorator or a service has its node's State.
type Look struct {
	bt.State
	// IsCondition is set for a condition whose verdict is known: for an agent in a crowd, the last that it gave.
	IsCondition, Passes bool
	Left, Total         time.Duration
	Values              []string
}

// Look gives the state of a place, which is blank for one of another tree.
func (f *Frame) Look(p *Place) Look {
	if !f.Has(p) {
		return Look{}
	}
	return f.state.look(p, f.Time)
}

// Has reports whether a place is in the frame's tree.
func (f *Frame) Has(p *Place) bool {
	return p != nil && p.Index < len(f.Tree.Places) && f.Tree.Places[p.Index] == p
}

// Why explains a place as btdebug.Why does. Where no explanation was kept, it goes by the events.
func (f *Frame) Why(p *Place) string {
	const beneath = "\n  "
	switch {
	case !f.Has(p):
		return "it is not in the tree that the agent ran then"
	case f.Gone:
		return nameOf(p) + ": the agent is gone"
	case f.Stopped:
		return nameOf(p) + ": the agent is stopped"
	case f.state.isFresh && f.state.places[p.Index].why != "":
		why := f.state.places[p.Index].why
		if f.state.lookedAt != f.Time {
			why += beneath + "as it was at " + seconds(f.state.lookedAt)
		}
		return why
	}
	node, look := p.Node(), f.Look(p)
	switch {
	case look.IsCondition && look.Passes:
		return nameOf(p) + ": it passed when it was last asked"
	case look.IsCondition:
		return nameOf(p) + ": it failed when it was last asked"
	case look.Disabled:
		return nameOf(p) + ": switched off"
	case look.Aborting:
		return nameOf(p) + ": aborted, and taking its time to stop"
	case look.Entered:
		return nameOf(p) + ": running"
	}
	for _, e := range slices.Backward(f.past) {
		if e.Place == nil || !isAtOrAbove(e.Place, node) {
			continue
		}
		subject, when := "", " at "+seconds(e.Time)
		if e.Place.Path != node.Path {
			subject = "its branch " + nameOf(e.Place) + " was "
		}
		switch {
		case e.Kind == bt.EventRefuse:
			return nameOf(p) + ": " + subject + "refused" + when + ", " + e.cause(beneath, beneath, "")
		case e.Kind == bt.EventAbort:
			return nameOf(p) + ": " + subject + "aborted" + when + ", " + e.cause(beneath, beneath, "")
		case e.Kind == bt.EventExit && subject == "" && e.Result != bt.Aborted:
			return nameOf(p) + ": it " + e.Result.String() + when + ", and the search has not come back to it"
		}
	}
	return nameOf(p) + ": no search has reached it in the recorded time"
}

func isAtOrAbove(above, p *Place) bool {
	return p != nil && (p.Path == above.Path || isAtOrAbove(above, p.Parent))
}

func seconds(d time.Duration) string { return display.Value(&d) }

// state is all that the records so far say of an agent.
type state struct {
	tree          *Tree
	places        []placeState
	values        []Value
	pace          pace
	stopped, gone bool
	isFresh       bool // nothing has been entered or left since the last looks
	lookedAt      time.Duration
}

type placeState struct {
	bt.State          // of a node
	isKnown, passes   bool
	left, total, from time.Duration // what its timer showed, and when on the agent's clock
	values            []string
	why               string
}

// pace relates the agent's clock to the system's.
type pace struct {
	base, anchor time.Duration
	scale        float64
	paused       bool
}

func (p pace) at(t time.Duration) time.Duration {
	if p.paused {
		return p.base
	}
	return p.base + time.Duration(float64(t-p.anchor)*p.scale)
}

func (s *state) clone() *state {
	c := *s
	c.places, c.values = slices.Clone(s.places), slices.Clone(s.values)
	return &c
}

func (s *state) look(p *Place, now time.Duration) Look {
	own := s.places[p.Index]
	look := Look{State: s.places[p.Node().Index].State, IsCondition: p.IsCondition && own.isKnown, Passes: own.passes, Left: own.left, Total: own.total}
	if own.left != bt.Never {
		look.Left = max(0, own.left-(s.pace.at(now)-own.from))
	}
	if s.isFresh {
		look.Values = own.values
	}
	return look
}

func (s *state) apply(e *Event) {
	switch e.Kind {
	case bt.EventService:
	case bt.EventWrite:
		s.values[e.key] = Value{e.Value, e.Exact}
	case EventNote:
		s.applyNote(e)
	default:
		s.applyStep(e)
	}
}

func (s *state) applyStep(e *Event) {
	s.isFresh = false
	node := &s.places[e.Place.Index]
	switch e.Kind {
	case bt.EventEnter:
		node.State = bt.State{Entered: true, Running: true, Last: node.Last}
	case bt.EventExit:
		node.State, node.left, node.total = bt.State{Disabled: node.Disabled, Last: e.Result}, 0, 0
	case bt.EventRefuse:
		node.State = bt.State{Disabled: node.Disabled, Last: bt.Failed, Refused: true}
	case bt.EventAbort, bt.EventAborting:
		node.Aborting = true
	}
}

func (s *state) applyNote(e *Event) {
	switch e.Change {
	case witness.Detached, witness.Stopped, witness.Restarted, witness.Panicked:
		s.isFresh, s.gone, s.stopped = false, e.Change == witness.Detached, e.Change == witness.Stopped || e.Change == witness.Panicked
		for i := range s.places {
			node := &s.places[i].State
			*node = bt.State{Disabled: node.Disabled, Last: node.Last, Refused: node.Refused}
		}
	case witness.SwitchedOn, witness.SwitchedOff:
		if e.Place != nil {
			s.isFresh, s.places[e.Place.Index].Disabled = false, e.Change == witness.SwitchedOff
		}
	}
}
