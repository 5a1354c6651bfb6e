package main

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"
)

const helpWidth = 100

// helpCommand is a function because it refers to the table that holds it.
func helpCommand() command {
	return command{
		name: "help", args: "[COMMAND]", summary: "describe the commands, or one of them",
		setup: func(*pflag.FlagSet) action { return help },
	}
}

func help(c console, args []string) error {
	if len(args) == 0 {
		writeOverview(c.out)
		return nil
	}
	if len(args) > 1 {
		return usagef("it takes one command, and %d are given", len(args))
	}
	cmd, err := findCommand(args[0])
	if err == nil {
		cmd.writeHelp(c.out)
	}
	return err
}

func writeOverview(w io.Writer) {
	fmt.Fprint(w, "Kinome checks, runs, tests and draws behaviour tree files, with no game.\n\nUsage: kinome COMMAND [FLAGS] [ARGUMENTS]\n\n")
	var rows []string
	for _, cmd := range commands() {
		rows = append(rows, fmt.Sprintf("  %s %s\t%s", cmd.name, cmd.args, cmd.summary))
	}
	writeColumns(w, rows)
	fmt.Fprint(w, "\nFlags go before or after the arguments; \"kinome help COMMAND\" lists them.\n"+
		"The exit status is 0 for success, 1 for an error or a failed test, and 2 for a wrong call.\n")
}

// writeColumns lines up rows whose cells are parted by tabs.
func writeColumns(w io.Writer, rows []string) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, row)
	}
	_ = table.Flush() // execute reports an output that fails
}

func (cmd command) usage() string {
	usage := "Usage: kinome " + cmd.name
	if flags, _ := cmd.flags(); flags.HasFlags() {
		usage += " [FLAGS]"
	}
	return strings.TrimSpace(usage + " " + cmd.args)
}

func (cmd command) writeHelp(w io.Writer) {
	fmt.Fprintf(w, "%s\n\n%s%s.\n", cmd.usage(), strings.ToUpper(cmd.summary[:1]), cmd.summary[1:])
	if cmd.details != "" {
		fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(cmd.details))
	}
	if flags, _ := cmd.flags(); flags.HasFlags() {
		fmt.Fprintf(w, "\nFlags:\n%s", flags.FlagUsagesWrapped(helpWidth))
	}
}

var versionCommand = command{
	name: "version", summary: "print the version",
	setup: func(*pflag.FlagSet) action { return version },
}

func version(c console, args []string) error {
	if err := noArguments(args); err != nil {
		return err
	}
	number := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		number = info.Main.Version
	}
	fmt.Fprintf(c.out, "kinome %s %s %s/%s\n", number, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}
