package btlink

import (
	"context"
	"errors"
	"fmt"
	"syscall/js"

	"github.com/kinome/kinome/internal/debugger/wire"
)

// mostUnread is how many messages may wait for the goroutine that reads, which does nothing else.
const mostUnread = 64

// pageSocket is the browser's own WebSocket, which spares a game the megabytes of net/http.
type pageSocket struct {
	conn     js.Value
	handlers map[string]js.Func
	opened   chan struct{}
	messages chan []byte
	failed   chan error
}

func dial(ctx context.Context, url string) (_ socket, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = refusal{fmt.Errorf("the browser will not connect there: %v", thrown)}
		}
	}()
	s := &pageSocket{
		conn: js.Global().Get("WebSocket").New(url), handlers: map[string]js.Func{},
		opened: make(chan struct{}), messages: make(chan []byte, mostUnread), failed: make(chan error, 1),
	}
	s.conn.Set("binaryType", "arraybuffer")
	s.on("onopen", func(js.Value) { close(s.opened) })
	s.on("onclose", func(js.Value) { s.fail(errors.New("it has hung up")) })
	s.on("onmessage", s.receive)
	select {
	case <-s.opened:
		return s, nil
	case <-s.failed: // browsers do not tell a page why
	case <-ctx.Done():
	}
	s.close()
	return nil, errors.New("is `kinome edit` running, with an --allow-origin that names this page's origin?")
}

func (s *pageSocket) on(name string, handle func(event js.Value)) {
	s.handlers[name] = js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		handle(arguments[0])
		return nil
	})
	s.conn.Set(name, s.handlers[name])
}

func (s *pageSocket) fail(err error) {
	select {
	case s.failed <- err:
	default: // the first cause is enough
	}
}

func (s *pageSocket) receive(event js.Value) {
	if event.Get("data").Type() != js.TypeObject {
		s.fail(refusal{errors.New("a message is malformed: it is not binary")})
		return
	}
	array := js.Global().Get("Uint8Array").New(event.Get("data"))
	data := make([]byte, min(array.Length(), wire.MostBytes+1))
	js.CopyBytesToGo(data, array)
	select {
	case s.messages <- data:
	default:
		s.fail(refusal{errors.New("it sends more than can be read")})
	}
}

func (s *pageSocket) read(ctx context.Context) ([]byte, error) {
	if len(s.messages) > 0 { // a refusal comes just before the end
		return <-s.messages, nil
	}
	select {
	case data := <-s.messages:
		return data, nil
	case err := <-s.failed:
		return nil, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// write leaves the message with the browser. That holds at most one, since no report is made until the last has been read.
func (s *pageSocket) write(_ context.Context, data []byte) error {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	s.conn.Call("send", array)
	return nil
}

func (s *pageSocket) close() {
	for name, handler := range s.handlers {
		s.conn.Set(name, js.Null())
		handler.Release()
	}
	s.conn.Call("close")
}
