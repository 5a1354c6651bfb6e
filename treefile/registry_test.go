package treefile_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

type mood uint8

var moods = []string{"calm", "very-angry"}

func (mood) Choices() []string              { return moods }
func (m mood) MarshalText() ([]byte, error) { return []byte(moods[m]), nil }
func (m *mood) UnmarshalText(text []byte) error {
	for i, name := range moods {
		if name == string(text) {
			*m = mood(i)
			return nil
		}
	}
	return fmt.Errorf("%q is no mood", text)
}

type (
	noise struct{ Volume float64 }
	rank  int
	shot  struct {
		After time.Duration
		At    bt.Key[donburi.Entity] `bt:",optional"`
	}
)

// volley has a property of every shape.
type volley struct {
	Mood    bt.Value[mood]
	Rank    bt.Key[rank] `bt:",optional"`
	Spread  float32      `max:"0.1"`
	Shots   []shot
	Opening shot
	Offsets [2]math.Vec2
	Prices  map[string]uint8
	Limit   *int
	Weights []bt.Value[float64]
	Amount  bt.AnyKey `bt:",optional" accepts:"number"`
	When    []bt.Decorator
	seen    *volley
}

func (v *volley) Execute(*bt.Context) bt.Result {
	*v.seen = *v
	return bt.InProgress
}

type once struct{}

func (once) Check(*bt.Context) bool     { return true }
func (once) AbortModes() []bt.AbortMode { return []bt.AbortMode{bt.None, bt.LowerPriority} }

type lastChild struct{}

func (lastChild) Next(c *bt.Context, previous int, r bt.Result) (int, bt.Result) {
	if previous < 0 {
		return len(c.Place().Children()) - 1, bt.InProgress
	}
	return 0, r
}

func gameRegistry() (*treefile.Registry, *volley) {
	keys, seen := bt.NewSchema(), new(volley)
	r := treefile.NewRegistry()
	r.AddSchema("guard", keys)
	bt.NewKey(keys, "Health", 100)
	bt.NewKey(keys, "Mood", mood(1))
	bt.NewKey[rank](keys, "Rank")
	bt.NewKey[donburi.Entity](keys, "Target")
	bt.NewKey[time.Duration](keys, "Rest")
	bt.NewKey[fmt.Stringer](keys, "Label")
	nodes.NewMessage[noise](keys, "Heard")
	treefile.AddKeyType[mood](r, "mood")
	treefile.AddKeyType[nodes.Mailbox[noise]](r, "message<noise>")
	r.Add("Strike", "Hits <the> target | hard.", Strike{Damage: bt.Const(10)})
	r.Add("Volley", "", &volley{Spread: 0.05, Opening: shot{After: time.Minute}, Prices: map[string]uint8{"$": 1}, seen: seen})
	r.Add("Once", "", once{})
	r.Add("Last", "", lastChild{})
	r.Add("Patrol", "Hides the built-in.", bt.Do("", func(*bt.Context) bt.Result { return bt.InProgress }))
	r.Add("Never", "", bt.If("", func(*bt.Context) bool { return false }))
	r.Add("Look", "", bt.Every(time.Hour, "", func(*bt.Context) {}))
	r.Add("First", "", bt.Choose("", func(_ *bt.Context, _ int, r bt.Result) (int, bt.Result) { return 0, r }))
	r.AddTree(bt.MustCompile(keys, nodes.Idle().Named("Doze")))
	return r, seen
}

const gameTree = `
extends: guard
keys: {Luck: {type: float, default: 2}}
trees:
  T:
    type: Last
    services: [{type: Look, name: Look, interval: 100ms}]
    children:
      - {type: Patrol, decorators: [{type: Once}]}
      - {type: Subtree, tree: Doze, map: {Rest: 1s}}
      - {type: SendMessage, message: Heard, value: {volume: 2}}
      - {type: Strike, target: Target, decorators: [{type: Compare, key: Mood, op: "==", value: very-angry}]}
      - type: First
        children:
          - type: Volley
            name: Fire
            mood: very-angry
            rank: Rank
            spread: 0.1
            shots: [{after: 1s, at: $Target}, {after: 2s}]
            offsets: [[1, 2], {x: 3}]
            prices: {arrow: 3}
            limit: 4
            opening: {at: Target}
            weights: [0.5, $Luck]
            amount: Health
            decorators: [{type: Never, not: true}]
`

func TestRegisteredTypesTakeTheirPropertiesFromFiles(t *testing.T) {
	r, seen := gameRegistry()
	g := play(load(t, r, gameTree).MustTree("T"))
	assert.Equal(t, "service Look, enter Fire, service Look", g.step(2))
	assert.Equal(t, mood(1), seen.Mood.Get(g.agent))
	assert.Equal(t, "Rank", seen.Rank.Name())
	assert.Equal(t, float32(0.1), seen.Spread)
	require.Len(t, seen.Shots, 2)
	assert.Equal(t, "Target", seen.Shots[0].At.Name())
	assert.Equal(t, 2*time.Second, seen.Shots[1].After)
	assert.Equal(t, [2]math.Vec2{{X: 1, Y: 2}, {X: 3}}, seen.Offsets)
	assert.Equal(t, map[string]uint8{"arrow": 3}, seen.Prices)
	assert.Equal(t, 4, *seen.Limit)
	assert.Equal(t, time.Minute, seen.Opening.After, "a field that is left out keeps its default")
	assert.Equal(t, []float64{0.5, 2}, []float64{seen.Weights[0].Get(g.agent), seen.Weights[1].Get(g.agent)})

	play(load(t, r, "trees: {T: {type: Volley}}").MustTree("T")).step(1)
	assert.Equal(t, map[string]uint8{"$": 1}, seen.Prices, "loading must not change the defaults")
}

func TestKeysInGoAndInFilesAreTheSameKeys(t *testing.T) {
	keys := bt.NewSchema()
	health, rest := bt.NewKey(keys, "Health", 100), bt.NewKey[time.Duration](keys, "Rest")
	r := treefile.NewRegistry()
	r.AddSchema("guard", keys)
	library := load(t, r, `
keys: {Health: int, Rest: {type: duration, default: 2s}}
trees: {T: {type: Idle, name: Flee, decorators: [{type: Compare, key: Health, op: "<", value: 10}]}}`)
	g := play(library.MustTree("T"))
	assert.Equal(t, 100, health.Get(g.agent))
	assert.Equal(t, 2*time.Second, rest.Get(g.agent))
	assert.Empty(t, g.step(1))
	health.Set(g.agent, 5)
	assert.Equal(t, "enter Flee", g.step(1))
	assert.Empty(t, library.Warnings(), "the game's code may use its own keys")
}

// The command line, given the catalogue, must judge a file as the game does.
func TestTheCatalogueChecksTreesWithoutTheGame(t *testing.T) {
	r, _ := gameRegistry()
	node := func(text string) string { return "extends: guard\ntrees: {T: " + text + "}" }
	for text, want := range map[string]string{
		gameTree: "",
		"keys: {Health: {type: int, default: 100}}":                    "",
		"keys: {Health: float}":                                        `type float here, but type int in the game's schema "guard"`,
		"keys: {Rank: int}":                                            "type int here, but type treefile_test.rank",
		"keys: {Health: {type: int, default: 5}}":                      "another default, 100",
		"trees: {T: {type: ClearKey, key: Health}}":                    "extends: [guard]",
		"types: {Strike: {kind: service}}":                             "the game's is a task",
		"trees: {Doze: {type: Idle}}":                                  "duplicate tree",
		node("{type: Idle, services: {type: Once}}"):                   "needs the method Run",
		node("{type: Strke}"):                                          `did you mean "Strike"?`,
		node("{type: Strike, damge: 1}"):                               `did you mean "damage"?`,
		node("{type: Strike, damage: 101}"):                            "at most 100",
		node("{type: Strike, damage: $Rank}"):                          "needs type int",
		node("{type: Volley, rank: Health}"):                           "needs type treefile_test.rank",
		node("{type: Volley, mood: clam}"):                             `did you mean "calm"?`,
		node("{type: Volley, mood: VeryAngry}"):                        "",
		node("{type: Volley, amount: Rest}"):                           "number",
		node("{type: Volley, when: [{type: Nevr}]}"):                   `did you mean "Never"?`,
		node("{type: Patrol, points: [[0, 0]]}"):                       `no property "points"`,
		node("{type: Subtree, tree: Doze, map: {Rest: 1}}"):            "no unit",
		node("{type: Idle, decorators: [{type: Once, aborts: self}]}"): "self",
	} {
		fsys := files("a.yaml", text, "game.yaml", string(r.Catalogue()))
		_, inGame := r.Load(fsys, "a.yaml")
		_, without := scenario.OpenFS(fsys, "a.yaml", "game.yaml")
		for _, err := range []error{inGame, without} {
			if want == "" {
				assert.NoError(t, err, text)
			} else {
				assert.ErrorContains(t, err, want, text)
			}
		}
	}
}

func TestACatalogueMayLieAmongTheGamesTrees(t *testing.T) {
	r, _ := gameRegistry()
	library, err := r.Load(files("a.yaml", gameTree, "game.yaml", string(r.Catalogue()), "schema.json", string(r.JSONSchema()), "atlas.json", "[1]"))
	require.NoError(t, err)
	assert.Len(t, library.Trees(), 1)
}

func TestLoadingListsTheDeclaredTypesStillToRegister(t *testing.T) {
	const text = `types:
  Strike: {kind: task, properties: {damage: {type: int, default: 7}}}
  Patrol: {kind: task}
  CanSee: {kind: condition}
  Unused: {kind: service}
trees:
  T: {type: Sequence, children: [{type: Strike}, {type: Patrol}, {type: Patrol, decorators: [{type: CanSee}]}]}`
	r := treefile.NewRegistry()
	r.Add("Strike", "", Strike{})
	_, err := r.Load(files("a.yaml", text))
	assert.Equal(t, []string{
		`a.yaml:3:3 the task "Patrol" is declared, but the game has not registered it`,
		`a.yaml:4:3 the decorator "CanSee" is declared, but the game has not registered it`,
	}, withoutRemedies(problemsOf(t, err)))

	r.Add("Patrol", "", nodes.Idle())
	r.Add("CanSee", "", once{})
	assert.Equal(t, 7, load(t, r, text).MustTree("T").Root().Children()[0].Property("damage"))
}

type named struct {
	once
	Name string
}

func TestMisusePanicsWithTheMistake(t *testing.T) {
	for want, misuse := range map[string]func(r *treefile.Registry){
		`"Once" is registered twice`:  func(r *treefile.Registry) { r.Add("Once", "", once{}) },
		`"guard" is registered twice`: func(r *treefile.Registry) { r.AddSchema("guard", bt.NewSchema()) },
		"is built in":                 func(r *treefile.Registry) { treefile.AddKeyType[rank](r, "int") },
		"has no hooks":                func(r *treefile.Registry) { r.Add("Noise", "", noise{}) },
		"wrap a function in bt.Do":    func(r *treefile.Registry) { r.Add("F", "", func() {}) },
		`has a property "name"`:       func(r *treefile.Registry) { r.Add("N", "", named{}) },
		"must come from NewRegistry":  func(*treefile.Registry) { new(treefile.Registry).Catalogue() },
		`did you mean "Guard"?`:       func(r *treefile.Registry) { load(t, r, "trees: {Guard: {type: Idle}}").MustTree("Guadr") },
	} {
		func() {
			defer func() { assert.Contains(t, fmt.Sprint(recover()), want) }()
			r, _ := gameRegistry()
			misuse(r)
		}()
	}
}
