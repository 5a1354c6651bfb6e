// Package state links the components on an entity to the engine's dense storage.
package state

// Ref is the data of a component: the way to one agent's storage.
type Ref struct {
	storage    Storage
	generation uint32
}

// Storage is a record that agents use one after another, each in a new generation.
type Storage interface {
	Generation() uint32
	TreeName() string
	ActivePaths() []string
	KeyValues() map[string]any
	MemoryValues() map[string]any
}

// To refers to the present user of a record.
func To(s Storage) Ref { return Ref{s, s.Generation()} }

// Open gives the storage, or nil if its agent is gone.
func Open(r Ref) Storage {
	if r.storage == nil || r.storage.Generation() != r.generation {
		return nil
	}
	return r.storage
}
