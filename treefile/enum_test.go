package treefile_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/treefile"
)

const enums = `key-types:
  mood: {enum: [calm, alert, angry]}
  twin: {enum: [calm, alert, angry]}
keys: {Mood: mood, Other: mood, Twin: twin, Text: string, Told: message<mood>, Moods: list<mood>}
`

func TestEnumsAreOrderedAsDeclaredAndStartAtTheirFirstWord(t *testing.T) {
	file, err := scenario.OpenFS(files("a.yaml", enums+`
trees:
  T:
    type: Selector
    children:
      - {type: SendMessage, message: Told, decorators: {type: Compare, key: Other, value: angry, aborts: both}, name: Tell}
      - {type: Idle, name: Hunt, decorators: {type: Compare, key: Mood, op: ">", value: alert, aborts: both}}
      - {type: Idle, name: Stirred, decorators: {type: IsSet, key: Mood, aborts: both}}
      - {type: Idle, name: Graze}
run:
  events: [{update: 2, set: {Mood: Alert}}, {update: 3, set: {Mood: angry}}, {update: 4, set: {Mood: $Other, Moods: [angry, calm]}}]
expect: [1 enter Graze, 2 exit Graze aborted, 2 enter Stirred, 3 exit Stirred aborted, 3 enter Hunt, 4 exit Hunt aborted, 4 enter Graze]
`), "a.yaml")
	require.NoError(t, err)
	assert.NoError(t, file.Test(scenario.Mode{}))
	assert.NoError(t, file.Test(scenario.Mode{Crowd: 4, Restore: true, Reload: true}))
}

func valueOf(g *game, name string) string {
	key, _ := g.agent.Tree().Schema().Key(name)
	return fmt.Sprint(reflect.ValueOf(key.Peek(g.agent)).Elem())
}

func TestAnEnumsZeroIsItsFirstWord(t *testing.T) {
	g := play(load(t, treefile.NewRegistry(), enums+`trees: {T: {type: Sequence, children: [
  {type: SetKey, key: Mood, value: angry}, {type: SetKey, key: Other, value: angry}, {type: ClearKey, key: Mood},
  {type: SendMessage, message: Told}, {type: WaitForMessage, message: Told, into: Other}, {type: Idle}]}}`).MustTree("T"))
	g.step(2)
	assert.Equal(t, []string{"calm", "calm"}, []string{valueOf(g, "Mood"), valueOf(g, "Other")})
}

func TestAnEditOfAnEnumKeepsEachAgentsWord(t *testing.T) {
	const text = `key-types: {mood: {enum: [%s]}}
keys: {Mood: mood, Old: mood}
trees: {T: {type: Sequence, children: [{type: SetKey, key: Mood, value: angry}, {type: SetKey, key: Old, value: %s}, {type: Idle}]}}`
	fsys := files("a.yaml", fmt.Sprintf(text, "calm, bored, angry", "bored"))
	library, err := treefile.NewRegistry().Load(fsys)
	require.NoError(t, err)
	g := play(library.MustTree("T"))
	g.step(1)
	fsys["a.yaml"].Data = fmt.Appendf(nil, text, "calm, alert, wary, angry", "wary")
	require.NoError(t, library.Reload(g.system))
	assert.Equal(t, "angry", valueOf(g, "Mood"))
	assert.Equal(t, "calm", valueOf(g, "Old"), "a word that is gone gives way to the default")
}

func TestTwoEnumsAreTwoTypes(t *testing.T) {
	for node, want := range map[string]string{
		"{type: SetKey, key: Mood, value: $Twin}":                               `needs type mood, but the key "Twin" has type twin`,
		"{type: SetKey, key: Mood, value: $Text}":                               "same type",
		"{type: SetKey, key: Mood, value: agnry}":                               `did you mean "angry"?`,
		"{type: Check, condition: {type: CompareKeys, key: Mood, other: Twin}}": "needs type mood",
		"{type: WaitForMessage, message: Told, into: Twin}":                     "needs type mood",
		"{type: Subtree, tree: S, map: {Own: $Twin}}":                           "needs type mood",
		"{type: Subtree, tree: Clash}":                                          `"Extra" is twin in the subtree, and mood here`,
	} {
		_, err := treefile.NewRegistry().Load(files("a.yaml", enums+"trees: {T: {keys: {Extra: mood}, root: "+node+"},\n"+
			"S: {keys: {Own: mood}, root: {type: Idle}}, Clash: {keys: {Extra: twin}, root: {type: Idle}}}"))
		assert.ErrorContains(t, err, want, node)
	}
}

// stance is ordered by the alphabet, as Go orders it, and its zero is no word.
type stance string

func (stance) Choices() []string { return []string{"wary", "bold"} }

// gear has no text form but its Choices.
type gear int

func (gear) Choices() []string { return []string{"slow", "fast"} }

func TestAGoEnumRunsOnTheCommandLineAsInTheGame(t *testing.T) {
	r, _ := gameRegistry()
	treefile.AddKeyType[stance](r, "stance")
	treefile.AddKeyType[gear](r, "gear")
	assert.Contains(t, string(r.Catalogue()), "  gear: {enum: [slow, fast]}\n")
	assert.Contains(t, string(r.Catalogue()), "  stance: {enum: [bold, wary], zero: ")
	for condition, passes := range map[string]bool{
		`Compare, key: Gear, op: "<", value: fast`: true, `IsSet, key: Gear`: false,
		`Compare, key: Bold, op: "<", value: wary`: true, `IsSet, key: Bold`: true,
		`Compare, key: Unset, op: "==", value: bold`: false, `IsSet, key: Unset`: false,
		`Compare, key: Mood, op: ">", value: calm`: true,
	} {
		fsys := files("game.yaml", string(r.Catalogue()), "a.yaml", "extends: guard\nkeys: {Gear: gear, Unset: stance, Bold: {type: stance, default: bold}}\n"+
			"trees: {T: {type: Idle, name: A, decorators: {type: "+condition+"}}}")
		library, err := r.Load(fsys, "a.yaml")
		require.NoError(t, err)
		file, err := scenario.OpenFS(fsys, "a.yaml", "game.yaml")
		require.NoError(t, err)
		for _, tree := range []*bt.Tree{library.MustTree("T"), file.Trees[0]} {
			assert.Equal(t, passes, play(tree).step(1) == "enter A", condition)
		}
	}
}
