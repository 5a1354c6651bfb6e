package btlink

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/debugger/wire"
)

// The pauses between tries. An editor that has answered, and refused, is unlikely to change its mind soon.
const (
	redial        = 250 * time.Millisecond
	redialRefused = 2 * time.Second
)

var (
	errClosed = errors.New("the link is closed")
	errSilent = fmt.Errorf("it has said nothing for %v", wire.Silence)
)

// refusal is an error of the protocol, as opposed to one of the network.
type refusal struct{ error }

// socket is a WebSocket. One goroutine may read while another writes.
type socket interface {
	read(ctx context.Context) ([]byte, error)
	write(ctx context.Context, data []byte) error
	close()
}

// line is the part of a link that has goroutines of its own. It never touches the game.
type line struct {
	address, title string
	current        atomic.Pointer[call]
	failure        atomic.Pointer[error] // of the last call
}

// call is one connection. Each of its channels has room for the one message that may be under way.
type call struct {
	requests chan *wire.Request
	reports  chan *wire.Report
	isAsked  atomic.Bool // a request has come, and its report has yet to go
}

func newLine(address, title string) *line {
	l := &line{address: address, title: title}
	l.fail(errors.New("it has yet to answer"))
	return l
}

func (l *line) fail(cause error) {
	l.failure.Store(new(fmt.Errorf("not linked to the editor at %s: %w", l.address, cause)))
	l.current.Store(nil)
}

func (l *line) keepUp(ctx context.Context) {
	for ctx.Err() == nil {
		err := l.talk(ctx)
		l.fail(err)
		pause := redial
		if _, isRefused := errors.AsType[refusal](err); isRefused {
			pause = redialRefused
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
}

// talk lasts as long as one connection does.
func (l *line) talk(ctx context.Context) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	watchdog := time.AfterFunc(wire.Silence, func() { end(errSilent) })
	defer watchdog.Stop()
	s, err := dial(ctx, "ws://"+l.address+wire.Path)
	if err == nil {
		defer s.close()
		c := &call{requests: make(chan *wire.Request, 1), reports: make(chan *wire.Report, 1)}
		go func() { end(l.speak(ctx, s, c)) }()
		for err == nil {
			err = l.listen(ctx, s, c)
			watchdog.Reset(wire.Silence)
		}
	}
	end(err)
	return context.Cause(ctx)
}

func (l *line) speak(ctx context.Context, s socket, c *call) error {
	message := wire.ToEditor{Hello: &wire.Hello{Protocol: wire.Protocol, Title: l.title}}
	for {
		data, err := wire.Encode(message)
		if err != nil {
			return refusal{err}
		}
		if err := s.write(ctx, data); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case report := <-c.reports:
			c.isAsked.Store(false)
			message = wire.ToEditor{Report: report}
		}
	}
}

// listen takes one message.
func (l *line) listen(ctx context.Context, s socket, c *call) error {
	data, err := s.read(ctx)
	if err != nil {
		return err
	}
	message, err := wire.Decode[wire.ToGame](data)
	switch {
	case err != nil:
		return refusal{err}
	case message.Refusal != "":
		return refusal{errors.New(display.Escaped(message.Refusal))}
	case message.Request == nil:
		return nil
	case c.isAsked.Swap(true):
		return refusal{errors.New("it has sent a request before the last was answered")}
	}
	c.requests <- message.Request
	l.current.Store(c)
	return nil
}
