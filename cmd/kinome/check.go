package main

import (
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/scenario"
)

var checkCommand = command{
	name: "check", args: "PATH...", summary: "report errors and likely mistakes in files and folders",
	details: `
Each error or warning is a line on standard error that starts with file:line:column.
Warnings are for what compiles but is surely a mistake: a branch that can never run, a key that
nothing uses, a delayed SimpleParallel whose background never ends, and a cooldown or condition with
no abort mode beside or beneath a gate.`,
	setup: func(flags *pflag.FlagSet) action {
		strict := flags.Bool("strict", false, "fail on warnings too")
		list := catalogueFlag(flags)
		return func(c console, args []string) error { return check(c, args, *list, *strict) }
	},
}

func check(c console, paths []string, list catalogues, strict bool) error {
	inputs, err := list.inputs(paths)
	if err != nil {
		return err
	}
	// A file is read again for each file that includes it, but its faults are told once.
	told := map[string]bool{}
	tell := func(tally *int, identity, line string) {
		if !told[identity] {
			told[identity] = true
			*tally++
			fmt.Fprintln(c.err, line)
		}
	}
	var errs, warnings int
	for _, in := range inputs {
		file, err := in.open(list)
		if err != nil {
			for _, e := range split(err) {
				tell(&errs, e.Error(), e.Error())
			}
			continue
		}
		for _, w := range warningsOf(file) {
			tell(&warnings, fmt.Sprint(w.Origin, w.Cause), warningLine(w))
		}
	}
	fmt.Fprintf(c.out, "%s checked: %s, %s\n", count(len(inputs), "file"), count(errs, "error"), count(warnings, "warning"))
	if errs > 0 || strict && warnings > 0 {
		return errReported
	}
	return nil
}

func warningsOf(file *scenario.File) bt.Problems {
	warnings := slices.Concat(file.Warnings, btdebug.Lint(slices.Concat(file.Trees, file.Included)...))
	document.Sort(warnings)
	return warnings
}

// warningLine puts the word where editors and CI systems look for it.
func warningLine(w bt.Problem) string {
	place := fmt.Sprintf("%s:%d:%d", w.Origin.File, w.Origin.Line, w.Origin.Column)
	w.Origin = bt.Origin{}
	return place + ": warning: " + w.Error()
}
