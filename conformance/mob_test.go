package conformance

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// A mob is a few agents whose hooks, and whose tracer, meddle with each other at random.
type mob struct {
	*bt.System
	entities []donburi.Entity
	trees    []*bt.Tree
	random   *rand.Rand
	trace    []string
	open     int // enter hooks that have had no exit
	fuel     int
	inside   []bt.Agent
	heard    map[bt.Agent]bool
	replays  bool // an edit outlasts a rollback, so what is to be played again makes none
}

var (
	mobShared = bt.NewSchema()
	mobFoe    = bt.NewKey[donburi.Entity](mobShared, "Foe")
	mobJob    = bt.NewKey[*bt.Tree](mobShared, "Job")
	mobKeys   = bt.NewSchema(mobShared)
	mobMood   = bt.NewKey[bool](mobKeys, "Mood")
	mobBody   = donburi.NewComponentType[int]()
	theMob    *mob
)

type meddling struct{}

func (meddling) Enter(c *bt.Context, in *bool) {
	if *in {
		panic("entered twice")
	}
	*in = true
	theMob.open++
	theMob.meddleFrom(c)
}

func (meddling) Exit(c *bt.Context, in *bool, _ bt.Result) {
	if !*in {
		panic("left twice")
	}
	*in = false
	theMob.open--
	theMob.meddleFrom(c)
}

type meddler struct{}

func (m meddler) Execute(c *bt.Context, n *int) bt.Result { *n = 0; return m.Tick(c, n) }
func (meddler) Abort(c *bt.Context, _ *int) bt.Result     { theMob.meddleFrom(c); return bt.InProgress }
func (meddler) Tick(c *bt.Context, n *int) bt.Result {
	theMob.meddleFrom(c)
	if *n++; *n > 4 {
		return bt.Succeeded
	}
	return bt.InProgress
}

func (m *mob) meddleFrom(c *bt.Context) {
	m.trace = append(m.trace, fmt.Sprint(slices.Index(m.entities, c.Entity()), c.Place(), c.Now(), c.Delta(), mobMood.Get(c), slices.Index(m.entities, mobFoe.Get(c))))
	m.inside = append(m.inside, c.Agent())
	m.meddle(6)
	m.inside = m.inside[:len(m.inside)-1]
	mobFoe.Get(c) // still safe, whatever became of the agent
}

func (m *mob) meddle(oneIn int) {
	r := m.random
	if m.fuel <= 0 || r.IntN(oneIn) != 0 {
		return
	}
	m.fuel--
	i := r.IntN(len(m.entities))
	e, other, tree := m.entities[i], m.entities[r.IntN(len(m.entities))], m.trees[r.IntN(len(m.trees))]
	a, _ := m.Agent(e)
	op := r.IntN(24)
	m.trace = append(m.trace, fmt.Sprint("op ", op, " on ", i))
	switch op {
	case 0:
		m.Remove(e)
	case 1:
		a.Detach()
	case 2, 3, 4:
		if !m.World().Valid(e) {
			e = m.World().Create(mobBody)
			m.entities[i] = e
		}
		m.Attach(m.World().Entry(e), tree)
	case 5:
		a.Stop()
	case 6:
		a.Restart()
	case 7:
		a.Pause()
	case 8:
		a.Resume()
	case 9:
		a.SetInterval(1 + r.IntN(3))
	case 10:
		a.SetTimeScale(float64(r.IntN(4)) / 2)
	case 11:
		m.SetBudget(max(0, r.IntN(6)-2))
	case 12:
		if _, has := m.Squad(e); !has && m.World().Valid(e) {
			m.NewSquad(m.World().Entry(e), mobShared)
		}
	case 13, 14:
		q, _ := m.Squad(other)
		a.JoinSquad(q)
	case 15, 16:
		mobFoe.Set(a, other)
	case 17, 18:
		mobJob.Set(a, tree)
	case 19, 20:
		mobMood.Set(a, !mobMood.Get(a))
	case 21:
		if !m.replays {
			m.Reload(tree, m.trees[r.IntN(len(m.trees))])
		}
	case 22:
		if !slices.Contains(m.inside, a) {
			a.TakeTurn(time.Second / 10)
		}
	case 23:
		a.Recheck()
	}
}

func mobTrees() (trees []*bt.Tree) {
	hook, task := bt.NewDecorator(meddling{}), bt.NewTask(meddler{})
	hunt := bt.Sequence("Hunt").With(nodes.IsSet(mobFoe).Aborts(bt.Both).OnValueChange(), hook).Of(task, nodes.Wait(time.Second/4).With(hook))
	sulk := nodes.Idle().With(nodes.IsSet(mobMood).Aborts(bt.Both), hook, nodes.TimeLimit(time.Second/2))
	job := bt.Dynamic(mobJob).With(hook)
	for _, root := range []bt.Node{
		bt.Selector("One").With(hook).Of(hunt, sulk, job, task),
		bt.Selector("Two").With(hook).Of(sulk, hunt, task.With(hook), job),
		bt.Parallel("Three", 0).Of(job, bt.Selector("").Of(hunt, task)),
		bt.Parallel("Four", 1).With(hook).Of(bt.Selector("").Of(sulk, hunt, task), job),
	} {
		trees = append(trees, bt.MustCompile(mobKeys, root))
	}
	return trees
}

func newMob(trees []*bt.Tree) *mob {
	w := donburi.NewWorld()
	m := &mob{System: bt.New(w), entities: w.CreateMany(6, mobBody), trees: trees, heard: map[bt.Agent]bool{}}
	for i, e := range m.entities {
		m.Attach(w.Entry(e), trees[i%len(trees)])
	}
	m.Trace(func(e bt.Event) {
		m.inside, m.heard[e.Agent] = append(m.inside, e.Agent), true
		m.meddle(30)
		m.inside = m.inside[:len(m.inside)-1]
	})
	return m
}

func (m *mob) play(seed uint64, updates int) []string {
	theMob, m.trace = m, nil
	for range updates {
		m.random, m.fuel = rand.New(rand.NewPCG(seed, uint64(m.Updates()))), 20
		m.meddle(1)
		m.Update(time.Second / 10)
	}
	return m.trace
}

// expectAllToGoOn looks for lost wake-ups: no branch of these trees waits for long.
func (m *mob) expectAllToGoOn(t *testing.T, seed uint64) {
	m.fuel = 0
	for a := range m.Agents() {
		a.Resume()
		a.SetTimeScale(1)
	}
	for range 50 {
		m.Update(time.Second / 10)
	}
	clear(m.heard)
	for range 100 {
		m.Update(time.Second / 10)
	}
	for a := range m.Agents() {
		require.Equal(t, !a.Stopped(), m.heard[a], "seed %d", seed)
	}
}

func TestMeddlingMobPairsItsHooksAndReplaysAlike(t *testing.T) {
	trees := mobTrees()
	for seed := range uint64(60) {
		m := newMob(trees)
		m.play(seed, 40)
		m.replays = true
		var snapshot bt.Snapshot
		require.NoError(t, m.Snapshot(&snapshot))
		then, open := slices.Clone(m.entities), m.open
		var alive []bool
		for _, e := range then {
			alive = append(alive, m.World().Valid(e))
		}
		o := btsave.Options{
			Trees: trees, Squads: []*bt.Schema{mobShared},
			ID:     func(e donburi.Entity) (uint64, bool) { return uint64(slices.Index(m.entities, e)), true },
			Entity: func(id uint64) (donburi.Entity, bool) { return m.entities[id], true },
		}
		data, err := btsave.Save(m.System, o)
		require.NoError(t, err)
		want := m.play(seed, 25)
		sum, err := btsave.Checksum(m.System, o)
		require.NoError(t, err)
		for mode, restore := range []func() error{
			func() error {
				return m.Restore(&snapshot, func(e donburi.Entity) donburi.Entity { return m.entities[slices.Index(then, e)] })
			},
			func() error { return btsave.Load(m.System, data, o) },
		} {
			m.fuel = 0
			for i, e := range m.entities {
				if !alive[i] {
					m.Remove(e)
				} else if !m.World().Valid(e) {
					m.entities[i] = m.World().Create(mobBody)
				}
			}
			require.NoError(t, restore())
			m.open = open
			require.Equal(t, want, m.play(seed, 25), "seed %d, mode %d", seed, mode)
			again, err := btsave.Checksum(m.System, o)
			require.NoError(t, err)
			require.Equal(t, sum, again, "seed %d, mode %d", seed, mode)
		}
		m.expectAllToGoOn(t, seed)
		for _, e := range m.entities {
			m.Remove(e)
		}
		require.Zero(t, m.open, "seed %d", seed)
		require.Zero(t, m.Stats().Agents)
	}
}
