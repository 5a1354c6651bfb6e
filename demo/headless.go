package main

import (
	"bufio"
	"fmt"
	"io"

	"github.com/kinome/kinome/demo/internal/stage"
)

// playHeadless lets the scene play itself, and prints the trace.
func playHeadless(s *session, stdout io.Writer) error {
	out := bufio.NewWriter(stdout)
	s.stage.Narrate(func(line string) { fmt.Fprintln(out, line) })
	for range s.options.updates {
		s.watch()
		s.stage.Update(stage.Input{})
		if err := out.Flush(); err != nil {
			return fmt.Errorf("writing the trace: %w", err)
		}
	}
	return nil
}
