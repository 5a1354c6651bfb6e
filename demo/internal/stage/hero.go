package stage

import (
	"github.com/kinome/kinome/demo/internal/art"
	dmath "github.com/yohamta/donburi/features/math"
)

// The fox's measures. Times are in updates.
const (
	HeroHealth = 5
	SwipeReach = 26

	heroSpeed    = 68.0 / Rate
	swipeRest    = Rate
	throwReach   = 130
	pebbleSpeed  = 220.0 / Rate
	respawnDelay = 2 * Rate
	flinch       = 18
)

// Hero is the state of the fox, which the player or the autopilot steers. It has no tree.
type Hero struct {
	Health  int
	Swipe   int // updates until it can swipe
	Throw   int // updates until it can throw
	Respawn int
	Going   bool // to Goal, where the player clicked
	Goal    dmath.Vec2
	Landing dmath.Vec2 // where its pebble will come down
}

// Swiping reports whether it has only just swiped.
func (h Hero) Swiping() bool { return h.Swipe > swipeRest-10 }

// Play is what a scene decides about its fox.
type Play struct {
	// Autopilot steers until someone touches a key.
	Autopilot func(s *Stage, fox *Body) Input
	// Swiped is called for each agent that a swipe reaches.
	Swiped func(s *Stage, victim *Body)
	// Landed is called where a pebble comes down.
	Landed func(s *Stage, at dmath.Vec2)
	// ThrowRest is the number of updates between pebbles.
	ThrowRest int
}

// PlayHero moves the fox and its pebble for one update, and brings it back at the mark S when it is gone.
func (s *Stage) PlayHero(in Input, play Play) {
	hero := &s.Hero
	hero.Swipe, hero.Throw = max(hero.Swipe-1, 0), max(hero.Throw-1, 0)
	s.flyPebble(play)
	fox := s.First(art.Fox)
	if fox == nil {
		if hero.Respawn--; hero.Respawn <= 0 {
			hero.Health, hero.Going = HeroHealth, false
			s.Spawn(art.Fox, s.Scene.Level.Mark('S'))
		}
		return
	}
	if !s.Manual {
		in = play.Autopilot(s, fox)
	}
	s.walk(fox, in)
	if in.Act && hero.Swipe == 0 {
		s.swipe(fox, play)
	}
	if in.Throw && hero.Throw == 0 {
		s.throw(fox, in.Cursor, play)
	}
}

// Way returns the direction in which to set out for a point: straight at it if there is no path.
func (s *Stage) Way(b *Body, to dmath.Vec2) dmath.Vec2 {
	var buffer [8]dmath.Vec2
	corners, _ := s.Scene.Level.Grid.Path(nil, b.At, to, buffer[:0])
	for _, corner := range append(corners, to) {
		if b.At.Distance(corner) > heroSpeed {
			return corner.Sub(b.At).Normalized()
		}
	}
	return dmath.Vec2{}
}

func (s *Stage) walk(fox *Body, in Input) {
	hero := &s.Hero
	if in.Walk {
		hero.Goal = in.Cursor
	}
	if hero.Going = (hero.Going || in.Walk) && in.Move.IsZero(); hero.Going {
		in.Move = s.Way(fox, hero.Goal)
	}
	fox.Face(fox.At.Add(in.Move))
	s.Shove(fox, Towards(dmath.Vec2{}, in.Move, 1).MulScalar(heroSpeed))
	hero.Going = hero.Going && fox.At.Distance(fox.Was) > heroSpeed/4 // it has arrived, or met a wall
}

func (s *Stage) swipe(fox *Body, play Play) {
	s.Hero.Swipe = swipeRest
	if victim := s.AgentNear(fox.At, SwipeReach); victim != nil && s.Scene.Level.Grid.Sees(nil, fox.At, victim.At) {
		fox.Face(victim.At)
		victim.Flinch = flinch
		play.Swiped(s, victim)
	}
	s.Show(Effect{Kind: Slash, At: fox.At, Radius: SwipeReach - 8, Facing: fox.Facing})
}

func (s *Stage) throw(fox *Body, at dmath.Vec2, play Play) {
	fox.Face(at)
	way, distance := Direction(fox.Facing), min(fox.At.Distance(at), throwReach)
	// It stops short of a wall, so that whoever hears it can walk there.
	distance = max(s.Scene.Level.Ray(fox.At, way, distance+4)-4, 0)
	s.Hero.Throw, s.Hero.Landing = play.ThrowRest, fox.At.Add(way.MulScalar(distance))
	s.Spawn(art.Pebble, fox.At)
}

func (s *Stage) flyPebble(play Play) {
	for pebble := range s.Each(art.Pebble) {
		if pebble.At = Towards(pebble.At, s.Hero.Landing, pebbleSpeed); pebble.At == s.Hero.Landing {
			s.Remove(pebble)
			play.Landed(s, pebble.At)
		}
	}
}

// HurtHero takes a heart from the fox if it is within a circle, and reports whether it was.
// Its last heart takes its entity with it, which clears every key that holds it.
func (s *Stage) HurtHero(centre dmath.Vec2, radius float64) bool {
	fox := s.First(art.Fox)
	if fox == nil || fox.At.Distance(centre) > radius {
		return false
	}
	fox.Flinch = flinch
	if s.Hero.Health--; s.Hero.Health == 0 {
		s.Show(Effect{Kind: Sparkle, At: fox.At, Radius: 20})
		s.Losses++
		s.Hero.Respawn = respawnDelay
		s.Remove(fox)
	}
	return true
}
