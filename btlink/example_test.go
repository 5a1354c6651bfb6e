package btlink_test

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btlink"
	"github.com/kinome/kinome/btrecord"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

func Example() {
	var library *treefile.Library // from Registry.Load
	brains := bt.New(donburi.NewWorld())
	const dt = time.Second / 60

	link := btlink.Connect(brains, btlink.Options{Library: library})
	defer link.Close()

	for range time.Tick(dt) {
		if link.Update() { // false while the editor has the game paused
			brains.Update(dt)
		}
	}
}

func Example_rewinding() {
	type State struct{ Score, Wave int }
	var state State
	brains := bt.New(donburi.NewWorld())

	btrecord.AllowRewind(brains,
		func() State { return state },
		func(old State) (remap func(donburi.Entity) donburi.Entity) {
			state = old
			return nil // no entity had to be made again
		})
}
