package edit_test

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/edit/edittest"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// In these files, each @ stands for the name that is to change. Every other Old has to stay.
var keyFiles = files{
	"common.yaml": `
types:
  Shoot: {kind: task, properties: {ammo: {type: int, takes: key, default: $Old}, shout: string}}
schemas:
  Armed: {keys: {@: int}}
trees:
  Passes: {type: Subtree, tree: Gets}
  Gets: {keys: {@: int}, root: {type: Add, key: @, amount: 1}}
  Mapped: {keys: {Old: int}, root: {type: Add, key: Old, amount: 1}}
  Job: {keys: {@: int}, root: {type: ClearKey, key: $@}}
`,
	"main.yaml": `
include: [common.yaml]
extends: [Armed]
keys:
  @: {type: int, default: 3}  # Old
  Older: int
  Said: string
  Slot: {type: tree, default: Job}
trees:
  Main:
    type: UtilitySelector
    name: Old
    scores: [$@, "$(@ * 2 + Older)", 1, 1, 1, 1]
    decorators:
      - {type: Or, conditions: [{type: IsSet, key: '@'}, {type: If, expr: "Said == 'Old' or max(@, 1) > @"}]}
      - type: If
        expr: >-
          @ > 0 and
          Older < @
    children:
      - {type: Subtree, tree: Passes}
      - {type: Subtree, tree: Mapped, map: {Old: $@}}
      - {type: Subtree, tree: Gets, map: {@: $Older}}
      - {type: DynamicSubtree, slot: Slot}
      - {type: SetKey, key: Said, value: Old}
      - {type: Shoot, shout: $$Old%}
`,
	"test.yaml": `
include: [main.yaml]
stubs:
  Shoot: {set: {@: $@}}
run:
  tree: Main
  events: [{update: 1, set: {@: 1, Older: $@}}]
expect: |
  1 enter Old
`,
	"unrelated.yaml": "keys: {Old: int}\ntrees:\n  Other: {type: ClearKey, key: Old}\n",
}

func named(texts files, name, extra string) files {
	out := files{}
	for path, text := range texts {
		out[path] = strings.NewReplacer("@", name, "%", extra).Replace(text)
	}
	return out
}

func renameKey(tree, from, to string) edit.Edit {
	return edit.Edit{Op: "rename-key", Tree: tree, Name: from, To: edit.Target{Name: to}}
}

func TestRenamingAKeyFollowsItsUsesAndNoOthers(t *testing.T) {
	for _, tree := range []string{"Main", "Gets", "Job"} {
		p := projectOf(t, named(keyFiles, "Old", ""))
		require.Empty(t, errorsOf(p))
		_, err := p.Apply(renameKey(tree, "Old", "New"))
		require.NoError(t, err)
		assert.Equal(t, named(keyFiles, "New", ", ammo: New"), textsOf(p), tree)
	}
}

func TestAKeyCanGetAnyName(t *testing.T) {
	for _, name := range []string{"Hit points", "and", "a: b, c", "it's `x`", "12", "null", "Größe"} {
		p := projectOf(t, named(keyFiles, "Old", ""))
		_, err := p.Apply(renameKey("Main", "Old", name))
		require.NoError(t, err, name)
		assert.Empty(t, errorsOf(p), name)
		assert.Nil(t, treeOf(t, p, "Main").Key("Old"), name)
	}
}

func TestRenamesThatAreRefused(t *testing.T) {
	texts := files{"a.yaml": `
key-types: {mood: {enum: [calm, angry]}}
trees:
  T:
    keys: {A: int, B: int, Mood: mood}
    root: {type: Subtree, tree: U, decorators: [{type: If, expr: A > 0 and Mood == calm}]}
  U: {keys: {Private: int}, root: {type: ClearKey, key: Private}}
  Boss: {extends: [Boss], root: {type: ClearKey, key: Health}}
  Hardy: {extends: [Boss], keys: {Health: {type: int, default: 9}}, root: {type: ClearKey, key: Health}}
`}
	for _, c := range []struct {
		edit    edit.Edit
		message string
	}{
		{renameKey("T", "A", "B"), `a key "B" already`},
		{renameKey("T", "A", "Private"), `a key "Private" already`},
		{renameKey("U", "Private", "A"), `a key "A" already`},
		{renameKey("T", "A", "Health"), "the game's schema"},
		{renameKey("Boss", "Health", "Life"), "the game's code"},
		{renameKey("Hardy", "Health", "Life"), "the game's code"},
		{renameKey("", "Target", "Foe"), "the game's code"},
		{renameKey("T", "A", "calm"), "would cause an error"},
		{renameKey("T", "A", "$A"), "cannot start with $"},
		{renameKey("", "Privat", "X"), `did you mean "Private"?`},
		{edit.Edit{Op: "rename-tree", Tree: "T", To: edit.Target{Name: "U"}}, `a tree "U" already`},
	} {
		p := projectOf(t, texts, filepath.Join(edittest.Root(t), "assets/catalogue.yaml"))
		require.Empty(t, errorsOf(p))
		_, err := p.Apply(c.edit)
		assert.ErrorContains(t, err, c.message)
		assert.Equal(t, texts, textsOf(p))
	}

	lacking := projectOf(t, files{"a.yaml": "extends: S\ntrees: {T: {type: ClearKey, key: A}}", "b.yaml": "schemas: {S: {keys: {A: int}}}"})
	_, refusal := lacking.Apply(renameKey("", "A", "B"))
	assert.ErrorContains(t, refusal, "cannot be followed")

	p := projectOf(t, files{"a.yaml": "trees: {T: {type: Idle}}", "b.yaml": "include: a.yaml\nrun: {tree: T"})
	_, err := p.Apply(edit.Edit{Op: "rename-tree", Tree: "T", To: edit.Target{Name: "U"}})
	assert.ErrorContains(t, err, "until its text is mended")
}

func TestRenamingATree(t *testing.T) {
	texts := files{
		"a.yaml": `
keys:
  Job: {type: tree, default: @}
  Jobs: list<tree>
  Said: {type: string, default: Old}
trees:
  Main:
    type: Sequence
    children:
      - {type: Subtree, name: Old, tree: @}
      - {type: SetKey, key: Job, value: "@"}
      - {type: Push, list: Jobs, value: @}
      - {type: SetKey, key: Said, value: Old}
      - {type: Subtree, tree: Boss, map: {Job: @}}
      - {type: DynamicSubtree, slot: Job, map: {Next: {type: tree, value: @}}}
  Boss: {type: DynamicSubtree, slot: Job}
  @: {type: Idle}  # Old
`,
		"test.yaml":  "include: [a.yaml]\nrun: {tree: @, events: [{update: 1, set: {Job: @, Jobs: [@]}}]}\n",
		"other.yaml": "trees: {Old: {type: Idle}}\nrun: {tree: Old}\n",
	}
	p := projectOf(t, named(texts, "Old", ""))
	require.Empty(t, errorsOf(p))
	outcome, err := p.Apply(edit.Edit{Op: "rename-tree", Tree: "Old@a.yaml", To: edit.Target{Name: "New"}})
	require.NoError(t, err)
	assert.Equal(t, named(texts, "New", ""), textsOf(p))
	assert.Equal(t, "New", outcome.Tree)
}

func TestRenamingATreeFollowsItIntoAScenariosPaths(t *testing.T) {
	texts := files{"a.yaml": `
trees:
  Main: {type: Sequence, children: [{type: Subtree, tree: @}, {type: Idle, name: Done}]}
  @: {type: Sequence, children: [{type: Stub, after: never}]}
run:
  - updates: 2
    events: [{update: 2, finish: {Sequence/@/Stub: succeeded}}]
    expect: 2 enter Done
`}
	p := projectOf(t, named(texts, "Old", ""))
	_, err := p.Apply(edit.Edit{Op: "rename-tree", Tree: "Old", To: edit.Target{Name: "New"}})
	require.NoError(t, err)
	assert.Equal(t, named(texts, "New", ""), textsOf(p))
	assert.NoError(t, p.Load(p.File("a.yaml")).Checked().File.Test(scenario.Mode{}))
}

func TestWasStaysTrue(t *testing.T) {
	rename := func(what, from, to string, was bool) edit.Edit {
		return edit.Edit{Op: "rename-" + what, Name: from, To: edit.Target{Name: to}, Was: was}
	}
	checkEdits(t, `
keys:
< A: int
> A3: {type: int, was: [A, A2]}
< B: {type: int, was: B0}
> B0: int
trees:
< S:
> T:
>   was: S
    type: Idle
`, rename("key", "A", "A2", true), rename("key", "A2", "A3", true), rename("key", "B", "B0", false), rename("tree", "S", "T", true))

	checkEdits(t, `
trees:
  T:
    was: S
<   type: Wait
>   root:
>     type: Selector
>     children:
>       - type: Idle
`, edit.Edit{Op: "change-type", ID: "Wait", Type: "Idle"}, edit.Edit{Op: "wrap", IDs: ids("Idle"), Type: "Selector"})

	_, err := projectOf(t, files{"a.yaml": "keys: {A: int, B: {type: int, was: C}}\ntrees: {T: {type: Idle}}"}).Apply(rename("key", "A", "C", false))
	assert.ErrorContains(t, err, "saves still use that")
}

func TestRenamingAFileKeepsIncludesTrue(t *testing.T) {
	p := projectOf(t, files{"a.yaml": "include: 'b.yaml'\n", "b.yaml": "include: [c.yaml]\n", "c.yaml": "format: 1\n"})
	_, err := p.Apply(edit.Edit{Op: "rename-file", File: "b.yaml", To: edit.Target{Name: "sub/d.yaml"}})
	require.NoError(t, err)
	assert.Equal(t, files{"a.yaml": "include: 'sub/d.yaml'\n", "sub/d.yaml": "include: [../c.yaml]\n", "c.yaml": "format: 1\n"}, textsOf(p))
}

// No trace has the name of a key or a tree, so each scenario passes with its `expect` as it is.
func TestTheProjectsScenariosPassAfterEveryRename(t *testing.T) {
	t.Parallel()
	all, renames := edittest.Files(t), 0
	for _, path := range slices.Sorted(maps.Keys(all)) {
		if !strings.Contains(path, "scenario") {
			continue
		}
		p := projectOf(t, files{"a.yaml": string(all[path])})
		if len(p.Includes()) > 0 {
			continue // it tests an example, whose keys are the game's and cannot be renamed
		}
		require.Empty(t, errorsOf(p), path)
		var edits []edit.Edit
		for _, tree := range p.Trees() {
			edits = append(edits, edit.Edit{Op: "rename-tree", Name: tree.Name, To: edit.Target{Name: tree.Name + "Renamed"}})
			for _, k := range tree.Keys() {
				if !slices.ContainsFunc(edits, func(e edit.Edit) bool { return e.Op == "rename-key" && e.Name == k.Name }) {
					edits = append(edits, renameKey("", k.Name, k.Name+"Renamed"))
				}
			}
		}
		_, err := p.Apply(edits...)
		require.NoError(t, err, path)
		assert.Equal(t, string(all[path]), regexp.MustCompile(`\BRenamed`).ReplaceAllString(textsOf(p)["a.yaml"], ""), path)
		assert.NoError(t, p.Load(p.File("a.yaml")).Checked().File.Test(scenario.Mode{}), path)
		renames += len(edits)
	}
	assert.Greater(t, renames, 100)
}
