package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btrecord"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

const sentry = `
types: {Shoot: {kind: task}}
keys: {Danger: bool, Word: string}
trees:
  Sentry:
    type: Selector
    children:
      - type: Sequence
        name: "Fight: \e[2J #now"
        decorators: [{type: IsSet, key: Danger, aborts: both}, {type: Compare, key: Word, op: "!=", value: "$$x, y"}]
        children: [{type: Subtree, tree: Aim, map: {Time: 300ms}}, {type: Shoot}]
      - {type: Wait, name: Rest, time: 1s}
  Aim:
    keys: {Time: duration}
    root: {type: Wait, name: Aim, time: $Time}
`

// recordSentries leaves run.rec and sentry.yaml in the folder. Aki is in danger from update 5 on, and Ren never.
func recordSentries(t *testing.T, updates int, o btrecord.Options) {
	registry := treefile.NewRegistry()
	registry.Add("Shoot", "Shoots.", bt.Do("Shoot", func(*bt.Context) bt.Result { return bt.Succeeded }))
	library, err := registry.Load(fstest.MapFS{"sentry.yaml": {Data: []byte(sentry)}})
	require.NoError(t, err)
	world, names := donburi.NewWorld(), map[donburi.Entity]string{}
	system, tree := bt.New(world), library.MustTree("Sentry")
	o.Name = func(e donburi.Entity) string { return names[e] }
	recorder := btrecord.New(system, o)
	var agents []bt.Agent
	for _, name := range []string{"Aki", "Ren"} {
		e := world.Create(donburi.NewTag())
		names[e], agents = name, append(agents, system.Attach(world.Entry(e), tree))
	}
	for update := 1; update <= updates; update++ {
		if update == 5 {
			danger, _ := tree.Schema().Key("Danger")
			word, _ := tree.Schema().Key("Word")
			danger.Assign(agents[0], true)
			word.Assign(agents[0], "$a\n}\x1b")
		}
		system.Update(100 * time.Millisecond)
	}
	inFolder(t, map[string]string{"sentry.yaml": sentry})
	require.NoError(t, recorder.WriteFile("run.rec"))
}

func TestReplayPrintsEvents(t *testing.T) {
	recordSentries(t, 20, btrecord.Options{})
	all := kinome(t, "replay", "run.rec")
	assert.Contains(t, all.out, "1 0.100s Aki enter Rest\n1 0.100s Ren enter Selector\n")
	assert.Contains(t, all.out, `5 0.500s Aki enter Fight: \x1b[2J #now`)
	assert.NotContains(t, all.out, "\x1b")
	assert.Equal(t, outcome{out: "@1 Aki, tree Sentry\n@2 Ren, tree Sentry\n"}, kinome(t, "replay", "run.rec", "--list"))

	some := kinome(t, "replay", "run.rec", "--agent", "Ren", "--from", "2", "--to", "1.1s", "--json")
	first, _, _ := strings.Cut(some.out, "\n")
	assert.JSONEq(t, `{"update": 11, "time": 1.1, "agent": "Ren", "id": 2, "kind": "exit", "node": "Selector/Rest", "result": "succeeded", "text": "exit Rest succeeded"}`, first)
	for line := range strings.Lines(kinome(t, "replay", "run.rec", "--json").out) {
		assert.True(t, json.Valid([]byte(line)), line)
	}
}

func mustPassAsAScenario(t *testing.T, args ...string) outcome {
	written := kinome(t, append([]string{"replay", "run.rec", "--agent", "Aki", "--scenario"}, args...)...)
	require.Zero(t, written.code, written.err)
	require.NoError(t, os.WriteFile("aki.yaml", []byte(written.out), 0o666))
	tested := kinome(t, "test", "aki.yaml")
	require.Zero(t, tested.code, tested.out+tested.err+written.out)
	return written
}

func TestReplayWritesAScenarioThatPasses(t *testing.T) {
	recordSentries(t, 20, btrecord.Options{})
	written := mustPassAsAScenario(t).out
	assert.Contains(t, written, "{type: Stub, name: Shoot, for: Shoot}")
	assert.Contains(t, written, "{type: Wait, name: Aim, time: $Aim.Time}")
	assert.Contains(t, written, "\n  8 exit Aim succeeded\n")

	require.NoError(t, os.WriteFile("aki.yaml", []byte(strings.Replace(written, "default: 300ms", "default: 400ms", 1)), 0o666))
	assert.Equal(t, exitFailure, kinome(t, "test", "aki.yaml").code, "the built-ins are real")
	assert.Contains(t, mustPassAsAScenario(t, "--from", "0.9s", "--to", "15").out, "in updates 11 to 15")
}

func TestAScenarioStartsWithinWhatARecorderStillHas(t *testing.T) {
	recordSentries(t, 5000, btrecord.Options{Memory: 1})
	assert.NotContains(t, mustPassAsAScenario(t).out, "in updates 1 to")
}

func TestWhatIfSaysWhereTheRunsPart(t *testing.T) {
	recordSentries(t, 20, btrecord.Options{})
	for edit, want := range map[[2]string]string{
		{"time: 1s", "time: 2s"}:         "The runs are the same, in updates 1 to 20.\n",
		{"name: Rest", "name: Nap"}:      "The runs are the same, in updates 1 to 20.\n",
		{"Time: 300ms", "Time: 200ms"}:   "The runs part in update 7, at 0.700s.\n  recorded: nothing more in that update\n  edited:   exit Aim succeeded\n",
		{"aborts: both", "aborts: self"}: "The runs part in update 5, at 0.500s.\n  recorded: exit Rest aborted\n  edited:   nothing more in that update\n",
	} {
		require.NoError(t, os.WriteFile("edited.yaml", []byte(strings.Replace(sentry, edit[0], edit[1], 1)), 0o666))
		expected := outcome{out: want}
		if strings.Contains(want, "the same") {
			expected.err = "note: an edit to Shoot would not show, since only the game knows what that does\n"
		}
		assert.Equal(t, expected, kinome(t, "replay", "run.rec", "--agent", "Aki", "--what-if", "edited.yaml"), edit)
	}
}

func TestReplayExplainsWhatIsWrong(t *testing.T) {
	recordSentries(t, 20, btrecord.Options{})
	data, err := os.ReadFile("run.rec")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("short.rec", data[:len(data)/2], 0o666))
	require.NoError(t, os.WriteFile("bad.rec", bytes.Replace(data, []byte("Ren"), []byte("Ron"), 1), 0o666))
	require.NoError(t, os.WriteFile("huge.rec", data, 0o666))
	require.NoError(t, os.Truncate("huge.rec", 2<<30))
	for call, message := range map[string]string{
		"short.rec":                            "cut short",
		"bad.rec":                              "bad.rec: the recording is damaged",
		"huge.rec":                             "the limit is 1088 MiB",
		"sentry.yaml":                          "is no recording",
		"run.rec --agent Akki":                 `did you mean "Aki"?`,
		"run.rec --from soon":                  "takes an update such as 120",
		"run.rec --from 9 --to 2":              "is after",
		"run.rec --scenario":                   "choose one",
		"run.rec --scenario -a Aki --from 900": "tries its root",
	} {
		assert.Contains(t, kinome(t, strings.Fields("replay "+call)...).err, message, call)
	}
}
