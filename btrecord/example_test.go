package btrecord_test

import (
	"log"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btrecord"
	bt "github.com/kinome/kinome/btsystem"
)

// serve leaves a recording behind if it panics.
func serve(brains *bt.System, path string) {
	recorder := btrecord.New(brains, btrecord.Options{Memory: 16 << 20})
	defer func() {
		if failure := recover(); failure != nil {
			log.Print(failure, recorder.WriteFile(path))
		}
	}()
	for range time.Tick(time.Second / 60) {
		brains.Update(time.Second / 60)
	}
}

// After a crash, "kinome replay crash.rec" prints what led to it, and the editor opens it.
func Example() {
	serve(bt.New(donburi.NewWorld()), "crash.rec")
}

func ExampleAllowRewind() {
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
