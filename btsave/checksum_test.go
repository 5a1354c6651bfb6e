package btsave

import (
	"fmt"
	"math"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// The sum is the same on every target. It may change with a release, since peers run the same one.
func TestPinnedChecksum(t *testing.T) {
	type sizes struct {
		Small    int8
		Signed   int
		Unsigned []uint
		Long     [20]int16
	}
	g := newGame(0)
	root := bt.Parallel("", 0).Of(bt.NewTask(holder[sizes]{&sizes{-1, -2, []uint{3}, [20]int16{19: 4}}}), bt.Dynamic(job))
	a := g.Attach(g.World().Entry(g.entities[0]), bt.MustCompile(keys, root))
	job.Set(a, hunter)
	pockets.Set(a, g.belongings())
	g.play(2)
	assert.Equal(t, "d54e77aa5251d602", fmt.Sprintf("%016x", checksum(t, g)))
}

func TestEveryPartOfTheStateCounts(t *testing.T) {
	inPockets := func(edit func(*game, *belongings)) func(*game) {
		return func(g *game) {
			own := g.belongings()
			edit(g, &own)
			pockets.Set(g.agent(0), own)
		}
	}
	seen := map[uint64]string{}
	for name, change := range map[string]func(*game){
		"nothing":          func(*game) {},
		"an empty update":  func(g *game) { g.Update(0) },
		"a budget":         func(g *game) { g.SetBudget(9) },
		"a pause":          func(g *game) { g.agent(0).Pause() },
		"another's pause":  func(g *game) { g.agent(2).Pause() },
		"a stop":           func(g *game) { g.agent(0).Stop() },
		"a restart":        func(g *game) { g.agent(0).Restart() },
		"a scale":          func(g *game) { g.agent(0).SetTimeScale(2) },
		"an interval":      func(g *game) { g.agent(0).SetInterval(2) },
		"a seed":           func(g *game) { g.agent(0).Seed(1) },
		"a membership":     func(g *game) { g.agent(0).LeaveSquad() },
		"a second squad":   func(g *game) { g.agent(0).AddSquad(g.NewSquad(g.agent(0).Entry(), shared)) },
		"another squad":    func(g *game) { g.NewSquad(g.agent(0).Entry(), shared) },
		"a switch":         func(g *game) { g.agent(0).SetEnabled(guard.Find("Hide"), false) },
		"another switch":   func(g *game) { g.agent(0).SetEnabled(guard.Find("Attack"), false) },
		"a squad's key":    func(g *game) { alarm.Set(g.agent(0), true) },
		"an own key":       func(g *game) { alarm.Set(g.agent(2), true) },
		"an entity":        func(g *game) { target.Set(g.agent(0), g.entities[0]) },
		"a slot":           func(g *game) { job.Set(g.agent(0), hunter) },
		"an empty slot":    func(g *game) { job.Set(g.agent(0), nil) },
		"a number":         inPockets(func(_ *game, b *belongings) { b.coins++ }),
		"text":             inPockets(func(_ *game, b *belongings) { b.name += "\x00" }),
		"an array's order": inPockets(func(_ *game, b *belongings) { b.weights = [3]float32{1.5} }),
		"a list's order":   inPockets(func(g *game, b *belongings) { b.visited = []donburi.Entity{g.entities[3], g.entities[2]} }),
		"a list's length":  inPockets(func(g *game, b *belongings) { b.visited = []donburi.Entity{g.entities[2], g.entities[3], donburi.Null} }),
		"a map's pairing":  inPockets(func(_ *game, b *belongings) { b.prices = map[string]uint16{"bread": 0, "": 3} }),
		"a complex number": inPockets(func(_ *game, b *belongings) { b.phase = 1 }),
		"marshalled bytes": inPockets(func(_ *game, b *belongings) { b.home = netip.MustParseAddr("192.0.2.2") }),
		"a time":           inPockets(func(_ *game, b *belongings) { b.born = b.born.Add(1) }),
	} {
		g := midGame()
		change(g)
		sum := checksum(t, g)
		assert.Empty(t, seen[sum], "is the same as %s", name)
		seen[sum] = name
	}
}

type (
	walker struct{ text string }
	rover  struct{ walker }
)

func (w walker) Describe() string { return w.text }

func (w walker) Execute(c *bt.Context, _ *float64) bt.Result { return w.Tick(c) }

func (walker) Tick(c *bt.Context) bt.Result {
	c.WakeAt(c.After(time.Hour))
	return bt.InProgress
}

func sumOf(t *testing.T, root bt.Node, between func(bt.Agent)) uint64 {
	g := newGame(0)
	a := g.Attach(g.World().Entry(g.entities[0]), bt.MustCompile(keys, root))
	g.play(1)
	between(a)
	g.play(1)
	return checksum(t, g)
}

func TestOnlyTheStateCounts(t *testing.T) {
	nothing := func(bt.Agent) {}
	want := sumOf(t, bt.NewTask(walker{"walks"}), nothing)
	assert.Equal(t, want, sumOf(t, bt.NewTask(walker{"marche"}), nothing), "wording")
	assert.Equal(t, want, sumOf(t, bt.NewTask(rover{}).Named("Rove"), nothing), "names")
	assert.Equal(t, want, sumOf(t, bt.NewTask(walker{}), bt.Agent.Recheck), "a needless wake")
	assert.Equal(t, want, sumOf(t, bt.NewTask(walker{}), func(a bt.Agent) {
		a.System().Reload(a.Tree(), bt.MustCompile(keys, bt.NewTask(walker{"strolls"})))
	}), "a reload")
	assert.Equal(t, want, sumOf(t, bt.NewTask(walker{}), func(a bt.Agent) {
		dead := a.System().World().Create(body)
		a.System().Remove(dead)
		pockets.Set(a, belongings{friend: dead, visited: []donburi.Entity{}, cache: new(1)})
	}), "a dead entity, an empty list and a field that is not saved")

	withNaN := func(bits uint32) uint64 {
		return sumOf(t, nodes.Idle(), func(a bt.Agent) { pockets.Set(a, belongings{weights: [3]float32{math.Float32frombits(bits)}}) })
	}
	assert.Equal(t, withNaN(0x7fc00000), withNaN(0xffc00001))
	assert.NotEqual(t, sumOf(t, nodes.Wait(time.Second), nothing), sumOf(t, nodes.Wait(time.Minute), nothing), "memory")
}

func TestChecksumNamesWhatCannotBeSaved(t *testing.T) {
	g := midGame()
	target.Set(g.agent(0), g.World().Create(body))
	_, err := Checksum(g.System, g.options())
	require.ErrorContains(t, err, `key "Target": `)

	g = newGame(0)
	g.Attach(g.World().Entry(g.entities[0]), bt.MustCompile(keys, bt.NewTask(leaky{})))
	g.play(1)
	_, err = Checksum(g.System, g.options())
	require.ErrorContains(t, err, "a chan int cannot be saved")
}
