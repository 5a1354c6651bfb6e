package main

import (
	"math"
	"time"

	"github.com/yohamta/donburi"
)

const (
	step       = time.Second / 60
	windUp     = 300 * time.Millisecond
	recovery   = 1500 * time.Millisecond
	numTargets = 256
)

// patrol is the part of the behaviour that profiles vary.
type patrol struct {
	moves int32
	rest  time.Duration
}

var usualPatrol = patrol{moves: 30, rest: 2 * time.Second}

// contestant is one way to run the same behaviour.
type contestant interface {
	write(writes []write)
	update()
	position(agent int) position
	strikes() int
}

// respawner is a contestant that can replace an agent with a new one, as the guards can.
type respawner interface{ respawn(agent int) }

type entrant struct {
	name string
	make func(agents int, p patrol) contestant
	// handle is the bytes that the benchmark keeps for each agent in order to write to it.
	handle int
}

const baseline, cachedBaseline = "donburi-fsm", "cached-fsm"

// entrants are the guards.
var entrants = []entrant{
	{"kinome", func(n int, p patrol) contestant { return newKinome(n, p, false) }, handleSize},
	{"kinome-cached", func(n int, p patrol) contestant { return newKinome(n, p, true) }, handleSize},
	{baseline, newDonburiFSM, entrySize},
	{cachedBaseline, newCachedFSM, entrySize},
	{"flat-fsm", newFlatFSM, 0},
}

type position struct{ X, Y float64 }

var positionComponent = donburi.NewComponentType[position]()

// Each activity moves differently, so that equal positions show equal behaviour.
func (p *position) flee()   { p.X -= 3 }
func (p *position) chase()  { p.Y += 2 }
func (p *position) stroll() { p.X += math.Pi }

// newTargets gives the entities that writes refer to. The first is none.
func newTargets(w donburi.World) []donburi.Entity {
	return append([]donburi.Entity{donburi.Null}, w.CreateMany(numTargets, targetTag)...)
}

var targetTag = donburi.NewTag()
