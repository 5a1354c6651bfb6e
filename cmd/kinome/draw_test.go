package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualShowsWhatDrawPrints(t *testing.T) {
	manual, err := os.ReadFile("../../docs/command-line.md")
	require.NoError(t, err)
	r := kinome(t, "draw", guardTree, "-c", gameCatalogue)
	require.Contains(t, r.out, "Attack (Sequence)")
	assert.Contains(t, string(manual), r.out)
}

func TestDrawWritesSVGToEitherOutput(t *testing.T) {
	r := kinome(t, "draw", guardScenario, "--svg")
	assert.True(t, strings.HasPrefix(r.out, "<svg "), r.out)
	assert.Contains(t, r.out, ">Attack</text>")

	path := filepath.Join(t.TempDir(), "guard.SVG")
	assert.Equal(t, outcome{}, kinome(t, "draw", guardScenario, "-o", path))
	written, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, r.out, string(written))
}

func TestDrawChoosesTrees(t *testing.T) {
	inFolder(t, map[string]string{
		"two.yaml":  "format: 1\ntrees: {Rest: {type: Idle}, Nap: {type: Wait}}\n",
		"none.yaml": "format: 1\ntypes: {Hit: {kind: task}}\n",
		"kept.svg":  "old",
	})
	assert.Equal(t, outcome{out: "tree Rest\nIdle: until aborted\n\ntree Nap\nWait: 5.0s\n"}, kinome(t, "draw", "two.yaml"))
	assert.Equal(t, outcome{out: "tree Nap\nWait: 5.0s\n"}, kinome(t, "draw", "two.yaml", "--tree", "Nap"))
	assert.Contains(t, kinome(t, "draw", "two.yaml", "--tree", "Rset").err, `did you mean "Rest"?`)
	assert.Contains(t, kinome(t, "draw", "two.yaml", "--tree", "Elsewhere").err, "use Rest or Nap")
	assert.Contains(t, kinome(t, "draw", "none.yaml", "-o", "kept.svg").err, "there is no tree to draw")
	kept, err := os.ReadFile("kept.svg")
	require.NoError(t, err)
	assert.Equal(t, "old", string(kept))
}
