package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/kinome/kinome/treefile/importer"
)

var importCommand = command{
	name: "import", args: "FILE", summary: "turn a behavior3, BehaviorTree.CPP or Groot file into a tree file",
	details: `
It tells the format from the contents, and prints one tree file with the includes merged in
and the game's own node types declared:

  kinome import patrol.xml > patrol.yaml

Notes go to standard error. Each names a node that behaves differently, or that the game has to supply.`,
	setup: func(flags *pflag.FlagSet) action {
		var options importer.Options
		flags.BoolVar(&options.Poll, "poll", false, "make reactive composites tick all their earlier children in every update, as the source does")
		return func(c console, args []string) error { return importFile(c, args, options) }
	},
}

func importFile(c console, args []string, options importer.Options) error {
	path, err := oneFile(args)
	if err != nil {
		return err
	}
	result, err := importer.Import(path, options)
	if err != nil {
		return err
	}
	if _, err := c.out.Write(result.YAML); err != nil {
		return err
	}
	for _, note := range result.Notes {
		fmt.Fprintln(c.err, oneLine(note))
	}
	fmt.Fprintf(c.err, "imported %d trees, %d nodes\n", result.Trees, result.Nodes)
	return nil
}
