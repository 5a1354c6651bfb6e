package edit_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/lang/edit"
)

func setKey(name, field, text string) edit.Edit {
	return edit.Edit{Op: "set-key", Tree: "T", Name: name, Field: field, Setting: edit.Setting{Text: text}}
}

func TestEnumsAndMessageLimitsAreEdited(t *testing.T) {
	checkEdits(t, `
key-types:
  rank:
    enum:
<     - low   # most of them
      - high
>     - low   # most of them
>     - "true"
<     - unused
> mood: {enum: [calm, very angry]}
> tree-2: {enum: [oak]}
keys:
< Mood: {type: int, default: 3}
> Mood: mood
< Tree: rank
> Tree: tree-2
  Ranks: list<rank>
< Hit: {type: message, ttl: 1s}
> Hit: {type: message, keep: latest}
< Call: message<int>
> Call: {type: message<int>, ttl: 2s}
trees: {T: {type: Idle}}
`, setKey("Mood", "enum", "calm,very angry, "), setKey("Tree", "enum", "oak"), setKey("Ranks", "words", "high, low, true"),
		setKey("Hit", "keep", "latest"), setKey("Hit", "ttl", ""), setKey("Call", "ttl", "2s"))
}

func TestWordsThatMakeNoEnumAreRefused(t *testing.T) {
	p := projectOf(t, files{"a.yaml": "keys: {Mood: int}\ntrees: {T: {type: Idle}}\n"})
	for words, message := range map[string]string{"": "commas", "a, [b]": "commas", "a, 'b": "commas", "a, a": "twice", "$a": "$"} {
		_, err := p.Apply(setKey("Mood", "enum", words))
		assert.ErrorContains(t, err, message, words)
	}
}

// checkFollowed applies an edit to files in which each @ stands for the name that is to change.
func checkFollowed(t *testing.T, texts files, from, to string, e edit.Edit) edit.Outcome {
	t.Helper()
	p := projectOf(t, named(texts, from, ""))
	require.Empty(t, errorsOf(p))
	outcome, err := p.Apply(byTitles(t, p, e))
	require.NoError(t, err)
	assert.Equal(t, named(texts, to, ""), textsOf(p))
	return outcome
}

func TestAWordThatIsTypedOverIsFollowed(t *testing.T) {
	checkFollowed(t, files{
		"a.yaml": `
key-types:
  mood: {enum: [idle, @, angry], zero: @}
  sea: {enum: [calm, rough]}
keys:
  Mood: {type: mood, default: @}
  Moods: {type: list<mood>, default: [angry, @]}
  Sea: {type: sea, default: calm}
  Said: string
trees:
  T:
    type: Sequence
    decorators:
      - {type: Compare, key: Mood, op: ">", value: @}
      - {type: If, expr: Mood == @ and Said == 'calm'}
      - {type: If, expr: Sea == calm}
    children:
      - {type: SetKey, key: Said, value: calm}
      - {type: Subtree, tree: U, map: {Mood: @}}
  U: {type: SetKey, key: Mood, value: @}
`,
		"test.yaml":  "include: [a.yaml]\nrun:\n  events: [{update: 1, set: {Mood: @, Sea: calm}}]\n  checks: [{update: 1, that: Mood >= @}]\n",
		"other.yaml": "key-types: {mood: {enum: [calm]}}\nkeys: {M: {type: mood, default: calm}}\n",
	}, "calm", "serene", setKey("Mood", "words", "idle, serene, angry"))
}

func TestANodesNewNameIsFollowedIntoScenarios(t *testing.T) {
	texts := files{
		"a.yaml": `
types: {Strike: {kind: task}}
trees:
  Main: {type: Subtree, tree: T}
  T: {type: Sequence, children: [{type: Strike, name: @}, {type: Strike, name: Jab twice}]}
`,
		"test.yaml": `
include: [a.yaml]
stubs: {@: {after: never}}
run:
  events:
    - {update: 2, finish: {@: failed}}
    - {update: 1, after: enter @, enable: {@: true}}
expect: |
  1 enter @
  2 exit @ failed
  2 enter Jab twice
`,
		"list.yaml":  "include: [a.yaml]\nrun:\n  - {tree: T, stubs: {@: {}}, expect: [1 enter @]}\n",
		"other.yaml": "trees: {Other: {type: Idle, name: Jab}}\nrun: {}\nexpect: 1 enter Jab\n",
	}
	for _, to := range []string{"Poke", "Left hook"} {
		assert.Empty(t, checkFollowed(t, texts, "Jab", to, set("Jab", "name", edit.Constant, to)).Notes)
	}
}

func TestANameThatTwoNodesHaveIsLeftInATrace(t *testing.T) {
	const test = "include: [a.yaml]\nstubs:\n  Jab: {after: 1s}\nrun: {}\nexpect: 1 enter Jab\n"
	p := projectOf(t, files{"test.yaml": test, "a.yaml": `
types: {Strike: {kind: task}}
trees: {T: {type: Sequence, children: [{type: Strike, name: Jab}, {type: Strike, name: Jab}]}}
`})
	outcome, err := p.Apply(byTitles(t, p, set("Jab", "name", edit.Constant, "Poke")))
	require.NoError(t, err)
	assert.Equal(t, strings.Replace(test, "run:", "  Poke: {after: 1s}\nrun:", 1), textsOf(p)["test.yaml"])
	assert.Equal(t, []string{`test.yaml still expects "Jab", since another node has that name too. Run the tests.`}, outcome.Notes)
}

func TestATypeIsDeclaredBeforeTheGameHasIt(t *testing.T) {
	checkEdits(t, `
>>types:
> Roar: {kind: task}
trees:
  T:
    type: Sequence
    children:
      - {type: Idle}
>     - {type: Roar}
`, edit.Edit{Op: "add-type", Name: "Roar", Kind: "task"}, edit.Edit{Op: "add", Type: "Roar", To: edit.Target{Parent: "Sequence"}})

	_, err := projectOf(t, files{"a.yaml": "trees: {T: {type: Idle}}"}).Apply(edit.Edit{Op: "add-type", Tree: "T", Name: "Loop", Kind: "task"})
	assert.ErrorContains(t, err, "already", "it would hide the built-in")
}

func TestAValueThatWasTriedIsCheckedLikeAnyOther(t *testing.T) {
	const text = "include: [b.yaml]\nextends: [S]\ntrees: {T: {type: Sequence, children: [{type: Wait}]}}\n"
	for name, c := range map[string]struct {
		tried, meanwhile string
		errors           int
	}{
		"the same value":     {tried: "Rest"},
		"another value":      {tried: "Nothing"},
		"an include changes": {tried: "Rest", meanwhile: "schemas: {S: {keys: {Rest: bool}}}", errors: 1},
	} {
		p := projectOf(t, files{"a.yaml": text, "b.yaml": "schemas: {S: {keys: {Rest: duration}}}"})
		wait := partOf(t, p, "T", "Wait")
		_, err := wait.Try(setting("time", edit.FromKey, c.tried))
		require.NoError(t, err)
		if c.meanwhile != "" {
			p.Put("b.yaml", []byte(c.meanwhile))
		}
		_, err = p.Apply(byTitles(t, p, set("Wait", "time", edit.FromKey, "Rest")))
		require.NoError(t, err)
		assert.Len(t, errorsOf(p), c.errors, name)
		assert.Equal(t, errorsOf(projectOf(t, textsOf(p))), errorsOf(p), name)
		assert.Equal(t, wait.ID, partOf(t, p, "T", "Wait").ID, name)
		assert.Equal(t, "time $Rest", partOf(t, p, "T", "Wait").Summary(), name)
	}
}
