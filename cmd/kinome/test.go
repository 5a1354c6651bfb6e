package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/loader"
	"github.com/kinome/kinome/internal/lang/scenario"
)

const maxCrowd = 1_000_000

var testCommand = command{
	name: "test", args: "PATH...", summary: "compare the traces of scenarios with what they expect",
	details: `
It prints the first difference of each scenario that fails, and ends with "N passed, M failed".
In a folder, files with no "expect" section and no checks are not tests, and are left out.
--crowd, --restore and --reload may be combined. None of them may change a trace.`,
	setup: func(flags *pflag.FlagSet) action {
		var mode scenario.Mode
		flags.IntVar(&mode.Crowd, "crowd", 0, "run among `N` other agents that get other inputs, and come and go")
		flags.BoolVar(&mode.Restore, "restore", false, "save after every update, and go on from the bytes in a fresh world")
		flags.BoolVar(&mode.Reload, "reload", false, "swap in a freshly loaded copy of the tree after every update")
		list := catalogueFlag(flags)
		return func(c console, args []string) error { return test(c, args, *list, mode) }
	},
}

func test(c console, paths []string, list catalogues, mode scenario.Mode) error {
	if mode.Crowd < 0 || mode.Crowd > maxCrowd {
		return usagef("--crowd takes a number from 0 to %d, not %d", maxCrowd, mode.Crowd)
	}
	inputs, err := list.inputs(paths)
	if err != nil {
		return err
	}
	var results tally
	for _, in := range inputs {
		file, err := in.open(list)
		if !in.named && !isTest(in.path, file) {
			if err == nil && file.HasRun() {
				fmt.Fprintf(c.err, "note: %s is left out, since it has no \"expect\" section\n", oneLine(in.path))
			}
			continue
		}
		if err != nil {
			results.add(c, in.path, err)
			continue
		}
		for _, s := range file.Scenarios {
			results.add(c, strings.TrimSuffix(in.path+": "+s.Name, ": "), s.Test(mode))
		}
	}
	if results == (tally{}) {
		err = errors.New(`no scenario was found; a scenario is a tree file with "run" and "expect" sections`)
	}
	fmt.Fprintf(c.out, "%d passed, %d failed\n", results.passed, results.failed)
	if results.failed > 0 {
		return errReported
	}
	return err
}

type tally struct{ passed, failed int }

func (t *tally) add(c console, name string, err error) {
	if err == nil {
		t.passed++
		return
	}
	t.failed++
	fmt.Fprintf(c.out, "FAIL %s\n", oneLine(name))
	for _, e := range split(err) {
		fmt.Fprintf(c.out, "  %s\n", oneLine(e))
	}
}

// isTest tells the tests in a folder from the trees that they include, which may not load without their Stubs.
// file is nil if it did not load.
func isTest(path string, file *scenario.File) bool {
	if file != nil {
		return file.HasExpect()
	}
	data, err := loader.ReadFile(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return true
	}
	top := (&document.Parser{Report: &document.Report{}}).Parse(path, data)
	return top == nil || top.Get("run") != nil || top.Get("expect") != nil
}
