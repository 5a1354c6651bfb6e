package btdebug

import (
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

// Line gives an event's line in a scenario's trace, without the update number: "exit Attack succeeded".
// Only the entries, exits, latent aborts and service runs of named places have one. Control characters are escaped.
func Line(e bt.Event) (line string, ok bool) {
	if e.Place == nil || !e.Place.HasName() {
		return "", false
	}
	name := display.Escaped(e.Place.Name())
	switch e.Kind {
	case bt.EventEnter:
		return "enter " + name, true
	case bt.EventExit:
		return "exit " + name + " " + e.Result.String(), true
	case bt.EventAborting:
		return "aborting " + name, true
	case bt.EventService:
		return "service " + name, true
	default:
		return "", false
	}
}
