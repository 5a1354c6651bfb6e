package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/kinome/kinome/demo/internal/scene"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func demo(arguments string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(strings.Fields(arguments), &out, &errs)
	return status, out.String(), errs.String()
}

func TestEverySceneGivesTheSameTraceOnEveryRun(t *testing.T) {
	for _, s := range scene.All {
		arguments := "-headless -updates 900 -agents 200 -scene " + s.Name
		status, trace, stderr := demo(arguments)
		require.Zero(t, status, stderr)
		require.NotEmpty(t, trace)
		for line := range strings.Lines(trace) {
			require.Regexp(t, `^\d+ \w+ (enter [\w ]+|exit [\w ]+ (succeeded|failed|aborted))\n$`, line)
		}
		_, again, _ := demo(arguments)
		assert.Equal(t, trace, again, s.Name)
	}
}

func TestTheSeedMatters(t *testing.T) {
	_, one, _ := demo("-headless -updates 900 -seed 1")
	_, two, _ := demo("-headless -updates 900 -seed 2")
	assert.True(t, strings.HasPrefix(one, "1 Aki enter Patrol\n"), one)
	assert.NotEqual(t, one, two)
}

func TestMistakesAreNamed(t *testing.T) {
	for arguments, want := range map[string]string{
		"-scene castle":               "choose one of guards, aborts, cooldowns, boss, swarm",
		"boss":                        "use -scene NAME",
		"-updates -1":                 "-updates is -1",
		"-agents 0":                   "-agents is 0",
		"-headless -screenshot x.png": "need a window",
		"-headless -watch nowhere":    `"nowhere" is not a folder`,
		"-fast":                       "not defined: -fast",
	} {
		status, stdout, stderr := demo(arguments)
		assert.NotZero(t, status, arguments)
		assert.Empty(t, stdout, arguments)
		assert.Contains(t, stderr, want)
	}
}

func TestWithNoDisplayItNamesHeadless(t *testing.T) {
	t.Setenv("DISPLAY", "")
	if hasDisplay() {
		t.Skip("this system always has a display")
	}
	status, _, stderr := demo("")
	assert.Equal(t, 1, status)
	assert.Regexp(t, "^demo: there is no display.*-headless.*\n$", stderr)
}

func TestASlotGivesBackItsLastSave(t *testing.T) {
	for _, s := range []slot{{}, {path: filepath.Join(t.TempDir(), "new", "demo.save")}} {
		_, err := s.read()
		require.ErrorIs(t, err, errNoSave)
		require.NoError(t, s.write([]byte("old")))
		require.NoError(t, s.write([]byte("new")))
		data, err := s.read()
		require.NoError(t, err)
		assert.Equal(t, "new", string(data))
	}
}
