package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
)

func TestContestantsAgree(t *testing.T) {
	for _, p := range guardProfiles {
		r := newRace(p, 300, entrants)
		s := p.timed(r.agents, 400, r.random)
		for _, c := range r.contestants {
			c.(respawner).respawn(7)
			s.play(c)
		}
		require.NoError(t, r.agree())
		assert.NotZero(t, r.contestants[0].position(0), p.name)
		assert.Equal(t, p.name == "mixed", r.contestants[0].strikes() > 0, p.name)

		r.contestants[1].write([]write{{agent: 3, key: dangerKey, value: 1}})
		r.contestants[1].update()
		assert.ErrorContains(t, r.agree(), "kinome-cached has")
	}
}

func TestWarmUpdatesDoNotAllocate(t *testing.T) {
	for _, p := range guardProfiles {
		r := newRace(p, 1000, entrants[:2])
		s := p.timed(r.agents, 200, r.random)
		for _, c := range r.contestants {
			assert.Zero(t, testing.AllocsPerRun(1, func() { s.play(c) }), p.name)
		}
	}
}

func TestAnAgentTakesAtMost600Bytes(t *testing.T) {
	for _, size := range newRace(busy, 10_000, entrants[:2]).bytes {
		assert.InDelta(t, 400, size, 200)
	}
}

func TestAWriteThatNobodyObservesWakesNobody(t *testing.T) {
	k := newRace(idle, 100, entrants[:1]).contestants[0].(*kinome)
	schedule{{{agent: 1, key: noiseKey, value: 9}}}.play(k)
	assert.Equal(t, bt.Stats{Agents: 100}, k.system.Stats())
	schedule{{{agent: 1, key: dangerKey, value: 1}}}.play(k)
	assert.Equal(t, bt.Stats{Agents: 100, Awake: 1, Aborts: 1}, k.system.Stats())
}

func TestWarmSnapshotsDoNotAllocate(t *testing.T) {
	system := newRace(mixed, 200, entrants[:1]).contestants[0].(*kinome).system
	var snapshot bt.Snapshot
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		require.NoError(t, system.Snapshot(&snapshot))
		system.Update(step)
		require.NoError(t, system.Restore(&snapshot, nil))
	}))
}

// The race detector makes this a test of the engine's globals.
func TestWorldsRunSideBySide(t *testing.T) {
	r := newRace(mixed, 200, entrants[:2])
	s := mixedWrites(r.agents, 200, r.random)
	var group sync.WaitGroup
	for _, c := range r.contestants {
		group.Go(func() {
			c.(respawner).respawn(0)
			s.play(c)
		})
	}
	group.Wait()
	require.NoError(t, r.agree())
}

func TestJSONHasOneObjectForEachContestant(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, options{json: true, profile: "idle", agents: 100}.run(&out))
	lines := bytes.Split(bytes.TrimSpace(out.Bytes()), []byte("\n"))
	require.Len(t, lines, len(entrants))
	var object map[string]any
	require.NoError(t, json.Unmarshal(lines[0], &object))
	assert.ElementsMatch(t, []string{"profile", "agents", "contestant", "ns_per_agent", "ratio", "allocs_per_update", "bytes_per_agent"}, slices.Collect(maps.Keys(object)))
}
