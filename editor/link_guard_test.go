package editor_test

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/editor"
	"github.com/kinome/kinome/internal/debugger/wire"
)

const hello = `{"hello":{"protocol":1,"title":"Keep"}}`

// mockGame speaks the protocol by hand.
type mockGame struct {
	testing.TB
	conn *websocket.Conn
}

func (c client) mockGame() mockGame {
	conn, _, err := websocket.Dial(c.Context(), "ws://"+c.host()+wire.Path, nil)
	require.NoError(c, err)
	c.Cleanup(func() { _ = conn.CloseNow() })
	return mockGame{c, conn}
}

func (m mockGame) say(text string) {
	require.NoError(m, m.conn.Write(m.Context(), websocket.MessageBinary, []byte(text)))
}

func (m mockGame) report(r wire.Report) {
	data, err := wire.Encode(wire.ToEditor{Report: &r})
	require.NoError(m, err)
	m.say(string(data))
}

// hear skips heartbeats.
func (m mockGame) hear() (message wire.ToGame) {
	for message == (wire.ToGame{}) {
		_, data, err := m.conn.Read(m.Context())
		require.NoError(m, err)
		message, err = wire.Decode[wire.ToGame](data)
		require.NoError(m, err)
	}
	return message
}

func TestOnlyANamedOriginLinks(t *testing.T) {
	t.Parallel()
	notices := make(chan string, 10)
	c, _ := serve(t, editor.Options{Folder: t.TempDir(), Origins: []string{"http://localhost:8080"}, Notice: func(text string) { notices <- text }})
	for origin, want := range map[string]int{
		"http://localhost:8080": http.StatusSwitchingProtocols,
		"http://localhost:8081": http.StatusForbidden, "https://game.example": http.StatusForbidden, "null": http.StatusForbidden,
	} {
		conn, response, err := websocket.Dial(t.Context(), "ws://"+c.host()+wire.Path, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}})
		require.Equal(t, want, response.StatusCode, origin)
		if err == nil {
			require.NoError(t, conn.CloseNow())
		} else {
			require.Contains(t, <-notices, "--allow-origin "+origin)
		}
	}
}

func TestAGamesMistakesAreExplained(t *testing.T) {
	t.Parallel()
	c := start(t, nil)
	for _, bad := range []struct{ first, report, want string }{
		{first: `{"hello":{"protocol":99}}`, want: "version 99"},
		{first: `{"report":{}}`, want: "not a hello"},
		{hello, `[`, "malformed"},
		{hello, hello, "not asked for"},
		{hello, `{"report":{"failures":["x"]}}`, "orders"},
		{hello, `{"report":{"pasts":[{"agent":1}]}}`, "out of place"},
		{hello, `{"report":{"crowd":{"shape":{}}}}`, "tree is malformed"},
	} {
		game := c.mockGame()
		game.say(bad.first)
		if bad.report != "" {
			game.hear()
			game.say(bad.report)
		}
		require.Contains(t, game.hear().Refusal, bad.want)
	}
	soon(t, func() bool { return len(c.worlds()) == 0 })
}

func TestAGameIsSentOnlyTheFilesThatItRuns(t *testing.T) {
	t.Parallel()
	const unreleased = "format: 1\ntrees:\n  Boss: {type: Wait, name: The ending is a secret, time: 1s}\n"
	c := start(t, map[string]string{"sentry.yaml": sentry, "boss.yaml": unreleased, "other.yaml": strings.Replace(unreleased, "Boss", "Other", 1)})
	game := c.mockGame()
	game.say(hello)
	game.hear()
	game.report(wire.Report{Setup: &wire.Setup{Catalogue: []byte("include: [other.yaml]"), Files: map[string][]byte{
		"ai/sentry.yaml": []byte("include: [other.yaml]\n" + sentry), // an older version
		"ai/boss.yaml":   []byte("format: 1\ntrees:\n  Boss: {type: Idle}\n"),
		"new.yaml":       []byte(sentry),
	}}})
	request := game.hear().Request
	for ; request.Edit == nil; request = game.hear().Request {
		game.report(wire.Report{})
	}
	require.Equal(t, map[string][]byte{"ai/sentry.yaml": []byte(sentry)}, request.Edit.Files)
	require.Contains(t, c.world().Refusal, "ai/boss.yaml is too unlike")
	require.Contains(t, c.world().Refusal, `cannot read "other.yaml"`)
	entries, err := os.ReadDir(c.folder)
	require.NoError(t, err)
	require.Len(t, entries, 3)
	require.Equal(t, sentry, c.read("sentry.yaml"))
}
