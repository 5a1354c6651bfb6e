package scene

import (
	"math"
	"strconv"

	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/level"
	"github.com/kinome/kinome/demo/internal/stage"
	dmath "github.com/yohamta/donburi/features/math"
)

const scareReach = 26

var swarm = &stage.Scene{
	Name:     "swarm",
	Watch:    "Every firefly runs a tree. The dim ones are asleep and cost nothing until their timer or the fox wakes them.",
	Controls: []string{"Mouse: scatter them"},
	Level:    level.Named("meadow"),
	Crowd:    true,
	Cast: func(s *stage.Stage, agents int) {
		s.Spawn(art.Fox, prowl(0))
		for range agents {
			spawnFirefly(s)
		}
	},
	Rules: func(s *stage.Stage, in stage.Input) {
		if s.Manual = s.Manual || in.Pointing; !s.Manual {
			in.Cursor = prowl(s.Updates)
		}
		fox := s.First(art.Fox)
		fox.Face(in.Cursor)
		fox.At = dmath.NewVec2(min(max(in.Cursor.X, 0), level.Width), min(max(in.Cursor.Y, 0), level.Height))
		stir(s, fox.At)
	},
}

// prowl is where the fox goes while nobody moves the mouse.
func prowl(update int) dmath.Vec2 {
	t := float64(update) / stage.Rate
	return dmath.NewVec2(level.Width*(0.5+0.4*math.Sin(t*0.37)), level.Height*(0.5+0.34*math.Sin(t*0.83)))
}

func spawnFirefly(s *stage.Stage) {
	at := dmath.NewVec2(s.Chance()*level.Width, s.Chance()*level.Height)
	s.SpawnAgent("Firefly"+strconv.FormatUint(s.LastID, 10), art.Firefly, at, "Firefly")
}

// stir startles the fireflies near the fox, and replaces those that have left the meadow.
func stir(s *stage.Stage, fox dmath.Vec2) {
	const margin = 24
	for fly := range s.Each(art.Firefly) {
		switch at, gap := fly.At, fly.At.Sub(fox); {
		case gap.Dot(&gap) < scareReach*scareReach:
			threat.Set(fly.Agent(), fox)
			Startled.Set(fly.Agent(), true)
		case at.X < -margin || at.Y < -margin || at.X > level.Width+margin || at.Y > level.Height+margin:
			s.Remove(fly)
			spawnFirefly(s)
		}
	}
}
