package record

import (
	"cmp"
	"strings"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/base/witness"
)

// Agent says who an agent is, or last was.
type Agent struct {
	ID   ID     `json:"id"`
	Name string `json:"name"`
	Tree string `json:"tree"`
	Gone bool   `json:"gone,omitempty"`
}

func displayName(name string, e donburi.Entity) string {
	return cmp.Or(display.Short(name), display.Entity(e))
}

// Cursor is a moment: just after one of an update's events, counted from 1, or with none at the update's end.
// What happens between two updates counts to the second.
type Cursor struct {
	Update int `json:"update"`
	Event  int `json:"event,omitempty"`
}

// Compare orders moments.
func (c Cursor) Compare(other Cursor) int {
	// Subtracting one makes the end of an update the greatest of its events.
	return cmp.Or(cmp.Compare(c.Update, other.Update), cmp.Compare(uint(c.Event-1), uint(other.Event-1)))
}

// EventNote is the kind of an event that tracers do not hear of, such as a pause or a reload.
const EventNote bt.EventKind = 255

// Event is something that happened to an agent. Its Kind says which of the other fields are set.
type Event struct {
	At   Cursor
	Time time.Duration
	Kind bt.EventKind
	// Place and By are as in [bt.Event], but By is always one of this agent's places.
	Place, By *Place
	Result    bt.Result

	// These are for a write. Value and Exact are those of a [Value].
	Key, Value, Exact string
	// Writer says who wrote: a node, another agent's node, or the game.
	Writer string

	// Late is set for a write or a note that came after the agent's turn in this update.
	Late bool
	// IsOff is set for the abort of a node that has been switched off.
	IsOff bool

	// Reason is what the condition behind a refusal or an abort saw.
	Reason []string
	// Note says in words what Change has happened.
	Note   string
	Change witness.Change

	// Order sorts the events of a file's agents as they happened.
	Order int

	key int // in the tree's Keys
}

// KindName gives the kind in lower case.
func (e *Event) KindName() string {
	if e.Kind == EventNote {
		return "note"
	}
	return e.Kind.String()
}

// Text says what happened, on one line that is safe for a terminal.
func (e *Event) Text() string {
	switch e.Kind {
	case EventNote:
		return e.Note
	case bt.EventWrite:
		return "write " + display.Short(e.Key) + " = " + e.Value + ", by " + e.Writer
	case bt.EventExit:
		return "exit " + nameOf(e.Place) + " " + e.Result.String()
	case bt.EventRefuse, bt.EventAbort:
		return e.KindName() + " " + nameOf(e.Place) + ", " + e.cause(" (", ", ", ")")
	}
	return e.KindName() + " " + nameOf(e.Place)
}

// cause says who refused or aborted, and then the reasons.
func (e *Event) cause(before, between, after string) (text string) {
	switch {
	case e.By == nil && e.Kind == bt.EventRefuse:
		return "switched off"
	case e.By == nil:
		return "from outside"
	case e.By.Node() == e.Place || e.By.IsNode():
		text = "by " + nameOf(e.By)
	default:
		text = "by " + nameOf(e.By) + " on " + nameOf(e.By.Node())
	}
	if len(e.Reason) > 0 {
		text += before + strings.Join(e.Reason, between) + after
	}
	return text
}

func nameOf(p *Place) string { return display.Short(p.Name) }

var notes = map[witness.Change]string{
	witness.Attached: "attached", witness.Detached: "detached", witness.Swapped: "given another tree", witness.Reloaded: "tree reloaded",
	witness.Loaded: "loaded from a save", witness.Regrouped: "squads changed", witness.Stopped: "stopped", witness.Restarted: "restarted",
	witness.SwitchedOn: "switched on", witness.SwitchedOff: "switched off", witness.Panicked: "panicked", witness.EndedTurn: "turn ended early",
	witness.Paused: "paused", witness.Resumed: "resumed",
}
