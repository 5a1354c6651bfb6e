package scenario

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

// cast is the entities that a scenario names. Trees hold them as constants before any world exists,
// which works because every new world hands out the same ids in the same order.
type cast struct {
	world  donburi.World
	byName map[string]donburi.Entity
}

func (c *cast) entity(name string) donburi.Entity {
	if c.world == nil {
		c.world, c.byName = donburi.NewWorld(), map[string]donburi.Entity{}
	}
	if _, ok := c.byName[name]; !ok {
		c.byName[name] = c.world.Create(transform.Transform)
	}
	return c.byName[name]
}

// newWorld returns a world that holds just the cast.
func (c *cast) newWorld() (donburi.World, []donburi.Entity) {
	w := donburi.NewWorld()
	entities := make([]donburi.Entity, len(c.byName))
	for i := range entities {
		entities[i] = w.Create(transform.Transform)
	}
	return w, entities
}
