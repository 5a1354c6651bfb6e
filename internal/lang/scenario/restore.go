package scenario

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/kinome/kinome/btsave"
)

// restore does what a game does to load a save: it rebuilds its own entities, then loads the agents.
func (s *stage) restore() error {
	data, err := btsave.Save(s.system, s.saveOptions())
	if err != nil {
		return err
	}
	before := s.system.World()
	world, _ := s.file.cast.newWorld()
	// Agents get other ids each time, so that a save that leans on them fails.
	for range 1 + s.update%2 {
		world.Create(transform.Transform)
	}
	for i, old := range s.entities {
		switch {
		case i < s.lead && !before.Valid(old):
			world.Remove(old)
		case i >= s.lead && old != donburi.Null:
			s.entities[i] = world.Create(transform.Transform)
			transform.Transform.SetValue(world.Entry(s.entities[i]), transform.Transform.GetValue(before.Entry(old)))
		}
	}
	s.open(world)
	return btsave.Load(s.system, data, s.saveOptions())
}

func (s *stage) saveOptions() btsave.Options {
	ids := make(map[donburi.Entity]uint64, len(s.entities))
	for i, e := range s.entities {
		ids[e] = uint64(i + 1)
	}
	trees := s.file.allTrees()
	for _, name := range s.file.registry.TreeNames() {
		trees = append(trees, s.file.registry.Tree(name))
	}
	return btsave.Options{
		Trees: trees,
		ID: func(e donburi.Entity) (uint64, bool) {
			id, ok := ids[e]
			return id, ok
		},
		Entity: func(id uint64) (donburi.Entity, bool) {
			if id == 0 || id > uint64(len(s.entities)) {
				return donburi.Null, false
			}
			return s.entities[id-1], s.system.World().Valid(s.entities[id-1])
		},
	}
}
