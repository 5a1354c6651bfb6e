package bttest

import (
	"fmt"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

// unobservedRead is a read of a key whose change would not wake the place that read it.
type unobservedRead struct {
	by  *bt.Place
	key string
}

// blindSpots finds the places that go to sleep on a key that they do not observe.
type blindSpots struct {
	reads    []unobservedRead // in this update
	reported map[unobservedRead]bool
	warnings []string
}

func (b *blindSpots) note(by *bt.Place, key bt.AnyKey) {
	read := unobservedRead{by, key.Name()}
	if !b.reported[read] && !slices.Contains(b.reads, read) {
		b.reads = append(b.reads, read)
	}
}

// endUpdate gives the warnings that are new.
func (b *blindSpots) endUpdate(a bt.Agent) []string {
	known := len(b.warnings)
	for _, read := range b.reads {
		if a.Valid() && sleeps(a, read.by) {
			b.reported[read] = true
			b.warnings = append(b.warnings, fmt.Sprintf("%s reads %s, which it does not observe, so a change there goes unnoticed; add it to the keys that it observes",
				display.Short(read.by.Path()), display.Short(read.key)))
		}
	}
	b.reads = b.reads[:0]
	return b.warnings[known:]
}

// sleeps reports whether a place is waiting for nothing but its observed keys.
func sleeps(a bt.Agent, p *bt.Place) bool {
	own := p.In(a.Root())
	if own == nil {
		return false
	}
	state, outlook := a.State(own), a.Outlook(own)
	switch {
	case own.HasHook("Check") || own.HasHook("Reconsider"):
		return (state.Entered || state.Listening) && outlook.Watch == bt.Never
	case own.HasHook("Ready"):
		return state.Waiting && outlook.Tick == bt.Never
	}
	return state.Running && outlook.Tick == bt.Never && own.Traits().Ends == ""
}
