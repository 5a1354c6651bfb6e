package btsave

import (
	"bytes"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestRenamedKeysAndTreesAreFoundByTheirFormerNames(t *testing.T) {
	build := func(level, steps, inner string, was ...string) (main, errand *bt.Tree) {
		own, outer := bt.NewSchema(), bt.NewSchema()
		errand = bt.MustCompile(own, bt.Sequence("").Of(nodes.Add(bt.Was(bt.NewKey[int](own, steps), was...), 1), nodes.Wait(time.Second)),
			bt.CompileOptions{Name: inner, Was: was[:len(was)/2]})
		bt.Was(bt.NewKey[int](outer, level), was...)
		return bt.MustCompile(outer, bt.Parallel("Main", 0).Of(bt.Call(errand), bt.Dynamic(bt.NewKey(outer, "Job", errand)))), errand
	}
	before, _ := build("Level", "Steps", "Errand")
	after, chore := build("Skill", "Paces", "Chore", "Errand", "Level", "Steps")
	a, losses := patched(t, before, func(a bt.Agent) { a.Keys()[0].Assign(a, 7) }, after, chore)
	assert.Empty(t, losses)
	held := map[string]any{}
	for _, key := range a.Keys() {
		if n, isNumber := key.Peek(a).(*int); isNumber {
			held[key.Name()] = *n
		}
	}
	assert.Equal(t, map[string]any{"Skill": 7, "Main/Chore.Paces": 1, "Main/DynamicSubtree.Paces": 1}, held)

	renamed := bt.MustCompile(keys, nodes.Idle().Named("Sentry"), bt.CompileOptions{Was: []string{"Idle"}})
	a, _ = patched(t, bt.MustCompile(keys, nodes.Idle()), func(bt.Agent) {}, renamed)
	assert.Same(t, renamed, a.Tree())
}

func TestLostNodesAndKeysAreNamed(t *testing.T) {
	inner, before := bt.NewSchema(), bt.NewSchema()
	rounds := bt.NewKey[int](inner, "Rounds")
	bt.NewKey[int](before, "Gone")
	shoot := bt.MustCompile(inner, bt.Sequence("Shoot").Of(nodes.Add(rounds, -1), nodes.Idle()))
	hold := bt.MustCompile(inner, nodes.Idle().Named("Hold"))
	root := func(rounded int, rest bt.Node) bt.Node {
		return bt.Parallel("Main", 0).Of(bt.Call(shoot).Map(rounds, rounded), bt.Call(hold).Map(rounds, rounded), rest)
	}
	_, losses := patched(t, bt.MustCompile(before, root(3, nodes.Wait(time.Second).Named("Rest"))), func(bt.Agent) {},
		bt.MustCompile(nil, root(5, nodes.Wait(time.Second).Named("Nap"))))
	var lines []string
	for _, loss := range losses {
		lines = append(lines, loss.String()[len(loss.Entity.String()):])
	}
	assert.Equal(t, []string{
		`, tree "Main", node "Main/Rest": the tree has no node of its type and name there now, so its run is dropped`,
		`, tree "Main", key "Gone": there is no such key now, so its value is dropped`,
		`, tree "Main", key "Main/Shoot.Rounds": its call maps it to another constant now, so it is reset`,
	}, lines)
}

func TestAMissingSlotTreeIsALossThatAStrictLoadRefuses(t *testing.T) {
	g := midGame()
	data := saved(t, g)
	g.play(3)
	before, o := saved(t, g), g.options()
	o.Trees = []*bt.Tree{guard}
	losses, err := Loader{Options: o, Strict: true}.Load(g.System, data)
	require.ErrorContains(t, err, `node "Guard/DynamicSubtree/Errand"`)
	assert.Contains(t, reasonsOf(losses), `it held tree "Errand", which is not among the game's trees, so it is reset`)
	assert.Equal(t, before, saved(t, g))

	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	require.NoError(t, Load(g.System, data, o))
	assert.Equal(t, 1, bytes.Count(log.Bytes(), []byte("it held tree")), "once, for all three agents")
	assert.Nil(t, job.Get(g.agent(0)))
	target.Set(g.agent(0), g.entities[1])
	assert.Contains(t, g.play(1), "9 0 Attack")
}

func TestObserversHearOfAKeyThatALoadHasReset(t *testing.T) {
	tree := bt.MustCompile(keys, bt.Selector("").Of(nodes.Idle().Named("Busy").With(nodes.IsSet(job).Aborts(bt.Self)), nodes.Idle().Named("Free")))
	a, losses := patched(t, tree, func(a bt.Agent) { job.Set(a, errand) }, tree)
	assert.Len(t, losses, 1)
	a.System().Update(step)
	assert.True(t, a.State(tree.Find("Free")).Entered)
}

func TestASquadsKeysAreCarriedToo(t *testing.T) {
	before, after := bt.NewSchema(), bt.NewSchema()
	morale, fresh := bt.NewKey[int](before, "Morale"), bt.Was(bt.NewKey[float64](after, "Spirit"), "Morale")
	bt.NewKey[bool](before, "Gone")
	g := newGame(0)
	morale.Set(g.NewSquad(g.World().Entry(g.entities[0]), before), 3)
	data := saved(t, g)
	for _, o := range []Options{{Squads: []*bt.Schema{shared, after}}, {Trees: []*bt.Tree{bt.MustCompile(after, nodes.Idle())}}} {
		o.Entity = g.options().Entity
		losses, err := Loader{Options: o}.Load(g.System, data)
		require.NoError(t, err)
		squad, _ := g.Squad(g.entities[0])
		assert.InDelta(t, 3, fresh.Get(squad), 0)
		assert.Equal(t, []Loss{{Entity: g.entities[0], Key: "Gone", Reason: "there is no such key now, so its value is dropped"}}, losses)
	}
}

type (
	unseeded struct{}
	seeded   struct{ unseeded }
)

func (unseeded) Name() string                                        { return "Seed" }
func (unseeded) Execute(*bt.Context) bt.Result                       { return bt.InProgress }
func (seeded) InitMemory(_ *bt.Context, m *int, _ bt.MemoryInit)     { *m = 1 }
func (seeded) Values(_ *bt.Context, m *int, _ bt.Verbosity) []string { return make([]string, *m) }

func TestMemoryThatANodeHasGainedIsInitialised(t *testing.T) {
	after := bt.MustCompile(nil, bt.NewTask(seeded{}))
	a, losses := patched(t, bt.MustCompile(nil, bt.NewTask(unseeded{})), func(bt.Agent) {}, after)
	assert.Empty(t, losses)
	a.System().Update(step)
	assert.Len(t, a.Values(after.Root(), bt.Detailed), 1)
}
