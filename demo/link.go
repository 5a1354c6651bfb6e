package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btlink"
)

// linkFlag is -link, which may have a port or an address after an equals sign.
type linkFlag struct {
	isOn    bool
	address string // empty for the default
}

func (f *linkFlag) set(value string) error {
	f.isOn, f.address = value != "false", value
	_, notPort := strconv.ParseUint(value, 10, 16)
	switch {
	case value == "true" || value == "false":
		f.address = ""
	case notPort == nil:
		f.address = "127.0.0.1:" + value
	case !strings.Contains(value, ":") || strings.Contains(value, "/"):
		return errors.New("give the editor's port or address, as in -link=7466 or -link=localhost:7466")
	}
	return nil
}

// connect leaves the link nil without -link.
func (s *session) connect() {
	if !s.options.link.isOn {
		return
	}
	s.link = btlink.Connect(s.stage.Brains, btlink.Options{
		Title: "Demo", Address: s.options.link.address, Library: s.trees.Library(),
		Reload: func() error { return s.trees.Apply(s.stage.Brains) },
		Name:   func(e donburi.Entity) string { return s.stage.EntityName(e) }, // of whichever stage is playing
	})
}

// mayPlay serves the editor, and reports whether it lets this frame be played.
func (s *session) mayPlay() bool {
	if s.link == nil {
		return true
	}
	s.link.MoveTo(s.stage.Brains)
	state := "linked to the editor"
	if err := s.link.Err(); err != nil {
		state = err.Error()
	}
	if state != s.linkState {
		s.linkState = state
		fmt.Fprintln(s.stderr, "demo:", state)
	}
	return s.link.Update()
}
