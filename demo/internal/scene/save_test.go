package scene

import (
	"slices"
	"testing"

	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (p play) savedAndLoaded() play {
	data, err := p.Save()
	require.NoError(p.t, err)
	loaded, err := stage.Load(data, Find, p.Trees)
	require.NoError(p.t, err)
	return play{loaded, p.t}
}

func TestALoadedGameGoesOnAsIfNothingHadHappened(t *testing.T) {
	eachScene(t, func(t *testing.T, scene *stage.Scene) {
		const stretch, stretches = 131, 20
		want := begin(t, scene).trace(stretch * stretches)
		require.NotEmpty(t, want)
		var got []string
		p := begin(t, scene)
		for range stretches {
			p = p.savedAndLoaded()
			got = append(got, p.trace(stretch)...)
		}
		for i := range min(len(want), len(got)) {
			require.Equal(t, want[i], got[i], "line %d", i+1)
		}
		assert.Len(t, got, len(want))
	})
}

func TestALoadKeepsTheCharts(t *testing.T) {
	p := begin(t, aborts)
	p.trace(600)
	assert.Contains(t, p.Charts.Lever, true)
	assert.Contains(t, p.Charts.Rings[3], true)
	assert.Equal(t, p.Charts, p.savedAndLoaded().Charts)
}

func TestADamagedSaveIsRefused(t *testing.T) {
	p := begin(t, guards)
	data, err := p.Save()
	require.NoError(t, err)
	flipped := slices.Clone(data)
	flipped[len(data)/2]++
	for _, bad := range [][]byte{nil, data[:len(data)/2], flipped} {
		_, err := stage.Load(bad, Find, p.Trees)
		assert.ErrorContains(t, err, "damaged")
	}
}
