package scenario

import (
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/kinome/kinome/btsave"
)

// fillerTag is all that an entity has which only takes up an id. With a position, senses would find it.
var fillerTag = donburi.NewTag()

// restore does what a game does to load a save: it rebuilds its own entities, then loads the agents.
func (r *Run) restore() error {
	data, err := btsave.Save(r.system, r.saveOptions())
	if err != nil {
		return err
	}
	before := r.system.World()
	world := r.cast.newWorld(r.plan.bodies)
	// Agents get other ids each time, so that a save that leans on them fails.
	for range 1 + r.update%2 {
		world.Create(fillerTag)
	}
	for i, old := range r.entities {
		if !before.Valid(old) {
			if i < r.lead {
				world.Remove(old)
			}
			continue
		}
		if i >= r.lead {
			r.entities[i] = world.Create(transform.Transform)
		}
		transform.Transform.SetValue(world.Entry(r.entities[i]), transform.Transform.GetValue(before.Entry(old)))
	}
	r.open(world)
	return btsave.Load(r.system, data, r.saveOptions())
}

func (r *Run) saveOptions() btsave.Options {
	ids := make(map[donburi.Entity]uint64, len(r.entities))
	for i, e := range r.entities {
		ids[e] = uint64(i + 1)
	}
	trees := slices.Clone(r.trees)
	for _, name := range r.registry.TreeNames() {
		trees = append(trees, r.registry.Tree(name))
	}
	return btsave.Options{
		Trees: trees,
		ID: func(e donburi.Entity) (uint64, bool) {
			id, ok := ids[e]
			return id, ok
		},
		Entity: func(id uint64) (donburi.Entity, bool) {
			if id == 0 || id > uint64(len(r.entities)) {
				return donburi.Null, false
			}
			return r.entities[id-1], r.system.World().Valid(r.entities[id-1])
		},
	}
}
