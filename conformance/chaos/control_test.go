package chaos

import (
	"testing"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/record"
)

// The twin gets all that a link does to a game which it only watches: snapshots, breakpoints, following, counting and timing.
func TestALinkedTwinAgrees(t *testing.T) {
	eachGame(t, *games/2, func(t *testing.T, seed uint64) {
		want := newGame(t, seed, load(t, seed)).play(func(*game) {})
		twin := newGame(t, seed, load(t, seed))
		control.AllowRewind(twin.system, func() control.Restore { return nil })
		tool, stopwatch, round := control.New(twin.system, nil), control.Stopwatch{}, 0
		tool.SetStops([]control.Stop{
			{ID: 1, On: control.OnAbort, Tree: "Main", Steps: []int{0}},
			{ID: 2, On: control.OnKey, Tree: "Main", Text: "Food"},
			{ID: 3, On: control.OnExpression, Tree: "Main", Holds: func(a bt.Agent) bool { return alarm.Get(a) }},
		})
		compare(t, "linked", want, twin.play(func(g *game) {
			round++
			tool.Observe()
			tool.Recorder().History(record.ID(round % 5))
			tool.Crowd(record.Census{Tree: "Main"}, &stopwatch)
			stopwatch.TimeNextUpdate(g.system)
			tool.Resume()
		}))
	})
}
