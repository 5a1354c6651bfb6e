package treefile_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

// recording returns a registry whose task Record notes the Go key X.
func recording() (*treefile.Registry, *[]int) {
	r, record, x := treefile.NewRegistry(), new([]int), bt.NewKey[int](bt.NewSchema(), "X")
	r.Add("Record", "", bt.Do("", func(c *bt.Context) bt.Result {
		*record = append(*record, x.Get(c))
		return bt.Succeeded
	}))
	return r, record
}

func TestSubtreesTakeKeysAndConstants(t *testing.T) {
	r, record := recording()
	library, err := r.Load(files("ai/main.yaml", `
include: [../shared/sub.yaml, more.yaml]
keys: {Outer: {type: int, default: 3}, Job: {type: tree, default: Sub}}
trees:
  Main:
    type: Sequence
    children:
      - {type: Subtree, tree: Sub, map: {X: 1}}
      - {type: Subtree, tree: Sub, map: {X: 2}}
      - {type: Subtree, tree: Sub, map: {X: $Outer}}
      - {type: Subtree, tree: Sub}
      - {type: Subtree, tree: Inherits}
      - {type: DynamicSubtree, slot: Job, map: {X: {type: int, value: 6}}}
      - {type: DynamicSubtree, slot: Job, map: {X: $Outer}}
      - {type: Idle}
`, "ai/more.yaml", `
include: ..\shared\sub.yaml
trees:
  Inherits: {keys: {X: {type: int, default: 5}}, root: {type: Subtree, tree: Between}}
  Between: {type: Subtree, tree: Sub}
`, "shared/sub.yaml", "keys: {X: {type: int, default: 4}}\ntrees: {Sub: {type: Record}}"), "ai/main.yaml")
	require.NoError(t, err)
	play(library.MustTree("Main")).step(1)
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 3}, *record)
	_, leaked := library.MustTree("Main").Schema().Key("X")
	assert.False(t, leaked)
}

func TestSlotsHoldTreesOfTheirOwnFile(t *testing.T) {
	const head = "keys: {Job: {type: tree, default: Work}, Spare: {type: tree, default: Both}}\ntrees:\n"
	trees := []string{
		"  Main: {type: DynamicSubtree, slot: Job}\n",
		"  Work: {type: Sequence, children: [{type: Wait, name: Dig, time: 100ms}, {type: SetKey, key: Job, value: Rest}]}\n",
		"  Rest: {type: Idle, name: Sleep}\n",
		"  Both: {type: Subtree, tree: Work}\n",
	}
	for first := range trees {
		text := head
		for i := range trees {
			text += trees[(first+i)%len(trees)]
		}
		assert.Equal(t, "enter Dig, exit Dig succeeded, enter Sleep", play(load(t, treefile.NewRegistry(), text).MustTree("Main")).step(3))
	}
}

func TestSchemasExtendOthersAndMayChangeDefaults(t *testing.T) {
	library := load(t, treefile.NewRegistry(), `
schemas:
  Boss: {extends: [Walker, Fighter], keys: {Health: {type: int, default: 500}}}
  Walker: {extends: Creature}
  Fighter: {extends: Creature, keys: {Health: int, Rage: float}}
  Creature: {keys: {Health: {type: int, default: 100}}}
trees:
  Ogre: {extends: Boss, root: {type: Idle}}
  Rat: {extends: Fighter, root: {type: Idle}}
`)
	assert.Equal(t, 500, keyOf[int](t, library.MustTree("Ogre"), "Health").Default())
	assert.Equal(t, 100, keyOf[int](t, library.MustTree("Rat"), "Health").Default())
	assert.Len(t, library.MustTree("Ogre").Schema().Keys(), 2)
}

func TestFilesCallTreesBuiltInGo(t *testing.T) {
	keys := bt.NewSchema()
	pause := bt.NewKey(keys, "Pause", time.Hour)
	r := treefile.NewRegistry()
	r.AddTree(bt.MustCompile(keys, nodes.Wait(pause).Named("Nap")))
	g := play(load(t, r, "trees: {T: {type: Subtree, tree: Nap, map: {Pause: 100ms}}}").MustTree("T"))
	assert.Equal(t, "enter Nap, exit Nap succeeded, enter Nap", g.step(2))
}

func TestMappingsSurviveARestore(t *testing.T) {
	r, record := recording()
	library := load(t, r, `
trees:
  Main:
    keys: {K: int}
    root: {type: Sequence, children: [{type: SetKey, key: K, value: 7}, {type: Subtree, tree: Sub, map: {X: $K}}]}
  Sub: {keys: {X: int}, root: {type: Record, decorators: [{type: Loop, count: forever}]}}
`)
	g := play(library.MustTree("Main"))
	g.step(1)
	options := btsave.Options{Trees: library.Trees(), ID: func(donburi.Entity) (uint64, bool) { return 1, true }}
	data, err := btsave.SaveAgent(g.agent, options)
	require.NoError(t, err)

	world := donburi.NewWorld()
	entry := world.Entry(world.Create(donburi.NewTag()))
	options.Entity = func(uint64) (donburi.Entity, bool) { return entry.Entity(), true }
	g.system = bt.New(world)
	g.agent, err = btsave.LoadAgent(g.system, entry, data, options)
	require.NoError(t, err)
	g.step(1)
	keyOf[int](t, library.MustTree("Main"), "K").Set(g.agent, 8)
	g.step(1)
	assert.Equal(t, []int{7, 7, 8}, *record)
}

func TestFormatOneAlwaysLoads(t *testing.T) {
	r := treefile.NewRegistry()
	r.Add("Strike", "", Strike{})
	library, err := r.Load(os.DirFS("testdata/format1"))
	require.NoError(t, err)
	assert.Empty(t, library.Warnings())
	assert.Equal(t, 20, library.MustTree("Guard").Find("Strike").Property("damage"))

	file, err := scenario.Open("testdata/format1/guard.yaml")
	require.NoError(t, err)
	for _, mode := range []scenario.Mode{{}, {Crowd: 5}, {Reload: true}, {Restore: true}} {
		assert.NoError(t, file.Test(mode), "%+v", mode)
	}
}
