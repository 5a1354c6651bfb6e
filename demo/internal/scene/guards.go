package scene

import (
	"fmt"

	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/level"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/kinome/kinome/nodes/spatial"
	dmath "github.com/yohamta/donburi/features/math"
)

// GuardHealth is the number of hearts drawn beneath a wounded guard.
const GuardHealth = 3

const (
	earshot   = 110
	elbowRoom = 18
	shrines   = "123" // the marks where the bowl appears, in turn
)

var foxControls = []string{"Arrows, WASD or mouse: move", "Space: swipe", "E or right click: throw a pebble"}

var guards = &stage.Scene{
	Name:     "guards",
	Watch:    "Steal the bowl. Guards abort a patrol for a noise or a glimpse, grow suspicious, share one alarm, attack one at a time, and claim a bed when hurt.",
	Controls: foxControls,
	Level:    level.Named("temple"),
	Cast:     castGuards,
	Rules: func(s *stage.Stage, in stage.Input) {
		s.PlayHero(in, stage.Play{Autopilot: sneak, Swiped: wound, Landed: makeNoise, ThrowRest: 2 * stage.Rate})
		eat(s)
		keepApart(s)
	},
	Tally: func(s *stage.Stage) string { return fmt.Sprintf("Bowls %d    Caught %d", s.Wins, s.Losses) },
}

func castGuards(s *stage.Stage, _ int) {
	mark := s.Scene.Level.Mark
	s.Spawn(art.Gate, mark('S').Sub(dmath.NewVec2(0, 12)))
	s.Spawn(art.Bowl, mark(shrines[0]))
	s.Spawn(art.Mat, mark('H').Sub(dmath.NewVec2(14, 0))) // the beds that the guards' tree claims
	s.Spawn(art.Mat, mark('H').Add(dmath.NewVec2(14, 0)))
	bell := s.Spawn(art.Bell, mark('A'))
	squad := s.Brains.NewSquad(s.World.Entry(bell.Entity()), watchKeys)
	for _, post := range []struct {
		name, beat string
		mark       byte
	}{{"Aki", "WestBeat", 'b'}, {"Goro", "YardBeat", 'd'}, {"Ren", "EastBeat", 'h'}, {"Tomo", "SouthBeat", 'j'}} {
		guard := s.SpawnAgent(post.name, art.Guard, mark(post.mark), "Guard")
		guard.JoinSquad(squad)
		beat.Set(guard, s.Trees.Tree(post.beat))
	}
}

// wound also turns the guard round, which gives the fox away.
func wound(s *stage.Stage, victim *stage.Body) {
	Health.Set(victim.Agent(), max(Health.Get(victim.Agent())-1, 1))
	victim.Face(s.First(art.Fox).At)
}

func makeNoise(s *stage.Stage, at dmath.Vec2) {
	s.Show(stage.Effect{Kind: stage.Ripple, At: at, Radius: earshot})
	spatial.SendWithin(stage.Space, s.Brains, at, earshot, noise, at)
}

func eat(s *stage.Stage) {
	fox, bowl := s.First(art.Fox), s.First(art.Bowl)
	if fox == nil || fox.At.Distance(bowl.At) > 12 {
		return
	}
	s.Wins++
	s.Hero.Health = stage.HeroHealth
	s.Show(stage.Effect{Kind: stage.Sparkle, At: bowl.At, Radius: 26})
	s.Remove(bowl)
	s.Spawn(art.Bowl, s.Scene.Level.Mark(shrines[s.Wins%len(shrines)]))
}

// keepApart nudges guards sideways as well as apart, so that two who meet head on slip past.
func keepApart(s *stage.Stage) {
	for a := range s.Each(art.Guard) {
		for b := range s.Each(art.Guard) {
			if a != b && a.At.Distance(b.At) < elbowRoom {
				s.Shove(a, a.At.Sub(b.At).Normalized().Rotate(0.6).MulScalar(0.35))
			}
		}
	}
}

// sneak heads for the bowl, lures guards aside with pebbles, fights back, and runs when it is hurt.
func sneak(s *stage.Stage, fox *stage.Body) stage.Input {
	way := s.Way(fox, s.First(art.Bowl).At)
	in := stage.Input{Move: way.MulScalar(0.5)}
	if s.Hero.Health <= 2 {
		in.Move = way
	}
	guard := s.AgentNear(fox.At, 130)
	if guard == nil {
		return in
	}
	switch distance, doing := fox.At.Distance(guard.At), stage.Read(guard.Agent()).Branch(); {
	case doing == "Fight" && distance < stage.SwipeReach:
		in.Act = true
	case doing == "Patrol" && distance > 100 && s.Wins+s.Losses > 0: // its first try is careless
		in.Throw, in.Cursor = true, guard.At.Add(way.Rotate(-1).MulScalar(50))
	}
	return in
}
