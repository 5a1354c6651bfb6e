// Package stage is what the demo's scenes have in common: a world with bodies and brains,
// a player, saving, and reading off the engine what an agent is doing. It needs no window.
package stage

import (
	"math/rand/v2"
	"time"

	"github.com/kinome/kinome/btrecord"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/level"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"
)

// Rate is the number of updates in a second, and Step the length of one.
const (
	Rate = 60
	Step = time.Second / Rate
)

// A Scene is a level, its cast and its rules. It keeps no state: that is all on the Stage.
type Scene struct {
	Name     string
	Watch    string   // what to look for
	Controls []string // each as "key: what it does"
	Level    *level.Level
	// Crowd says that there are too many agents to label, to trace for the screen or to rewind.
	Crowd bool
	// Captions has one for each agent whose tree is shown beneath it.
	Captions []string
	Cast     func(s *Stage, agents int)
	Rules    func(s *Stage, in Input)
	// Tally says how the game stands. It may be nil.
	Tally func(s *Stage) string
}

// Input is what the player does in one update.
type Input struct {
	Move     dmath.Vec2 // the direction held on the keyboard
	Cursor   dmath.Vec2
	Pointing bool // the cursor has just moved
	Walk     bool // the button is down
	Click    bool // and has only just gone down
	Act      bool
	Throw    bool // at the cursor
}

// Touched reports whether a key or a button is down.
func (in Input) Touched() bool { return !in.Move.IsZero() || in.Walk || in.Act || in.Throw }

// State is the game's own state, apart from its bodies. It is plain data, so that it saves.
type State struct {
	Updates int
	LastID  uint64
	Random  *rand.PCG
	Manual  bool // someone has taken over from the autopilot
	Wins    int
	Losses  int
	Delay   int // updates until the scene's next move, such as a new boss
	Hero    Hero
	Effects []Effect
	Charts  Charts
}

// Trees finds the trees that are in force.
type Trees interface {
	Tree(name string) *bt.Tree
	All() []*bt.Tree
}

// A Stage is a scene being played.
type Stage struct {
	State
	Scene  *Scene
	Trees  Trees
	World  donburi.World
	Brains *bt.System
	// Bodies are in the order of their spawning.
	Bodies []*Body
	// Thinking is the wall time that the engine took in the last update. Nothing in the game reads it.
	Thinking time.Duration

	scheduler *ecs.ECS
	input     Input
	aborts    map[donburi.Entity]Abort
}

// Options set a scene up.
type Options struct {
	Seed   uint64
	Agents int // the size of a crowd
}

// New starts a scene.
func New(scene *Scene, trees Trees, o Options) *Stage {
	s := empty(scene, trees, o.Seed)
	scene.Cast(s, o.Agents)
	return s
}

func empty(scene *Scene, trees Trees, seed uint64) *Stage {
	s := &Stage{Scene: scene, Trees: trees, World: donburi.NewWorld(), aborts: map[donburi.Entity]Abort{}}
	s.Random = rand.NewPCG(seed, 0)
	s.Brains = bt.New(s.World, bt.Options{Seed: seed, SpreadServices: true})
	if !scene.Crowd {
		s.Brains.Trace(s.noteAbort)
		btrecord.AllowRewind(s.Brains, s.snapshot, s.restore)
	}
	s.scheduler = ecs.NewECS(s.World).
		AddSystem(func(*ecs.ECS) { scene.Rules(s, s.input) }).
		AddSystem(s.timed(btecs.Fixed(s.Brains, Step)))
	return s
}

func (s *Stage) timed(system ecs.System) ecs.System {
	return func(scheduler *ecs.ECS) {
		start := time.Now()
		system(scheduler)
		s.Thinking = time.Since(start)
	}
}

// Update plays one step.
func (s *Stage) Update(in Input) {
	s.Updates++
	s.input = in
	s.Manual = s.Manual || in.Touched()
	for _, b := range s.Bodies {
		b.Was, b.Flinch = b.At, max(b.Flinch-1, 0)
	}
	s.ageEffects()
	s.scheduler.Update()
	s.sweep()
}

// Chance returns a number from 0 up to 1, from the stage's own saved generator.
func (s *Stage) Chance() float64 { return float64(s.Random.Uint64()>>11) / (1 << 53) }
