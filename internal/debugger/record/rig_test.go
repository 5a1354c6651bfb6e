package record_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/treefile"
)

const step = 100 * time.Millisecond

const guardTree = `
keys: {Target: entity, Health: {type: int, default: 100}, Alarm: bool, Word: string}
trees:
  Guard:
    type: Selector
    children:
      - {type: Idle, name: Flee, decorators: [{type: Compare, name: Hurt, key: Health, op: "<", value: 30, aborts: both}]}
      - type: Sequence
        name: Attack
        decorators: [{type: IsSet, key: Target, aborts: both}, {type: Cooldown, time: 2s}]
        children: [{type: SetKey, name: Shout, key: Alarm, value: true}, {type: Wait, name: Swing, time: 300ms}]
      - {type: Wait, name: Rest, time: 1s}
`

var (
	keys   = bt.NewSchema()
	target = bt.NewKey[donburi.Entity](keys, "Target")
	health = bt.NewKey[int](keys, "Health")
	word   = bt.NewKey[string](keys, "Word")
	named  = donburi.NewComponentType[string]()
)

// game is some guards and a fox.
type game struct {
	*testing.T
	*record.Recorder
	system *bt.System
	tree   *bt.Tree
	guards []bt.Agent
	fox    donburi.Entity
}

func load(t *testing.T, text string) *bt.Tree {
	t.Helper()
	library, err := treefile.NewRegistry().Load(fstest.MapFS{"guard.yaml": {Data: []byte(text)}})
	if err != nil {
		t.Fatal(err)
	}
	return library.Trees()[0]
}

func newGame(t *testing.T, guards int, o record.Options) *game {
	world := donburi.NewWorld()
	g := &game{T: t, system: bt.New(world), tree: load(t, guardTree)}
	o.Name = func(e donburi.Entity) string { return named.GetValue(world.Entry(e)) }
	g.Recorder = record.New(g.system, o)
	g.fox = g.spawn("Fox").Entity()
	for i := range guards {
		g.guards = append(g.guards, g.system.Attach(g.spawn(string(rune('A'+i%26))+"ki"), g.tree))
	}
	return g
}

func (g *game) spawn(name string) *donburi.Entry {
	entry := g.system.World().Entry(g.system.World().Create(named))
	named.SetValue(entry, name)
	return entry
}

func (g *game) play(updates int) {
	for range updates {
		g.system.Update(step)
	}
}

func (g *game) file() []byte {
	var out bytes.Buffer
	if _, err := g.WriteTo(&out); err != nil {
		g.Fatal(err)
	}
	return out.Bytes()
}

// filed gives an agent's history by way of a file, in which nobody has followed it.
func (g *game) filed(id record.ID) *record.History {
	g.Helper()
	r, err := record.Open(g.file())
	if err != nil {
		g.Fatal(err)
	}
	h, err := r.History(id)
	if err != nil {
		g.Fatal(err)
	}
	return h
}

func texts(h *record.History) (lines []string) {
	for _, e := range h.Events {
		lines = append(lines, e.Text())
	}
	return lines
}

// mustTell checks that the lines come in this order, with any others between.
func mustTell(t *testing.T, h *record.History, wanted ...string) {
	t.Helper()
	rest := texts(h)
	for _, line := range wanted {
		i := slices.Index(rest, line)
		if i < 0 {
			t.Fatalf("%q is missing or out of order in\n%s", line, strings.Join(texts(h), "\n"))
		}
		rest = rest[i+1:]
	}
}

func place(f *record.Frame, name string) *record.Place {
	return f.Tree.Places[slices.IndexFunc(f.Tree.Places, func(p *record.Place) bool { return p.Name == name })]
}
