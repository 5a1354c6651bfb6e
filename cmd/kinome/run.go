package main

import (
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
		list := catalogueFlag(flags)
		tree := flags.StringP("tree", "t", "", "run the tree of this `NAME` instead")
		return func(c console, args []string) error { return run(c, args, *list, *tree) }
	},
}

func run(c console, args []string, list catalogues, name string) error {
	file, err := list.openOne(args)
	if err != nil {
		return err
	}
	if name != "" {
		tree, err := treeNamed(file, name)
		if err != nil {
			return err
		}
		if dropped := file.Choose(tree); dropped {
			fmt.Fprintln(c.err, `note: the events in "run" are for another tree, so they are left out`)
		}
	}
	trace := &checkedWriter{Writer: c.out}
	if err := file.Run(trace, scenario.Mode{}); err != nil {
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
