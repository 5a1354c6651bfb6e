// Package moment describes one agent at one moment for the page: its cards, its keys, and the events round it.
// A simulation, a live game and a recording are all shown through it.
package moment

import (
	"slices"
	"time"

	"github.com/kinome/kinome/internal/debugger/record"
)

// Place is the recorder's, which every kind of run uses.
type Place = record.Place

// Event is the recorder's.
type Event = record.Event

// Cursor is the recorder's.
type Cursor = record.Cursor

// Look is the recorder's.
type Look = record.Look

// Frame is the agent at one moment.
type Frame struct {
	At   Cursor
	Time time.Duration
	Root *Place
	Keys []Key
	Look func(*Place) Look
	Why  func(*Place) string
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

func (h Hidden) hides(e Event) bool { return slices.Contains(h, e.KindName()) }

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
