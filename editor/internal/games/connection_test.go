package games

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/debugger/wire"
)

// This leaves out the connection's deadlines, which would race a message so long.
func TestAnOversizedMessageIsAMistake(t *testing.T) {
	failure := make(chan error, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err == nil {
			conn.SetReadLimit(-1)
			_, err = read(t.Context(), conn)
			_ = conn.CloseNow()
		}
		failure <- err
	}))
	defer server.Close()
	conn, _, err := websocket.Dial(t.Context(), server.URL, nil)
	require.NoError(t, err)
	defer func() { _ = conn.CloseNow() }()
	_ = conn.Write(t.Context(), websocket.MessageBinary, make([]byte, wire.MostBytes+1)) // the editor may hang up first
	require.Equal(t, mistake{wire.ErrTooLarge}, <-failure)
}
