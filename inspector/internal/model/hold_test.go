package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/inspector/internal/fixture"
)

func TestPauseAndStep(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.run(2)
	r.TogglePause()
	r.run(5)
	assert.Equal(t, 2, r.Updates())
	assert.False(t, r.guard.Paused(), "a game that holds has its state left alone")
	r.Step()
	r.run(5)
	assert.Equal(t, 3, r.Updates())
	r.TogglePause()
	r.run(5)
	assert.Equal(t, 8, r.Updates())
	r.Pause()
	r.SetOpen(false)
	assert.False(t, r.Holding())
}

func TestStepWaitsForTheGameToMove(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.Holding()
	r.Step()
	r.Tick()
	require.False(t, r.Holding())
	r.guard.TakeTurn(fixture.Step)
	assert.False(t, r.Holding(), "the answer lasts for the tick")
	r.Tick()
	assert.True(t, r.Holding())
}

func TestGameThatDoesNotHoldHasTheAgentPaused(t *testing.T) {
	for _, asks := range []bool{false, true} {
		r := newRig(t, fixture.Guard(), Options{})
		other := r.game.Spawn(fixture.Guard())
		run := func() {
			for range 5 {
				if r.Tick(); asks {
					r.Holding()
				}
				r.game.Update(fixture.Step)
			}
		}
		run()
		r.Pause()
		run()
		stood := r.guard.Now()
		assert.Less(t, stood, 7*fixture.Step)
		r.Step()
		run()
		assert.Equal(t, fixture.Step, (r.guard.Now() - stood).Round(fixture.Step))
		r.Select(other)
		assert.False(t, r.guard.Paused())
		assert.True(t, other.Paused())
		r.SetOpen(false)
		assert.False(t, other.Paused())
	}
}

func TestTheGamesOwnPauseIsLeftAlone(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.guard.Pause()
	r.Pause()
	r.Resume()
	r.Refresh()
	assert.True(t, r.guard.Paused())
	assert.Equal(t, "paused", r.Standstill())
}

func TestBreakpoints(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{Record: true})
	r.Marks.ToggleBreak(r.place("Strike"), OnEnter)
	r.Marks.ToggleBreak(r.place("Patrol"), OnAbort)
	r.SetOpen(false)
	r.run(10)
	assert.Equal(t, 3, r.Updates())
	assert.True(t, r.IsOpen())
	assert.Equal(t, "Strike entered", r.Text(r.Hit()))
	assert.Same(t, r.place("Strike"), r.Marks.Selected(r.Frame()))

	r.Resume()
	r.run(50)
	assert.Equal(t, 23, r.Updates(), "when the cooldown ends")
	assert.Equal(t, "Patrol aborted", r.Text(r.Hit()))

	r.Marks.ToggleBreak(r.place("Strike"), OnEnter)
	r.Marks.ToggleBreak(r.place("Patrol"), OnAbort)
	r.Resume()
	r.run(50)
	assert.Equal(t, 73, r.Updates())
}
