// Demo is a small game whose characters are driven by Kinome. See docs/demo.md, or run it with -help.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/kinome/kinome/btlink"
	"github.com/kinome/kinome/btrecord"
	"github.com/kinome/kinome/demo/internal/scene"
	"github.com/kinome/kinome/demo/internal/stage"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// run returns the exit status: 2 for a mistake in the flags, 1 for any other failure.
func run(arguments []string, stdout, stderr io.Writer) int {
	o, err := parseFlags(arguments, stderr)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		return 2
	}
	if err := play(o, stdout, stderr); err != nil {
		fmt.Fprintln(stderr, "demo:", err)
		return 1
	}
	return 0
}

func play(o options, stdout, stderr io.Writer) error {
	trees, err := scene.LoadTrees(o.watch)
	if err != nil {
		return err
	}
	s := &session{options: o, trees: trees, stage: stage.New(o.scene, trees, o.Options), stderr: stderr}
	s.connect()
	defer s.link.Close()
	return s.recording(func() error {
		if o.headless {
			return playHeadless(s, stdout)
		}
		return playInWindow(s, stdout)
	})
}

// A session is what playing with a window and without have in common.
type session struct {
	options options
	trees   *scene.Trees
	stage   *stage.Stage
	stderr  io.Writer
	problem string // what is wrong with the watched files

	recorder   *btrecord.Recorder
	recorded   *stage.Stage
	interrupts chan os.Signal

	link      *btlink.Link // nil without -link
	linkState string       // as it was last printed
}

// watch applies edits to the tree files, and reports whether there were any.
func (s *session) watch() bool {
	if s.options.watch == "" {
		return false
	}
	reloaded, err := s.trees.Watch(s.stage.Brains)
	if err == nil {
		s.problem = ""
	} else if problem := "The old trees go on running until this is fixed:\n" + err.Error(); problem != s.problem {
		s.problem = problem
		fmt.Fprintln(s.stderr, problem)
	}
	return reloaded
}
