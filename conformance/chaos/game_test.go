package chaos

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

const (
	tick   = 100 * time.Millisecond
	rounds = 40
	squads = 2 // they have the first ids
)

var (
	body     = donburi.NewComponentType[math.Vec2]()
	registry = newRegistry()
)

type game struct {
	t           testing.TB
	seed        uint64
	hasBudget   bool
	byHand      bool // it has no updates, only TakeTurn
	onlyUpdates bool // it has no TakeTurn at all
	library     *treefile.Library
	system      *bt.System
	entities    []donburi.Entity // by the game's own id; the dead keep theirs
	pocket      []byte           // one agent's save
	trace       []string
}

func load(t testing.TB, seed uint64) *treefile.Library {
	library, err := registry.Load(fstest.MapFS{"trees.yaml": {Data: []byte(randomTrees(seed))}})
	require.NoError(t, err, "game %d", seed)
	return library
}

func newGame(t testing.TB, seed uint64, library *treefile.Library) *game {
	g := &game{t: t, seed: seed, library: library, hasBudget: seed%3 == 1, byHand: seed%5 == 2}
	g.newWorld()
	for range squads {
		g.system.NewSquad(g.create(), squadKeys)
	}
	for range 3 + seed%10 {
		g.spawn()
	}
	return g
}

func (g *game) newWorld() {
	g.system = bt.New(donburi.NewWorld(), bt.Options{Seed: g.seed})
	g.system.Trace(func(e bt.Event) {
		if e.Kind != bt.EventWrite {
			g.trace = append(g.trace, fmt.Sprint("#", g.idOf(e.Agent.Entity()), " ", e.Kind, " ", e.Place.Name(), " ", e.Result))
		}
	})
}

func (g *game) world() donburi.World { return g.system.World() }

func (g *game) create() *donburi.Entry {
	g.entities = append(g.entities, g.world().Create(body))
	return g.world().Entry(g.entities[len(g.entities)-1])
}

func (g *game) spawn() {
	a := g.system.Attach(g.create(), g.library.MustTree("Main"))
	a.JoinSquad(g.squad(len(g.entities) % (squads + 1)))
	friend.Set(a, g.entities[squads])
}

func (g *game) squad(id int) bt.Squad {
	q, _ := g.system.Squad(g.entities[id])
	return q
}

func (g *game) idOf(e donburi.Entity) int { return slices.Index(g.entities, e) }

func (g *game) options() btsave.Options {
	var trees []*bt.Tree
	for _, name := range slices.Concat(agentTrees, slotTrees) {
		trees = append(trees, g.library.MustTree(name))
	}
	return btsave.Options{
		Trees: trees, Squads: []*bt.Schema{squadKeys},
		ID: func(e donburi.Entity) (uint64, bool) { return uint64(g.idOf(e)), g.idOf(e) >= 0 },
		Entity: func(id uint64) (donburi.Entity, bool) {
			if !g.world().Valid(g.entities[id]) {
				return donburi.Null, true
			}
			return g.entities[id], true
		},
	}
}

// round applies the inputs that a number stands for, and gives the agents their turns.
func (g *game) round(inputs uint64) {
	r := rand.New(rand.NewPCG(g.seed, inputs))
	for range r.IntN(5) {
		g.meddle(r)
	}
	g.scatter(inputs / 4)
	step := oneOf(r, tick, tick, tick, time.Second/60, 0, 3*tick)
	if !g.byHand {
		g.survive(func() { g.system.Update(step) })
	}
	for _, a := range slices.Collect(g.system.Agents()) {
		isOnThisFloor := g.byHand && (g.idOf(a.Entity())+int(inputs)/15)%4 != 0
		if isOnThisFloor || r.IntN(40) == 0 && !g.onlyUpdates {
			g.survive(func() { a.TakeTurn(2 * step) })
		}
	}
}

// scatter gives every entity the position that a number stands for, so that no twin has to keep positions.
func (g *game) scatter(layout uint64) {
	r := rand.New(rand.NewPCG(g.seed, layout))
	for _, e := range g.entities {
		at := math.NewVec2(10*r.Float64(), 10*r.Float64())
		if g.world().Valid(e) {
			body.SetValue(g.world().Entry(e), at)
		}
	}
}

// survive recovers from a Bomb, as a server would.
func (g *game) survive(work func()) {
	defer func() {
		value := recover()
		if failure, ok := value.(*bt.PanicError); ok && failure.Value == errBoom {
			g.trace = append(g.trace, fmt.Sprint("#", g.idOf(failure.Entity), " blows up"))
		} else if value != nil {
			panic(value)
		}
	}()
	work()
}

func (g *game) meddle(r *rand.Rand) {
	agents := slices.Collect(g.system.Agents())
	if len(agents) < 2 {
		g.spawn()
		return
	}
	a, other := oneOf(r, agents...), oneOf(r, agents...).Entity()
	set := func(name string, value int) {
		key, _ := a.Tree().Schema().Key(name)
		key.Assign(a, value)
	}
	writes := []func(){
		func() { alarm.Set(a, !alarm.Get(a)) },
		func() { set("Food", r.IntN(4)) },
		func() { set("Room", r.IntN(4)) },
		func() { friend.Set(a, oneOf(r, other, agents[0].Entity())) },
		func() { slot.Set(a, oneOf(r, nil, g.library.MustTree("Trick"), g.library.MustTree("Stunt"))) },
		func() { nodes.Send(a, call, r.IntN(4)) },
	}
	upsets := []func(){
		a.Pause, a.Resume, a.Resume, a.Restart, a.Restart, a.Stop, a.LeaveSquad,
		func() { a.Pause(); nodes.GiveUpTokens(a) },
		func() { a.AddSquad(g.squad(r.IntN(squads))) },
		func() { a.SetTimeScale(oneOf(r, 0, 0.7, 1, 1, 2)) },
		func() { a.SetInterval(1 + r.IntN(3)) },
		func() { a.SetEnabled(oneOf(r, a.Root().Children()...), r.IntN(2) == 0) },
		func() {
			if budget := oneOf(r, 0, 2, 4); g.hasBudget {
				g.system.SetBudget(budget)
			}
		},
		func() { boom.Set(a, true) },
		func() { g.system.Attach(a.Entry(), g.library.MustTree(oneOf(r, agentTrees...))) },
		func() { a.Detach(); g.spawn() },
		func() { g.system.Remove(other); g.spawn() },
		func() { g.system.Remove(friend.Get(a)); g.spawn() },
		func() { g.keep(a) },
		func() { g.loadOver(a) },
		func() { g.keep(oneOf(r, agents...)); g.loadOver(a) },
	}
	oneOf(r, oneOf(r, writes, upsets)...)()
}

func (g *game) keep(a bt.Agent) {
	var err error
	g.pocket, err = btsave.SaveAgent(a, g.options())
	require.NoError(g.t, err)
}

func (g *game) loadOver(a bt.Agent) {
	if g.pocket != nil {
		_, err := btsave.LoadAgent(g.system, a.Entry(), g.pocket, g.options())
		require.NoError(g.t, err)
	}
}

func (g *game) checksum() string {
	sum, err := btsave.Checksum(g.system, g.options())
	require.NoError(g.t, err)
	return fmt.Sprint("checksum ", sum)
}

// play runs the game, and calls between after each round.
func (g *game) play(between func(*game)) []string {
	for round := range uint64(rounds) {
		g.trace = append(g.trace, fmt.Sprint("round ", round))
		g.round(round)
		g.trace = append(g.trace, g.checksum())
		between(g)
		g.trace = append(g.trace, g.checksum())
	}
	return g.trace
}
