package btlink

import (
	"errors"
	"fmt"
	"maps"

	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/wire"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/loader"
	"github.com/kinome/kinome/treefile"
)

// session serves one editor's requests, on the game's goroutine.
type session struct {
	call    *call
	control *control.Control
	options *Options
	library loader.Live // nil if the game has none
	types   *catalogue.Registry

	request    *wire.Request // the latest
	failures   []string      // of its orders
	isAnswered bool
	refusal    string
	problems   map[int]string // of the breakpoints

	reporter
}

func newSession(c *call, tool *control.Control, o *Options) *session {
	s := &session{call: c, control: tool, options: o, request: &wire.Request{}, isAnswered: true}
	if o.Library != nil {
		s.library = seam.Of[treefile.Library]().Linking(o.Library)
	}
	return s
}

func (s *session) end() {
	s.follow(nil)
	s.control.Release()
}

// registry has what expressions and values may name.
func (s *session) registry() *catalogue.Registry {
	switch {
	case s.library != nil:
		return s.library.Registry()
	case s.types == nil:
		s.types = catalogue.New()
	}
	return s.types
}

// serve does nothing that could wait.
func (s *session) serve() {
	isStepping := false
	if len(s.call.requests) > 0 {
		s.request, s.isAnswered = <-s.call.requests, false
		s.carryOut(s.request)
		isStepping = len(s.request.Orders) > 0 && s.control.Paused() && !s.control.Holding()
	}
	if !s.isAnswered && !isStepping { // a step is answered in the next frame, when it has been made
		s.isAnswered = true
		s.call.reports <- s.report()
	}
	if s.request.Crowd.Tree != "" {
		s.timeSomeUpdates()
	}
}

func (s *session) carryOut(r *wire.Request) {
	s.failures = make([]string, len(r.Orders)) // first, since the game may recover from a panic in a hook
	s.control.Watch(r.Watch)
	if r.Edit != nil {
		s.refusal = textOf(s.apply(r.Edit))
	}
	if r.Stops != nil {
		s.setStops(*r.Stops)
	}
	for i, order := range r.Orders {
		s.failures[i] = textOf(s.obey(order))
	}
}

func textOf(err error) string {
	const longest = 4000
	if err == nil {
		return ""
	}
	text := err.Error()
	return text[:min(len(text), longest)]
}

func (s *session) apply(edit *wire.Edit) error {
	if s.library == nil {
		return errors.New("the game has given its link no Library")
	}
	files := maps.Clone(s.library.Files())
	for _, path := range edit.Removed {
		delete(files, path)
	}
	maps.Copy(files, edit.Files)
	if s.options.Reload == nil {
		return s.library.Replace(files, s.control.System())
	}
	if err := s.library.Replace(files); err != nil {
		return err
	}
	return s.options.Reload()
}

func (s *session) obey(o wire.Order) error {
	switch o.Op {
	case wire.Pause:
		s.control.Pause()
	case wire.Resume:
		s.control.Resume()
	case wire.Step:
		s.control.Step()
	case wire.Rewind:
		return s.control.Rewind(o.Update)
	case wire.Set, wire.Send:
		return caught(func() error { return s.give(o) })
	default:
		return fmt.Errorf("the game knows no command %q", o.Op)
	}
	return nil
}
