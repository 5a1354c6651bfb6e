package editor_test

import (
	"context"
	"net/url"
	"strconv"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btlink"
	"github.com/kinome/kinome/btrecord"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/editor"
	"github.com/kinome/kinome/editor/internal/debug"
	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/treefile"
)

const sentry = `format: 1
keys: {Danger: bool, Steps: int}
trees:
  Sentry:
    type: Selector
    children:
      - {type: Shout, name: Alarm, decorators: [{type: IsSet, key: Danger, aborts: both}]}
      - type: Sequence
        name: Patrol
        children:
          - {type: Wait, name: Rest, time: 1s}
          - {type: Add, name: Walk, key: Steps, amount: 1}
`

var nameComponent = donburi.NewComponentType[string]()

// makingWorld guards the counter of worlds, which donburi does not.
var makingWorld sync.Mutex

// game plays on a goroutine of its own, with embedded trees. An update stands for a tenth of a second.
type game struct {
	t      testing.TB
	stop   func()
	mu     sync.Mutex // held during each frame
	link   *btlink.Link
	trees  *treefile.Library
	system *bt.System
	score  int // its own state
}

func startGame(t testing.TB, address, text string) *game {
	registry := treefile.NewRegistry()
	registry.Add("Shout", "Calls for help.", bt.Do("Shout", func(*bt.Context) bt.Result { return bt.InProgress }))
	trees, err := registry.Load(fstest.MapFS{"assets/ai/sentry.yaml": {Data: []byte(text)}}, "assets")
	require.NoError(t, err)
	g := &game{t: t, trees: trees}
	g.newScene("Aki", "Ben")
	g.link = btlink.Connect(g.system, btlink.Options{Title: "Keep", Address: address, Library: trees, Name: func(e donburi.Entity) string {
		return nameComponent.GetValue(g.system.World().Entry(e))
	}})
	ctx, cancel := context.WithCancel(context.Background())
	var playing sync.WaitGroup
	playing.Go(func() {
		defer g.link.Close()
		for ctx.Err() == nil {
			g.between(g.frame)
			time.Sleep(5 * time.Millisecond)
		}
	})
	g.stop = func() { cancel(); playing.Wait() }
	t.Cleanup(g.stop)
	return g
}

func (g *game) newScene(names ...string) {
	makingWorld.Lock()
	world := donburi.NewWorld()
	makingWorld.Unlock()
	g.system = bt.New(world)
	for _, name := range names {
		entry := world.Entry(world.Create(nameComponent))
		nameComponent.SetValue(entry, name)
		g.system.Attach(entry, g.trees.Trees()[0])
	}
	btrecord.AllowRewind(g.system, func() int { return g.score }, func(score int) func(donburi.Entity) donburi.Entity {
		g.score = score
		return nil
	})
}

func (g *game) frame() {
	if g.link.Update() {
		g.score++
		g.system.Update(time.Second / 10)
	}
}

func (g *game) between(do func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	do()
}

func ask[T any](g *game, question func() T) (answer T) {
	g.between(func() { answer = question() })
	return answer
}

func (g *game) first() bt.Agent {
	for a := range g.system.Agents() {
		return a
	}
	return bt.Agent{}
}

func (g *game) updates() int { return ask(g, func() int { return g.system.Updates() }) }

func (g *game) hasNode(name string) func() bool {
	return func() bool { return ask(g, func() bool { return g.first().Tree().Find(name) != nil }) }
}

func (g *game) runsOn() {
	from := g.updates()
	soon(g.t, func() bool { return g.updates() > from+3 })
}

// soon calls on the test's own goroutine.
func soon(t testing.TB, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		require.Less(t, time.Since(start), 20*time.Second, "it never came true")
	}
}

// serve starts an editor that the test may stop, and start again on the same port.
func serve(t testing.TB, options editor.Options) (c client, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ready, ended := make(chan string), make(chan error, 1)
	options.Ready = func(address string) { ready <- address }
	go func() { ended <- editor.Serve(ctx, options) }()
	c = client{TB: t, folder: options.Folder}
	select {
	case c.address = <-ready:
	case err := <-ended:
		t.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		cancel()
		require.NoError(t, <-ended)
	})
	t.Cleanup(stop)
	return c, stop
}

func (c client) host() string {
	address, err := url.Parse(c.address)
	require.NoError(c, err)
	return address.Host
}

func (c client) port() int {
	port, err := strconv.Atoi((&url.URL{Host: c.host()}).Port())
	require.NoError(c, err)
	return port
}

const keep = "game:Keep"

// linked waits until the editor has the game's catalogue.
func linked(t *testing.T, text string) (client, *game) {
	t.Parallel()
	c := start(t, map[string]string{"sentry.yaml": text})
	g := startGame(t, c.host(), text)
	c.awaitCatalogue()
	return c, g
}

func (c client) awaitCatalogue() {
	type entry struct{ Name string }
	soon(c, func() bool {
		for _, known := range call[struct{ Types []entry }](c, "catalogue", object{"tree": "Sentry"}).Types {
			if known.Name == "Shout" {
				return true
			}
		}
		return false
	})
}

func (c client) worlds() []debug.Status {
	return call[struct{ Worlds []debug.Status }](c, "games", nil).Worlds
}

func (c client) world() debug.Status {
	soon(c, func() bool { return len(c.worlds()) > 0 })
	return c.worlds()[0]
}

type listedAgent struct{ ID, Name, Tree string }

func (c client) agents() (agents []listedAgent) {
	soon(c, func() bool {
		agents = call[struct{ Agents []listedAgent }](c, "agents", object{"source": keep}).Agents
		return len(agents) > 0
	})
	return agents
}

func (c client) order(op string, more object) {
	if more == nil {
		more = object{}
	}
	more["source"], more["op"] = keep, op
	call[struct{}](c, "command", more)
}

func (c client) watch(agent string, at *moment.Cursor) (m *moment.Moment) {
	soon(c, func() bool {
		m = call[struct{ Moment *moment.Moment }](c, "watch", object{"source": keep, "agent": agent, "tree": "Sentry", "at": at}).Moment
		return m != nil
	})
	return m
}

func (c client) card(title string) string {
	for _, card := range c.cards("Sentry") {
		if card.Node.Title == title {
			return card.Node.ID
		}
	}
	require.FailNow(c, "there is no card "+title)
	return ""
}

func (c client) breakOn(list ...object) {
	call[struct{}](c, "breakpoints", object{"list": append([]object{}, list...)})
}

func (c client) awaitHit() debug.Hit {
	soon(c, func() bool { return c.world().Hit != nil })
	return *c.world().Hit
}
