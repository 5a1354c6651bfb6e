package scene

import (
	"testing"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"
)

// A play is a scene under test.
type play struct {
	*stage.Stage
	t *testing.T
}

func begin(t *testing.T, scene *stage.Scene) play {
	trees, err := LoadTrees("")
	require.NoError(t, err)
	return play{stage.New(scene, trees, stage.Options{Seed: 1, Agents: 1000}), t}
}

// beginByHand switches the autopilot off, and lets the fox arrive.
func beginByHand(t *testing.T, scene *stage.Scene) play {
	p := begin(t, scene)
	p.Manual = true
	p.run(1)
	return p
}

func (p play) run(updates int) {
	for range updates {
		p.Update(stage.Input{})
	}
}

// until runs until a condition holds, which must be within so many updates.
func (p play) until(updates int, what string, holds func() bool) {
	p.t.Helper()
	for ; !holds(); updates-- {
		require.Positive(p.t, updates, "never: %s", what)
		p.run(1)
	}
}

func (p play) named(name string) *stage.Body {
	for _, b := range p.Bodies {
		if b.Name == name {
			return b
		}
	}
	p.t.Fatalf("nobody is named %s", name)
	return nil
}

func (p play) doing(name string) string { return stage.Read(p.named(name).Agent()).Branch() }

func (p play) putFox(at dmath.Vec2) { p.First(art.Fox).At = at }

// on calls fn for each event of a kind.
func (p play) on(kind bt.EventKind, fn func(e bt.Event)) {
	p.Brains.Trace(func(e bt.Event) {
		if e.Kind == kind {
			fn(e)
		}
	})
}

func (p play) trace(updates int) (lines []string) {
	p.Narrate(func(line string) { lines = append(lines, line) })
	p.run(updates)
	return lines
}

func eachScene(t *testing.T, test func(t *testing.T, scene *stage.Scene)) {
	for _, scene := range All {
		t.Run(scene.Name, func(t *testing.T) { test(t, scene) })
	}
}
