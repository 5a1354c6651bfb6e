package stage

import (
	"iter"
	"math"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// A Body is all the data that the demo adds to the engine's. Every entity has one.
type Body struct {
	ID      uint64 // what stands for the entity in a save
	Name    string
	Sprite  art.Sprite
	At, Was dmath.Vec2 // now, and an update ago
	Facing  float64    // degrees
	Flinch  int        // updates left of showing a hit

	entity donburi.Entity
	stage  *Stage
	gone   bool
}

var bodyComponent = donburi.NewComponentType[Body]()

// FoxTag is what Sight looks for.
var FoxTag = donburi.NewTag("Fox")

// Of returns the stage and the body of the agent whose hook is running.
func Of(c *bt.Context) (*Stage, *Body) {
	b := bodyComponent.Get(c.Entry())
	return b.stage, b
}

// Entity returns the body's entity.
func (b *Body) Entity() donburi.Entity { return b.entity }

// Agent returns the body's agent, which is not valid if it has no tree.
func (b *Body) Agent() bt.Agent {
	agent, _ := b.stage.Brains.Agent(b.entity)
	return agent
}

// Flies reports whether walls are nothing to it.
func (b *Body) Flies() bool { return b.Sprite == art.Firefly || b.Sprite == art.Wisp }

// Moving reports whether it moved in the last update.
func (b *Body) Moving() bool { return b.At != b.Was }

// Face turns it towards a point.
func (b *Body) Face(p dmath.Vec2) {
	if p != b.At {
		b.Facing = math.Atan2(p.Y-b.At.Y, p.X-b.At.X) * 180 / math.Pi
	}
}

// Direction returns the unit vector at an angle in degrees.
func Direction(degrees float64) dmath.Vec2 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return dmath.NewVec2(cos, sin)
}

// Towards returns the point on the way from one to another that is at most reach away.
func Towards(from, to dmath.Vec2, reach float64) dmath.Vec2 {
	if distance := from.Distance(to); distance > reach {
		return from.Add(to.Sub(from).MulScalar(reach / distance))
	}
	return to
}

// Spawn adds a body that has no tree.
func (s *Stage) Spawn(sprite art.Sprite, at dmath.Vec2) *Body {
	s.LastID++
	return s.add(Body{ID: s.LastID, Sprite: sprite, At: at, Was: at}, s.create(sprite))
}

// SpawnAgent adds a body that runs a tree.
func (s *Stage) SpawnAgent(name string, sprite art.Sprite, at dmath.Vec2, tree string) bt.Agent {
	s.LastID++
	entity := s.World.Create(bodyComponent, components.Agent, components.Blackboard, components.NodeMemory)
	s.add(Body{ID: s.LastID, Name: name, Sprite: sprite, At: at, Was: at}, entity)
	return s.Brains.Attach(s.World.Entry(entity), s.Trees.Tree(tree))
}

func (s *Stage) create(sprite art.Sprite) donburi.Entity {
	if sprite == art.Fox {
		return s.World.Create(bodyComponent, FoxTag)
	}
	return s.World.Create(bodyComponent)
}

func (s *Stage) add(body Body, entity donburi.Entity) *Body {
	b := bodyComponent.Get(s.World.Entry(entity))
	*b = body
	b.entity, b.stage = entity, s
	s.Bodies = append(s.Bodies, b)
	return b
}

// Remove removes a body's entity at once. Bodies loses it at the end of the update, so a loop over them is safe.
func (s *Stage) Remove(b *Body) {
	b.gone = true
	s.Brains.Remove(b.entity)
	delete(s.aborts, b.entity)
}

func (s *Stage) sweep() {
	s.Bodies = slices.DeleteFunc(s.Bodies, func(b *Body) bool { return b.gone })
}

// Body returns an entity's body, or nil if it is gone.
func (s *Stage) Body(e donburi.Entity) *Body {
	if !s.World.Valid(e) {
		return nil
	}
	return bodyComponent.Get(s.World.Entry(e))
}

// First returns the oldest body with a sprite, or nil.
func (s *Stage) First(sprite art.Sprite) *Body {
	for b := range s.Each(sprite) {
		return b
	}
	return nil
}

// Each yields the bodies with a sprite.
func (s *Stage) Each(sprite art.Sprite) iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		for _, b := range s.Bodies {
			if b.Sprite == sprite && !b.gone && !yield(b) {
				return
			}
		}
	}
}

// AgentNear returns the agent's body that is nearest to a point and within reach of it, or nil.
func (s *Stage) AgentNear(p dmath.Vec2, reach float64) *Body {
	var nearest *Body
	for _, b := range s.Bodies {
		if distance := b.At.Distance(p); distance <= reach && b.Agent().Valid() {
			nearest, reach = b, distance
		}
	}
	return nearest
}

// Shove moves a body a short way, as far as walls allow.
func (s *Stage) Shove(b *Body, by dmath.Vec2) { b.At = s.Scene.Level.Slide(b.At, by) }
