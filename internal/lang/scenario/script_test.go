package scenario

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/stubs"
)

const sheep = `key-types: {mood: {enum: [calm, cross]}}
keys: {Mood: mood, Say: string, Threat: entity, Hit: message}
types: {Kick: {kind: task}}
trees:
  Other: {type: Idle}
  Sheep:
    type: Selector
    children:
      - {type: Kick, name: "Kick: #1", decorators: [{type: If, expr: "Mood == cross and distance(self, Threat) < 5", aborts: both}]}
      - {type: Idle, name: Graze}
`

func TestAScriptIsWrittenAsTheScenarioThatItPlays(t *testing.T) {
	fsys := fstest.MapFS{"ai/sheep.yaml": {Data: []byte(sheep)}}
	registry, err := stubs.Registry(fsys)
	require.NoError(t, err)
	script := Script{
		Tree: "Sheep", Step: "50ms", Updates: 4, At: &[2]float64{1, 2},
		Entities: map[string]Entity{"wolf": {At: [2]float64{50, 0}}},
		Stubs:    map[string]Values{"Kick": {"after": "never"}},
		Events: []Event{
			{Update: 2, Set: Values{"Mood": "cross", "Say": "a, b: {c}\n", "Threat": "wolf"}, Send: Values{"Hit": nil}, Move: map[string][2]float64{"wolf": {2, 2}}},
			{Update: 4, Finish: map[string]bt.Result{"Kick": bt.Failed}, Remove: []string{"wolf"}},
		},
		Checks: []Assertion{{Update: 2, That: "Mood > calm"}},
	}
	run, err := script.Start(fsys, "ai/sheep.yaml", registry)
	require.NoError(t, err)
	for update := 1; update <= script.Updates; update++ {
		require.NoError(t, run.Prepare())
		mood, _ := run.Agent().Tree().Schema().Key("Mood")
		assert.Equal(t, update >= 2, mood.IsSet(run.Agent()), "an event shows before its update")
		require.NoError(t, run.Step())
		script.Expect = append(script.Expect, run.Lines()...)
	}
	require.Equal(t, []string{"1 enter Graze", "2 exit Graze aborted", "2 enter Kick: #1"}, script.Expect[:3])

	text, err := script.YAML("../ai/sheep.yaml")
	require.NoError(t, err)
	t.Log(string(text))
	assert.Contains(t, string(text), "\n    - {update: 4, finish: {Kick: failed}, remove: [wolf]}\n")
	assert.Contains(t, string(text), "\nexpect: |\n  1 enter Graze\n")
	fsys["tests/kick.yaml"] = &fstest.MapFile{Data: text}
	file, err := OpenFS(fsys, "tests/kick.yaml")
	require.NoError(t, err)
	assert.NoError(t, file.Test(Mode{Crowd: 2, Restore: true, Reload: true}))
}

func TestAFailureHasItsPlaceAndUpdate(t *testing.T) {
	const tree = "keys: {N: int}\ntrees: {T: {type: Sequence, children: [{type: Add, key: N, amount: 2}, {type: Idle, name: A}]}}\n"
	for run, want := range map[string]string{
		"run: {checks: [{update: 1, that: N == 2}, {update: 3, that: N + 1 > 3}]}": "3 a.yaml:3:61: after update 3, N + 1 > 3 is false: 2 + 1 = 3",
		"run: {expect: [1 enter A, 4 exit A failed]}":                              `4 a.yaml:3:27: line 2 of the trace: expected "4 exit A failed"`,
		"run: {expect: [1 enter A], events: {update: 2, finish: {A: failed}}}":     `2 a.yaml:3:57: no Stub called "A" is running`,
	} {
		f, err := open(tree + run)
		require.NoError(t, err)
		var failure *Failure
		require.ErrorAs(t, f.Test(Mode{}), &failure)
		assert.Contains(t, fmt.Sprint(failure.Update, " ", failure), want)
	}
}

func TestARunSeesNoOtherRunsEntities(t *testing.T) {
	f, err := open("trees: {T: {type: Idle}}\nrun: [{entities: {a: }}, {entities: {b: }}, {entities: {c: }}]")
	require.NoError(t, err)
	run, err := f.Scenarios[2].Start(Mode{})
	require.NoError(t, err)
	assert.Equal(t, []string{"c"}, slices.Collect(maps.Keys(run.Entities())))
	assert.Equal(t, 2, run.Agent().System().World().Len())
}
