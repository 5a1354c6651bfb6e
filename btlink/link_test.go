//go:build !js

package btlink

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btrecord"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/wire"
	"github.com/kinome/kinome/treefile"
)

var body = donburi.NewTag()

func newSystem(t testing.TB) (*bt.System, *treefile.Library) {
	const text = `{keys: {N: int, Who: list<entity>, Call: message<vec2>}, trees: {T: {type: Sequence, children: [{type: Add, key: N, amount: 1}]}}}`
	library, err := treefile.NewRegistry().Load(fstest.MapFS{"t.yaml": {Data: []byte(text)}})
	require.NoError(t, err)
	world := donburi.NewWorld()
	system := bt.New(world)
	system.Attach(world.Entry(world.Create(body)), library.MustTree("T"))
	return system, library
}

// linkTo links to an editor that says these things once, and then neither reads nor writes.
func linkTo(t *testing.T, messages ...string) *Link {
	ctx, stop := context.WithCancel(context.Background())
	first := make(chan bool, 1)
	first <- true
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if len(first) == 0 {
			<-ctx.Done()
			return
		}
		<-first
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		for _, text := range messages {
			_ = conn.Write(ctx, websocket.MessageBinary, []byte(text)) // the game may hang up first
		}
		<-ctx.Done()
		_ = conn.CloseNow()
	}))
	system, _ := newSystem(t)
	link := Connect(system, Options{Address: server.Listener.Addr().String()})
	t.Cleanup(func() {
		link.Close()
		stop()
		server.Close()
	})
	return link
}

func soon(t *testing.T, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		require.Less(t, time.Since(start), 20*time.Second, "it never came true")
	}
}

func TestAFrozenEditorLetsTheGameGo(t *testing.T) {
	t.Parallel()
	link := linkTo(t, `{"request":{"watch":true,"stops":[{"on":"enter","tree":"T"}],"orders":[{"op":"pause"}]}}`)
	soon(t, func() bool { return !link.Update() })
	require.NotNil(t, link.control.Recorder())
	soon(t, link.Update)
	require.ErrorContains(t, link.Err(), "said nothing")
	require.Nil(t, link.control.Recorder())
}

func TestAnEditorsMistakesAreExplained(t *testing.T) {
	t.Parallel()
	for want, messages := range map[string][]string{
		"malformed":                    {`{"request":7}`},
		"before the last was answered": {`{"request":{}}`, `{"request":{}}`},
		"too old":                      {`{"refusal":"it is too old"}`},
	} {
		link := linkTo(t, messages...)
		soon(t, func() bool {
			err := link.Err()
			return err != nil && strings.Contains(err.Error(), want)
		})
		require.True(t, link.Update())
	}
}

// This leaves out the watchdog, which would race a message so long.
func TestAnOversizedMessageIsRefused(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			_ = conn.Write(t.Context(), websocket.MessageBinary, make([]byte, wire.MostBytes+1)) // the game's error is what counts
			_ = conn.CloseNow()
		}
	}))
	defer server.Close()
	s, err := dial(t.Context(), server.URL)
	require.NoError(t, err)
	defer s.close()
	require.ErrorContains(t, new(line).listen(t.Context(), s, nil), "limit of 24 MiB")
}

func TestANilLinkLetsTheGameRun(t *testing.T) {
	var link *Link
	require.True(t, link.Update())
	require.Error(t, link.Err())
	link.Close()
}

func TestOnlyTheLinkBringsNetworkCode(t *testing.T) {
	t.Parallel()
	imports := func(env []string, packages ...string) []string {
		list := exec.Command("go", append([]string{"list", "-deps"}, packages...)...)
		list.Env = append(os.Environ(), env...)
		out, err := list.Output()
		require.NoError(t, err)
		return strings.Fields(string(out))
	}
	require.Contains(t, imports(nil, "."), "net")
	require.NotContains(t, imports(nil, "../btdebug", "../btrecord", "../btsave", "../ecs", "../nodes/...", "../treefile"), "net")
	require.NotContains(t, imports([]string{"GOOS=js", "GOARCH=wasm"}, "."), "net")
}

// FuzzRequest has a game obey whatever can be decoded. It must answer, and run on when the editor has gone.
func FuzzRequest(f *testing.F) {
	f.Add(`{"request":{"watch":true,"follow":[1,7],"crowd":{"tree":"T"},"orders":[{"op":"rewind","update":-1},{"op":"set","agent":1,"key":"Who","text":"[1]"}]}}`)
	f.Add(`{"request":{"stops":[{"on":"expression","tree":"T","text":"N > 1"},{"on":"leave","tree":"T","steps":[0]}],"orders":[{"op":"step"}]}}`)
	f.Add(`{"request":{"edit":{"files":{"u.yaml":"e30="},"removed":["t.yaml"]},"orders":[{"op":"send","agent":1,"key":"Call","text":"[1, 2]"}]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		message, err := wire.Decode[wire.ToGame]([]byte(text))
		if err != nil || message.Request == nil {
			return
		}
		system, library := newSystem(t)
		btrecord.AllowRewind(system, func() int { return 0 }, func(int) func(donburi.Entity) donburi.Entity { return nil })
		c := &call{requests: make(chan *wire.Request, 1), reports: make(chan *wire.Report, 1)}
		link := &Link{options: Options{Library: library}, control: control.New(system, nil), line: &line{}}
		link.line.current.Store(c)
		for range 3 {
			c.requests <- message.Request
			for range 2 {
				if link.Update() {
					system.Update(time.Second)
				}
			}
			require.Len(t, c.reports, 1)
			require.Len(t, (<-c.reports).Failures, len(message.Request.Orders))
		}
		link.line.current.Store(nil)
		require.True(t, link.Update())
	})
}
