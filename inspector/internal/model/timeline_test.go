package model

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/fixture"
	"github.com/kinome/kinome/internal/debugger/record"
)

func TestTimelineTellsTheStory(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.game.Spawn(fixture.Big(1))
	r.run(10)
	fixture.Danger.Set(r.guard, true)
	r.run(1)
	assert.Equal(t, []string{
		"Guard entered", "Look ran", "Flee refused by IsSet", "Attack entered", "Aim entered", "Look ran",
		"Aim succeeded", "Strike entered", "Hits = 1, by Strike", "Strike succeeded", "Attack succeeded", "Guard succeeded",
		"Guard entered", "Flee refused by IsSet", "Attack refused by Cooldown", "Patrol entered", "Look ran",
		"Danger = true, by the game", "IsSet on Flee aborts Patrol", "Patrol aborted", "Flee entered",
	}, r.texts())
	assert.Equal(t, 7, r.Rows()[16].Repeats, "Look ran in updates 4 to 11")
}

func TestScrubbingShowsThePast(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.run(10)
	r.scrubTo("Strike entered")
	assert.True(t, r.Paused())
	assert.True(t, r.Frame().Partial)
	assert.True(t, r.look("Strike").Running, "a task that ended in the update in which it began")
	assert.Equal(t, "0", r.key("Hits").Value)

	r.ScrubBy(1)
	assert.Equal(t, "1", r.key("Hits").Value)
	assert.Equal(t, "Strike", r.key("Hits").Write.Writer)

	r.scrubTo("Patrol entered")
	assert.False(t, r.Frame().Partial)
	assert.Equal(t, 3, r.Frame().At.Update)
	assert.Contains(t, r.Why(r.place("Attack")), "restart in 2.0s")

	r.ScrubBy(-1000)
	assert.False(t, r.look("Attack").Entered)
	r.ScrubBy(1000)
	assert.Contains(t, r.Why(r.place("Attack")), "restart in 1.3s")
}

// However few events are kept and however seldom the model looks, each moment must be as a tracer saw it.
func TestEveryKeptMomentIsTrue(t *testing.T) {
	for _, history := range []int{1, 2, 7, 50} {
		r, random := newRig(t, fixture.Guard(), Options{History: history}), rand.New(rand.NewPCG(1, uint64(history)))
		r.Holding()
		truth, entered := map[record.Cursor]string{}, map[string]bool{}
		describe := func(hits any, isEntered func(string) bool) string {
			return fmt.Sprintln(hits, slices.DeleteFunc([]string{"Guard", "Flee", "Attack", "Aim", "Strike", "Patrol"}, func(n string) bool { return !isEntered(n) }))
		}
		at, update := record.Cursor{}, 1
		r.game.Trace(func(e bt.Event) {
			if e.Kind == bt.EventEnter || e.Kind == bt.EventExit {
				entered[e.Place.Name()] = e.Kind == bt.EventEnter
			}
			if at.Update != update {
				at = record.Cursor{Update: update}
			}
			at.Event++
			truth[at] = describe(fixture.Hits.Get(r.guard), func(n string) bool { return entered[n] })
		})
		for range 100 {
			for range 1 + random.IntN(8) {
				fixture.Danger.Set(r.guard, random.IntN(6) == 0)
				r.game.Update(fixture.Step)
				update++
			}
			r.Refresh()
			require.LessOrEqual(t, len(r.Rows()), history)
			for _, row := range slices.Clone(r.Rows()) {
				r.ScrubTo(row.At)
				require.Equal(t, truth[row.At], describe(r.key("Hits").Value, func(n string) bool { return r.look(n).Entered }))
			}
			r.Resume()
		}
	}
}
