package scene

import (
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/kinome/kinome/internal/debugger/control"
)

// fingerprint is the engine's checksum, and all that the demo adds.
type fingerprint struct {
	checksum uint64
	places   [2]float64
	hero     stage.Hero
	lastID   uint64
}

func (p play) fingerprint() fingerprint {
	sum, err := btsave.Checksum(p.Brains, btsave.Options{ID: func(e donburi.Entity) (uint64, bool) {
		if b := p.Body(e); b != nil {
			return b.ID, true
		}
		return 0, false
	}})
	require.NoError(p.t, err)
	f := fingerprint{checksum: sum, hero: p.Hero, lastID: p.LastID}
	for _, b := range p.Bodies {
		f.places[0] += b.At.X
		f.places[1] += b.At.Y
	}
	return f
}

func TestARewoundGameRepeatsItsFuture(t *testing.T) {
	eachScene(t, func(t *testing.T, scene *stage.Scene) {
		const updates, stretch, back = 3000, 500, 380
		plain, p := begin(t, scene), begin(t, scene)
		tool := control.New(p.Brains, nil)
		require.Equal(t, !scene.Crowd, tool.CanRewind())
		if scene.Crowd {
			return
		}
		want := []fingerprint{plain.fingerprint()}
		for range updates {
			plain.Update(stage.Input{})
			want = append(want, plain.fingerprint())
		}
		tool.Watch(true)
		for goal := stretch; goal <= updates; goal += stretch {
			for pass := range 2 {
				for p.Updates < goal {
					tool.Observe()
					p.Update(stage.Input{})
					require.Equal(t, want[p.Updates], p.fingerprint(), "update %d, pass %d", p.Updates, pass)
				}
				for _, update := range []int{goal - back - 50, goal - 1, goal - back*(1-pass)} {
					require.NoError(t, tool.Rewind(update))
					require.Equal(t, want[update], p.fingerprint(), "rewound to %d", update)
				}
				tool.Resume()
			}
		}
	})
}
