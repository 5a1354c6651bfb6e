package stage

import (
	"maps"
	"slices"

	"github.com/yohamta/donburi"
)

// snapshot is the game's own state at one moment. The engine keeps that of the agents.
type snapshot struct {
	state  State
	bodies []Body
	aborts map[donburi.Entity]Abort
}

func (s State) clone() State {
	s.Random, s.Effects = new(*s.Random), slices.Clone(s.Effects)
	return s
}

func (s *Stage) snapshot() snapshot {
	taken := snapshot{state: s.clone(), bodies: make([]Body, len(s.Bodies)), aborts: maps.Clone(s.aborts)}
	for i, b := range s.Bodies {
		taken.bodies[i] = *b
	}
	return taken
}

// restore keeps the entities that it can, and gives the present one for each of the snapshot's.
func (s *Stage) restore(from snapshot) func(donburi.Entity) donburi.Entity {
	// Removals come first, since their exit hooks may change the rest.
	living := map[uint64]donburi.Entity{}
	for _, b := range s.Bodies {
		if slices.ContainsFunc(from.bodies, func(old Body) bool { return old.ID == b.ID }) {
			living[b.ID] = b.entity
		} else {
			s.Remove(b)
		}
	}
	s.State, s.Bodies = from.state.clone(), nil
	clear(s.aborts)
	present := map[donburi.Entity]donburi.Entity{}
	for _, b := range from.bodies {
		entity, isLiving := living[b.ID]
		if !isLiving {
			entity = s.create(b.Sprite)
		}
		present[b.entity] = s.add(b, entity).entity
		if abort, ok := from.aborts[b.entity]; ok {
			s.aborts[entity] = abort
		}
	}
	return func(old donburi.Entity) donburi.Entity { return present[old] }
}
