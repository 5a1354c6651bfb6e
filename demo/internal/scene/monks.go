package scene

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/level"
	"github.com/kinome/kinome/demo/internal/stage"
	dmath "github.com/yohamta/donburi/features/math"
)

const (
	leverUpdates  = 4 * stage.Rate
	sampleUpdates = 8
)

var aborts = &stage.Scene{
	Name:     "aborts",
	Watch:    "One lever, four abort modes: watch who drops what he is doing when it goes on, and who when it goes off.",
	Controls: []string{"Space or click: throw the lever"},
	Level:    level.Named("cells"),
	Captions: []string{
		"Finishes what he began, whatever the lever does.",
		"Stops ringing when the lever goes off.",
		"Wakes up when the lever goes on.",
		"Follows the lever at once, both ways.",
	},
	Cast: func(s *stage.Stage, _ int) {
		lever := s.Spawn(art.Lever, dmath.NewVec2(level.Width/2+level.TileSize/2, 14))
		squad := s.Brains.NewSquad(s.World.Entry(lever.Entity()), leverKeys)
		for _, monk := range castMonks(s, 'A', "None", "Self", "LowerPriority", "Both") {
			monk.JoinSquad(squad)
		}
	},
	Rules: func(s *stage.Stage, in stage.Input) {
		squad, _ := s.Brains.Squad(s.First(art.Lever).Entity())
		sample(s, Lever.Get(squad))
		if in.Act || in.Click || !s.Manual && s.Updates%leverUpdates == leverUpdates/2 {
			Lever.Set(squad, !Lever.Get(squad))
		}
	},
}

var cooldowns = &stage.Scene{
	Name:  "cooldowns",
	Watch: "Both cooldowns end after 2 s, but only the one with an abort mode cuts the 5 s nap short.",
	Level: level.Named("cells"),
	Captions: []string{
		"Naps for a fixed time.",
		"Naps for the time in the key Rest.",
		"Unlocks after 2 s, but sleeps on.",
		"Unlocks after 2 s, and ends the nap.",
	},
	Cast: func(s *stage.Stage, _ int) {
		castMonks(s, 'a', "Wait", "WaitBlackboardTime", "Cooldown", "AbortingCooldown")
	},
	Rules: func(s *stage.Stage, _ stage.Input) { sample(s, false) },
}

func sample(s *stage.Stage, leverIsOn bool) {
	if s.Updates%sampleUpdates != 0 {
		return
	}
	s.Charts.Lever.Add(leverIsOn)
	for i, monk := range slices.Collect(s.Each(art.Monk)) {
		s.Charts.Rings[i].Add(stage.Read(monk.Agent()).Branch() == "Ring")
	}
}

// castMonks puts a monk on a bed in each cell, and names him after his tree. Bells are at the marks from a, beds at those from firstBed.
func castMonks(s *stage.Stage, firstBed byte, trees ...string) []bt.Agent {
	monks := make([]bt.Agent, len(trees))
	for i, tree := range trees {
		bellAt, bedAt := s.Scene.Level.Mark('a'+byte(i)), s.Scene.Level.Mark(firstBed+byte(i))
		s.Spawn(art.Mat, bedAt)
		s.Spawn(art.Bell, bellAt.Add(dmath.NewVec2(20, -2)))
		monks[i] = s.SpawnAgent(tree, art.Monk, bedAt, tree)
		Bell.Set(monks[i], bellAt)
		bed.Set(monks[i], bedAt)
	}
	return monks
}
