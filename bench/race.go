package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"
)

const (
	usualRounds, quickRounds = 11, 5
	// A round has about this many agents times updates.
	usualTurns, quickTurns = 2_400_000, 1_200_000
)

// result is one contestant's figures. The times are those of its median round.
type result struct {
	Profile         string  `json:"profile"`
	Agents          int     `json:"agents"`
	Contestant      string  `json:"contestant"`
	NsPerAgent      float64 `json:"ns_per_agent"`
	Ratio           float64 `json:"ratio"` // to its rival
	AllocsPerUpdate float64 `json:"allocs_per_update"`
	BytesPerAgent   float64 `json:"bytes_per_agent"`

	rounds   []time.Duration
	slowest  time.Duration // the slowest update of all rounds
	checksum uint32        // of the positions and strikes at the end
}

// race is the contestants of one profile and size, which all get the same input.
type race struct {
	profile
	agents      int
	random      *rand.Rand
	entrants    []entrant
	contestants []contestant
	bytes       []float64
}

func newRace(p profile, agents int, entrants []entrant) *race {
	r := &race{profile: p, agents: agents, random: rand.New(rand.NewPCG(1, uint64(agents))), entrants: entrants}
	warmUp := p.warmUp(agents, r.random)
	for _, e := range entrants {
		before := liveBytes()
		c := e.make(agents, p.patrol)
		warmUp.play(c)
		r.contestants = append(r.contestants, c)
		r.bytes = append(r.bytes, float64(liveBytes()-before)/float64(agents)-float64(e.handle))
	}
	runtime.KeepAlive(warmUp)
	return r
}

func memory() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

func liveBytes() int64 {
	runtime.GC()
	return int64(memory().HeapAlloc)
}

// run times the contestants in turn, round after round, so that a slow spell of the machine hits them all.
func (r *race) run(rounds, turns int) ([]result, error) {
	// No more than 300 updates in a round keeps the idle profile within its minute.
	updates := 2 * max(1, min(150, turns/2/r.agents/r.slowness))
	results := make([]result, len(r.contestants))
	for range rounds {
		s := r.timed(r.agents, updates, r.random)
		for i, c := range r.contestants {
			allocated := memory().Mallocs
			total, slowest := timeUpdates(c, s)
			results[i].AllocsPerUpdate += float64(memory().Mallocs-allocated) / float64(rounds*updates)
			results[i].rounds, results[i].slowest = append(results[i].rounds, total), max(results[i].slowest, slowest)
		}
	}
	for i, e := range r.entrants {
		out := &results[i]
		out.Profile, out.Agents, out.Contestant, out.BytesPerAgent = r.name, r.agents, e.name, r.bytes[i]
		out.checksum = r.checksum(r.contestants[i])
		out.NsPerAgent = float64(median(out.rounds)) / float64(updates*r.agents)
	}
	return results, r.agree()
}

func timeUpdates(c contestant, s schedule) (total, slowest time.Duration) {
	start := time.Now()
	for _, writes := range s {
		c.write(writes)
		c.update()
		elapsed := time.Since(start)
		total, slowest = elapsed, max(slowest, elapsed-total)
	}
	return total, slowest
}

func median[T cmp.Ordered](all []T) T { return slices.Sorted(slices.Values(all))[len(all)/2] }

// ratioTo compares round with round, since the machine's speed may change between them.
func (r result) ratioTo(rival result) float64 {
	ratios := make([]float64, len(r.rounds))
	for i, own := range r.rounds {
		ratios[i] = float64(own) / float64(rival.rounds[i])
	}
	return median(ratios)
}

func (r *race) checksum(c contestant) uint32 {
	sum := uint32(c.strikes())
	for agent := range r.agents {
		at := c.position(agent)
		sum = hash(hash(sum^math.Float32bits(float32(at.X))) ^ math.Float32bits(float32(at.Y)))
	}
	return sum
}

// agree checks that the contestants did the same work.
func (r *race) agree() error {
	first := r.contestants[0]
	for i, c := range r.contestants {
		differ := func(what string, got, want any) error {
			return fmt.Errorf("%s, %d agents: %s has %s %v, and %s has %v", r.name, r.agents, r.entrants[i].name, what, got, r.entrants[0].name, want)
		}
		if c.strikes() != first.strikes() {
			return differ("a strike count of", c.strikes(), first.strikes())
		}
		for agent := range r.agents {
			if c.position(agent) != first.position(agent) {
				return differ(fmt.Sprintf("agent %d at", agent), c.position(agent), first.position(agent))
			}
		}
	}
	return nil
}

func baselineOf(results []result) result { return resultOf(baseline, results) }

func resultOf(name string, results []result) result {
	return results[slices.IndexFunc(results, func(r result) bool { return r.Contestant == name })]
}

// rivalOf gives the state machine to compare a result with: the cached one for Kinome with a cache, and otherwise the plain one.
func rivalOf(r result, results []result) result {
	if r.Contestant == "kinome-cached" {
		return resultOf(cachedBaseline, results)
	}
	return baselineOf(results)
}
