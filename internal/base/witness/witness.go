// Package witness is the seam between the engine and a recorder, which must hear of more than tracers do.
// It lies below the engine, so the engine's types are parameters.
package witness

import (
	"time"
	"unsafe"

	"github.com/kinome/kinome/internal/base/values"
)

// Witness hears of all that happens in a system, before tracers do. It must change nothing, and may call
// pure hooks only from Ended, Stepped and Answered. The calls that come most often name an agent by its seat.
type Witness[Agent, Place any] interface {
	Began(step time.Duration)
	Ended()
	// Restored follows a load or a rollback, which has replaced every agent's state and the clock.
	Restored()
	Changed(seat uint32, a Agent, news News[Place])
	// Stepped is an event that is no write.
	Stepped(seat uint32, kind, result uint8, place, by *Place)
	Wrote(seat uint32, key int, value unsafe.Pointer, origin Origin[Agent, Place])
	Answered(seat uint32, place *Place, q Question, answer int)
}

// Origin says where a write came from.
type Origin[Agent, Place any] struct {
	// By is the place whose hook wrote, or nil for the game. Other is its agent, unless that is the one written to.
	By    *Place
	Other Agent
	// Late is set if the update under way is past the turn of the agent written to.
	Late bool
}

// News is something that has happened to an agent, and is no event.
type News[Place any] struct {
	Change Change
	Place  *Place // that was switched
	Text   string // of a panic
	Late   bool   // as in [Origin]
}

// Change is a kind of News. The numbers are in recordings.
type Change uint8

// The changes.
const (
	NoChange Change = iota
	Attached
	Detached
	Swapped // it runs another tree
	Reloaded
	Pasted // a dynamic call runs another tree
	Loaded
	Regrouped // it has joined or left a squad
	Stopped
	Restarted
	SwitchedOn
	SwitchedOff
	Panicked
	EndedTurn
	Paced // its clock has been set
	Paused
	Resumed
)

// Question is something that the engine asks a hook. The numbers are in recordings.
type Question uint8

// The questions. Each is answered with a [Yes], or else with a child's index or a result negated.
const (
	Passes Question = iota
	IsReady
	Repeats
	IfSucceeded // ChangeResult
	IfFailed
	BeforeRound
	Starts // Execute
	AbortsSlowly
	First // Next, at the start
	Then  // Next, after a child
	Prefers
	Outranks
	Decides // Join
	Questions
)

// Yes gives the answer for a truth value.
func Yes(is bool) int {
	if is {
		return 1
	}
	return 0
}

// Key is one of an agent's cells, in the order by which Wrote numbers them.
type Key struct {
	Name    string
	Type    *values.Type
	Initial unsafe.Pointer
	// Hidden is set for what the engine notes for itself, and for what is computed.
	Hidden bool
}

// Part is a node, decorator or service as it was made.
type Part struct {
	// Impl is its struct, or a pointer to that.
	Impl    any
	Negated bool
	// Keys gives the agent's name for each key that it names.
	Keys map[string]string
	// IsOpen is set if it has a Value that draws random numbers, reads the world, or is computed by a caller.
	IsOpen       bool
	Asks         []Question
	PollInterval time.Duration
	// These are requests that it made of the compiler.
	RestartsWhenPassing, RepeatsAtOnce bool
}

// Engine is what a recorder needs of a system.
type Engine[Agent, Place any] interface {
	Add(w Witness[Agent, Place]) (remove func())
	// Time is the sum of the steps so far.
	Time() time.Duration
	Updating() bool
	// TimeNextUpdate has lap called as each of that update's hooks begins, and with nil at its end.
	TimeNextUpdate(lap func(*Place))
	// Seat gives a live agent's seat, and a number that it keeps through saves and rollbacks.
	Seat(a Agent) (seat uint32, serial uint64)
	// At gives the agent in a seat that is taken.
	At(seat uint32) Agent
	Keys(a Agent) []Key
	// Value points at a key's value, which may be a squad's.
	Value(a Agent, key int) unsafe.Pointer
}
