package btdebug

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
)

// Dump describes an agent for a log or a failed test: its tree, with the state and runtime values of each place,
// and its keys.
func Dump(a bt.Agent, v bt.Verbosity) string {
	if !a.Valid() {
		return "the agent is gone\n"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s, tree %s, at %.3fs", entityText(a.Entity()), visible(a.Tree().Name()), a.Now().Seconds())
	if halt := haltOf(a); halt != "" {
		out.WriteString(", " + halt)
	}
	out.WriteString("\n" + outline(a.Root(), func(p *bt.Place) string {
		if notes := notesOn(a, p, v); len(notes) > 0 {
			return "  [" + strings.Join(notes, ", ") + "]"
		}
		return ""
	}))
	for _, key := range a.Keys() {
		out.WriteString(visible("key "+key.Name()+" = "+valueText(key.Peek(a))) + "\n")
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
	return append(notes, valuesOf(a, p, v)...)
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
		if value != "running" && value != last {
			values = append(values, value)
		}
	}
	return values
}

// valueText writes the value that a pointer leads to.
func valueText(pointer any) string {
	switch v := pointer.(type) {
	case *donburi.Entity:
		return entityText(*v)
	case *dmath.Vec2:
		return fmt.Sprintf("(%.6g, %.6g)", v.X, v.Y)
	case *string:
		return fmt.Sprintf("%q", *v)
	case fmt.Stringer:
		return v.String()
	}
	return fmt.Sprintf("%+v", reflect.ValueOf(pointer).Elem())
}

func entityText(e donburi.Entity) string {
	if e == donburi.Null {
		return "none"
	}
	return fmt.Sprintf("entity %d", e.Id())
}
