package treefile_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/kinome/kinome/btdebug"
	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/loader"
	"github.com/kinome/kinome/internal/lang/stubs"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
	"github.com/kinome/kinome/treefile"
)

const sumKeys = "keys: {A: {type: int, default: 2}, X: float, P: bool, Seen: duration, L: list<int>, T: entity, (x): {type: int, default: 9}}\n"

// Each key is a root node with a ^ where its only mistake is.
func TestMistakesArePlacedInsideTheExpression(t *testing.T) {
	const wait, when = "type: Wait\n    time: ", "type: Idle\n    decorators:\n    - type: If\n      expr: "
	for marked, want := range map[string]string{
		wait + "$(A * 1s + ^B)":                                                         "unknown key",
		wait + "&t '$(len(''é'') * 1s + ^B)'":                                           "unknown key",
		wait + `"$(len(\"\u00e9\t\") *   ^B)"`:                                          "unknown key",
		wait + "$(^A + 1)":                                                              "give it a unit",
		when + "A > 1 and\n        A > ^B":                                              "unknown key",
		when + "| # why\n        A > 1\n\n        and A ^= 2":                           "write ==",
		when + ">-\n        A > 1\n        and ^random(1, 2)":                           "random cannot stand in a condition",
		when + "^$A > 1":                                                                "with no $",
		when + "^!P":                                                                    "write not",
		when + "^! P":                                                                   "write not",
		when + "^'a' == 'b'":                                                            "double quotes",
		"{type: SetKey, key: A, value: $(max(A^, 1, 2))}":                               "YAML took this comma",
		"{type: Check, condition: {type: If, expr: min(A^, 1) > 0}}":                    "YAML took this comma",
		"{type: Check, condition: {type: If, expr: L^[0] > 0}}":                         "YAML took this bracket",
		"{type: UtilitySelector, scores: [$(min(A^, 1))], children: {type: Idle}}":      "YAML took this comma",
		"{type: UtilitySelector, scores: ['$(^random(0, 1))'], children: {type: Idle}}": "or a score",
		"{type: Idle, decorators: {type: Chance, probability: '$(^random(0, 1))'}}":     "in a condition",
		"{type: SetKey, key: A, value: $(^A / 2)}":                                      "floor, ceil or round",
		"{type: ClearKey, key: ^$(A + 1)}":                                              "takes a key",
		"{type: Parallel, need: ^$(A), children: {type: Idle}}":                         "takes a constant",
		"{type: Wait, time: ^$(1s - 2s)}":                                               "out of range",
		"{type: MoveTo, target: ^$(A + 1)}":                                             "needs type entity or Vec2",
	} {
		before, after, _ := strings.Cut(sumKeys+"trees:\n  Main:\n    "+marked+"\n", "^")
		lines := strings.Split(before, "\n")
		_, err := treefile.NewRegistry().Load(files("a.yaml", before+after))
		if !assert.Error(t, err, marked) {
			continue
		}
		if problems := problemsOf(t, err); assert.Len(t, problems, 1, marked) {
			assert.Contains(t, problems[0], fmt.Sprintf("a.yaml:%d:%d ", len(lines), len([]rune(lines[len(lines)-1]))+1), marked)
			assert.Contains(t, problems[0], want, marked)
		}
	}
}

func TestWhereExpressionsAndIntsGo(t *testing.T) {
	tree := load(t, treefile.NewRegistry(), sumKeys+`trees:
  Main:
    type: Sequence
    children:
      - {type: SetKey, key: X, value: $A}
      - {type: Subtree, tree: Adder, map: {Step: $A}, decorators: {type: Chance, probability: $A}}
      - {type: SetKey, key: A, value: $(x), decorators: {type: Compare, key: $(X * 2), value: 8}}
      - {type: WaitBlackboardTime, name: Nap, key: $(A * 100ms)}
  Adder: {keys: {Step: float}, root: {type: Add, key: X, amount: $Step}}
`).MustTree("Main")
	g := play(tree)
	g.step(1)
	left, _ := g.agent.Timer(tree.Find("Nap"))
	assert.Equal(t, 900*time.Millisecond, left)
}

func TestAnExpressionSleepsUnlessItReadsTheClock(t *testing.T) {
	tree := load(t, treefile.NewRegistry(), sumKeys+`trees:
  Main:
    type: Selector
    children:
      - {type: Idle, name: Flee, decorators: {type: If, expr: A / 5 < 0.3 and not P, aborts: both}}
      - {type: Idle, name: Bored, decorators: {type: If, expr: since(Seen) > 300ms, aborts: lower-priority}}
      - {type: Idle, name: Alert}
`).MustTree("Main")
	g := play(tree)
	assert.Equal(t, "enter Alert", g.step(2))
	assert.Contains(t, g.step(1), "enter Bored")
	assert.Contains(t, btdebug.Why(g.agent, tree.Find("Flee")), "A / 5 < 0.3 is false: 2 / 5 = 0.4")
	g.step(2)
	assert.Zero(t, g.system.Stats().Awake)
	keyOf[int](t, tree, "A").Set(g.agent, 1)
	assert.Contains(t, g.step(1), "enter Flee")
}

func TestRandomIsDrawnOnceForEachEntry(t *testing.T) {
	const text = sumKeys + `trees:
  Main:
    type: Sequence
    children:
      - {type: Push, list: L, value: "$(random(1, 3) * 10 + random(1, 3))", decorators: {type: Loop, count: 2}}
`
	testkit.EachRestore(t, func(t *testing.T, keep testkit.Keep) {
		tree := load(t, treefile.NewRegistry(), text).MustTree("Main")
		g, list := play(tree), keyOf[[]int](t, tree, "L")
		g.step(1) // between the two rounds
		restore := keep(g.system, tree)
		g.step(200)
		drawn, seen := append([]int{}, list.Get(g.agent)...), map[int]bool{}
		for i := 0; i+1 < len(drawn); i += 2 {
			require.Equal(t, drawn[i], drawn[i+1])
			seen[drawn[i]] = true
		}
		assert.Equal(t, map[int]bool{11: true, 12: true, 13: true, 21: true, 22: true, 23: true, 31: true, 32: true, 33: true}, seen)

		restore()
		g.system.Reload(tree, load(t, treefile.NewRegistry(), strings.Replace(text, " * 10", "*10", 1)).MustTree("Main"))
		btdebug.Why(g.agent, g.agent.Root().Children()[0])
		g.step(200)
		assert.Equal(t, drawn, list.Get(g.agent))
		assert.Len(t, g.agent.Keys(), 7)
	})
}

func TestMapsOfExpressionsAreReadOnlyAndLimited(t *testing.T) {
	_, err := treefile.NewRegistry().Load(files("a.yaml", sumKeys+`trees:
  Main: {type: Subtree, tree: Count, map: {A: $(A + 1)}}
  Count: {type: Add, key: A, amount: 1}`))
	assert.ErrorContains(t, err, `it maps key "A" to $(A + 1), which is read-only, but Add`)

	text := sumKeys + "trees:\n  T40: {type: Wait, time: $(A * 1s)}\n"
	for i := range 40 {
		text += fmt.Sprintf("  T%d: {type: Subtree, tree: T%d, map: {A: $(A + A)}}\n", i, i+1)
	}
	_, err = treefile.NewRegistry().Load(files("a.yaml", text))
	assert.ErrorContains(t, err, "nested too deeply")
}

type temper int8

func (temper) Choices() []string { return []string{"meek", "wild"} }

type blow struct {
	Force  float32
	Temper temper
}

type beastData struct {
	At       dmath.Vec2
	MaxHP    uint8
	Last     blow
	Previous *blow
	Scars    []int
}

var beast = donburi.NewComponentType[beastData](beastData{At: dmath.Vec2{X: 3, Y: 4}, MaxHP: 200})

func beastRegistry() *treefile.Registry {
	r, schema := treefile.NewRegistry(), bt.NewSchema()
	nodes.NewMessage[blow](schema, "Blow")
	r.AddSchema("beast", schema)
	r.AddComponent("Beast", beast)
	r.AddComponent("Wolf", WolfTag)
	r.Define(spatial.Space{Body: spatial.XYBody(beast, func(b *beastData) (x, y *float64) { return &b.At.X, &b.At.Y }, nil)}.Definitions()...)
	treefile.AddFunction0(r, "temper", "", func(*bt.Context) temper { return 1 })
	treefile.AddFunction2(r, "min", "", func(_ *bt.Context, name string, by float32) int { return len(name) * int(by) })
	treefile.AddFunction3(r, "hurts", "", func(_ *bt.Context, b blow, t temper, list []int) bool { return b.Temper == t && len(list) == 0 })
	return r
}

func TestAGamesFunctionsAndComponents(t *testing.T) {
	tree := load(t, beastRegistry(), sumKeys+`trees:
  Main:
    type: Sequence
    children:
      - {type: SetField, field: self.Beast.MaxHP, value: "$(self.Beast.MaxHP * min('abc', A))"}
      - {type: SetField, field: self.Beast.Last.Temper, value: $(temper())}
      - {type: SetField, field: self.Beast.Last.Force, value: $(length(position(self))), decorators: {type: If, expr: "hurts(self.Beast.Last, wild, L)"}}
      - {type: SetField, name: Absent, field: T.Beast.At.x, value: 1}
`).MustTree("Main")
	system := bt.New(donburi.NewWorld())
	agent := testkit.Spawn(system, tree, beast)
	assert.Zero(t, testkit.Allocations(func() { system.Update(time.Second) }))
	assert.Equal(t, beastData{At: dmath.Vec2{X: 3, Y: 4}, MaxHP: 255, Last: blow{5, 1}}, beast.GetValue(system.World().Entry(agent.Entity())))
	assert.Contains(t, btdebug.Why(agent, tree.Find("Absent")), "the entity or its component is absent")
}

func TestTheCatalogueTypesExpressionsAsTheGameDoes(t *testing.T) {
	game := beastRegistry()
	withoutGame, err := stubs.Registry(files("c.yaml", string(game.Catalogue())), "c.yaml")
	require.NoError(t, err)
	for expression, sound := range map[string]bool{
		"self.Beast.MaxHP % 2 == 0 and T.Wolf": true, "self.Beast.Last.Force % 2 == 0": false, "T.Wolf.Teeth": false, "T.Beast.Mass": false,
		"it.Force > T.Beast.Previous.Force": true, "it.Temper < wild": true, "it.Temper < 1": false, "it.Mass": false,
		"A in T.Beast.Scars and T.Beast.At.y > 0": true, "hurts(it, temper(), T.Beast.Scars)": true, "hurts(T.Beast, meek, L)": false,
		"min('a', A) > 0": true, "min(1, A) > 0": false, "temper(1) == meek": false,
	} {
		file := files("a.yaml", sumKeys+"extends: [beast]\ntrees:\n  Main:\n    type: WaitForMessage\n    message: Blow\n    where: "+expression)
		_, err := game.Load(file)
		assert.Equal(t, sound, err == nil, "the game, on %s: %v", expression, err)
		err = loader.Load(file, []string{"a.yaml"}, loader.Options{Registry: withoutGame, StandIn: stubs.StandIn}).Report.Err()
		assert.Equal(t, sound, err == nil, "the catalogue, on %s: %v", expression, err)
	}
}

func TestAnEditedMapReachesSleepingObservers(t *testing.T) {
	const text = sumKeys + `trees:
  Main: {type: Subtree, tree: Guard, map: {X: $(A * 1)}}
  Guard:
    type: Selector
    children: [{type: Idle, name: Alert, decorators: {type: If, expr: X > 5, aborts: both}}, {type: Idle, name: Calm}]
`
	tree := load(t, treefile.NewRegistry(), text).MustTree("Main")
	g := play(tree)
	g.step(2)
	g.system.Reload(tree, load(t, treefile.NewRegistry(), strings.Replace(text, "* 1", "* 3", 1)).MustTree("Main"))
	assert.Equal(t, "exit Calm aborted, enter Alert", g.step(1))
}

func TestAScoreThatReadsMoreThanKeysIsPolled(t *testing.T) {
	g := play(load(t, treefile.NewRegistry(), sumKeys+`trees:
  Main: {type: UtilitySelector, scores: [0.25, $(since(Seen) / 1s)], children: [{type: Idle, name: Work}, {type: Idle, name: Rest}]}
`).MustTree("Main"))
	assert.Equal(t, "enter Work", g.step(2))
	assert.Equal(t, "exit Work aborted, enter Rest", g.step(1))
}

func TestADeadEntityInAListIsNoneBeforeAndAfterALoad(t *testing.T) {
	tree := load(t, treefile.NewRegistry(), `keys: {Foes: list<entity>, Foe: entity}
trees:
  Main:
    type: Selector
    children:
      - {type: Idle, name: Fight, decorators: {type: If, expr: "Foes[0] != none", aborts: both}}
      - {type: Idle, name: Confused, decorators: {type: If, expr: Foe in Foes}}
      - {type: Sequence, children: [{type: Remove, list: Foes, value: none}, {type: Idle, name: Rest}]}
`).MustTree("Main")
	for _, loads := range []bool{false, true} {
		g, foes := play(tree), keyOf[[]donburi.Entity](t, tree, "Foes")
		both := g.system.World().CreateMany(2, beast)
		foes.Set(g.agent, both)
		assert.Equal(t, "enter Fight", g.step(2))
		g.system.Remove(both[0])
		if o := (btsave.Options{SameEntities: true, Trees: []*bt.Tree{tree}}); loads {
			data, err := btsave.Save(g.system, o)
			require.NoError(t, err)
			require.NoError(t, btsave.Load(g.system, data, o))
		}
		assert.Equal(t, "exit Fight aborted, enter Fight", g.step(1), "the next foe has moved up")
		assert.Equal(t, both[1:], foes.Get(g.agent))
	}
}

func TestHasComponentKnowsRegisteredNames(t *testing.T) {
	tree := load(t, beastRegistry(), `trees:
  Main:
    type: Selector
    children:
      - {type: Idle, name: Howl, decorators: {type: HasComponent, component: Wolf}}
      - {type: Idle, name: Growl, decorators: {type: HasComponent, component: Beast, entity: $(self)}}
`).MustTree("Main")
	system := bt.New(donburi.NewWorld())
	agent := testkit.Spawn(system, tree, beast)
	system.Update(time.Second)
	assert.True(t, agent.State(tree.Find("Growl")).Entered)
}

func TestAConditionMayBeABoolOfYAMLs(t *testing.T) {
	tree := load(t, treefile.NewRegistry(), "trees: {Main: {type: Idle, name: Go, decorators: {type: If, expr: TRUE}}}").MustTree("Main")
	assert.Equal(t, "enter Go", play(tree).step(1))
}
