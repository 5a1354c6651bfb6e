package conformance

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

const (
	animals    = 5
	zooUpdates = 30
)

type zoo struct {
	t        require.TestingT
	seed     uint64
	rations  int // the budget, and the longest interval, that the game sets; 0 for neither
	trees    []*bt.Tree
	world    donburi.World
	system   *bt.System
	entities []donburi.Entity // by the game's own id; 0 is the herd, and the dead keep theirs
	trace    []string
	ran      map[string]bool // the types that have been entered
}

func newZoo(t require.TestingT, seed uint64) *zoo {
	z := &zoo{t: t, seed: seed, rations: 3, trees: zooTrees(seed), ran: map[string]bool{}}
	z.newWorld()
	z.entities = []donburi.Entity{z.create(0)}
	z.system.NewSquad(z.world.Entry(z.entities[0]), herdKeys)
	for range animals {
		z.spawn()
	}
	return z
}

func (z *zoo) newWorld() {
	z.world = donburi.NewWorld()
	z.system = bt.New(z.world, bt.Options{Seed: z.seed})
	z.system.Trace(z.record)
}

func (z *zoo) create(id int) donburi.Entity {
	if id%2 == 0 {
		return z.world.Create(body, striped)
	}
	return z.world.Create(body)
}

func (z *zoo) spawn() {
	id := len(z.entities)
	z.entities = append(z.entities, z.create(id))
	a := z.system.Attach(z.world.Entry(z.entities[id]), z.trees[0])
	if herd, _ := z.system.Squad(z.entities[0]); id%3 > 0 {
		a.JoinSquad(herd)
	}
}

func (z *zoo) idOf(e donburi.Entity) int {
	if e == donburi.Null {
		return -1
	}
	return slices.Index(z.entities, e)
}

func (z *zoo) record(e bt.Event) {
	if line := lineOf(e); line != "" {
		z.trace = append(z.trace, fmt.Sprint(z.system.Updates(), " #", z.idOf(e.Agent.Entity()), " ", line))
	}
	if e.Kind == bt.EventEnter {
		z.ran[e.Place.Type()] = true
		for _, d := range e.Place.Decorators() {
			z.ran[d.Type()] = true
		}
	}
}

// update applies the inputs that a number stands for, runs one update, and traces the keys.
func (z *zoo) update(inputs uint64) {
	r := rand.New(rand.NewPCG(z.seed, inputs))
	for range r.IntN(5) {
		z.meddle(r)
	}
	z.system.Update(oneOf(r, tick, tick, tick, time.Second/60, 0, 3*tick))
	for a := range z.system.Agents() {
		z.trace = append(z.trace, fmt.Sprint("#", z.idOf(a.Entity()), " ", alarm.Get(a), busy.Get(a), food.Get(a), heard.Get(a),
			math.Float64bits(mood.Get(a)), stamp.Get(a), z.idOf(friend.Get(a)), nodes.TimeLeft(a, rest), nodes.TimeLeft(a, rally),
			call.Get(a).Len(), meet.Get(a).Len()))
		if z.seed >= annexSeed {
			z.trace[len(z.trace)-1] += annexLine(a)
		}
	}
}

func (z *zoo) meddle(r *rand.Rand) {
	agents := slices.Collect(z.system.Agents())
	a, other := oneOf(r, agents...), oneOf(r, agents...).Entity()
	oneOf(r,
		func() { alarm.Set(a, !alarm.Get(a)) },
		func() { food.Set(a, r.IntN(4)) },
		func() { friend.Set(a, other) },
		func() { friend.Set(a, agents[0].Entity()) },
		func() { trick.Set(a, oneOf(r, nil, z.trees[1], z.trees[2])) },
		func() { nodes.Send(a, call, r.IntN(4)) },
		func() { nodes.Send(a, meet, other) },
		func() {
			oneOf(r,
				a.Pause, a.Resume, a.Resume, a.Restart, a.LeaveSquad,
				func() { a.SetTimeScale(oneOf(r, 0.7, 1, 2)) },
				func() { a.SetInterval(max(1, oneOf(r, 1, z.rations-1, z.rations))) },
				func() { z.system.SetBudget(oneOf(r, 0, 0, z.rations)) },
				func() { z.system.Remove(other); z.spawn() },
			)()
		},
	)()
}

// play runs the game, and calls between after each update.
func (z *zoo) play(between func(*zoo)) []string {
	for update := range uint64(zooUpdates) {
		z.update(update + 2)
		between(z)
	}
	return z.trace
}

func (z *zoo) options() btsave.Options {
	return btsave.Options{
		Trees: z.trees, Squads: []*bt.Schema{herdKeys},
		ID:     func(e donburi.Entity) (uint64, bool) { return uint64(z.idOf(e)), z.idOf(e) >= 0 },
		Entity: func(id uint64) (donburi.Entity, bool) { return z.entities[id], true },
	}
}

func (z *zoo) checksum() uint64 {
	sum, err := btsave.Checksum(z.system, z.options())
	require.NoError(z.t, err)
	return sum
}

func (z *zoo) living() []bool {
	alive := make([]bool, len(z.entities))
	for id, e := range z.entities {
		alive[id] = e != donburi.Null && z.world.Valid(e)
	}
	return alive
}

func (z *zoo) saveAndLoad() {
	data, err := btsave.Save(z.system, z.options())
	require.NoError(z.t, err)
	alive := z.living()
	z.newWorld()
	clear(z.entities)
	for id := range slices.Backward(alive) { // so that no entity is what it was
		if alive[id] {
			z.entities[id] = z.create(id)
		}
	}
	_, err = btsave.Loader{Options: z.options(), Strict: true}.Load(z.system, data)
	require.NoError(z.t, err)
}

func (z *zoo) rollBack() {
	var snapshot bt.Snapshot
	require.NoError(z.t, z.system.Snapshot(&snapshot))
	before, alive, lines := slices.Clone(z.entities), z.living(), len(z.trace)
	for wrong := range uint64(3) {
		z.update(1000 + 3*uint64(z.system.Updates()) + wrong)
	}
	for _, born := range z.entities[len(before):] {
		z.system.Remove(born)
	}
	z.entities = slices.Clone(before)
	for id, e := range before {
		if alive[id] && !z.world.Valid(e) {
			z.entities[id] = z.create(id)
		}
	}
	require.NoError(z.t, z.system.Restore(&snapshot, func(e donburi.Entity) donburi.Entity {
		if id := slices.Index(before, e); id >= 0 {
			return z.entities[id]
		}
		return e
	}))
	z.trace = z.trace[:lines]
}

func (z *zoo) reload() {
	old := z.trees
	z.trees = zooTrees(z.seed)
	for i, tree := range z.trees {
		z.system.Reload(old[i], tree)
	}
}
