package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const (
	napTree     = "format: 1\ntrees:\n  Main: {type: Wait, name: Nap, time: 1s}\n"
	napScenario = napTree + "run: {step: 1s, updates: 1}\n"
)

func TestRunPrintsTheTraceAndNothingElse(t *testing.T) {
	trace := "1 enter Watch\n2 exit Watch aborted\n2 enter Attack\n3 exit Attack aborted\n3 enter Flee\n"
	assert.Equal(t, outcome{out: trace}, kinome(t, "run", guardScenario))
}

func TestRunExplainsAShortOrEmptyTrace(t *testing.T) {
	inFolder(t, map[string]string{"nameless.yaml": "format: 1\ntrees: {Main: {type: Idle}}\n"})
	r := kinome(t, "run", "nameless.yaml")
	assert.Equal(t, exitSuccess, r.code)
	assert.Empty(t, r.out)
	assert.Contains(t, r.err, `no "run" section`)
	assert.Contains(t, r.err, "that have a name")
	assert.Equal(t, outcome{code: exitFailure, err: ".: it is a folder; name one file in it\n"}, kinome(t, "run", "."))
}

func TestTestPrintsEachFirstDifferenceAndEndsWithTheCount(t *testing.T) {
	inFolder(t, map[string]string{
		"good.yaml":     napScenario + "expect: |\n  1 enter Nap\n",
		"wrong.yaml":    napScenario + "expect: |\n  1 enter Run\n  2 enter Hide\n",
		"misspelt.yaml": napScenario + "expcet: |\n  1 enter Nap\n",
		"garbled.yaml":  "{[",
		"tryout.yaml":   napScenario,
		"tree.yaml":     napTree,
	})
	r := kinome(t, "test", ".")
	assert.Equal(t, exitFailure, r.code)
	assert.Regexp(t, `FAIL wrong.yaml\n  wrong.yaml:6:.*"1 enter Run".*"1 enter Nap"\n`, r.out)
	assert.NotContains(t, r.out, "Hide")
	assert.Contains(t, r.out, "FAIL misspelt.yaml")
	assert.Contains(t, r.out, "FAIL garbled.yaml")
	assert.True(t, strings.HasSuffix(r.out, "\n1 passed, 3 failed\n"), r.out)
	assert.Equal(t, "note: tryout.yaml is left out, since it has no \"expect\" section\n", r.err)

	assert.Equal(t, exitFailure, kinome(t, "test", "tree.yaml").code, "a file that is named must be a test")
}

func TestFindingNoTestIsAFailure(t *testing.T) {
	inFolder(t, map[string]string{"tree.yaml": napTree})
	r := kinome(t, "test", ".")
	assert.Equal(t, exitFailure, r.code)
	assert.Contains(t, r.err, "no scenario was found")
}

func TestAFolderMayHoldATreeThatLoadsOnlyWithItsStubs(t *testing.T) {
	for _, flags := range []string{"", "--crowd 5", "--reload", "--restore", "--crowd=3 --restore --reload"} {
		args := append([]string{"test", "testdata"}, strings.Fields(flags)...)
		assert.Equal(t, outcome{out: "1 passed, 0 failed\n"}, kinome(t, args...), flags)
	}
}

func TestTheCrowdIsReallyThere(t *testing.T) {
	// Tokens are the one thing by which other agents may change a trace.
	inFolder(t, map[string]string{"token.yaml": `format: 1
trees:
  Main: {type: Idle, name: Hold, decorators: [{type: Token, group: only, size: 1}]}
run: {step: 1s, updates: 1}
expect: 1 enter Hold
`})
	assert.Equal(t, exitSuccess, kinome(t, "test", "token.yaml").code)
	assert.Equal(t, exitFailure, kinome(t, "test", "token.yaml", "--crowd", "40").code)
}

func TestRunPicksATreeByName(t *testing.T) {
	inFolder(t, map[string]string{"two.yaml": `
format: 1
keys: {Go: bool}
trees:
  First: {type: Idle, name: Stand, decorators: [{type: IsSet, key: Go}]}
  Second: {type: Idle, name: Sit}
run: {updates: 1, events: [{update: 1, set: {Go: true}}]}
`})
	assert.Equal(t, outcome{out: "1 enter Stand\n"}, kinome(t, "run", "two.yaml", "--tree", "First"))
	r := kinome(t, "run", "two.yaml", "--tree", "Second")
	assert.Equal(t, "1 enter Sit\n", r.out)
	assert.Contains(t, r.err, "left out")
	r = kinome(t, "run", "two.yaml", "-t", "Secnd")
	assert.Equal(t, exitFailure, r.code)
	assert.Contains(t, r.err, `did you mean "Second"`)
}

func TestEachRunOfAFileIsATest(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": `keys: {N: int}
trees: {T: {type: Idle, name: A, decorators: {type: IsSet, key: N}}}
run:
  - {name: waits, expect: []}
  - {name: starts, events: {update: 2, set: {N: 1}}, checks: {update: 2, that: N == 2}}
  - {name: forgotten}`})
	r := kinome(t, "test", ".")
	assert.Regexp(t, `(?s)^FAIL a.yaml: starts\n  a.yaml:5:\d+: after update 2, N == 2 is false.*FAIL a.yaml: forgotten\n.*1 passed, 2 failed\n$`, r.out)
	assert.Equal(t, outcome{out: "2 enter A\n"}, kinome(t, "run", "a.yaml", "--scenario", "starts"))
	assert.Contains(t, kinome(t, "run", "a.yaml").err, "first of 3 runs")
	assert.Contains(t, kinome(t, "run", "a.yaml", "-s", "start").err, `did you mean "starts"?`)
}

func TestNoCommandPrintsControlCharactersRaw(t *testing.T) {
	const odd = `\e[2J\x9b\a\r\nforged`
	inFolder(t, map[string]string{
		"game.yaml": `types: {"K` + odd + `": {kind: task, help: "` + odd + `", properties: {"p` + odd + `": {type: string, default: "` + odd + `"}}}}`,
		"good.yaml": `{keys: {"U` + odd + `": int}, trees: {"T` + odd + `": {type: "K` + odd + `", name: "` + odd + `"}}, run: {name: "` + odd + `"}, expect: x}`,
		"bad.yaml":  `{keys: {"A` + odd + `": int}, include: "` + odd + `", trees: {T: {type: Wait, time: "A` + odd + `"}}}`,
	})
	for _, call := range []string{"check .", "check --json .", "run good.yaml", "run bad.yaml", "test good.yaml bad.yaml", "draw good.yaml", "draw good.yaml -t X", "nodes", "schema"} {
		r := kinome(t, append(strings.Fields(call), "-c", "game.yaml")...)
		assert.Contains(t, r.out+r.err, "forged", call)
		assert.NotRegexp(t, `[\x00-\x08\x0b-\x1f\x7f-\x{9f}]|\nforged`, r.out+r.err, call)
	}
}
