package scenario

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

// cast is the entities that a scenario names. Trees hold them as constants before any world exists,
// which works because every new world hands out the same ids in the same order.
type cast struct {
	world    donburi.World
	byName   map[string]donburi.Entity
	entities []donburi.Entity // in the order of their ids
}

func (c *cast) entity(name string) donburi.Entity {
	if c.world == nil {
		c.world, c.byName = donburi.NewWorld(), map[string]donburi.Entity{}
	}
	if _, ok := c.byName[name]; !ok {
		c.byName[name] = c.world.Create(transform.Transform)
		c.entities = append(c.entities, c.byName[name])
	}
	return c.byName[name]
}

// newWorld returns a world that holds just the cast.
func (c *cast) newWorld(bodies map[donburi.Entity]body) donburi.World {
	w := donburi.NewWorld()
	for _, e := range c.entities {
		bodies[e].create(w)
	}
	return w
}

// create gives every entity a position, so that the spatial nodes have something to move and to find.
func (b body) create(w donburi.World) donburi.Entity {
	e := w.Create(append([]donburi.IComponentType{transform.Transform}, b.tags...)...)
	t := transform.Transform.Get(w.Entry(e))
	t.LocalPosition, t.LocalRotation = b.at, b.facing
	return e
}
