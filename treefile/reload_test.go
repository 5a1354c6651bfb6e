package treefile_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

// valuesOf prints an agent's keys by name.
func valuesOf(a bt.Agent) map[string]string {
	values := map[string]string{}
	for _, key := range a.Keys() {
		values[key.Name()] = fmt.Sprint(reflect.ValueOf(key.Peek(a)).Elem())
	}
	return values
}

// acrossAnEdit runs tree T of one text for an update, and checks the game after a reload of another, and after a load into it.
func acrossAnEdit(t *testing.T, r *treefile.Registry, before, after string, lost int, check func(*game)) {
	fsys := files("a.yaml", before)
	library, err := r.Load(fsys)
	require.NoError(t, err)
	g := play(library.MustTree("T"))
	g.step(1)
	save, err := btsave.Save(g.system, btsave.Options{})
	require.NoError(t, err)

	fsys["a.yaml"].Data = []byte(after)
	for range 2 { // the second is an equal reload
		require.NoError(t, library.Reload(g.system))
		check(g)
	}
	loader := btsave.Loader{Options: btsave.Options{SameEntities: true, Trees: load(t, r, after).Trees()}}
	losses, err := loader.Load(g.system, save)
	require.NoError(t, err)
	assert.Len(t, losses, lost)
	check(g)
}

func TestWasCarriesKeysAndTreesOver(t *testing.T) {
	const before = `
keys: {Level: int, Job: {type: tree, default: Errand}}
trees:
  T: {type: Parallel, children: [{type: Add, key: Level, amount: 7}, {type: Subtree, tree: Errand}, {type: DynamicSubtree, slot: Job}]}
  Errand: {type: Sequence, children: [{type: Wait, name: Rest, time: 1h}]}`
	const after = `
keys: {Skill: {type: float, was: Level}, Job: {type: tree, default: Chore}}
trees:
  Main:
    was: [S, T]
    root: {type: Parallel, children: [{type: Add, key: Skill, amount: 7}, {type: Subtree, tree: Chore}, {type: DynamicSubtree, slot: Job}]}
  Chore: {was: Errand, type: Sequence, children: [{type: Wait, name: Rest, time: 1h}]}`
	acrossAnEdit(t, treefile.NewRegistry(), before, after, 0, func(g *game) {
		assert.Equal(t, "Main", g.agent.Tree().Name())
		assert.Equal(t, map[string]string{"Skill": "7", "Job": "Chore"}, valuesOf(g.agent))
		assert.Empty(t, g.step(1))
	})
}

func TestAKeyOfTheGameKeepsItsFormerNamesInFiles(t *testing.T) {
	r, schema := treefile.NewRegistry(), bt.NewSchema()
	skill := bt.Was(bt.NewKey[int](schema, "Skill"), "Level")
	r.AddSchema("Game", schema)
	for _, keys := range []string{"extends: Game", "keys: {Skill: int}", "extends: Game\nkeys: {Skill: {type: int, default: 1}}"} {
		acrossAnEdit(t, r, "keys: {Level: int}\ntrees: {T: {type: Sequence, children: [{type: Add, key: Level, amount: 7}, {type: Idle}]}}",
			keys+"\ntrees: {T: {type: Sequence, children: [{type: Idle}]}}", 0, func(g *game) { assert.Equal(t, 7, skill.Get(g.agent), keys) })
	}
}

func TestAFilesEnumsGoByWord(t *testing.T) {
	text := func(words, tasks string) string {
		return "key-types: {mood: {enum: [" + words + "]}}\nkeys: {Kept: mood, Lost: mood, Past: list<mood>}\n" +
			"trees: {T: {type: Sequence, children: [" + tasks + "{type: Idle}]}}"
	}
	const writes = "{type: SetKey, key: Kept, value: angry}, {type: SetKey, key: Lost, value: alert}, {type: SetKey, key: Past, value: [alert, calm]}, "
	acrossAnEdit(t, treefile.NewRegistry(), text("calm, alert, angry", writes), text("asleep, angry, calm", ""), 2, func(g *game) {
		assert.Equal(t, map[string]string{"Kept": "angry", "Lost": "asleep", "Past": "[calm]"}, valuesOf(g.agent))
	})
}

func TestASystemThatMissedAReloadCatchesUpInTheNext(t *testing.T) {
	fsys := files("a.yaml", runs("A"))
	library, err := treefile.NewRegistry().Load(fsys)
	require.NoError(t, err)
	kept, foreign := library.MustTree("T"), load(t, treefile.NewRegistry(), runs("A")).MustTree("T")
	require.NoError(t, library.Reload())
	g, stranger := play(kept), play(foreign)
	require.NoError(t, library.Reload(g.system, stranger.system))
	assert.Same(t, library.MustTree("T"), g.agent.Tree())
	assert.Same(t, foreign, stranger.agent.Tree())
}

func TestAnEqualReloadOfFilesWakesNobody(t *testing.T) {
	library := load(t, treefile.NewRegistry(), `
key-types: {mood: {enum: [calm, angry]}}
keys: {Mood: mood, Route: {type: list<vec2>, default: [[1, 2]]}, Job: {type: tree, default: Rest}}
trees:
  T:
    type: Selector
    children:
      - {type: Patrol, points: $Route, next: Next, decorators: [{type: Not, condition: {type: Compare, key: Mood, op: "==", value: calm}, aborts: both}]}
      - {type: DynamicSubtree, slot: Job}
  Rest: {type: Wait, time: 1h}
extends: S
schemas: {S: {keys: {Next: int}}}`)
	g := play(library.MustTree("T"))
	g.step(2)
	require.NoError(t, library.Reload(g.system))
	g.step(1)
	assert.Zero(t, g.system.Stats().Awake)
}
