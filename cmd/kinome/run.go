package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/kinome/kinome/internal/lang/scenario"
)

var runCommand = command{
	name: "run", args: "FILE", summary: "run a file's tree and print the trace",
	details: `
One agent runs the file's first tree, as the file's "run" section says, with Stubs for a game's own
node types. The trace has a line for each event of a node or service that has a name, and nothing
else goes to standard output.`,
	setup: func(flags *pflag.FlagSet) action {
		var r running
		list := catalogueFlag(flags)
		flags.StringVarP(&r.tree, "tree", "t", "", "run the tree of this `NAME` instead")
		flags.StringVarP(&r.scenario, "scenario", "s", "", "of a file's several runs, play the one of this `NAME`, not the first")
		return func(c console, args []string) error { return r.run(c, args, *list) }
	},
}

type running struct{ tree, scenario string }

func (r running) chooseScenario(file *scenario.File) (*scenario.Scenario, error) {
	var known []string
	for _, s := range file.Scenarios {
		if r.scenario == "" || s.Name == r.scenario {
			return s, nil
		}
		known = append(known, s.Name)
	}
	return nil, fmt.Errorf("there is no run %q%s", r.scenario, cmp.Or(suggestion(r.scenario, known), "; give an item of `run` that `name`"))
}

func (r running) run(c console, args []string, list catalogues) error {
	file, err := list.openOne(args)
	if err != nil {
		return err
	}
	chosen, err := r.chooseScenario(file)
	if err != nil {
		return err
	}
	if r.tree != "" {
		if _, err := treeNamed(file, r.tree); err != nil {
			return err
		}
		dropped, err := chosen.Choose(r.tree)
		if err != nil {
			return err
		}
		if dropped {
			fmt.Fprintln(c.err, `note: the events in "run" are for another tree, so they are left out`)
		}
	}
	if r.scenario == "" && len(file.Scenarios) > 1 {
		fmt.Fprintf(c.err, "note: this is the first of %d runs; --scenario picks another\n", len(file.Scenarios))
	}
	trace := &checkedWriter{Writer: c.out}
	if err := chosen.Trace(trace, scenario.Mode{}); err != nil {
		return err
	}
	if !file.HasRun() {
		fmt.Fprintln(c.err, `note: the file has no "run" section, so it got a short run with no inputs`)
	}
	if !trace.used {
		fmt.Fprintln(c.err, "note: the trace is empty; only nodes and services that have a name appear in it")
	}
	return nil
}
