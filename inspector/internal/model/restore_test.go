package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/fixture"
)

func (r rig) snapshot() (restore func()) {
	var snapshot bt.Snapshot
	require.NoError(r.t, r.game.Snapshot(&snapshot))
	return func() { require.NoError(r.t, r.game.Restore(&snapshot, nil)) }
}

func TestRestoredWhileShown(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.run(1)
	toAiming := r.snapshot()
	r.run(4)
	fixture.Danger.Set(r.guard, true)
	r.run(1)
	toFleeing := r.snapshot()

	toAiming()
	r.Refresh()
	assert.False(t, r.Gone())
	assert.True(t, r.look("Aim").Running)
	assert.Equal(t, "0", r.key("Hits").Value)
	assert.Empty(t, r.Frame().Aborts, "an abort that is yet to happen")
	assert.NotContains(t, r.texts(), "Patrol entered")

	toFleeing()
	r.Refresh()
	assert.True(t, r.look("Flee").Running)

	r.scrubTo("Aim entered")
	assert.True(t, r.look("Aim").Running)
}

// A rollback game restores and plays on between two of the inspector's looks.
func TestRollbackWithinATick(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.run(1)
	toAiming := r.snapshot()
	r.run(8)
	before := r.texts()
	toAiming()
	for range 8 {
		r.game.Update(fixture.Step)
	}
	r.Refresh()
	assert.Equal(t, before, r.texts(), "the same past, once")
	for range len(r.texts()) {
		r.ScrubBy(-1)
		assert.False(t, r.look("Patrol").Entered && r.look("Attack").Entered, "two children of a Selector, at %d", r.Row())
		if r.texts()[r.Row()] == "Strike entered" {
			assert.Equal(t, "0", r.key("Hits").Value)
		}
	}
}

func TestLoadedWhileShown(t *testing.T) {
	tree := fixture.Guard()
	r := newRig(t, tree, Options{})
	options := btsave.Options{
		ID:     func(e donburi.Entity) (uint64, bool) { return uint64(e), true },
		Entity: func(id uint64) (donburi.Entity, bool) { return donburi.Entity(id), true },
		Trees:  []*bt.Tree{tree},
	}
	r.run(1)
	r.Pause()
	data, err := btsave.Save(r.game.System, options)
	require.NoError(t, err)
	r.Resume()
	r.run(9)
	require.NoError(t, btsave.Load(r.game.System, data, options))
	r.run(1)
	assert.True(t, r.look("Aim").Running)
	assert.False(t, r.Agent().Paused(), "the inspector's pause is not saved")
	r.run(1)
	assert.Equal(t, "Patrol entered", r.texts()[len(r.texts())-1])
}

func TestRestoreBringsBackADetachedAgent(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.run(1)
	restore := r.snapshot()
	r.guard.Detach()
	r.run(1)
	require.True(t, r.Gone())
	restore()
	r.run(3)
	assert.False(t, r.Gone())
	assert.Contains(t, r.texts(), "Patrol entered")
}

func TestRestoreDuringAPauseOfTheAgentAlone(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	restore := r.snapshot()
	r.Pause()
	restore()
	r.Tick()
	assert.True(t, r.Agent().Paused())
	r.Resume()
	assert.False(t, r.Agent().Paused())
}
