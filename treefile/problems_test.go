package treefile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

// In each file, § marks the place of its one problem.
func TestEachMistakeIsOneProblemWithItsPlace(t *testing.T) {
	const keys = "keys: {Danger: bool, Count: int}\n"
	for _, mistake := range [][2]string{
		{"§", "the file is empty"},
		{"§# only a comment\n", "the file is empty"},
		{"§- a\n- b\n", "not a tree file"},
		{"format: §2\nfuture: {}\n", "newer than format 1"},
		{"format: §one\n", "whole number"},
		{"§tress: {}\n", `did you mean "trees"?`},
		{"trees:\n§\tT: {type: Idle}\n", "indented with a tab"},
		{"trees:\n  T:\n    type: Idle\n§\tname: A\n", "indented with a tab"},
		{"trees:\n§\u00a0\u00a0T: {type: Idle}\n", "no-break spaces"},
		{"trees: {T: {type: Idle}}\n§---\ntrees: {}\n", "second YAML document"},
		{"trees: {T: {type: Idle, name: Caf§\xe9}}\n", "UTF-8"},
		{"trees: {T: {type: Idle, name: §!wow }}\n", "as a tag"},
		{"trees: {T: §*gone}\n", "unknown anchor"},
		{"trees: {T: &a {type: Sequence, children: [§*a]}}", "inside its own anchor"},
		{"trees:\n  T: {type: Idle}\n  §T: {type: Idle}\n", `duplicate name "T", first at a.yaml:2:3`},
		{"trees: {T: {type: Wait, time: 1s, §Time: 2s}}", "given twice"},
		{"trees: {§T: }", "no root node"},
		{"trees: {T: §Idle}", "should be a mapping"},
		{"trees: {T: §{typ: Idle}}", `did you mean "type"`},
		{"trees: {T: {type: §selector, children: [{type: Idle}]}}", `did you mean "Selector"?`},
		{"trees: {T: {type: §Teleport}}", "Registry.Add"},
		{"trees: {T: {type: §Stub}}", `unknown type "Stub"`},
		{"trees: {T: {type: Wait, §tme: 1s}}", `did you mean "time"?`},
		{"trees: {T: {type: Idle, §enabled: true}}", `Idle has no property "enabled"`},
		{"trees: {T: {type: Wait, time: §5}}", "no unit"},
		{"trees: {T: {type: Wait, time: §\"1,5s\"}}", "a point for decimals"},
		{"trees: {T: {type: Wait, time: §1 5s}}", "should be a duration"},
		{"trees: {T: {type: Wait, time: §-1s}}", "negative"},
		{"trees:\n  T:\n    type: Wait\n    time:§\n", "has no value"},
		{"trees: {T: §{type: Sequence}}", "no children"},
		{"trees: {T: §{type: Selector, children: []}}", "no children"},
		{"trees: {T: {type: Idle, children: §[{type: Idle}]}}", "is a task"},
		{"trees: {T: {type: §Cooldown}}", "a node's `decorators`"},
		{"trees: {T: {type: Idle, services: [{type: §Wait}]}}", "`children`"},
		{"trees: {T: {type: Parallel, need: §-1, children: [{type: Idle}]}}", "at least 0"},
		{"trees: {T: {type: Parallel, need: §1.5, children: [{type: Idle}]}}", "whole number"},
		{"trees: {T: {type: Idle, decorators: [{type: Chance, probability: §2}]}}", "at most 1"},
		{"trees: {T: {type: Idle, decorators: [§{type: IsSet}]}}", `needs the property "key"`},
		{"trees: {T: {type: Idle, decorators: [§{type: Cooldown, aborts: self}]}}", "self"},
		{"trees: {T: {type: Idle, decorators: [{type: Cooldown, aborts: §lower-prority}]}}", `did you mean "lower-priority"?`},
		{"trees: {T: {type: Idle, decorators: [{type: Cooldown, starts-on: [§won]}]}}", "succeeded"},
		{keys + "trees: {T: {type: Idle, decorators: [{type: IsSet, §kye: Danger}]}}", `did you mean "key"?`},
		{keys + "trees: {T: {type: Idle, decorators: [{type: IsSet, key: §Dagner}]}}", `did you mean "Danger"?`},
		{keys + "trees: {T: {type: Idle, decorators: [{type: IsSet, key: Danger, not: §maybe}]}}", "true or false"},
		{keys + "trees: {T: {type: Wait, time: §$Danger}}", "needs type duration, but the key \"Danger\" has type bool"},
		{keys + "trees: {T: {type: SetKey, key: Count, value: §many}}", "whole number"},
		{keys + "trees: {T: {type: SetKey, key: §Cuont, value: 3}}", `did you mean "Count"?`},
		{keys + "trees: {T: {type: Parallel, need: §$Count, children: [{type: Idle}]}}", "a constant, not a key"},
		{keys + "trees: {T: {type: Sequence, children: [{type: Idle, decorators: [§{type: IsSet, key: Danger, aborts: both}]}]}}", "child of a Selector"},
		{keys + "trees: {T: {type: Check, condition: {type: Not, condition: {type: IsSet, key: §Gone}}}}", "unknown key"},
		{keys + "trees: {T: {keys: {§Count: float}, root: {type: Idle}}}", "type float here, but type int at a.yaml:1:22"},
		{"keys: {A: §boool}\ntrees: {T: {type: ClearKey, key: A}}", `did you mean "bool"?`},
		{"keys: {A: {type: int8, default: §200}}", "from -128 to 127"},
		{"keys: {A: {type: vec2, default: §[1, 2, 3]}}", "two numbers"},
		{"keys: {A: {type: entity, default: §7}}", "cannot name one"},
		{"keys: {A: {type: cooldown, default: §2s}}", "no constants"},
		{"keys: {§A: {default: 1}}", "has no type"},
		{"keys: §[A, B]", "should be a mapping"},
		{"schemas: {Base: {}}\nextends: [§Bsae]\ntrees: {T: {type: ClearKey, key: A}}", `did you mean "Base"?`},
		{"schemas: {A: {extends: B}, B: {extends: §A}}", "A → B → A"},
		{"trees: {T: {type: Subtree, tree: §T}}", "T → T"},
		{"trees: {T: {type: Subtree, tree: U}, U: {type: Subtree, tree: §T}}", "T → U → T"},
		{"trees: {T: {type: Subtree, tree: §Atack}, Attack: {type: Idle}}", `did you mean "Attack"?`},
		{"trees: {T: {type: Subtree, tree: U}, U: {type: §Wiat}}", "unknown type"},
		{"trees: {T: {type: Subtree, tree: S, map: {n: §abc}}, S: {keys: {n: int}, root: {type: Idle}}}", `the key "n" should be a whole number (int)`},
		{"trees: {T: {type: Subtree, tree: S, map: {§Cont: 1}}, S: {keys: {Count: int}, root: {type: Idle}}}", `did you mean "Count"?`},
		{"keys: {Job: tree}\ntrees: {T: {type: DynamicSubtree, slot: Job, map: {N: §3}}}", "needs its type"},
		{"§```yaml\nformat: 1\n```", "Markdown fence"},
		{"§// guards\n{\"format\": 1,\n\"keys\": {}}", "a comment starts with #"},
		{"format:§\u00a01\nkeys: {}", "no-break"},
		{"§<<<<<<< HEAD\nformat: 1\n", "merge conflict"},
		{"trees: {T: {type: §Ｗａｉｔ}}", `did you mean "Wait"?`},
		{keys + "trees: {T: {type: Check, condition: {type: Compare, key: Count, op: §>=, value: 1}}}", "in quotes"},
		{keys + "trees: {T: {type: Check, condition: {type: Compare, key: Count, op: §!=, value: 1}}}", "in quotes"},
		{keys + "trees: {T: {type: Check, condition: {type: Compare, key: Count, op: §=, value: 1}}}", "use <, <=, ==, !=, >= or >"},
		{keys + "trees: {T: §{type: SetKey, key: Count}}", `needs the property "value"`},
		{keys + "trees: {T: {type: Idle, decorators: {type: Loop, count: §Count}}}", "write $Count"},
		{"trees: {T: {type: Idle, decorators: {type: Loop, count: §infinite}}}", "or forever"},
		{"trees: {T: {type: Idle, decorators: {type: Chance, probability: §50%}}}", "from 0 to 1"},
		{"trees: {T: §{type:Wait}}", "a space after the colon"},
		{"trees: {T: §{Wait: 1s}}", "{type: Wait, ...}"},
		{"trees: {T: {type: Idle, services: {type: §Look}}}", "Registry.Add"},
		{"trees: {T: {type: §U}, U: {type: Idle}}", "{type: Subtree, tree: U}"},
		{"trees: {T: {type: §Fallback, children: {type: Idle}}}", "Selector"},
		{"trees: {T: {type: Idle, §aborts: both}}", "a node's `decorators`"},
		{`{"trees": {"T": {"type": §"Wiat"}}}`, "unknown type"},
		{"# note\n\n  {trees: {T: {type: Idle,\n  §nme: A}}}", `did you mean "name"?`},
		{`{"trees": {"T": §]}}`, "not valid YAML"},
		{"§// guards\n{\n\"format\": 1}", "a comment starts with #"},
		{"type: §Idle", "belongs to no tree"},
		{"trees: {type: §Sequence, children: [{type: Idle}]}", "belongs to no tree"},
		{"keys: {A: §true}", "{type: bool, default: true}"},
		{"trees: {§T: {in-game: true}}", "Registry.AddTree"},
		{"include: [§a.yaml]", "a.yaml → a.yaml"},
		{"include: [§a.yml]\ntrees: {T: {type: Subtree, tree: Elsewhere}}", `did you mean "a.yaml"?`},
		{"include: [§../up.yaml]", "cannot read"},
		{"types: {§Hit: {}}", "has no kind"},
		{"types: {Hit: {kind: task, properties: {§name: string}}}", "no property can have that name"},
	} {
		text, want := mistake[0], mistake[1]
		before, after, _ := strings.Cut(text, "§")
		lastLine := before[strings.LastIndex(before, "\n")+1:]
		place := fmt.Sprintf("a.yaml:%d:%d ", strings.Count(before, "\n")+1, len([]rune(lastLine))+1)

		_, err := treefile.NewRegistry().Load(files("a.yaml", before+after))
		if assert.Error(t, err, text) && assert.Len(t, problemsOf(t, err), 1, text) {
			got := problemsOf(t, err)[0]
			assert.True(t, strings.HasPrefix(got, place), "%s\nwant %s\ngot  %s", text, place, got)
			assert.Contains(t, got, want, text)
		}
	}
}

func TestAllProblemsOfAFileComeAtOnceAndInOrder(t *testing.T) {
	_, err := treefile.NewRegistry().Load(files("a.yaml", `keys: {A: boool, B: bool}
trees:
  T:
    type: Sequnce
    children:
      - {type: Wait, time: 5}
      - {type: Selector}
      - type: Subtree
        tree: U
        decorators: [{type: Cooldown, aborts: self}]
  U: {type: Wait, tme: 1s}
`))
	var lines []string
	for _, p := range problemsOf(t, err) {
		lines = append(lines, strings.Split(p, ":")[1])
	}
	assert.Equal(t, []string{"1", "4", "6", "7", "10", "11"}, lines, err)
}

func TestTwoFilesWithOneTreeNameAreRefusedInEitherOrder(t *testing.T) {
	fsys := files("a.yaml", "trees: {T: {type: Idle}}", "b.yaml", "\ntrees: {T: {type: Wait}}")
	for _, paths := range [][]string{{"a.yaml", "b.yaml"}, {"b.yaml", "a.yaml"}} {
		library, err := treefile.NewRegistry().Load(fsys, paths...)
		assert.Nil(t, library)
		require.ErrorContains(t, err, "a.yaml:1:9")
		require.ErrorContains(t, err, "b.yaml:2:9")
	}
}

func TestProblemsBetweenFiles(t *testing.T) {
	_, err := treefile.NewRegistry().Load(files("a.yaml", "include: b.yaml", "b.yaml", "include: a.yaml"))
	require.ErrorContains(t, err, "a.yaml → b.yaml → a.yaml")

	_, err = treefile.NewRegistry().Load(files("a.yaml", "trees: {A: {type: Subtree, tree: B}}", "b.yaml", "trees: {B: {type: Idle}}"))
	require.ErrorContains(t, err, "b.yaml, which this file does not include")

	_, err = treefile.NewRegistry().Load(files("notes.txt", "hello"))
	require.ErrorContains(t, err, "no tree files")

	_, err = treefile.NewRegistry().Load(files("guard.yaml", ""), "guadr.yaml")
	require.ErrorContains(t, err, `did you mean "guard.yaml"?`)
}

func TestUnusedKeysAreWarnings(t *testing.T) {
	library := load(t, treefile.NewRegistry(), `
schemas: {Shared: {keys: {ForOthers: int}}}
extends: Shared
keys: {Idle: int, Read: duration}
trees:
  Main:
    keys: {Inherited: bool, Hidden: bool, Job: tree, Late: bool}
    root:
      type: Sequence
      children:
        - {type: Wait, time: $Read}
        - {type: Subtree, tree: Sub, map: {Hidden: true}}
        - {type: ClearKey, key: Job}
  Sub:
    keys: {Inherited: bool, Hidden: bool}
    root: {type: SetKey, key: Inherited, value: $Hidden}
  Slots:
    keys: {Job: tree, Inherited: bool}
    root: {type: DynamicSubtree, slot: Job}
`)
	assert.Equal(t, []string{`a.yaml:4:8 nothing uses the key "Idle"`, `a.yaml:7:29 nothing uses the key "Hidden"`, `a.yaml:7:54 nothing uses the key "Late"`},
		withoutRemedies(problemsOf(t, bt.Problems(library.Warnings()))))
}

func withoutRemedies(problems []string) []string {
	for i, p := range problems {
		problems[i], _, _ = strings.Cut(p, ";")
	}
	return problems
}
