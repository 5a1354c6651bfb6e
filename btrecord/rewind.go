package btrecord

import (
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/control"
)

// AllowRewind lets the editor and the inspector rewind the game itself. It costs nothing until one of them watches.
//
// snapshot then copies the game's own state once a frame; the agents' is copied for it. restore puts a copy back, in
// the same world, and may be given one copy several times. It removes the entities that have been made since, and
// makes those that have been removed. Its result gives the present entity for each of the copy's, and may be nil if none has changed.
func AllowRewind[T any](s *bt.System, snapshot func() T, restore func(T) (remap func(donburi.Entity) donburi.Entity)) {
	if s == nil || snapshot == nil || restore == nil {
		panic("kinome: btrecord.AllowRewind takes a system and two functions, and was given nil")
	}
	control.AllowRewind(s, func() control.Restore {
		state := snapshot()
		return func() func(donburi.Entity) donburi.Entity { return restore(state) }
	})
}
