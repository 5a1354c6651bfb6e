package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var toRename = map[string]string{
	"trees/wolf.yaml": "keys: {Hunger: int}\r\ntrees:\r\n  Wolf: {type: Idle, name: Rest, decorators: [{type: If, expr: Hunger > 2}]}  # Hunger\r\n",
	"tests/wolf.yaml": "include: [../trees/wolf.yaml]\nrun: {tree: Wolf, events: [{update: 2, set: {Hunger: 3}}]}\nexpect: 2 enter Rest\n",
}

func assertRenamed(t *testing.T, pairs ...string) {
	t.Helper()
	for name, text := range toRename {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.Equal(t, strings.NewReplacer(pairs...).Replace(text), string(data))
	}
}

func TestRename(t *testing.T) {
	inFolder(t, toRename)
	absolute, err := filepath.Abs("trees")
	require.NoError(t, err)
	assert.Equal(t, outcome{0, "tests/wolf.yaml\ntrees/wolf.yaml\n2 files changed\n", ""}, kinome(t, "rename", "key", "Hunger", "Need", "."))
	assert.Equal(t, 0, kinome(t, "rename", "tree", "Wolf", "Dog", "tests", absolute).code)
	assertRenamed(t, "# Hunger", "# Hunger", "Hunger", "Need", "Wolf", "Dog")
	assert.Equal(t, 0, kinome(t, "test", "tests").code)
}

func TestRenameChangesAllOrNothing(t *testing.T) {
	inFolder(t, toRename)
	require.NoError(t, os.Chmod("trees/wolf.yaml", 0o444))
	for call, message := range map[string]string{
		"key Hunger Need tests":  "trees/wolf.yaml would have to change too",
		"key Hunger Need .":      "trees/wolf.yaml: cannot write it, so nothing was renamed: the file is read-only",
		"key Hungre Need .":      `did you mean "Hunger"?`,
		"tree Wolf Dog . absent": "absent: cannot read it",
		"tree Wolf Dog":          "no file or folder is given",
		"keys Hunger Need .":     `did you mean "key"?`,
	} {
		got := kinome(t, strings.Fields("rename "+call)...)
		assert.NotEqual(t, 0, got.code, call)
		assert.Contains(t, got.err, message)
		assertRenamed(t)
	}
}
