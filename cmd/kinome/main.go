package main

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/kinome/kinome/internal/lang/document"
)

const (
	exitSuccess   = 0
	exitFailure   = 1
	exitWrongCall = 2
)

// commands lists the commands in the order of the help.
func commands() []command {
	return []command{
		initCommand,
		editCommand,
		checkCommand,
		runCommand,
		testCommand,
		replayCommand,
		drawCommand,
		renameCommand,
		importCommand,
		nodesCommand,
		schemaCommand,
		versionCommand,
		helpCommand(),
	}
}

func main() {
	log.SetOutput(escapedLog{os.Stderr})
	os.Exit(execute(console{out: os.Stdout, err: os.Stderr}, os.Args[1:]))
}

// execute carries out a command line, and gives the exit status.
func execute(c console, args []string) int {
	c = console{out: &textWriter{Writer: c.out}, err: &textWriter{Writer: c.err}}
	if len(args) == 0 {
		writeOverview(c.err)
		return exitWrongCall
	}
	cmd, err := findCommand(args[0])
	if err != nil {
		fmt.Fprintf(c.err, "kinome: %v\nRun \"kinome help\" for the commands.\n", err)
		return exitWrongCall
	}
	out := &checkedWriter{Writer: c.out}
	err = cmd.call(console{out: out, err: c.err}, args[1:])
	if out.err != nil {
		err = fmt.Errorf("kinome %s: the output is incomplete: %w", cmd.name, out.err)
	}

	var wrongCall usageError
	switch {
	case err == nil:
		return exitSuccess
	case errors.As(err, &wrongCall):
		fmt.Fprintf(c.err, "kinome %s: %v\n%s\nRun \"kinome help %[1]s\" for more.\n", cmd.name, err, cmd.usage())
		return exitWrongCall
	case !errors.Is(err, errReported):
		for _, e := range split(err) {
			fmt.Fprintln(c.err, oneLine(e))
		}
	}
	return exitFailure
}

func findCommand(name string) (command, error) {
	switch name {
	case "-h", "-help", "--help":
		name = "help"
	case "-v", "-version", "--version":
		name = "version"
	}
	var known []string
	for _, cmd := range commands() {
		if cmd.name == name {
			return cmd, nil
		}
		known = append(known, cmd.name)
	}
	if len(name) > 1 && name[0] == '-' {
		return command{}, usagef("the command comes first, before %s", name)
	}
	if _, err := os.Stat(name); err == nil {
		return command{}, usagef("%q is a path, not a command; try \"kinome check %[1]s\"", name)
	}
	return command{}, usagef("unknown command %q%s", name, suggestion(name, known))
}

// suggestion ends a message with the known name that is nearest to a misspelt one, if any is near.
func suggestion(word string, known []string) string {
	if nearest, ok := document.Nearest(word, known); ok {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}
