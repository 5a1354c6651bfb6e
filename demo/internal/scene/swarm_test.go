package scene

import (
	"testing"

	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"
)

func TestFirefliesScatterFromTheCursorWhileMostSleep(t *testing.T) {
	p := begin(t, swarm)
	cursor := dmath.NewVec2(200, 100)
	var near []*stage.Body
	for fly := range p.Each(art.Firefly) {
		if fly.At.Distance(cursor) < scareReach {
			near = append(near, fly)
		}
	}
	require.NotEmpty(t, near)
	for range stage.Rate {
		p.Update(stage.Input{Cursor: cursor, Pointing: true})
	}
	for _, fly := range near {
		assert.Greater(t, fly.At.Distance(cursor), float64(scareReach))
	}
	stats := p.Brains.Stats()
	assert.Equal(t, 1000, stats.Agents)
	assert.Positive(t, stats.Awake)
	assert.Less(t, stats.Awake, stats.Agents/5)
}

func TestFirefliesThatLeaveAreReplaced(t *testing.T) {
	p := begin(t, swarm)
	before := p.LastID
	p.run(20 * stage.Rate)
	assert.Greater(t, p.LastID, before)
	assert.Len(t, p.Bodies, 1001)
	assert.Equal(t, 1001, p.World.Len())
}

func BenchmarkSwarm(b *testing.B) {
	trees, err := LoadTrees("")
	require.NoError(b, err)
	s := stage.New(swarm, trees, stage.Options{Seed: 1, Agents: 20_000})
	for range 5 * stage.Rate {
		s.Update(stage.Input{})
	}
	for b.Loop() {
		s.Update(stage.Input{})
	}
}
