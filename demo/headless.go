package main

import (
	"bufio"
	"fmt"
	"io"
	"time"

	"github.com/kinome/kinome/demo/internal/stage"
)

// playHeadless lets the scene play itself, and prints the trace.
func playHeadless(s *session, stdout io.Writer) error {
	out := bufio.NewWriter(stdout)
	s.stage.Narrate(func(line string) { fmt.Fprintln(out, line) })
	frames := time.NewTicker(stage.Step)
	defer frames.Stop()
	for !s.isInterrupted() && (s.options.updates == 0 || s.stage.Updates < s.options.updates) {
		if s.link != nil {
			<-frames.C // someone is watching
		}
		s.watch()
		if s.mayPlay() {
			s.stage.Update(stage.Input{})
		}
		if err := out.Flush(); err != nil {
			return fmt.Errorf("writing the trace: %w", err)
		}
	}
	return nil
}
