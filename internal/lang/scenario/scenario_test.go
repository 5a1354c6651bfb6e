package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
)

func testFolders(t *testing.T, modes map[string]Mode, folders ...string) {
	paths, err := Find(folders...)
	require.NoError(t, err)
	for name, mode := range modes {
		t.Run(name, func(t *testing.T) {
			for _, path := range paths {
				f, err := Open(path)
				require.NoError(t, err)
				assert.NoError(t, f.Test(mode))
			}
		})
	}
}

func TestScenariosPassInEveryMode(t *testing.T) {
	testFolders(t, map[string]Mode{
		"plain": {}, "crowd": {Crowd: 20}, "restore": {Restore: true}, "reload": {Reload: true}, "all": {Crowd: 3, Restore: true, Reload: true},
	}, "../../../testdata/scenarios", "testdata")
}

// CI runs these in the slower modes too, through the command line.
func TestRandomScenariosPass(t *testing.T) {
	const folder = "../../../../shared/random-scenarios"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the random scenarios are not here")
	}
	testFolders(t, map[string]Mode{"plain": {}, "crowd": {Crowd: 5}}, folder)
}

func TestTheLanguagesScenariosPass(t *testing.T) {
	const folder = "../../../../shared/language"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the language's scenarios are not here")
	}
	testFolders(t, map[string]Mode{"plain": {}, "all": {Crowd: 3, Restore: true, Reload: true}}, folder)
}

func open(text string) (*File, error) {
	return OpenFS(fstest.MapFS{"a.yaml": {Data: []byte(text)}}, "a.yaml")
}

const twoSteps = "trees: {T: {type: Stub, name: A, after: 1s}}\nrun: {step: 1s, updates: 2}\n"

func TestTheFirstDifferenceIsReported(t *testing.T) {
	for expect, want := range map[string]string{
		"|\n  1 enter A\n\n  2 exit A failed\n  9 enter B": `a.yaml:6:1: line 2 of the trace: expected "2 exit A failed", got "2 exit A succeeded"`,
		"|\n  1 enter A": `expected the end of the trace, got "2 exit A succeeded"`,
		"":               `expected the end of the trace, got "1 enter A"`,
		"[1 enter A, 2 exit A succeeded, 2  enter  A, 3 exit A succeeded]": `expected "3 exit A succeeded", got the end of the trace`,
	} {
		f, err := open(twoSteps + "expect: " + expect)
		require.NoError(t, err)
		assert.ErrorContains(t, f.Test(Mode{}), want)
	}
	f, err := open(twoSteps)
	require.NoError(t, err)
	assert.ErrorContains(t, f.Test(Mode{}), "no `expect`")
}

func TestAFileWithoutARunSectionCanBeTried(t *testing.T) {
	f, err := open("types: {Dig: {kind: task}}\ntrees: {T: {type: Sequence, children: [{type: Wait, time: 900ms}, {type: Dig, name: Dig}]}}")
	require.NoError(t, err)
	var trace strings.Builder
	require.NoError(t, f.Run(&trace, Mode{}))
	assert.Equal(t, "10 enter Dig\n10 exit Dig succeeded\n", trace.String())
}

func TestMistakesInAScenarioHaveAPlace(t *testing.T) {
	const tree = "keys: {Danger: bool, Target: entity}\ntypes: {Strike: {kind: task}}\ntrees: {Guard: {type: Strike}}\n"
	for text, want := range map[string]string{
		"run: {step: 100}":                                    "no unit",
		"run: {step: -1s}":                                    "negative",
		"run: {update: 3}":                                    `did you mean "updates"?`,
		"run: {tree: Guadr}":                                  `did you mean "Guard"?`,
		"run: {events: [{set: {Danger: true}}]}":              "no update",
		"run: {events: [{update: 0}]}":                        "out of range",
		"run: {events: [{update: 1, set: {Dager: true}}]}":    `did you mean "Danger"?`,
		"run: {events: [{update: 1, set: {Danger: 3}}]}":      "true or false",
		"run: {events: [{update: 1, send: {Danger: 3}}]}":     "not a message",
		"run: {events: [{update: 1, remove: thief}]}":         "no key is ever given",
		"run: {events: [{update: 1, move: {thief: [1, 2]}}]}": "no key is ever given",
		"run: {at: 3}":                                        "two numbers",
		"run: {entities: {fox: {tags: Wolf}}}":                "unknown component",
		"run: {entities: {none: {}}}":                         "cannot be called",
		"run: {checks: {update: 11, that: Danger}}":           "never made",
		"run: {checks: {update: 1}}":                          "says nothing",
		"run: {checks: {update: 1, that: Dagner}}":            "Danger",
		"run: [{name: a}, {name: a}]":                         "duplicate run",
		"run: [{}, {stubs: {Strke: {}}}]":                     `did you mean "Strike"?`,
		"run: [{}, {}, {seed: x}]":                            "whole number",
		"expect: a\nrun: [{}, {}]":                            "several runs",
		"stubs: {Strke: {}}":                                  `did you mean "Strike"?`,
		"stubs: {Strike: {aftr: 1s}}":                         `did you mean "after"?`,
		"stubs: {Strike: {after: -1s}}":                       "at least 0",
		"stubs: {Strike: {result: aborted}}":                  "succeeded or failed",
		"expect: {a: b}":                                      "should be text",
	} {
		_, err := open(tree + text)
		assert.ErrorContains(t, err, "a.yaml:4:", text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAGamesComponentsNeedNotExist(t *testing.T) {
	const tree = "keys: {Hot: bool}\ntrees: {T: {type: Idle, name: Run, decorators: {type: HasComponent, component: Burning%s}}}\n"
	f, err := open(fmt.Sprintf(tree, "") + "stubs: {HasComponent: {passes: $Hot}}\nrun: {events: {update: 3, set: {Hot: true}}}\nexpect: 3 enter Run")
	require.NoError(t, err)
	assert.NoError(t, f.Test(Mode{}))
	_, err = open(fmt.Sprintf(tree, ""))
	assert.NoError(t, err)
	_, err = open(fmt.Sprintf(tree, ", entity: Hot"))
	assert.ErrorContains(t, err, "needs type entity")
}

func TestAnEventAfterTheLastUpdateIsAWarning(t *testing.T) {
	f, err := open("trees: {T: {type: Idle}}\nrun: {updates: 3, events: [{update: 3}, {update: 4}]}")
	require.NoError(t, err)
	assert.EqualError(t, f.Warnings, "a.yaml:2:50: the event is never made, since the run has 3 updates; raise `updates`, or remove the event")
}

func TestAScenarioNamesARealFileInAnotherFolder(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "tests"), 0o755))
	path := filepath.Join(dir, "tests", "dig.yaml")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "miner.yaml"), []byte("trees: {Other: {type: Idle}, Miner: {type: Dig, name: Dig}}"), 0o644))
	require.NoError(t, os.WriteFile(path, []byte("include: ../miner.yaml\nstubs: {Dig: {after: never}}\nrun: {tree: Miner}\nexpect: 1 enter Dig"), 0o644))
	f, err := Open(path)
	require.NoError(t, err)
	assert.NoError(t, f.Test(Mode{}))
}

func TestAFileThatTwoPathsLeadToIsReadOnce(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"ai/main.yaml":   {Data: []byte("include: [common.yaml, ../lib/more.yaml]")},
		"ai/common.yaml": {Data: []byte("trees: {T: {type: Idle}}")},
		"lib/more.yaml":  {Data: []byte("include: ../ai/common.yaml")},
	}))
	t.Chdir(filepath.Join(dir, "ai"))
	f, err := Open("main.yaml")
	require.NoError(t, err)
	assert.Len(t, f.Included, 1)
}

// A mode that did nothing would pass every scenario.
func TestEachModeReallyDisturbsTheRun(t *testing.T) {
	f, err := open("keys: {N: int}\ntrees: {T: {type: Stub, name: A}}\nrun: {updates: 40}")
	require.NoError(t, err)
	observe := func(m Mode) (systems, trees, agents int) {
		seenSystems, seenTrees, seenAgents := map[*bt.System]bool{}, map[*bt.Tree]bool{}, map[bt.Agent]bool{}
		run, err := f.Scenarios[0].Start(m)
		require.NoError(t, err)
		for range 40 {
			seenSystems[run.system], seenTrees[run.Agent().Tree()] = true, true
			for i := range run.entities {
				if a := run.agent(i); a.Valid() {
					seenAgents[a] = true
				}
			}
			require.NoError(t, run.Step())
		}
		return len(seenSystems), len(seenTrees), len(seenAgents)
	}
	systems, trees, agents := observe(Mode{})
	assert.Equal(t, []int{1, 1, 1}, []int{systems, trees, agents})
	systems, _, _ = observe(Mode{Restore: true})
	assert.Equal(t, 40, systems)
	_, trees, _ = observe(Mode{Reload: true})
	assert.Equal(t, 40, trees)
	_, _, agents = observe(Mode{Crowd: 10})
	assert.Greater(t, agents, 11, "members are replaced")
}
