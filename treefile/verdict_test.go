package treefile_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/loader"
	"github.com/kinome/kinome/internal/lang/stubs"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

type (
	tier  uint8
	guise string
)

// odd has the properties on which the three judges could most easily differ.
type odd struct {
	Wide    bt.AnyValue `bt:",optional" accepts:"int64"`
	Small   bt.AnyValue `bt:",optional" accepts:"uint8, bool"`
	Count   bt.AnyValue `bt:",optional" accepts:"integer" min:"1" max:"9"`
	Real    bt.AnyValue `bt:",optional" accepts:"number" max:"1"`
	Plain   bt.AnyValue `bt:",optional" accepts:"int"`
	Words   bt.AnyValue `bt:",optional" accepts:"string"`
	Feeling bt.AnyValue `bt:",optional" accepts:"mood,duration"`
	Rung    bt.AnyValue `bt:",optional" accepts:"tier"`
	Free    bt.AnyValue `bt:",optional"`
	Tier    bt.Value[tier]
	Guise   guise
	Stance  []stance
	Noise   bt.Value[noise]
	Sizes   []int16       `min:"0" max:"100"`
	Early   time.Duration `min:"-1s"`
	Late    *time.Duration
	Most    *int8 `min:"0"`
	Whom    donburi.Entity
}

func (odd) Execute(*bt.Context) bt.Result { return bt.Succeeded }

// pair gives its value the type of its key.
type pair struct {
	Key   bt.AnyKey
	Value bt.AnyValue
}

func (pair) Check(*bt.Context) bool { return true }

func compoundKeys() *bt.Schema {
	type (
		route []int
		spot  struct{ X, Y int }
		plan  struct{ Steps []spot }
	)
	s := bt.NewSchema()
	bt.NewKey[route](s, "Route")
	bt.NewKey[[][]int](s, "Tiles")
	bt.NewKey[spot](s, "Spot")
	bt.NewKey[plan](s, "Plan")
	bt.NewKey[map[string]int](s, "Stock")
	nodes.NewMessage[[]int](s, "Orders")
	return s
}

// judges are the game, the command line and both their JSON Schemas.
type judges struct {
	game      *treefile.Registry
	catalogue *catalogue.Registry
	schemas   []func(text string) error
}

func newJudges(t *testing.T) judges {
	r, _ := gameRegistry()
	treefile.AddKeyType[tier](r, "level")
	treefile.AddKeyType[guise](r, "guise")
	treefile.AddKeyType[stance](r, "stance")
	r.Add("Odd", "", odd{})
	r.Add("Pair", "", pair{})
	r.AddSchema("compound", compoundKeys())
	without, err := stubs.Registry(files("game.yaml", string(r.Catalogue())), "game.yaml")
	require.NoError(t, err)
	return judges{r, without, []func(string) error{validator(t, r.JSONSchema()), validator(t, without.JSONSchema())}}
}

// verdict requires that the game and the command line agree, and that the schemas take what they take.
func (j judges) verdict(t *testing.T, text string) (loads, isValid bool) {
	t.Helper()
	fsys := files("a.yaml", text)
	_, inGame := j.game.Load(fsys)
	without := loader.Load(fsys, []string{"a.yaml"}, loader.Options{Registry: j.catalogue, StandIn: stubs.StandIn}).Report.Err()
	assert.Equal(t, inGame == nil, without == nil, "%s\nthe game: %v\nthe command line: %v", text, inGame, without)
	for _, validate := range j.schemas {
		err := validate(text)
		isValid = isValid || err == nil
		if inGame == nil && err != nil {
			t.Errorf("a schema refuses\n%s", text)
		}
	}
	return inGame == nil, isValid
}

const judgedKeys = `extends: [guard, compound]
key-types: {side: {enum: [calm, left]}}
keys: {B: bool, I: int, W: int64, U: uint8, F: float, S: string, V: vec2, L: level, G: guise, St: stance, Sd: side, N: treefile_test.noise, Ls: list<int>, M: message<int>}
`

var judgedValues = slices.Concat(
	strings.Fields(`~ [] {} "" 0 1 -1 +3 300 70000 0x10 0o7 1_000 .5 3.0 1e3 "2" yes Off 1s -1s -2s 2m30s never none text calm VeryAngry very_angry bold left $$5`),
	strings.Fields("$B $I $W $U $F $S $V $L $G $St $Sd $N $Ls $M $Health $Mood $Rank $Target $Rest $Heard $Gone $(I+1) $(F*2) $(Rest) B I Rank Mood Heard Target"),
	[]string{"[1, 2]", "[1, 200]", "[[1, 2], [3, 4]]", "[bold, wary]", "[calm]", "{x: 1}", "{volume: 2}", "{volume: loud}", "{after: 1s}", "{after: -1s}", "{arrow: 3}",
		"{arrow: 300}", "1.5 s", "[{after: 1s, at: $Target}]", "{type: IsSet, key: B}", "[{type: Never}, {type: Once}]"},
)

var judgedShapes = map[bt.Kind]string{
	bt.KindTask: "{%s}", bt.KindComposite: "{%s, children: [{type: Idle}, {type: Idle}]}",
	bt.KindDecorator: "{type: Selector, children: {type: Idle, decorators: {%s}}}", bt.KindService: "{type: Idle, services: {%s}}",
}

func TestTheGameTheCommandLineAndTheSchemaAgreeOnRandomFiles(t *testing.T) {
	t.Parallel()
	j, random := newJudges(t), rand.New(rand.NewPCG(*verdictSeed, 0))
	var types []*catalogue.Type
	for _, typ := range j.catalogue.Types() {
		// Only the game has its components, and only the command line has Stub.
		if len(typ.Properties) > 0 && typ.Name != "HasComponent" && !strings.HasPrefix(typ.Name, "Stub") {
			types = append(types, slices.Repeat([]*catalogue.Type{typ}, map[bool]int{true: 1, false: 4 * len(typ.Properties)}[typ.Builtin])...)
		}
	}
	loaded := 0
	for range *verdictFiles {
		typ := types[random.IntN(len(types))]
		node, chosen := "type: "+typ.Name, random.IntN(len(typ.Properties))
		for i, p := range typ.Properties {
			if p.Required || i == chosen {
				node += ", " + p.Name + ": " + judgedValues[random.IntN(len(judgedValues))]
			}
		}
		if loads, _ := j.verdict(t, judgedKeys+"trees: {T: "+fmt.Sprintf(judgedShapes[typ.Kind], node)+"}"); loads {
			loaded++
		}
	}
	assert.Greater(t, loaded, *verdictFiles/20, "too few files load for the test to mean much")
}

var (
	verdictSeed  = flag.Uint64("verdict.seed", 1, "the seed of the random files")
	verdictFiles = flag.Int("verdict.files", 500, "how many random files to judge")
)

func TestAllThreeJudgeWhatNeedsNoKeysAlike(t *testing.T) {
	t.Parallel()
	j := newJudges(t)
	decorated := func(d string) string { return "{type: Selector, children: {type: Idle, decorators: " + d + "}}" }
	for root, good := range map[string]bool{
		"{type: Odd, wide: 3}": true, "{type: Odd, wide: 0.5}": false, "{type: Odd, small: 255}": true, "{type: Odd, small: 256}": false,
		"{type: Odd, count: 10}": false, "{type: Odd, feeling: VeryAngry}": true, "{type: Odd, feeling: sad}": false, "{type: Odd, free: [1]}": false,
		"{type: Odd, sizes: [1, 101]}": false, "{type: Odd, early: -500ms}": true, "{type: Odd, most: -1}": false, "{type: Odd, most: }": true,
		"{type: Odd, noise: {volum: 1}}": false, "{type: Odd, guise: $G}": false, "{type: Odd, guise: $$5}": true, "{type: Odd, Tier: 0x10}": true,
		"{type: Volley, offsets: [[1, 2]]}": false, "{type: Volley, prices: {a: 256}}": false, "{type: Volley, spread: .05}": true,
		"{Type: Wait, TIME: 1.5 s}": true, "{type: Wait, time: 2 Minutes}": true, "{type: Wait, time: 5}": false, "{type: Wait, time: 5 cats}": false,
		"{type: Wait, time: -1s}": false, "{type: Wiat}": false, "{type: Cooldown}": false, "{type: Sequence}": false, "{type: Subtree}": false,
		"{type: Idle, decorators: , services: , name: }": true, "{type: Idle, was: Old}": true, "{type: Sequence, children: {type: Idle, was: Old}}": false,
		"{type: Sequence, children: [{type: Idle}, {type: Wiat, disabled: Yes}]}": true, "{type: Idle, disabled: maybe}": false,
		decorated("{type: IsSet, key: B, aborts: LowerPriority, not: On}"): true, decorated("{type: IsSet, key: B, aborts: lower_priority}"): true,
		decorated("{type: IsSet, key: B, aborts: lowest}"): false, decorated("{type: Cooldown, startsOn: Succeeded}"): true,
		decorated("{type: Cooldown, starts_on: [won]}"): false, decorated("{type: Loop, count: Forever}"): true, decorated("{type: IsSet}"): false,
	} {
		loads, isValid := j.verdict(t, judgedKeys+"trees: {T: "+root+"}")
		assert.Equal(t, []bool{good, good}, []bool{loads, isValid}, root)
	}
}

func TestTheCommandLineLooksInsideAGamesTypesAsTheGameDoes(t *testing.T) {
	t.Parallel()
	j := newJudges(t)
	for root, good := range map[string]bool{
		"Pop, list: Route, into: I": true, "Pop, list: Route, into: F": false, "Pop, list: Spot": false,
		"Push, list: Route, value: 3": true, "Push, list: Route, value: $(I + 1)": true, "Push, list: Route, value: text": false,
		"Push, list: Tiles, value: $Ls": true, "Push, list: Tiles, value: $I": false, "SetKey, key: Tiles, value: [[1], [2, 3]]": true,
		"SendMessage, message: Orders, value: $Ls": true, "WaitForMessage, message: Orders, into: Route": false,
		"Idle, decorators: {type: ForEach, in: Route, into: I}": true, "Idle, decorators: {type: ForEach, in: Tiles, into: I}": false,
		"Check, condition: {type: Compare, key: Spot, value: {x: 1}}": true, "Check, condition: {type: Compare, key: Spot, op: <, value: {x: 1}}": false,
		"Check, condition: {type: CompareKeys, key: Plan, other: Plan}": false, "Check, condition: {type: CompareKeys, key: Stock, other: Stock}": false,
	} {
		loads, _ := j.verdict(t, judgedKeys+"trees: {T: {type: "+root+"}}")
		assert.Equal(t, good, loads, root)
	}
}
