//go:build !js

package btlink

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/coder/websocket"

	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/debugger/wire"
)

// direct goes to the address that it is given, and to no proxy or other address.
var direct = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

type netSocket struct{ conn *websocket.Conn }

func dial(ctx context.Context, address string) (socket, error) {
	conn, response, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: direct})
	if err != nil && response != nil && response.Body != nil {
		text, _ := io.ReadAll(response.Body) // which Dial has read and cut short
		return nil, refusal{fmt.Errorf("it answers %s: %s", display.Short(response.Status), display.Short(strings.TrimSpace(string(text))))}
	}
	if cause, ok := errors.AsType[*url.Error](err); ok {
		err = cause.Err // the rest repeats the address
	}
	if err != nil {
		return nil, fmt.Errorf("is `kinome edit` running? (%w)", err)
	}
	conn.SetReadLimit(-1) // read has its own, with a clearer error
	return netSocket{conn}, nil
}

func (s netSocket) read(ctx context.Context) ([]byte, error) {
	_, message, err := s.conn.Reader(ctx)
	if err != nil {
		return nil, fmt.Errorf("it has hung up (%w)", err)
	}
	return io.ReadAll(io.LimitReader(message, wire.MostBytes+1))
}

func (s netSocket) write(ctx context.Context, data []byte) error {
	return s.conn.Write(ctx, websocket.MessageBinary, data)
}

func (s netSocket) close() { _ = s.conn.CloseNow() } // nothing more is wanted of it
