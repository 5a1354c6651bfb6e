package inspector

import (
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

// Options configure an [Inspector]. The zero value works.
type Options struct {
	// Pick gives the entity at a point of the game's screen, when the user clicks beside the panel.
	// If it is nil, agents are picked from the list only.
	Pick func(x, y float64) (donburi.Entity, bool)
	// Name gives an agent's label. If it is nil, or gives "", the label is the tree's name and the entity's id.
	Name func(bt.Agent) string
	// EntityName names the entities that keys hold, such as the player, and the agents that Name does not.
	EntityName func(donburi.Entity) string
	// Hotkeys replaces some or all of the keys.
	Hotkeys Hotkeys
	// Scale is the number of screen pixels to one pixel of the interface. Zero suits it to the screen and the display.
	Scale float64
	// History is the number of events that the timeline lists. Zero means 1000.
	History int
	// Record keeps the past of all agents, and the breakpoints of the selected one, going while the inspector is closed.
	Record bool
}

// Hotkeys lists the keys for each command. A nil list means the default, and an empty one means no key.
// All but Toggle work only while the inspector is open.
type Hotkeys struct {
	Toggle    []ebiten.Key // opens and closes; F1
	NextAgent []ebiten.Key // with Shift, the previous one; F2
	Pause     []ebiten.Key // pauses and resumes; F3
	Step      []ebiten.Key // lets one update through; F4
	Earlier   []ebiten.Key // scrubs one event back; Page Up
	Later     []ebiten.Key // scrubs one event forward; Page Down
}

func (k Hotkeys) withDefaults() Hotkeys {
	for list, key := range map[*[]ebiten.Key]ebiten.Key{
		&k.Toggle: ebiten.KeyF1, &k.NextAgent: ebiten.KeyF2, &k.Pause: ebiten.KeyF3, &k.Step: ebiten.KeyF4,
		&k.Earlier: ebiten.KeyPageUp, &k.Later: ebiten.KeyPageDown,
	} {
		if *list == nil {
			*list = []ebiten.Key{key}
		}
	}
	return k
}

// keyHint names a command's key for a tooltip.
func keyHint(keys []ebiten.Key) string {
	if len(keys) == 0 {
		return ""
	}
	return " (" + keys[0].String() + ")"
}

func oneOf(options []Options) Options {
	if len(options) > 1 {
		panic("inspector: New takes one Options at most")
	}
	var o Options
	if len(options) == 1 {
		o = options[0]
	}
	if o.History < 0 {
		panic(fmt.Sprintf("inspector: Options.History is %d; give a number of events, or 0 for the default", o.History))
	}
	if !(o.Scale >= 0) || math.IsInf(o.Scale, 0) {
		panic(fmt.Sprintf("inspector: Options.Scale is %v; give a positive number, or 0 for automatic", o.Scale))
	}
	o.Hotkeys = o.Hotkeys.withDefaults()
	return o
}
