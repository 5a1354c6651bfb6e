package btdebug

import (
	"fmt"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

const (
	mostKeys = 2_000
	// mostValues is how many of one place's runtime values are shown.
	mostValues = 20
)

// Dump describes an agent for a log or a failed test: its tree, with the state and runtime values of each place,
// and its keys. It has the limits of [Text], and lists 2,000 keys at most.
func Dump(a bt.Agent, v bt.Verbosity) string {
	if !a.Valid() {
		return "the agent is gone\n"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s, tree %s, at %.3fs", display.Entity(a.Entity()), display.Short(a.Tree().Name()), a.Now().Seconds())
	if halt := haltOf(a); halt != "" {
		out.WriteString(", " + halt)
	}
	k := newSketcher()
	k.matters = func(n *bt.Place) bool { return a.State(n).Entered }
	out.WriteString("\n" + outline(k.sketch(a.Root()), func(p *bt.Place) string {
		if notes := notesOn(a, p, v); len(notes) > 0 {
			return "  [" + strings.Join(notes, ", ") + "]"
		}
		return ""
	}))
	keys := a.Keys()
	for _, key := range keys[:min(len(keys), mostKeys)] {
		out.WriteString("key " + keyName(key) + " = " + display.Value(key.Peek(a)) + "\n")
	}
	if len(keys) > mostKeys {
		fmt.Fprintf(&out, "… and %d more keys\n", len(keys)-mostKeys)
	}
	return out.String()
}

func haltOf(a bt.Agent) string {
	switch {
	case a.Stopped():
		return "stopped"
	case a.Paused():
		return "paused"
	}
	return ""
}

func notesOn(a bt.Agent, p *bt.Place, v bt.Verbosity) []string {
	var notes []string
	if status := statusOf(a, p); status != "" {
		notes = append(notes, status)
	}
	if p == p.Node() && a.State(p).Listening {
		notes = append(notes, "gate listening")
	}
	notes = append(notes, valuesOf(a, p, v)...)
	if state := a.State(p); state.Entered || state.Listening {
		if keys := (explainer{a}).unobserved(p); len(keys) > 0 {
			notes = append(notes, "DOES NOT OBSERVE "+keyNames(keys))
		}
	}
	return notes
}

func statusOf(a bt.Agent, p *bt.Place) string {
	switch state := a.State(p); {
	case isCondition(p) && a.Passes(p):
		return "passes"
	case isCondition(p):
		return "fails"
	case p != p.Node():
		return ""
	case state.Disabled:
		return "switched off"
	case state.Aborting:
		return "ABORTING"
	case state.Waiting:
		return "WAITING"
	case state.Entered:
		return "RUNNING"
	case state.Refused:
		return "refused"
	case state.Last != bt.InProgress:
		return "last: " + state.Last.String()
	}
	return ""
}

// valuesOf gives a place's runtime values, without those that only repeat its node's state.
func valuesOf(a bt.Agent, p *bt.Place, v bt.Verbosity) []string {
	var values []string
	last := "last: " + a.State(p.Node()).Last.String()
	for _, value := range a.Values(p, v) {
		if len(values) == mostValues {
			return append(values, "…")
		}
		if value != "running" && value != last {
			values = append(values, display.Short(value))
		}
	}
	return values
}
