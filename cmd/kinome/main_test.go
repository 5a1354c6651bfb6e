package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	gameCatalogue = "testdata/game.yaml"
	guardTree     = "testdata/guard.yaml"
	guardScenario = "testdata/guard-flees.yaml"
)

type outcome struct {
	code     int
	out, err string
}

func kinome(t *testing.T, args ...string) outcome {
	t.Helper()
	var out, err strings.Builder
	code := execute(console{out: &out, err: &err}, args)
	return outcome{code, out.String(), err.String()}
}

// inFolder runs the rest of a test in a new folder that holds the files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
	}
}

func TestWrongCallsExitWithTwo(t *testing.T) {
	for call, message := range map[string]string{
		"":                         "Usage: kinome COMMAND",
		"chekc":                    `unknown command "chekc"; did you mean "check"?`,
		"--strict check x":         "the command comes first",
		guardTree:                  `try "kinome check ` + guardTree,
		"check":                    "no file or folder is given\nUsage: kinome check [FLAGS] PATH...",
		"check --strct x":          `did you mean "--strict"?`,
		"check --strict=very x":    "--strict takes no value",
		"run":                      "no file is given",
		"run a b":                  "it takes one file, and 2 are given",
		"test":                     "no file or folder is given",
		"test --crowd many x":      `--crowd takes a whole number, not "many"`,
		"test --crowd -1 x":        "--crowd takes a number from 0",
		"test x --crowd":           "needs an argument",
		"draw x -o x.png":          "cannot write .png files",
		"draw -o guard.yaml x.svg": "named like a tree file",
		"schema x":                 "it takes no arguments",
		"version x":                "it takes no arguments",
		"help nothing-like-it":     "unknown command",
		"help run test":            "it takes one command",
	} {
		r := kinome(t, strings.Fields(call)...)
		assert.Equal(t, exitWrongCall, r.code, call)
		assert.Empty(t, r.out, call)
		assert.Contains(t, r.err, message, call)
	}
}

func TestAMissingFileIsAnErrorNotAWrongCall(t *testing.T) {
	for _, name := range []string{"check", "run", "test", "draw"} {
		r := kinome(t, name, "absent.yaml")
		assert.Equal(t, exitFailure, r.code, name)
		assert.Contains(t, r.out+r.err, "absent.yaml", name)
	}
}

func TestFlagsGoAnywhereAndTakeOneDashOrTwo(t *testing.T) {
	for _, args := range [][]string{
		{"--catalogue", gameCatalogue, guardTree},
		{guardTree, "--catalogue=" + gameCatalogue},
		{guardTree, "-catalogue", gameCatalogue, "-strict"},
		{"--catalog", gameCatalogue, "--", guardTree},
		{"-c", gameCatalogue, guardTree},
	} {
		assert.Equal(t, outcome{out: "1 file checked: 0 errors, 0 warnings\n"}, kinome(t, append([]string{"check"}, args...)...), args)
	}
}

func TestEveryCommandHasHelpAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/command-line.md")
	require.NoError(t, err)
	overview := kinome(t, "help")
	assert.Equal(t, overview, kinome(t, "--help"))
	for _, cmd := range commands() {
		assert.Contains(t, overview.out, cmd.summary)
		r := kinome(t, "help", cmd.name)
		assert.Equal(t, exitSuccess, r.code)
		assert.Contains(t, r.out, "Usage: kinome "+cmd.name)
		assert.Equal(t, r, kinome(t, cmd.name, "-h"))

		assert.Contains(t, string(manual), "kinome "+cmd.name)
		flags, _ := cmd.flags()
		flags.VisitAll(func(f *pflag.Flag) { assert.Contains(t, string(manual), "--"+f.Name) })
	}
}

func TestVersion(t *testing.T) {
	r := kinome(t, "version")
	assert.Regexp(t, `^kinome \S+ go\S+ \w+/\w+\n$`, r.out)
	assert.Equal(t, r, kinome(t, "--version"))
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestOutputThatCannotBeWrittenIsAFailure(t *testing.T) {
	var err strings.Builder
	assert.Equal(t, exitFailure, execute(console{out: fullDisk{}, err: &err}, []string{"nodes"}))
	assert.Equal(t, "kinome nodes: the output is incomplete: no space left\n", err.String())
}
