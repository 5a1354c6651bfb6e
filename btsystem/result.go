package btsystem

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// Never is a time that does not come.
const Never time.Duration = math.MaxInt64

// Result is how a run stands or ended.
type Result uint8

// The results. A task gives one of the first three; only the engine gives Aborted.
const (
	InProgress Result = iota
	Succeeded
	Failed
	Aborted
)

var resultNames = []string{"in-progress", "succeeded", "failed", "aborted"}

// String gives the result as files and traces spell it.
func (r Result) String() string { return nameOf(r, resultNames) }

// MarshalText implements [encoding.TextMarshaler].
func (r Result) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (r *Result) UnmarshalText(text []byte) error { return parseName(r, text, resultNames) }

// AbortMode says what a decorator's condition interrupts when it changes.
type AbortMode uint8

// The abort modes.
const (
	// None checks the condition only when the node is tried.
	None AbortMode = iota
	// Self aborts the node's own branch when the condition fails.
	Self
	// LowerPriority aborts later branches of the Selector above when the condition comes to pass.
	LowerPriority
	// Both is Self and LowerPriority.
	Both
)

var abortModeNames = []string{"none", "self", "lower-priority", "both"}

// String gives the mode as files spell it.
func (m AbortMode) String() string { return nameOf(m, abortModeNames) }

// MarshalText implements [encoding.TextMarshaler].
func (m AbortMode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *AbortMode) UnmarshalText(text []byte) error { return parseName(m, text, abortModeNames) }

// FinishMode says what a [SimpleParallel] does with its background when the main child ends.
type FinishMode uint8

// The ways to finish.
const (
	// Immediate aborts the background.
	Immediate FinishMode = iota
	// Delayed lets the background run until it is left.
	Delayed
)

var finishNames = []string{"immediate", "delayed"}

// String gives the way to finish as files spell it.
func (f FinishMode) String() string { return nameOf(f, finishNames) }

// MarshalText implements [encoding.TextMarshaler].
func (f FinishMode) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *FinishMode) UnmarshalText(text []byte) error { return parseName(f, text, finishNames) }

// MemoryInit is the reason for a call of the InitMemory hook.
type MemoryInit uint8

// The reasons.
const (
	// Initialize comes once, before any other hook of the node.
	Initialize MemoryInit = iota
	// RestoreSubtree comes each time the subtree that holds the node is entered again.
	RestoreSubtree
)

// Verbosity says how much a Values hook tells.
type Verbosity uint8

// The verbosities.
const (
	Basic Verbosity = iota
	Detailed
)

func nameOf[T ~uint8](v T, names []string) string {
	if int(v) >= len(names) {
		return fmt.Sprintf("invalid(%d)", uint8(v))
	}
	return names[v]
}

var withoutSeparators = strings.NewReplacer("-", "", "_", "", " ", "")

// parseName takes a name in any case, with or without separators.
func parseName[T ~uint8](v *T, text []byte, names []string) error {
	for i, name := range names {
		if strings.EqualFold(withoutSeparators.Replace(name), withoutSeparators.Replace(string(text))) {
			*v = T(i)
			return nil
		}
	}
	return fmt.Errorf("%q is not one of %s", text, strings.Join(names, ", "))
}

// later is t+d for times that are not negative, stopping at Never.
func later(t, d time.Duration) time.Duration {
	if d > Never-t {
		return Never
	}
	return t + d
}

func misuse(format string, args ...any) { panic("kinome: " + fmt.Sprintf(format, args...)) }

func atMostOne[T any](options []T, caller string) (given T) {
	if len(options) > 1 {
		misuse("%s takes at most one set of options", caller)
	}
	if len(options) == 1 {
		given = options[0]
	}
	return given
}
