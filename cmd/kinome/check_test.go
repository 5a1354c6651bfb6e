package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/lang/document"
)

const fourMistakes = `format: 1
keys: {Target: bool, Spare: int}
types:
  Near: {kind: decorator}
trees:
  Main:
    type: Selector
    children:
      - type: Stub
        name: Attack
        decorators:
          - {type: IsSet, key: Target, aborts: both}
          - {type: Near}
      - type: SimpleParallel
        finish: delayed
        children: [{type: Stub}, {type: Stub, name: Hum, after: never}]
  Rest: {type: Sequence, children: [{type: Idle}, {type: Wait}]}
`

func TestWarningsFailOnlyWhenStrict(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": fourMistakes})
	r := kinome(t, "check", "a.yaml")
	assert.Equal(t, exitSuccess, r.code)
	assert.Equal(t, "1 file checked: 0 errors, 4 warnings\n", r.out)
	lines := strings.Split(strings.TrimSpace(r.err), "\n")
	require.Len(t, lines, 4)
	for i, want := range []string{`2:\d+: warning: .*"Spare"`, `13:\d+: warning: .*beside a gate`, `14:\d+: warning: .*never ends`, `17:\d+: warning: .*can never run`} {
		assert.Regexp(t, `^a\.yaml:`+want, lines[i])
	}
	r.code = exitFailure
	assert.Equal(t, r, kinome(t, "check", "a.yaml", "--strict"))
}

func TestCheckGoesThroughEveryFileAndTellsEachFaultOnce(t *testing.T) {
	inFolder(t, map[string]string{
		"trees/a.yaml":          "format: 1\ninclude: [deep/broken.yml]\n",
		"trees/deep/broken.yml": "format: 1\ntrees:\n  A: {type: Wiat}\n  B: {type: Wait, tyme: 1s}\n",
		"trees/odd.yaml":        fourMistakes,
		"trees/other.yaml":      "format: 1\ninclude: [odd.yaml]\n",
		"trees/notes.txt":       "no tree",
	})
	r := kinome(t, "check", "absent.yaml", "trees", "./trees/a.yaml")
	assert.Equal(t, exitFailure, r.code)
	assert.Equal(t, "5 files checked: 3 errors, 4 warnings\n", r.out)
	assert.Equal(t, 7, strings.Count(r.err, "\n"))
	assert.Regexp(t, `trees/deep/broken.yml:3:13: .*"Wait"`, r.err)
}

func TestAGamesTypesNeedItsCatalogue(t *testing.T) {
	r := kinome(t, "check", guardTree)
	assert.Equal(t, exitFailure, r.code)
	assert.Contains(t, r.err, `unknown type "Strike"`)

	r = kinome(t, "check", "testdata", "--catalogue", "absent.yaml")
	assert.Equal(t, exitFailure, r.code)
	assert.Equal(t, 1, strings.Count(r.err, "\n"))
}

func TestOnlyOneWorkedScenarioShowsAMistake(t *testing.T) {
	r := kinome(t, "check", "../../testdata/scenarios")
	assert.Contains(t, r.out, "0 errors, 1 warning")
	assert.Contains(t, r.err, "jump-that-leads-nowhere.yaml")
}

func TestCheckPrintsJSON(t *testing.T) {
	inFolder(t, map[string]string{"good.yaml": "format: 1", "a.yaml": "trees: {T: {type: Wait, time: 5}}", "broken.yaml": "a: [", "empty/notes.txt": ""})
	assert.Equal(t, outcome{out: "[]\n"}, kinome(t, "check", "--json", "good.yaml"))
	r := kinome(t, "check", "--json", "a.yaml")
	assert.Equal(t, exitFailure, r.code)
	assert.JSONEq(t, `[{"severity": "error", "file": "a.yaml", "line": 1, "column": 31, "endLine": 1, "endColumn": 32, "tree": "T",
		"cause": "Wait's time has no unit: \"5\"", "remedy": "write 5s for seconds or 5ms for milliseconds",
		"fix": {"title": "Change to 5s", "line": 1, "column": 31, "endLine": 1, "endColumn": 32, "text": "5s"}}]`, r.out)
	for _, args := range [][]string{{"absent.yaml"}, {"empty"}, {"broken.yaml"}, {"good.yaml", "-c", "broken.yaml"}} {
		r := kinome(t, append([]string{"check", "--json"}, args...)...)
		var problems []document.Problem
		assert.NoError(t, json.Unmarshal([]byte(r.out), &problems), args)
		assert.Len(t, problems, 1, args)
		assert.Equal(t, outcome{code: exitFailure, out: r.out}, r, args)
	}
}
