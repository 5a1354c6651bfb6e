package main

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// A command is one row of the table in commands.
type command struct {
	name, args       string
	summary, details string
	// setup declares the flags, and gives the action that reads them.
	setup func(flags *pflag.FlagSet) action
}

// An action gives nil for success, a usageError for a wrong call, or any other error for a failure.
type action func(c console, args []string) error

type usageError string

func (e usageError) Error() string { return string(e) }

func usagef(format string, args ...any) error { return usageError(fmt.Sprintf(format, args...)) }

// errReported is a failure that the command has told of already.
var errReported = errors.New("failed")

func (cmd command) flags() (*pflag.FlagSet, action) {
	flags := pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "catalog" {
			return "catalogue"
		}
		return pflag.NormalizedName(name)
	})
	return flags, cmd.setup(flags)
}

func (cmd command) call(c console, args []string) error {
	flags, act := cmd.flags()
	switch err := flags.Parse(withTwoDashes(args)); {
	case errors.Is(err, pflag.ErrHelp):
		cmd.writeHelp(c.out)
		return nil
	case err != nil:
		return flagError(flags, err)
	}
	return act(c, flags.Args())
}

// withTwoDashes lets -strict stand for --strict, as it does in Go's own tools.
func withTwoDashes(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if name, _, _ := strings.Cut(arg, "="); longFlagWithOneDash.MatchString(name) {
			args[i] = "-" + arg
		}
	}
	return args
}

var longFlagWithOneDash = regexp.MustCompile(`^-[a-z][a-z-]+$`)

func flagError(flags *pflag.FlagSet, err error) error {
	var unknown *pflag.NotExistError
	var invalid *pflag.InvalidValueError
	switch {
	case errors.As(err, &unknown):
		var known []string
		flags.VisitAll(func(f *pflag.Flag) { known = append(known, "--"+f.Name) })
		return usagef("%v%s", err, suggestion(unknown.GetSpecifiedName(), known))
	case errors.As(err, &invalid):
		wanted := map[string]string{"int": "a whole number", "bool": "no value"}[invalid.GetFlag().Value.Type()]
		return usagef("--%s takes %s, not %q", invalid.GetFlag().Name, wanted, invalid.GetValue())
	}
	return usagef("%v", err)
}

func oneFile(args []string) (string, error) {
	if len(args) == 0 {
		return "", usagef("no file is given")
	}
	if len(args) > 1 {
		return "", usagef("it takes one file, and %d are given", len(args))
	}
	return args[0], nil
}

func noArguments(args []string) error {
	if len(args) > 0 {
		return usagef("it takes no arguments, and %q is given", args[0])
	}
	return nil
}

// count gives "1 file" or "2 files".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
