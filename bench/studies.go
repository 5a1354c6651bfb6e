package main

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// study answers one question that the table does not.
type study struct {
	name string
	run  func(out io.Writer) error
}

var studies = []study{
	{"spread", spreadStudy}, {"spawn", spawnStudy}, {"size", sizeStudy}, {"budget", budgetStudy},
	{"worlds", worldsStudy}, {"rollback", rollbackStudy}, {"checksum", checksumStudy}, {"reload", reloadStudy}, {"record", recordStudy},
	{"link", linkStudy}, {"sight", sightStudy},
	{"growth", growthStudy},
	{"hour", hourStudy}, // last, since it takes minutes
}

// medians times jobs in turn, round after round.
func medians(jobs ...func()) []float64 {
	times := make([][]time.Duration, len(jobs))
	for range usualRounds {
		for i, job := range jobs {
			start := time.Now()
			job()
			times[i] = append(times[i], time.Since(start))
		}
	}
	ns := make([]float64, len(jobs))
	for i := range ns {
		ns[i] = float64(median(times[i]))
	}
	return ns
}

func report(out io.Writer, format string, args ...any) error {
	_, err := fmt.Fprintf(out, format+"\n", args...)
	return err
}

func spawnStudy(out io.Writer) error {
	const agents = 10_000
	// An update between rounds has the agents that are removed be running.
	r := newRace(mixed, agents, []entrant{entrants[0], entrants[2]})
	times := make([][]time.Duration, len(r.contestants))
	for range usualRounds {
		for i, c := range r.contestants {
			c.update()
			start := time.Now()
			for agent := range agents {
				c.(respawner).respawn(agent)
			}
			times[i] = append(times[i], time.Since(start))
		}
	}
	own, base := float64(median(times[0]))/agents, float64(median(times[1]))/agents
	return report(out, "spawn: removing and spawning an agent takes %.0f ns, and the baseline's entity %.0f ns: %.2f times", own, base, own/base)
}

func sizeStudy(out io.Writer) error {
	const agents, updates = 100, 1000
	job := func(size int) func() {
		// A closed branch in the middle makes up the size, so the two that run lie far apart.
		filler := make([]bt.Node, size-4)
		for i := range filler {
			filler[i] = nodes.Wait(time.Second).With(nodes.IsSet(noise).Aborts(bt.Both))
		}
		tree := bt.MustCompile(keys, bt.Selector("").Of(
			nodes.Idle().With(nodes.IsSet(danger).Aborts(bt.Both)),
			bt.Selector("").With(nodes.IsSet(target).Aborts(bt.Both)).Of(filler...),
			nodes.Idle(),
		))
		world := donburi.NewWorld()
		system := bt.New(world)
		for _, e := range world.CreateMany(agents, positionComponent) {
			system.Attach(world.Entry(e), tree)
		}
		return func() {
			for update := range updates {
				for agent := range system.Agents() {
					danger.Set(agent, update%2 == 0)
				}
				system.Update(step)
			}
		}
	}
	ns := medians(job(20), job(2000))
	return report(out, "size: a wake with an abort takes %.0f ns in a tree of 20 nodes, and %.0f ns in one of 2,000: %.2f times",
		ns[0]/agents/updates, ns[1]/agents/updates, ns[1]/ns[0])
}

func hourStudy(out io.Writer) error {
	const agents, minute, deathsPerUpdate = 10_000, 3600, 3
	r := newRace(mixed, agents, entrants[:3])
	ratios := func() (string, error) {
		results, err := r.run(usualRounds, usualTurns)
		base := baselineOf(results)
		return fmt.Sprintf("%.2f and %.2f of %.1f ns", results[0].ratioTo(base), results[1].ratioTo(base), base.NsPerAgent), err
	}
	before, err := ratios()
	if err != nil {
		return err
	}
	for range 60 {
		s, deaths := mixedWrites(agents, minute, r.random), make([]int, minute*deathsPerUpdate)
		for i := range deaths {
			deaths[i] = r.random.IntN(agents)
			s[i/deathsPerUpdate] = append(s[i/deathsPerUpdate], randomDanger(deaths[i], r.random), randomTarget(deaths[i], r.random))
		}
		for _, c := range r.contestants {
			for update := range s {
				for _, agent := range deaths[update*deathsPerUpdate:][:deathsPerUpdate] {
					c.(respawner).respawn(agent)
				}
				s[update : update+1].play(c)
			}
		}
	}
	after, err := ratios()
	if err != nil {
		return err
	}
	return report(out, "hour: kinome and kinome-cached take %s at first, and %s after an hour with %d deaths", before, after, 60*minute*deathsPerUpdate)
}

func budgetStudy(out io.Writer) error {
	const agents, updates = 100_000, 30
	var lines []string
	for _, budget := range []int{0, 5_000} {
		// Everyone rests until an alarm gives them a target, and then winds up an attack.
		alarm := make([]write, agents)
		for agent := range alarm {
			alarm[agent] = write{agent: int32(agent), key: targetKey, value: 1}
		}
		var means, slowests []time.Duration
		for range 5 {
			k := newKinome(agents, idle.patrol, false)
			make(schedule, 2).play(k)
			k.system.SetBudget(budget)
			k.write(alarm)
			runtime.GC()
			total, slowest := timeUpdates(k, make(schedule, updates))
			means, slowests = append(means, total/updates), append(slowests, slowest)
		}
		lines = append(lines, fmt.Sprintf("with a budget of %d the slowest of %d updates takes %.2f ms and the mean %.2f ms",
			budget, updates, median(slowests).Seconds()*1000, median(means).Seconds()*1000))
	}
	return report(out, "budget: after an alarm that wakes 100,000 agents, %s", strings.Join(lines, "; "))
}

func worldsStudy(out io.Writer) error {
	r := newRace(mixed, 10_000, []entrant{entrants[0], entrants[0]})
	s := mixedWrites(r.agents, 1000, r.random)
	ns := medians(func() {
		for _, c := range r.contestants {
			s.play(c)
		}
	}, func() {
		var group sync.WaitGroup
		for _, c := range r.contestants {
			group.Go(func() { s.play(c) })
		}
		group.Wait()
	})
	if err := r.agree(); err != nil {
		return err
	}
	return report(out, "worlds: two of 10,000 agents run %.2f times as fast on two goroutines as on one", ns[0]/ns[1])
}

func rollbackStudy(out io.Writer) error {
	const times = 100
	system := newRace(mixed, 1000, entrants[:1]).contestants[0].(*kinome).system
	var snapshot bt.Snapshot
	var failure error
	repeated := func(job func() error) func() {
		return func() {
			for i := 0; i < times && failure == nil; i++ {
				failure = job()
			}
		}
	}
	ns := medians(
		repeated(func() error { return system.Snapshot(&snapshot) }),
		repeated(func() error { return system.Restore(&snapshot, nil) }),
		repeated(func() error {
			_, err := btsave.Checksum(system, btsave.Options{})
			return err
		}),
	)
	if failure != nil {
		return failure
	}
	share := func(i int) float64 { return 100 * ns[i] / times / float64(step) }
	return report(out, "rollback: for 1,000 guards a snapshot takes %.2f%% of a 60 Hz frame, a restore %.2f%% and a checksum %.1f%%", share(0), share(1), share(2))
}
