// Package state links the components on an entity to the engine's dense storage.
package state

import "github.com/yohamta/donburi"

// Ref is the data of a component: the way to one agent's storage.
type Ref struct {
	host             *Host
	seat, generation uint32
}

// Host holds a system's storage, so that a Ref needs only one pointer.
type Host struct{ Storage Storage }

// Storage has seats, which agents use one after another, each in a new generation.
type Storage interface {
	Generation(seat uint32) uint32
	Entity(seat uint32) donburi.Entity
	TreeName(seat uint32) string
	ActivePaths(seat uint32) []string
	KeyValues(seat uint32) map[string]any
	MemoryValues(seat uint32) map[string]any
}

// To refers to one generation of a seat.
func To(host *Host, seat, generation uint32) Ref { return Ref{host, seat, generation} }

// Open gives the storage and the seat. The storage is nil if the agent is gone.
func Open(r Ref) (Storage, uint32) {
	if r.host == nil || r.host.Storage.Generation(r.seat) != r.generation {
		return nil, 0
	}
	return r.host.Storage, r.seat
}
