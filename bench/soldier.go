package main

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// This file is the game that all six soldiers play. They differ only in how they decide.

type vec2 = dmath.Vec2

// soldier.yaml has these numbers too.
const (
	senseInterval = 200 * time.Millisecond

	fullHealth, lowHealth, woundedHealth = 100, 30, 20
	fullAmmo, fullGrenades               = 12, 2
	throwRange, shootRange               = 10.0, 15.0
	walk, run                            = 0.05, 0.1 // in one update

	healTime, reloadTime, lookTime = time.Second, 1200 * time.Millisecond, 600 * time.Millisecond
	throwTime, throwCooldown       = 500 * time.Millisecond, 6 * time.Second
	aimTime, shootCooldown         = 150 * time.Millisecond, 200 * time.Millisecond
	restTime                       = time.Second
	crouchTime, searchLimit        = 300 * time.Millisecond, 2 * time.Second
)

const calmPercent, battlePercent = 10, 75

var (
	calm   = soldierProfile("calm", calmPercent)
	battle = soldierProfile("battle", battlePercent)
)

// soldierProfile has an enemy be in sight for a percentage of each soldier's time.
func soldierProfile(name string, percent uint32) profile {
	enter := func(name string, handle int, muster func(f *field, agents int) contestant) entrant {
		return entrant{name, func(agents int, _ patrol) contestant { return muster(newField(percent), agents) }, handle}
	}
	return profile{name: name, warmUp: soldierWarmUp, timed: soldierWrites, slowness: 1, entrants: []entrant{
		enter("kinome", handleSize, newSoldiersInGo),
		enter("kinome-yaml", handleSize, newSoldiersInYAML),
		enter("kinome-cached", handleSize, newCachedSoldiers),
		enter(baseline, entrySize, newSoldierFSM),
		enter(cachedBaseline, entrySize, newCachedSoldierFSM),
		enter("polling-tree", entrySize, newPollingSoldiers),
	}}
}

func soldierWarmUp(agents int, r *rand.Rand) schedule { return soldierWrites(agents, 120, r) }

// soldierWrites wounds each soldier every 40 seconds, and has it hear a noise every 20, on average.
func soldierWrites(agents, updates int, r *rand.Rand) schedule {
	s := make(schedule, updates)
	for range agents * updates / 800 {
		w, at := write{agent: r.Int32N(int32(agents)), key: noiseKey, value: uint16(r.Uint32())}, r.IntN(updates)
		if r.IntN(3) == 0 {
			w.key = dangerKey
		}
		s[at] = append(s[at], w)
	}
	return s
}

// body is a soldier or an enemy in the world.
type body struct {
	at        vec2
	id, picks uint32
}

var bodyComponent = donburi.NewComponentType[body]()

// field is a world with enemies, who stand still.
type field struct {
	world   donburi.World
	enemies []donburi.Entity
	percent uint32
	deeds   int // shots, throws and looks, each with a weight of its own
}

func newField(percent uint32) *field {
	f := &field{world: donburi.NewWorld(), percent: percent}
	f.enemies = f.world.CreateMany(numTargets, bodyComponent)
	for i, e := range f.enemies {
		f.bodyOf(e).at = scatter(uint32(i), 14)
	}
	return f
}

func (f *field) bodyOf(e donburi.Entity) *body { return bodyComponent.Get(f.world.Entry(e)) }

func (f *field) newSoldier(id int, others ...donburi.IComponentType) *donburi.Entry {
	entry := f.world.Entry(f.world.Create(append(others, bodyComponent)...))
	bodyComponent.SetValue(entry, body{at: postOf(id), id: uint32(id)})
	return entry
}

func (f *field) shoot()       { f.deeds++ }
func (f *field) throw()       { f.deeds += 11 }
func (f *field) look()        { f.deeds += 101 }
func (f *field) strikes() int { return f.deeds }

// sense gives the enemy in sight, if any. That changes every four seconds, at another moment for each soldier.
func (f *field) sense(b *body, now time.Duration) (enemy donburi.Entity, distance float64) {
	spell := (uint32(now/time.Millisecond) + hash(b.id)%4096) / 4096
	luck := hash(b.id ^ spell<<24)
	if luck%100 >= f.percent {
		return donburi.Null, 0
	}
	enemy = f.enemies[luck>>16%numTargets]
	return enemy, length(f.bodyOf(enemy).at.Sub(b.at))
}

// stepTowards reports whether the body has arrived.
func (b *body) stepTowards(goal vec2, speed float64) bool {
	way := goal.Sub(b.at)
	left := length(way)
	if left <= speed {
		b.at = goal
		return true
	}
	b.at = b.at.Add(way.MulScalar(speed / left))
	return false
}

// pickNear gives another point in each call.
func (b *body) pickNear(centre vec2, radius float64) vec2 {
	b.picks++
	return centre.Add(scatter(b.id^b.picks<<20, radius))
}

func (b *body) cover() vec2             { return b.pickNear(b.at, 6) }
func (b *body) flank() vec2             { return b.pickNear(b.at, 3) }
func (b *body) waypoint(post vec2) vec2 { return b.pickNear(post, 4) }

func postOf(id int) vec2   { return scatter(^uint32(id), 10) }
func noiseOf(w write) vec2 { return scatter(uint32(w.value), 10) }

func scatter(seed uint32, radius float64) vec2 {
	h := hash(seed)
	return vec2{X: float64(int16(h)), Y: float64(int16(h >> 16))}.MulScalar(radius / math.MaxInt16)
}

func length(v vec2) float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y) }

func hash(x uint32) uint32 {
	x = (x + 1) * 0x2c1b3c6d
	x = (x ^ x>>15) * 0x297a2d39
	return x ^ x>>15
}
