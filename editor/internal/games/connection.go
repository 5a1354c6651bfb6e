package games

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/coder/websocket"

	"github.com/kinome/kinome/internal/debugger/wire"
)

// patience is how long a game's network side may take over anything. Its frames may take for ever, as in a hidden tab.
const patience = 10 * time.Second

// mistake is something that a game should not have said, as opposed to a failure of the network.
type mistake struct{ error }

// talk lasts as long as the connection does.
func (h *Hub) talk(conn *websocket.Conn) {
	ctx, end := context.WithCancel(h.ctx)
	defer end()
	defer func() { _ = conn.CloseNow() }() // the game will notice either way
	conn.SetReadLimit(-1)                  // read has its own, with a clearer error
	err := h.converse(ctx, conn)
	if _, isMistake := errors.AsType[mistake](err); isMistake {
		h.say("A game was refused: %v", err)
		_ = write(ctx, conn, wire.ToGame{Refusal: err.Error()}) // it is a courtesy
	}
}

func (h *Hub) converse(ctx context.Context, conn *websocket.Conn) error {
	hello, err := greet(ctx, conn)
	if err != nil {
		return err
	}
	w := h.join(hello.Title)
	h.say("%s is linked.", w.Status().Name)
	defer func() { h.say("%s has left.", w.Status().Name) }()
	defer h.leave(w)

	// A game is known to have gone only while something reads, and to be there only while something pings.
	reports, failures := make(chan *wire.Report, 1), make(chan error, 3)
	h.running.Go(func() { failures <- readReports(ctx, conn, reports) })
	h.running.Go(func() { failures <- repeat(ctx, func() error { return write(ctx, conn, wire.ToGame{}) }) })
	h.running.Go(func() { failures <- repeat(ctx, func() error { return ping(ctx, conn) }) })
	for {
		request, rest := w.nextRequest()
		if err := write(ctx, conn, wire.ToGame{Request: request}); err != nil {
			return err
		}
		select {
		case err := <-failures:
			return err
		case report := <-reports:
			if err := w.take(report); err != nil {
				return mistake{err}
			}
		}
		select {
		case err := <-failures:
			return err
		case <-reports:
			return errUnasked
		case <-w.hurry:
		case <-time.After(rest):
		}
	}
}

var errUnasked = mistake{errors.New("it has sent a message that was not asked for")}

func greet(ctx context.Context, conn *websocket.Conn) (*wire.Hello, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	first, err := read(ctx, conn)
	if err == nil && first.Hello == nil {
		err = mistake{errors.New("its first message is not a hello")}
	}
	return first.Hello, err
}

func readReports(ctx context.Context, conn *websocket.Conn, reports chan<- *wire.Report) error {
	for {
		message, err := read(ctx, conn)
		if err != nil {
			return err
		}
		if message.Report == nil || len(reports) > 0 {
			return errUnasked
		}
		reports <- message.Report
	}
}

func read(ctx context.Context, conn *websocket.Conn) (message wire.ToEditor, err error) {
	_, reader, err := conn.Reader(ctx)
	if err != nil {
		return message, err
	}
	data, err := io.ReadAll(io.LimitReader(reader, wire.MostBytes+1))
	if err != nil {
		return message, err
	}
	message, err = wire.Decode[wire.ToEditor](data)
	if err != nil {
		return message, mistake{err}
	}
	return message, nil
}

func write(ctx context.Context, conn *websocket.Conn, message wire.ToGame) error {
	data, err := wire.Encode(message)
	if err != nil {
		return mistake{err}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return conn.Write(ctx, websocket.MessageBinary, data)
}

func ping(ctx context.Context, conn *websocket.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return conn.Ping(ctx)
}

func repeat(ctx context.Context, beat func() error) (err error) {
	for err == nil {
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-time.After(wire.Heartbeat):
			err = beat()
		}
	}
	return err
}
