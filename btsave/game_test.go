package btsave

import (
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// The fixture testdata/format-1.save was made from this game. Change nothing that it holds.

const step = 100 * time.Millisecond

type belongings struct {
	coins   int64
	name    string
	weights [3]float32
	friend  donburi.Entity
	visited []donburi.Entity
	prices  map[string]uint16
	phase   complex128
	home    netip.Addr
	born    time.Time
	cache   *int `bt:"-"`
}

var (
	shared  = bt.NewSchema()
	alarm   = bt.NewKey[bool](shared, "Alarm")
	keys    = bt.NewSchema(shared)
	target  = bt.NewKey[donburi.Entity](keys, "Target")
	job     = bt.NewKey[*bt.Tree](keys, "Job")
	pockets = bt.NewKey[belongings](keys, "Pockets")

	errand = bt.MustCompile(keys, bt.Sequence("Errand").Of(nodes.Wait(2*time.Second).Named("Rest"), nodes.Wait(time.Second, time.Second/2).Named("Roam")))
	guard  = bt.MustCompile(keys, guardRoot())

	body = donburi.NewComponentType[int]()
)

func guardRoot(first ...bt.Node) bt.Node {
	return bt.Selector("Guard").Of(first...).Of(
		nodes.Idle().Named("Hide").With(nodes.IsSet(alarm).Aborts(bt.Both)),
		nodes.Wait(3*step).Named("Attack").With(nodes.IsSet(target).Aborts(bt.Both), nodes.Cooldown(time.Second).Aborts(bt.LowerPriority)),
		bt.Dynamic(job),
	)
}

// game knows its entities by their positions in a list.
type game struct {
	*bt.System
	entities []donburi.Entity
	trace    []string
}

// newGame makes other entities first, so that no two games need have the same ones.
func newGame(others int) *game {
	w := donburi.NewWorld()
	w.CreateMany(others, body)
	g := &game{System: bt.New(w, bt.Options{Seed: uint64(others)}), entities: w.CreateMany(4, body)}
	g.Trace(func(e bt.Event) {
		if e.Kind == bt.EventEnter && e.Place.HasName() {
			g.trace = append(g.trace, fmt.Sprint(g.Updates(), " ", slices.Index(g.entities, e.Agent.Entity()), " ", e.Place.Name()))
		}
	})
	return g
}

func (g *game) options() Options {
	return Options{
		ID: func(e donburi.Entity) (uint64, bool) {
			return uint64(slices.Index(g.entities, e)), slices.Contains(g.entities, e)
		},
		Entity: func(id uint64) (donburi.Entity, bool) {
			return g.entities[id%4], id < 4
		},
		Trees: []*bt.Tree{guard, errand},
	}
}

func (g *game) agent(i int) bt.Agent {
	agent, _ := g.Agent(g.entities[i])
	return agent
}

func (g *game) belongings() belongings {
	return belongings{
		coins: -1 << 40, name: "Zo\xff", weights: [3]float32{0, 1.5}, friend: g.entities[1], visited: g.entities[2:],
		prices: map[string]uint16{"bread": 3, "": 0}, phase: 1i, home: netip.MustParseAddr("192.0.2.1"), born: time.Unix(99, 0).UTC(),
	}
}

// midGame has three guards 0.7 s into their first wait or attack, two of them in a squad.
func midGame() *game {
	g := newGame(0)
	squad := g.NewSquad(g.World().Entry(g.entities[3]), shared)
	for i := range 3 {
		job.Set(g.Attach(g.World().Entry(g.entities[i]), guard), errand)
	}
	g.agent(0).JoinSquad(squad)
	g.agent(1).JoinSquad(squad)
	g.agent(1).SetTimeScale(0.5)
	target.Set(g.agent(2), g.entities[3])
	own := g.belongings()
	own.cache = new(1)
	pockets.Set(g.agent(0), own)
	g.play(8)
	return g
}

func (g *game) play(updates int) []string {
	g.trace = nil
	for range updates {
		g.Update(step)
	}
	return g.trace
}
