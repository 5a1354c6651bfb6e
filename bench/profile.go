package main

import (
	"math"
	"math/rand/v2"
	"time"
)

type keyID uint8

const (
	dangerKey keyID = iota
	targetKey
	noiseKey
)

type write struct {
	agent int32
	value uint16 // of a target: its index, or 0 for none
	key   keyID
}

// schedule is the writes before each of a run of updates.
type schedule [][]write

// profile is a behaviour with its input.
type profile struct {
	name   string
	patrol patrol
	// warmUp leads to the steady state, in which timed gives the writes of each update.
	warmUp func(agents int, r *rand.Rand) schedule
	timed  func(agents, updates int, r *rand.Rand) schedule
	// slowness divides the number of updates that are timed.
	slowness int
	entrants []entrant
}

var (
	mixed = profile{"mixed", usualPatrol, mixedWarmUp, mixedWrites, 1, entrants}
	idle  = profile{"idle", patrol{moves: 1, rest: time.Minute}, quietWarmUp, noWrites, 1, entrants}
	busy  = profile{"busy", patrol{moves: math.MaxInt32}, quietWarmUp, noWrites, 1, entrants}
	storm = profile{"storm", usualPatrol, stormWarmUp, stormWrites, 5, entrants}

	guardProfiles = []profile{mixed, idle, busy, storm}
	profiles      = append([]profile{calm, battle}, guardProfiles...)
)

func noWrites(_, updates int, _ *rand.Rand) schedule { return make(schedule, updates) }

func quietWarmUp(agents int, r *rand.Rand) schedule { return noWrites(agents, 4, r) }

func randomDanger(agent int, r *rand.Rand) write {
	w := write{agent: int32(agent), key: dangerKey}
	if r.IntN(100) < 5 {
		w.value = 1
	}
	return w
}

func randomTarget(agent int, r *rand.Rand) write {
	w := write{agent: int32(agent), key: targetKey}
	if r.IntN(100) < 15 {
		w.value = 1 + uint16(r.IntN(numTargets))
	}
	return w
}

// mixedWarmUp has everyone flee, and stop at a random update, so that patrols are out of step.
func mixedWarmUp(agents int, r *rand.Rand) schedule {
	const patrolUpdates = 149
	s := make(schedule, 1+patrolUpdates)
	for agent := range agents {
		at := 1 + r.IntN(patrolUpdates)
		s[0] = append(s[0], write{agent: int32(agent), key: dangerKey, value: 1})
		s[at] = append(s[at], randomDanger(agent, r), randomTarget(agent, r))
	}
	return append(s, mixedWrites(agents, 10, r)...)
}

// mixedWrites draws each value afresh, with the odds that keep the shares.
func mixedWrites(agents, updates int, r *rand.Rand) schedule {
	s := make(schedule, updates)
	for i := range s {
		s[i] = make([]write, agents/100)
		for j := range s[i] {
			switch agent := r.IntN(agents); r.IntN(4) {
			case 0:
				s[i][j] = randomDanger(agent, r)
			case 1:
				s[i][j] = write{agent: int32(agent), key: noiseKey, value: uint16(r.Uint32())}
			default:
				s[i][j] = randomTarget(agent, r)
			}
		}
	}
	return s
}

func stormWarmUp(agents int, r *rand.Rand) schedule { return stormWrites(agents, 4, r) }

// stormWrites needs an even number of updates, so that the next schedule flips Danger too.
func stormWrites(agents, updates int, _ *rand.Rand) schedule {
	flips := [2][]write{make([]write, agents), make([]write, agents)}
	for agent := range agents {
		flips[0][agent] = write{agent: int32(agent), key: dangerKey, value: 1}
		flips[1][agent] = write{agent: int32(agent), key: dangerKey}
	}
	s := make(schedule, updates)
	for i := range s {
		s[i] = flips[i%2]
	}
	return s
}

func (s schedule) play(c contestant) {
	for _, writes := range s {
		c.write(writes)
		c.update()
	}
}
