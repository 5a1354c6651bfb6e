package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/kinome/kinome/btrecord"
)

// wholeRun is the most memory that a recorder takes.
const wholeRun = 1 << 30

// recording plays a session, and writes what its last stage did, also after a panic or Ctrl+C.
func (s *session) recording(play func() error) (err error) {
	path := s.options.record
	if path == "" {
		return play()
	}
	file, err := os.Create(path) // so that a wrong path does not cost a whole run
	if err != nil {
		return fmt.Errorf("-record: %w", err)
	}
	s.interrupts = make(chan os.Signal, 1)
	signal.Notify(s.interrupts, os.Interrupt)
	defer signal.Stop(s.interrupts)
	s.record()
	defer func() {
		_, unwritten := s.recorder.WriteTo(file)
		err = errors.Join(err, unwritten, file.Close())
	}()
	return play()
}

// record starts on the present stage, if the session is recorded.
func (s *session) record() {
	if s.options.record == "" || s.recorded == s.stage {
		return
	}
	s.recorded, s.recorder = s.stage, btrecord.New(s.stage.Brains, btrecord.Options{Memory: wholeRun, Name: s.stage.EntityName})
}

// isInterrupted reports Ctrl+C, which a session that is not recorded does not live to see.
func (s *session) isInterrupted() bool { return len(s.interrupts) > 0 }
