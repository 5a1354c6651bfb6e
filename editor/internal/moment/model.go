// Package moment describes one agent at one moment for the page: its cards, its keys, and the events round it.
// A simulation, a live game and a recording are all shown through it.
package moment

import (
	"cmp"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// Place is a node, decorator or service of a running tree, with the subtrees pasted in.
type Place struct {
	Index            int
	Kind             bt.Kind
	Type, Name, Path string
	// Subtree names the tree that is called here. That of a dynamic call is its one child.
	Subtree string
	Dynamic bool
	// Parent is the composite above a node, and the node of a decorator or a service.
	Parent                         *Place
	Decorators, Services, Children []*Place
}

func (p *Place) isNode() bool { return p.Kind == bt.KindTask || p.Kind == bt.KindComposite }

// Event is something that happened to the agent. Its Kind says which of the other fields are set.
type Event struct {
	At         Cursor
	Time       time.Duration
	Kind       bt.EventKind
	Place, By  *Place
	Result     bt.Result
	Key, Value string
}

// Frame is the agent at one moment.
type Frame struct {
	At   Cursor
	Time time.Duration
	Tree string
	Root *Place
	Keys []Key
	Look func(*Place) Look
	Why  func(*Place) string
}

// Look is one place at one moment.
type Look struct {
	bt.State
	IsCondition, Passes bool
	Left, Total         time.Duration
	Values              []string
}

// Cursor is a moment: just after one of an update's events, counted from 1, or with none at the update's end.
type Cursor struct {
	Update int `json:"update"`
	Event  int `json:"event,omitempty"`
}

// Compare orders moments.
func (c Cursor) Compare(other Cursor) int {
	// Subtracting one makes the end of an update the greatest of its events.
	return cmp.Or(cmp.Compare(c.Update, other.Update), cmp.Compare(uint(c.Event-1), uint(other.Event-1)))
}

// History is what is known of an agent over time.
type History struct {
	Events      Events
	First, Last int           // updates
	Interval    time.Duration // about how long each is
}

// Events is an agent's past, in order.
type Events []Event

// count gives the number of events that have happened at a moment.
func (events Events) count(at Cursor) int {
	i, found := slices.BinarySearchFunc(events, at, func(e Event, at Cursor) int { return e.At.Compare(at) })
	if found {
		return i + 1
	}
	return i
}

// Hidden names the kinds of event that are neither listed nor stepped to.
type Hidden []string

func (h Hidden) hides(e Event) bool { return slices.Contains(h, e.Kind.String()) }

// After finds the first event after a moment.
func (events Events) After(at Cursor, hidden Hidden) (Cursor, bool) {
	for _, e := range events[events.count(at):] {
		if !hidden.hides(e) {
			return e.At, true
		}
	}
	return at, false
}

// Before finds the last event before a moment.
func (events Events) Before(at Cursor, hidden Hidden) (Cursor, bool) {
	for _, e := range slices.Backward(events[:events.count(at)]) {
		if e.At != at && !hidden.hides(e) {
			return e.At, true
		}
	}
	return at, false
}
