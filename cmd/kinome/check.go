package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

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
		var k checking
		flags.BoolVar(&k.strict, "strict", false, "fail on warnings too")
		flags.BoolVar(&k.json, "json", false, "print the problems as one JSON list on standard output, and nothing else")
		list := catalogueFlag(flags)
		return func(c console, args []string) error { return k.check(c, args, *list) }
	},
}

type checking struct{ strict, json bool }

func (k checking) check(c console, paths []string, list catalogues) error {
	inputs, err := list.inputs(paths)
	if _, isInCatalogue := errors.AsType[bt.Problems](err); err != nil && (!isInCatalogue || !k.json) {
		return err
	}
	problems := append(problemsIn("", err), problemsOf(inputs, list)...)
	warnings := len(slices.DeleteFunc(slices.Clone(problems), func(p document.Problem) bool { return !p.IsWarning() }))
	errs := len(problems) - warnings
	if k.json {
		encoder := json.NewEncoder(c.out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(problems) // execute reports an output that fails
	} else {
		for _, p := range problems {
			fmt.Fprintln(c.err, oneLine(p))
		}
		fmt.Fprintf(c.out, "%s checked: %s, %s\n", count(len(inputs), "file"), count(errs, "error"), count(warnings, "warning"))
	}
	if errs > 0 || k.strict && warnings > 0 {
		return errReported
	}
	return nil
}

// problemsOf lists each problem once, though a file is read again for each file that includes it.
func problemsOf(inputs []input, list catalogues) (all []document.Problem) {
	type identity struct {
		file, cause string
		span        document.Span
	}
	seen := map[identity]bool{}
	for _, in := range inputs {
		problems, err := []document.Problem(nil), in.err
		if err == nil {
			problems, err = scenario.Check(in.path, list...)
		}
		for _, p := range append(problems, problemsIn(in.path, err)...) {
			if id := (identity{p.File, p.Cause, p.Span}); !seen[id] {
				seen[id], all = true, append(all, p)
			}
		}
	}
	return all
}

// problemsIn describes an error that kept a path from being checked. It is never nil, so JSON shows a list.
func problemsIn(path string, err error) []document.Problem {
	list, hasPlaces := errors.AsType[bt.Problems](err)
	if err != nil && !hasPlaces {
		list = bt.Problems{{Origin: bt.Origin{File: path}, Cause: err.Error()}}
	}
	var report document.Report
	for _, p := range list {
		report.AddProblem(p)
	}
	return append([]document.Problem{}, report.Problems()...)
}
