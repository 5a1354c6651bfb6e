package chaos

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/debugger/record/replay"
	"github.com/kinome/kinome/internal/lang/scenario"
)

func eachGame(t *testing.T, count uint64, test func(t *testing.T, seed uint64)) {
	for seed := range count {
		if *onlyGame < 0 || uint64(*onlyGame) == seed {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				test(t, seed)
			})
		}
	}
}

func filed(t testing.TB, recorder *record.Recorder) *record.Recording {
	var file bytes.Buffer
	_, err := recorder.WriteTo(&file)
	require.NoError(t, err)
	recording, err := record.Open(file.Bytes())
	require.NoError(t, err)
	return recording
}

// The twin is recorded, watched, rolled back and reloaded, and what has been recorded must add up to how its agents stand.
func TestARecordedTwinAgrees(t *testing.T) {
	eachGame(t, *games/2, func(t *testing.T, seed uint64) {
		want := newGame(t, seed, load(t, seed)).play(func(*game) {})
		twin := newGame(t, seed, load(t, seed))
		recorder, round := record.New(twin.system, record.Options{}), 0
		compare(t, "recorded", want, twin.play(func(g *game) {
			round++
			if round%3 == 0 && !g.byHand {
				g.rollBack()
			}
			if round%7 == 0 {
				g.reload()
			}
			recorder.History(record.ID(round % 5))
			if round%10 == 0 {
				g.checkRecording(recorder)
			}
		}))
	})
}

func (g *game) checkRecording(recorder *record.Recorder) {
	recording := filed(g.t, recorder)
	for a := range g.system.Agents() {
		history, err := recording.History(recorder.ID(a))
		require.NoError(g.t, err)
		frame := history.Now()
		require.Equal(g.t, []bool{a.Paused(), a.Stopped(), false}, []bool{frame.Paused, frame.Stopped, frame.Gone})
		_, places := record.Describe(a)
		require.Len(g.t, frame.Tree.Places, len(places))
		for i, p := range places {
			state, look := a.State(p), frame.Look(frame.Tree.Places[i])
			require.Equal(g.t, p.Path(), frame.Tree.Places[i].Path)
			require.Equal(g.t, []bool{state.Running, state.Disabled}, []bool{look.Running, look.Disabled}, p.Path())
		}
		for _, key := range frame.Keys {
			if live, ok := a.Tree().Schema().Key(key.Name); ok && (key.Form == record.FormInt || key.Form == record.FormBool) {
				require.Equal(g.t, fmt.Sprint(valueOf(live, a)), key.Exact, key.Name)
			}
		}
	}
}

func valueOf(key bt.AnyKey, a bt.Agent) any {
	if number, ok := bt.As[int](key); ok {
		return number.Get(a)
	}
	return key.IsSet(a)
}

func TestEveryAgentsRunBecomesAScenarioThatPasses(t *testing.T) {
	eachGame(t, *games/4, func(t *testing.T, seed uint64) {
		g := newGame(t, seed, load(t, seed))
		g.byHand, g.onlyUpdates = false, true
		recorder := record.New(g.system, record.Options{})
		g.play(func(*game) {})
		recording := filed(t, recorder)
		for _, agent := range recording.Agents {
			history, err := recording.History(agent.ID)
			require.NoError(t, err)
			written, err := replay.Write(history, replay.Span{})
			isTry := func(e record.Event) bool { return e.Kind <= bt.EventRefuse }
			if !slices.ContainsFunc(history.Events, isTry) { // it never had a turn
				continue
			}
			if !assert.NoError(t, err, "agent %d", agent.ID) {
				continue
			}
			if !bytes.Contains(written.Text, []byte("Resume")) { // whose bookmark may be older than the scenario
				assert.Empty(t, written.Shortfall, "agent %d", agent.ID)
			}
			file, err := scenario.OpenFS(fstest.MapFS{"run.yaml": {Data: written.Text}}, "run.yaml")
			require.NoError(t, err)
			assert.NoError(t, file.Test(scenario.Mode{}), "agent %d", agent.ID)
		}
	})
}
