package scene

import (
	"fmt"
	"slices"

	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/level"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/kinome/kinome/nodes"
	dmath "github.com/yohamta/donburi/features/math"
)

// BossHealth is the length of the oni's bar, which boss.yaml starts full.
const BossHealth = 18

const stunReach = 30

var boss = &stage.Scene{
	Name:     "boss",
	Watch:    "Three phases, each a subtree. No attack cuts another short, but a pebble stuns the oni out of anything. It then resumes its combo.",
	Controls: foxControls,
	Level:    level.Named("arena"),
	Cast: func(s *stage.Stage, _ int) {
		s.Spawn(art.Gate, s.Scene.Level.Mark('S').Sub(dmath.NewVec2(0, 12)))
		spawnOni(s)
	},
	Rules: func(s *stage.Stage, in stage.Input) {
		s.PlayHero(in, stage.Play{Autopilot: duel, Swiped: cut, Landed: stunOni, ThrowRest: 10 * stage.Rate})
		if oni := s.First(art.Oni); oni != nil {
			barge(s, oni)
		} else if s.Delay--; s.Delay <= 0 {
			spawnOni(s)
		}
	},
	Tally: func(s *stage.Stage) string { return fmt.Sprintf("Won %d    Lost %d", s.Wins, s.Losses) },
}

func spawnOni(s *stage.Stage) { s.SpawnAgent("Oni", art.Oni, s.Scene.Level.Mark('B'), "Oni") }

// barge keeps the fox from standing inside the oni.
func barge(s *stage.Stage, oni *stage.Body) {
	if fox := s.First(art.Fox); fox != nil && fox.At.Distance(oni.At) < 22 {
		s.Shove(fox, fox.At.Sub(oni.At).Normalized().MulScalar(1.3))
	}
}

func cut(s *stage.Stage, victim *stage.Body) {
	if left := Health.Get(victim.Agent()) - 1; left > 0 {
		Health.Set(victim.Agent(), left)
		return
	}
	if victim.Sprite == art.Oni {
		s.Wins++
		s.Delay, s.Hero.Health = 3*stage.Rate, stage.HeroHealth
	}
	s.Show(stage.Effect{Kind: stage.Sparkle, At: victim.At, Radius: float64(victim.Sprite.Size())})
	s.Remove(victim)
}

func stunOni(s *stage.Stage, at dmath.Vec2) {
	s.Show(stage.Effect{Kind: stage.Ripple, At: at, Radius: stunReach})
	if oni := s.First(art.Oni); oni != nil && oni.At.Distance(at) <= stunReach {
		nodes.Send(oni.Agent(), stun, nodes.Pulse{})
	}
}

// duel steps out of marked circles, darts in to swipe, and throws its pebble in mid-attack: first of all in the middle of the combo.
func duel(s *stage.Stage, fox *stage.Body) stage.Input {
	oni := s.First(art.Oni)
	if oni == nil {
		return stage.Input{Move: s.Way(fox, s.Scene.Level.Mark('S'))}
	}
	distance, status := fox.At.Distance(oni.At), stage.Read(oni.Agent())
	isWorthAPebble := slices.Contains(status.Names(), "Second") || status.Branch() == "Frenzy"
	in := stage.Input{
		Act:    distance < stage.SwipeReach,
		Throw:  isWorthAPebble && Acting.Get(oni.Agent()) && status.Wait.Part() < 0.7 && distance < 100,
		Cursor: oni.At,
	}
	for agent := range s.Brains.Agents() {
		if from := fox.At.Sub(Aim.Get(agent)); Acting.Get(agent) && from.Magnitude() < Reach.Get(agent)+6 {
			// The pull to the middle keeps it off the walls, and gives it a way out of the very centre.
			middle := s.Way(fox, dmath.NewVec2(level.Width/2, level.Height/2+1))
			in.Move = from.Normalized().Add(middle.MulScalar(0.6)).Normalized()
			return in
		}
	}
	if !in.Act && !Acting.Get(oni.Agent()) {
		in.Move = s.Way(fox, oni.At)
	}
	return in
}
