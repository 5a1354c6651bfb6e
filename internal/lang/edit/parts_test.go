package edit_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/lang/edit"
)

func ids(titles ...string) []string { return titles }

func set(title, path string, form edit.Form, text string) edit.Edit {
	return edit.Edit{Op: "set", ID: title, Setting: setting(path, form, text)}
}

func checkEdits(t *testing.T, marked string, edits ...edit.Edit) {
	t.Helper()
	before, after := beforeAndAfter(marked)
	p := projectOf(t, files{"a.yaml": before})
	for _, e := range edits {
		_, err := p.Apply(byTitles(t, p, e))
		require.NoError(t, err)
	}
	assert.Equal(t, after, textsOf(p)["a.yaml"])
}

func TestBuildingFromNothing(t *testing.T) {
	checkEdits(t, `
# Mine.
>>format: 1
>>keys:
> Seen: bool
>>trees:
> T:
>   type: Selector
>   services:
>     - {type: FindNearest}
>   children:
>     - type: Sequence
>       decorators:
>         - {type: IsSet, key: Seen}
>       children:
>         - {type: Wait, name: "12", time: 1s, decorators: [{type: Loop}]}
>     - {type: Idle}
`,
		edit.Edit{Op: "add-tree", File: "a.yaml", Name: "T"},
		edit.Edit{Op: "add", To: edit.Target{Parent: "Selector"}, Type: "Idle"},
		edit.Edit{Op: "add", To: edit.Target{Parent: "Selector", Before: "Idle"}, Type: "Sequence"},
		edit.Edit{Op: "add", To: edit.Target{Parent: "Sequence"}, Type: "Wait"},
		edit.Edit{Op: "add", To: edit.Target{Parent: "Wait"}, Type: "Loop"},
		edit.Edit{Op: "add", To: edit.Target{Parent: "Selector"}, Type: "FindNearest"},
		edit.Edit{Op: "add-key", Name: "Seen", Type: "bool", Scope: edit.FileScope},
		edit.Edit{Op: "add", To: edit.Target{Parent: "Sequence"}, Type: "IsSet", Set: []edit.Setting{setting("key", edit.FromKey, "Seen")}},
		set("Wait", "time", edit.Constant, "1s"),
		set("Wait", "name", edit.Constant, "12"),
	)
}

func TestSettingFields(t *testing.T) {
	checkEdits(t, `
keys: {Pace: float, Post: vec2, Said: string, Job: tree}
trees:
  T:
    type: Sequence
    decorators:
      - type: Or
        conditions:
<         - {type: IsSet, key: Pace, not: true}
>         - {type: Chance}
>         - {type: Compare, key: Pace, not: true, op: '>='}
    children:
<     - {type: MoveTo, Speed: 3, radius: 1}  # fast
>     - {type: MoveTo, Speed: '$(max(Pace, 2))', target: [3, 4]}  # fast
<     - {type: SetKey, key: Said, value: 'old'}
>     - {type: SetKey, key: Said, value: '$$5: it''s'}
<     - {type: Subtree, tree: U}
>     - {type: Subtree, tree: U, map: {Own: $Pace}}
<     - {type: DynamicSubtree, slot: Job}
>     - {type: DynamicSubtree, slot: Job, map: {Own: {type: float, value: 0.5}}}
  U: {keys: {Own: float}, root: {type: Idle}}
`,
		set("MoveTo", "speed", edit.Expression, "max(Pace, 2)"),
		set("MoveTo", "radius", edit.Absent, ""),
		set("MoveTo", "target", edit.Constant, "[3,4]"),
		set("SetKey", "value", edit.Constant, "$5: it's"),
		set("U", "map.Own", edit.FromKey, "Pace"),
		set("DynamicSubtree", "map.Own", edit.Constant, "0.5"),
		set("Or", "conditions.0", edit.Constant, "Compare"),
		set("Or", "conditions.0.op", edit.Constant, ">="),
		set("Or", "conditions.1", edit.Constant, "Chance"),
		edit.Edit{Op: "move-item", ID: "Or", Setting: setting("conditions.1", "", ""), Index: 0},
	)
}

func TestAConstantListIsSetItemByItem(t *testing.T) {
	checkEdits(t, `
keys: {Route: list<vec2>}
trees:
  T:
    type: Sequence
<   decorators: [{type: Cooldown, starts-on: failed}]
>   decorators: [{type: Cooldown, starts-on: [failed, aborted]}]
    children:
<     - {type: Patrol, name: A, points: $Route}
<     - {type: Patrol, name: B, points: [[1, 2]]}
>     - {type: Patrol, name: A, points: [[3, 4]]}
>     - {type: Patrol, name: B, points: $Route}
`,
		set("Cooldown", "starts-on.1", edit.Constant, "aborted"),
		set("A", "points", edit.Constant, ""),
		set("A", "points.0", edit.Constant, "[3, 4]"),
		set("B", "points", edit.FromKey, "Route"),
	)
}

func TestWeightsAndNotesTravelWithTheirChild(t *testing.T) {
	checkEdits(t, `
trees:
  T:
    type: RandomSelector
<   weights: [1, 2, 3, 4]
>   weights: [4, 4, 1, 1]
    children:
<     - {type: Idle, name: A}
<     # About B.
<     - {type: Idle, name: B}  # and more
<     - {type: Idle, name: C}
      - type: RandomSequence
        name: D
>       weights: [2, 1]
        children:
>         # About B.
>         - {type: Idle, name: B}  # and more
          - {type: Idle, name: E}
>     - type: Wait
>     - {type: Idle, name: A}
>     - {type: Log}
`,
		edit.Edit{Op: "delete", IDs: ids("C")},
		edit.Edit{Op: "duplicate", IDs: ids("D")},
		edit.Edit{Op: "move", IDs: ids("B"), To: edit.Target{Parent: "D", Before: "E"}},
		edit.Edit{Op: "move", IDs: ids("A"), To: edit.Target{Parent: "RandomSelector"}},
		edit.Edit{Op: "add", To: edit.Target{Parent: "RandomSelector"}, Type: "Log"},
		set("D", "name", edit.Constant, "First"),
		set("E", "name", edit.Constant, "Kept"),
		edit.Edit{Op: "delete", IDs: ids("E")},
		edit.Edit{Op: "change-type", ID: "D", Type: "Wait"},
		set("D", "name", edit.Constant, ""),
		set("First", "name", edit.Constant, "D"),
		set("Kept", "name", edit.Constant, "E"),
	)
}

func TestWrappingExtractingAndDisabling(t *testing.T) {
	checkEdits(t, `
keys: {Shared: bool}
trees:
  # About T.
  T:
    keys: {Rest: duration, Other: int}
    root:
>     type: Selector
>     children:
>       - type: Sequence
>         children:
>           # Why it waits.
>           - {type: Subtree, tree: Pause}
>           - {type: Idle, disabled: true}
<     type: Sequence
<     children:
<       # Why it waits.
<       - type: Wait
<         time: $Rest  # long
<         decorators: {type: IsSet, key: Shared}
<       - {type: Idle}
> Pause:
>   keys:
>     Rest: duration
>   root:
>     type: Wait
>     time: $Rest  # long
>     decorators: {type: IsSet, key: Shared}
`,
		edit.Edit{Op: "extract", ID: "Wait", Name: "Pause"},
		edit.Edit{Op: "disable", IDs: ids("Idle"), Disabled: true},
		edit.Edit{Op: "wrap", IDs: ids("Sequence"), Type: "Selector"},
	)
}

func TestAnchorsAndMerges(t *testing.T) {
	checkEdits(t, `
x-base: &base {type: Wait, time: 1s, deviation: 1ms, decorators: [{type: Loop}]}
trees:
  T:
    type: Sequence
    children:
<     - &a {type: Wait, name: A}
<     - *a
>     - &a {type: Wait, name: A, time: 2s}
      - *a
<     - {<<: *base, name: B}
>     - {<<: *base, name: B, time: 3s, decorators: [{type: Loop}, {type: Invert}]}
<     - {<<: *base, name: C}
>     - {type: Wait, time: 1s, decorators: [{type: Loop}], name: C}
`,
		edit.Edit{Op: "delete", IDs: ids("A")},
		set("A", "time", edit.Constant, "2s"),
		set("B", "time", edit.Constant, "3s"),
		edit.Edit{Op: "add", To: edit.Target{Parent: "B"}, Type: "Invert"},
		set("C", "deviation", edit.Absent, ""),
	)
}

func TestSeveralPartsAtOnce(t *testing.T) {
	checkEdits(t, `
trees:
  T:
    type: RandomSelector
<   weights: [1, 2, 3, 4]
>   weights: [4, 1, 1, 3]
    children:
<     - {type: Idle, name: A, decorators: [{type: Loop}, {type: Invert}]}
<     - {type: Idle, name: B}
<     - {type: Idle, name: C}
<     - {type: Idle, name: D}
>     - {type: Idle, name: D, decorators: [{type: Loop}, {type: Invert}]}
>     - type: RandomSequence
>       weights: [1, 3]
>       children:
>         - {type: Idle, name: A}
>         - {type: Idle, name: C}
>     - {type: Idle, name: A}
>     - {type: Idle, name: C}
`,
		edit.Edit{Op: "move", IDs: ids("Invert", "Loop"), To: edit.Target{Parent: "D"}},
		edit.Edit{Op: "move", IDs: ids("C", "A"), To: edit.Target{Parent: "RandomSelector", Before: "C"}},
		edit.Edit{Op: "move", IDs: ids("D", "Loop"), To: edit.Target{Parent: "RandomSelector", Before: "B"}},
		edit.Edit{Op: "duplicate", IDs: ids("A", "C")},
		edit.Edit{Op: "wrap", IDs: ids("A", "C"), Type: "RandomSequence"},
		edit.Edit{Op: "delete", IDs: ids("B")},
	)
}

func TestReplacingTheRoot(t *testing.T) {
	checkEdits(t, `
trees:
  # About T.
< T: {type: Idle}
> T:
>   type: Sequence
  U: {type: Idle}
`, edit.Edit{Op: "delete", IDs: ids("Idle")}, edit.Edit{Op: "add", Type: "Sequence"})
}

func TestUnsharing(t *testing.T) {
	checkEdits(t, `
trees:
  T:
    type: Sequence
    children:
<     - &a {type: Wait, decorators: [{type: Loop}]}
<     - *a
>     - {type: Wait, decorators: [{type: Loop, count: 2}]}
>     - &a {type: Wait, decorators: [{type: Loop}]}
`, edit.Edit{Op: "unshare", ID: "Loop"}, set("Loop", "count", edit.Constant, "2"))
}

func TestPastingBringsWhatItNeeds(t *testing.T) {
	before, after := beforeAndAfter(`
>>include: [../a.yaml]
keys:
  Ammo: int
> Mood: {type: mood, default: angry}
> Drive: float
trees:
  V:
    type: UtilitySelector
<   scores: [1]
>   scores: [1, $Drive]
    children:
      - {type: Idle}
>     # A note.
>     - type: Subtree
>       tree: U
>       decorators: [{type: If, expr: Mood == angry and Ammo > 0}]
`)
	p := projectOf(t, files{"sub/b.yaml": before, "a.yaml": `
key-types: {mood: {enum: [calm, angry]}}
keys: {Ammo: int, Mood: {type: mood, default: angry}, Drive: float, Unused: int}
trees:
  T:
    type: UtilitySelector
    scores: [$Drive]
    children:
    # A note.
    - type: Subtree
      tree: U
      decorators: [{type: If, expr: Mood == angry and Ammo > 0}]
  U: {type: Idle}
`})
	clip, err := treeOf(t, p, "T").Copy(ids(partOf(t, p, "T", "U").ID))
	require.NoError(t, err)
	outcome, err := p.Apply(byTitles(t, p, edit.Edit{Op: "paste", Tree: "V", To: edit.Target{Parent: "UtilitySelector"}, YAML: clip}))
	require.NoError(t, err)
	assert.Equal(t, after, textsOf(p)["sub/b.yaml"])
	assert.Empty(t, errorsOf(p))
	assert.Equal(t, ids(partOf(t, p, "V", "U").ID), outcome.Select)
}

func TestKeys(t *testing.T) {
	key := func(name, field, text string) edit.Edit {
		return edit.Edit{Op: "set-key", Name: name, Field: field, Setting: edit.Setting{Text: text}}
	}
	checkEdits(t, `
keys:
< A: int  # a remark
> A: {type: float, default: 3, help: "Hits: many"}  # a remark
< B: {type: int, default: 1}
> B: bool
< C: bool
trees:
< T: {type: Idle}
> T:
>   keys:
>     Own: list<vec2>
>   root: {type: Idle}
`,
		key("A", "help", "Hits: many"), key("A", "default", "3"), key("A", "type", "float"), key("B", "type", "bool"),
		edit.Edit{Op: "delete-key", Name: "C"},
		edit.Edit{Op: "add-key", Name: "Gone", Type: "int", Scope: edit.TreeScope},
		edit.Edit{Op: "delete-key", Name: "Gone"},
		edit.Edit{Op: "add-key", Name: "Own", Type: "list<vec2>", Scope: edit.TreeScope},
	)
}

func TestRefusalsChangeNothing(t *testing.T) {
	texts := files{
		"a.yaml":      "keys: {K: int}\ntrees:\n  T:\n    type: Selector\n    children:\n      - {type: Sequence, children: [{type: Idle}]}\n",
		"b.json":      `{"trees": {"J": {"type": "Idle"}}}`,
		"broken.yaml": "trees:\n  B:\n    type: Selector\n    children:\n      - {type: Wait, time: 1s\n      - {type: Idle}\n",
	}
	for message, e := range map[string]edit.Edit{
		"into itself":             {Op: "move", IDs: ids("Selector"), To: edit.Target{Parent: "Sequence"}},
		"has no children":         {Op: "add", To: edit.Target{Parent: "Idle"}, Type: "Wait"},
		"has a root already":      {Op: "add", Type: "Wait"},
		"there is no type":        {Op: "add", To: edit.Target{Parent: "Selector"}, Type: "Wiat"},
		"move or delete them":     {Op: "change-type", ID: "Sequence", Type: "Wait"},
		"not a composite":         {Op: "wrap", IDs: ids("Selector"), Type: "Wait"},
		"has no property":         set("Idle", "time", edit.Constant, "1s"),
		"holds no nodes":          {Op: "paste", To: edit.Target{Parent: "Selector"}, YAML: "Dear reader"},
		"does not hold YAML":      {Op: "paste", To: edit.Target{Parent: "Selector"}, YAML: "{type: "},
		"a key \"K\" already":     {Op: "add-key", Name: "K", Type: "int"},
		"a tree \"J\" already":    {Op: "extract", ID: "Idle", Name: "J"},
		"has no comments":         {Op: "note", Tree: "J", ID: "Idle", Setting: edit.Setting{Text: "x"}},
		"until its text is":       {Op: "delete", Tree: "B", IDs: ids("Idle")},
		"inside the folder":       {Op: "add-file", File: "../x.yaml"},
		"would be hidden":         {Op: "add-file", File: ".git/x.yaml"},
		"ends in .yaml":           {Op: "rename-file", File: "a.yaml", To: edit.Target{Name: "main.go"}},
		"a file a.yaml already":   {Op: "add-file", File: "A.yaml"},
		"there is no edit \"hm\"": {Op: "hm"},
	} {
		p := projectOf(t, texts)
		id := partOf(t, p, "T", "Idle").ID
		_, err := p.Apply(byTitles(t, p, set("Selector", "name", edit.Constant, "Top")), byTitles(t, p, e))
		assert.ErrorContains(t, err, message)
		assert.Equal(t, texts, textsOf(p), message)
		assert.Equal(t, id, partOf(t, p, "T", "Idle").ID)
	}
}

func TestRemediesMend(t *testing.T) {
	p := projectOf(t, files{"other.yaml": "trees: {U: {type: Idle}}\n", "a.yaml": `
keys: {Idle: int, Seen: bool}
trees:
  T:
    type: Selector
    children:
      - {type: Wiat, time: 5, decorators: [{type: IsSet, key: Seen, aborts: both}, {type: Cooldown}]}
      - {type: Wait, time: $Breather, colour: red, decorators: [{type: Chance}]}
      - {type: Subtree, tree: U}
`})
	var labels []string
	for len(p.Problems()) > 0 && len(labels) < 10 {
		remedies := p.Remedies(p.Problems()[0])
		require.NotEmpty(t, remedies, p.Problems()[0].String())
		_, err := p.Apply(remedies[0].Edits...)
		require.NoError(t, err)
		labels = append(labels, remedies[0].Label)
	}
	assert.Equal(t, []string{
		"Change to Wait", "Change to 5s", "Add the key Breather as duration", "Remove colour", "Include other.yaml",
		"Delete the key Idle", "Set aborts: lower-priority",
	}, labels)
}

func TestIDsSurviveAChangeToTheText(t *testing.T) {
	const (
		nap, rest = "{type: Wait, name: Nap, time: 1s}", "{type: Wait, time: 2s}"
		guard     = "{type: Sequence, name: Guard, children: [" + nap + ", " + rest + "]}"
		text      = "trees: {T: {type: Selector, children: [" + guard + ", {type: Idle}]}}"
	)
	ids := func(p *edit.Project) map[string]string {
		byID := map[string]string{}
		for _, part := range p.Trees()[0].Parts() {
			byID[part.ID] = part.Title() + part.Value().Get("time").String()
		}
		return byID
	}
	for name, change := range map[string]struct{ text, titles []string }{
		"a node is put in":    {text: []string{rest, "{type: Wait, time: 9s}, " + rest}},
		"a time is changed":   {[]string{"2s", "3s"}, []string{"2s", "3s"}},
		"nodes are renamed":   {[]string{"Guard", "Watch", "Nap", "Doze"}, []string{"Guard", "Watch", "Nap", "Doze"}},
		"the tree is renamed": {text: []string{"{T:", "{U:"}},
		"a node is retyped":   {text: []string{"Sequence", "Parallel"}},
		"a branch is wrapped": {text: []string{guard, "{type: Sequence, children: [" + guard + "]}"}},
		"nodes are moved up":  {text: []string{nap + ", " + rest, "{type: Log}", "{type: Idle}", rest + ", {type: Idle}, " + nap}},
	} {
		p := projectOf(t, files{"a.yaml": text})
		before := ids(p)
		p.Put("a.yaml", []byte(strings.NewReplacer(change.text...).Replace(text)))
		after := ids(p)
		for id, title := range before {
			assert.Equal(t, strings.NewReplacer(change.titles...).Replace(title), after[id], name)
		}
	}
}
