// Package archetype adds and removes components without upsetting donburi's count of rows.
package archetype

import (
	"slices"

	"github.com/yohamta/donburi"
)

// Add gives an entity a component, if it lacks it.
//
// In donburi v1.15.7 an archetype that is first reached by AddComponent or
// RemoveComponent miscounts its rows, and a later Create with those components
// panics. Add and [Remove] correct the count.
func Add(entry *donburi.Entry, component donburi.IComponentType) {
	if !entry.HasComponent(component) {
		entry.AddComponent(component)
		recount(entry)
	}
}

// Remove takes a component from an entity, if it has it. See [Add].
func Remove(entry *donburi.Entry, component donburi.IComponentType) {
	if entry.HasComponent(component) {
		entry.RemoveComponent(component)
		recount(entry)
	}
}

func recount(entry *donburi.Entry) {
	archetype := entry.Archetype()
	if archetype.Count() != 1 {
		return // only the first arrival is miscounted
	}
	storage := entry.World.StorageAccessor()
	rewind(storage.Components.PushComponents, storage.Components.Move, slices.Index(storage.Archetypes, archetype))
}

// rewind sets an archetype's last row to 0. Pushing no components reads the
// counter, one higher; moving to an archetype that does not exist lowers it.
// The type parameters stand for types that donburi keeps internal.
func rewind[A, C ~int](push func([]donburi.IComponentType, A) C, move func(from, to A), archetype int) {
	for last := push(nil, A(archetype)); last > 0; last-- {
		move(A(archetype), -1)
	}
}
