package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSoldiersAgree(t *testing.T) {
	for _, p := range []profile{calm, battle} {
		r := newRace(p, 200, p.entrants)
		s := p.timed(r.agents, 1500, r.random)
		for _, c := range r.contestants {
			s.play(c)
			assert.Equal(t, r.checksum(r.contestants[0]), r.checksum(c))
		}
		require.NoError(t, r.agree())

		r.contestants[1].update()
		assert.NotEqual(t, r.checksum(r.contestants[0]), r.checksum(r.contestants[1]))
	}
}

// The figures are those that docs/performance.md gives.
func TestSoldiersAreAsBusyAsTheManualSays(t *testing.T) {
	for _, want := range []struct {
		profile
		fighting, ticking, aborting float64
	}{{calm, 0.1, 0.55, 0.006}, {battle, 0.7, 0.5, 0.03}} {
		const agents, updates = 1000, 240
		r := newRace(want.profile, agents, want.entrants[:1])
		s := r.contestants[0].(*soldiers)
		fight := s.agents[0].Root().Children()[1]
		var fighting, ticking, aborting int
		for _, writes := range want.timed(agents, updates, r.random) {
			schedule{writes}.play(s)
			ticking, aborting = ticking+s.system.Stats().Ticks, aborting+s.system.Stats().Aborts
			for _, a := range s.agents {
				if a.State(fight).Entered {
					fighting++
				}
			}
		}
		assert.InEpsilon(t, want.fighting, float64(fighting)/agents/updates, 0.1, want.name)
		assert.InEpsilon(t, want.ticking, float64(ticking)/agents/updates, 0.1, want.name)
		assert.InEpsilon(t, want.aborting, float64(aborting)/agents/updates, 0.2, want.name)
	}
}

func TestWarmSoldiersDoNotAllocate(t *testing.T) {
	r := newRace(battle, 500, battle.entrants[:3])
	s := battle.timed(r.agents, 300, r.random)
	for _, c := range r.contestants {
		assert.Zero(t, testing.AllocsPerRun(1, func() { s.play(c) }))
	}
}
