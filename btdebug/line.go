package btdebug

import bt "github.com/kinome/kinome/btsystem"

// Line gives an event's line in a scenario's trace, without the update number: "exit Attack succeeded".
// Only the entries, exits, latent aborts and service runs of named places have one.
func Line(e bt.Event) (line string, ok bool) {
	if e.Place == nil || !e.Place.HasName() {
		return "", false
	}
	switch e.Kind {
	case bt.EventEnter:
		return "enter " + e.Place.Name(), true
	case bt.EventExit:
		return "exit " + e.Place.Name() + " " + e.Result.String(), true
	case bt.EventAborting:
		return "aborting " + e.Place.Name(), true
	case bt.EventService:
		return "service " + e.Place.Name(), true
	default:
		return "", false
	}
}
