package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

// crowd has agents that run the trees of a file in turn.
func crowd(text string, agents int) (*treefile.Library, *bt.System, error) {
	return crowdInGroups(text, agents, 1)
}

// crowdInGroups is crowd with some agents in a row running the same tree.
func crowdInGroups(text string, agents, group int) (*treefile.Library, *bt.System, error) {
	library, err := treefile.NewRegistry().Load(fstest.MapFS{"trees.yaml": {Data: []byte(text)}})
	if err != nil {
		return nil, nil, err
	}
	world, trees := donburi.NewWorld(), library.Trees()
	system := bt.New(world)
	for i, e := range world.CreateMany(agents, positionComponent) {
		system.Attach(world.Entry(e), trees[i/group%len(trees)])
	}
	system.Update(step)
	return library, system, nil
}

func reloadStudy(out io.Writer) error {
	const few, many, agentsPerTree = 100, 1000, 50
	var failure error
	job := func(trees, group int) func() {
		var text strings.Builder
		text.WriteString("keys: {Danger: bool}\ntrees:\n")
		for i := range trees {
			fmt.Fprintf(&text, "  T%d: {type: Selector, children: [{type: Idle, decorators: [{type: IsSet, key: Danger}]}, {type: Wait, time: 1h}]}\n", i)
		}
		library, system, err := crowdInGroups(text.String(), trees*agentsPerTree, group)
		failure = errors.Join(failure, err)
		return func() {
			if failure == nil {
				failure = library.Reload(system)
			}
		}
	}
	// Where neighbours run different trees, a hundred trees stay in the cache and a thousand do not.
	grouped, mixed := medians(job(few, agentsPerTree), job(many, agentsPerTree)), medians(job(few, 1), job(many, 1))
	if failure != nil {
		return failure
	}
	return report(out, "reload: 100 trees under 5,000 agents take %.0f ms, and ten times as many of both %.0f ms: %.1f times; "+
		"if no two neighbours run the same tree, %.0f ms and %.0f ms: %.1f times",
		grouped[0]/1e6, grouped[1]/1e6, grouped[1]/grouped[0], mixed[0]/1e6, mixed[1]/1e6, mixed[1]/mixed[0])
}

// veteran is a tree of 35 nodes, 12 decorators and 9 keys.
const veteran = `
keys: {Target: entity, Noise: bool, Hurt: bool, Ammo: {type: int, default: 6}, Grenades: int, Distance: float, Post: vec2, Heard: vec2, Seen: duration}
trees:
  Veteran:
    type: Selector
    children:
      - type: Sequence
        decorators: [{type: IsSet, key: Hurt, aborts: both}]
        children: [&pause {type: Wait, time: 500ms, deviation: 300ms}, *pause, {type: ClearKey, key: Hurt}]
      - type: Selector
        decorators: [{type: IsSet, key: Target, aborts: both}]
        children:
          - {type: Sequence, decorators: [{type: Compare, key: Ammo, op: "<", value: 1}], children: [*pause, {type: SetKey, key: Ammo, value: 6}]}
          - type: Sequence
            decorators: [{type: Cooldown, time: 5s}, {type: Chance, probability: 0.5}]
            children: [*pause, {type: Add, key: Grenades, amount: 1}, *pause]
          - type: Sequence
            decorators: [{type: Cooldown, time: 1s, aborts: lower-priority}, {type: Compare, key: Distance, op: "<", value: 90}, {type: Loop, count: 3}]
            children: [*pause, {type: Add, key: Ammo, amount: -1}, {type: Timestamp, key: Seen}]
          - {type: RandomSelector, decorators: [{type: TimeLimit, time: 2s}], children: [*pause, *pause, *pause]}
          - *pause
      - type: Sequence
        decorators: [{type: IsSet, key: Noise, aborts: both}, {type: TimeLimit, time: 4s}]
        children: [{type: SetKey, key: Heard, value: [3, 4]}, *pause, *pause, *pause, {type: ClearKey, key: Noise}]
      - type: Sequence
        decorators: [{type: Loop, count: 4}]
        children: [{type: SetKey, key: Post, value: [1, 2]}, *pause, {type: Add, key: Distance, amount: 1}, *pause, *pause, *pause]
`

func checksumStudy(out io.Writer) error {
	const times = 100
	_, system, err := crowd(veteran, 1000)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	for a := range system.Agents() {
		if key, _ := a.Tree().Schema().Key("Target"); random.IntN(10) < 7 {
			key.Assign(a, a.Entity())
		}
	}
	for range 300 {
		system.Update(step)
	}
	var snapshot bt.Snapshot
	takeSnapshot := func() { err = errors.Join(err, system.Snapshot(&snapshot)) }
	takeChecksum := func() {
		_, failure := btsave.Checksum(system, btsave.Options{})
		err = errors.Join(err, failure)
	}
	repeated := func(job func()) func() {
		return func() {
			for range times {
				job()
			}
		}
	}
	ns, allocations := medians(repeated(takeSnapshot), repeated(takeChecksum)), testing.AllocsPerRun(times, takeChecksum)
	if err != nil {
		return err
	}
	return report(out, "checksum: for 1,000 agents of 35 nodes a snapshot takes %.0f µs, and a checksum %.0f µs and %.0f allocations: %.2f times",
		ns[0]/times/1000, ns[1]/times/1000, allocations, ns[1]/ns[0])
}
