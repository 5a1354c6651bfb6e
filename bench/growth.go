package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// throng is agents that run one tree, after their first update.
func throng(agents int, root bt.Node) (*bt.System, []donburi.Entity) {
	system, tree := bt.New(donburi.NewWorld()), bt.MustCompile(keys, root)
	entities := system.World().CreateMany(agents, positionComponent)
	for _, e := range entities {
		system.Attach(system.World().Entry(e), tree)
	}
	system.Update(step)
	return system, entities
}

func queueFor(tokens int, mode bt.AbortMode) bt.Node {
	attack := nodes.Wait(4*step, 2*step).With(nodes.Token("attack", tokens).Aborts(mode))
	if mode == bt.None {
		return attack
	}
	return bt.Selector("").Of(attack, nodes.Idle())
}

func playFor(system *bt.System, updates int) func() {
	return func() {
		for range updates {
			system.Update(step)
		}
	}
}

func removing(system *bt.System, entities []donburi.Entity) func() {
	return func() {
		for _, e := range entities {
			system.Remove(e)
		}
	}
}

// growthStudy times jobs that must stay linear, at two sizes.
func growthStudy(out io.Writer) error {
	const small, rounds = 2_000, 5
	var lines []string
	for _, job := range []struct {
		name    string
		prepare func(agents int) func()
	}{
		{"a token for a tenth of the agents", func(agents int) func() {
			system, _ := throng(agents, queueFor(agents/10, bt.LowerPriority))
			return playFor(system, 60)
		}},
		{"the same with waiters that poll", func(agents int) func() {
			system, _ := throng(agents, queueFor(agents/10, bt.None))
			return playFor(system, 12)
		}},
		{"removing a token's waiters", func(agents int) func() { return removing(throng(agents, queueFor(1, bt.LowerPriority))) }},
		{"removing a squad's members", func(agents int) func() {
			system, entities := throng(agents, nodes.Idle())
			squad := system.NewSquad(system.World().Entry(system.World().Create(positionComponent)), keys)
			for agent := range system.Agents() {
				agent.JoinSquad(squad)
			}
			return removing(system, entities)
		}},
	} {
		typical := func(agents int) float64 {
			times := make([]time.Duration, rounds)
			for i := range times {
				run := job.prepare(agents)
				start := time.Now()
				run()
				times[i] = time.Since(start)
			}
			return float64(median(times))
		}
		lines = append(lines, fmt.Sprintf("%s %.1f", job.name, typical(10*small)/typical(small)))
	}
	return report(out, "growth: 20,000 agents take this many times as long as 2,000: %s", strings.Join(lines, "; "))
}
