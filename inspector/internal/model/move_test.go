package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btrecord"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/fixture"
	"github.com/kinome/kinome/internal/debugger/control"
)

func TestMovingKeepsThePauseTheAgentAndTheBreakpoints(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.Select(r.game.Spawn(fixture.Guard()))
	r.Marks.ToggleBreak(r.place("Strike"), OnEnter)
	r.Holding()
	r.Pause()

	r.game.Close()
	r.run(1)
	r.game = fixture.New()
	r.game.Spawn(fixture.Guard())
	second := r.game.Spawn(fixture.Guard())
	r.MoveTo(r.game.System)
	r.run(3)
	assert.Equal(t, second, r.Agent())
	assert.Equal(t, `open agent="Guard #2" paused update=0`, r.String())
	r.Resume()
	r.run(9)
	assert.Equal(t, "Strike entered", r.Text(r.Hit()))

	other := fixture.New()
	other.Spawn(fixture.Big(1))
	other.Spawn(fixture.Big(1))
	r.MoveTo(other.System)
	assert.False(t, r.HasAgent(), "a stranger is not taken for it")
}

func TestMovingFindsANamesake(t *testing.T) {
	names := map[bt.Agent]string{}
	r := newRig(t, fixture.Guard(), Options{Name: func(a bt.Agent) string { return names[a] }})
	names[r.guard] = "Aki"
	r.run(1)
	next := fixture.New()
	goro, aki := next.Spawn(fixture.Guard()), next.Spawn(fixture.Guard())
	names[goro], names[aki] = "Goro", "Aki"
	r.MoveTo(next.System)
	assert.Equal(t, aki, r.Agent())
}

// rewindable has played ten updates.
func rewindable(t *testing.T) rig {
	r := newRig(t, fixture.Guard(), Options{})
	btrecord.AllowRewind(r.game.System, func() int { return 0 }, func(int) func(donburi.Entity) donburi.Entity { return nil })
	r.run(10)
	return r
}

func TestScrubbingMovesAGameThatAllowsIt(t *testing.T) {
	r := rewindable(t)
	story := r.texts()
	r.scrubTo("Aim entered")
	r.run(2)
	assert.Equal(t, 1, r.Updates())
	assert.Zero(t, fixture.Hits.Get(r.Agent()))
	r.scrubTo("Patrol entered")
	assert.Equal(t, 3, r.Updates(), "the future is kept")
	r.ShowPresent()
	assert.Equal(t, 10, r.Updates())
	assert.Equal(t, story, r.texts())

	r.Marks.ToggleBreak(r.place("Strike"), OnEnter)
	r.scrubTo("Aim entered")
	r.Resume()
	r.run(9)
	assert.Equal(t, 3, r.Updates(), "a breakpoint is hit again")
	assert.Equal(t, story[:len(r.texts())], r.texts())
}

func TestResumingGoesOnWithAnEditInForce(t *testing.T) {
	r := rewindable(t)
	r.scrubTo("Aim entered")
	require.NoError(t, r.BeginEdit("Danger"))
	require.NoError(t, r.Edit("Danger", "true"))
	r.Resume()
	r.run(9)
	assert.Equal(t, 10, r.Updates())
	assert.Subset(t, r.texts(), []string{"Aim entered", "Danger = true, by you", "Flee entered"})
	assert.NotContains(t, r.texts(), "Strike entered")
}

func TestFollowsWhatTheEditorDoes(t *testing.T) {
	r := rewindable(t)
	editor := control.New(r.game.System, nil)
	editor.Watch(true)
	require.NoError(t, editor.Rewind(2))
	r.run(1)
	assert.True(t, r.look("Aim").Running)
	r.SetOpen(false)
	assert.True(t, r.Holding(), "closing ends only the inspector's own pause")
	r.SetOpen(true)
	editor.Resume()
	r.run(2)
	assert.True(t, r.look("Patrol").Running)
}
