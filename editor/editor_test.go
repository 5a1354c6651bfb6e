package editor_test

import (
	"context"
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/editor/internal/view"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/scenario"
)

const guard = `keys:
  Danger: bool
  Rest: {type: duration, default: 2s, help: Between rounds.}
  Größe: int
trees:
  Guard:
    type: Selector
    children:
      # Safety first.
      - type: Idle
        name: Flee
        decorators: [{type: IsSet, key: Danger, aborts: both}]
      - type: Sequence
        children:
          - {type: Wait, time: $Rest}
          - {type: SetKey, key: Größe, value: $(Größe + 1)}
`

func TestAnEmptyFolderGetsAStarterThatChecksClean(t *testing.T) {
	t.Parallel()
	c := start(t, nil)
	assert.Equal(t, []view.File{}, c.workspace().Files)
	made := c.edit(object{"op": "add-file", "file": "guard.yaml", "starter": true})
	assert.NotEmpty(t, c.cards(made.Tree))
	assert.Empty(t, c.workspace().Problems)
}

func TestEditingAndUndoing(t *testing.T) {
	t.Parallel()
	c := start(t, map[string]string{"a.yaml": guard})
	cards, base := c.cards("Guard"), object{"a.yaml": c.workspace().Files[0].Version}
	flee, sequence := cards[1].Node.ID, cards[2].Node.ID
	move := []object{{"op": "move", "tree": "Guard", "ids": []string{flee}, "to": object{"parent": sequence}}}
	assert.Equal(t, []string{flee}, call[outcome](c, "edit", object{"edits": move, "base": base}).Select)
	moved := c.cards("Guard")[4].Node
	assert.Equal(t, []string{flee, "children.0.children.2", "Safety first."}, []string{moved.ID, moved.Path, moved.Note})
	assert.Equal(t, "Move Flee", c.workspace().Undo)

	assert.Equal(t, "stale", c.fail("edit", object{"edits": []object{{"op": "delete-tree", "tree": "Guard"}}, "base": base}).Code)
	assert.Equal(t, "missing", c.fail("details", object{"tree": "Guard", "id": "0"}).Code)

	assert.Equal(t, []string{flee}, call[outcome](c, "undo", nil).Select)
	assert.Equal(t, guard, c.read("a.yaml"))
	assert.Equal(t, cards, c.cards("Guard"))
}

func TestPanels(t *testing.T) {
	t.Parallel()
	c := start(t, map[string]string{"a.yaml": guard})
	cards := c.cards("Guard")
	spot := func(p view.Part) object { return object{"tree": "Guard", "id": p.ID} }

	field := call[view.Details](c, "details", spot(cards[3].Node)).Fields[1]
	field.Help = ""
	assert.Equal(t, view.Field{
		Path: []string{"time"}, Name: "time", Type: "duration", Form: edit.FromKey, Text: "Rest", Default: "5s",
		Forms: []edit.Form{edit.Constant, edit.FromKey, edit.Expression}, Keys: []string{"Rest"}, KeyTypes: []string{"duration"},
	}, field)
	observer := call[view.Details](c, "details", spot(cards[1].Decorators[0]))
	assert.Equal(t, view.Aborts{Self: []string{cards[1].Node.ID}, Lower: []string{cards[2].Node.ID}}, observer.Aborts)

	uses := map[string][]string{}
	for _, k := range call[view.Blackboard](c, "keys", object{"tree": "Guard"}).Keys {
		for _, use := range k.Uses {
			uses[k.Name] = append(uses[k.Name], use.Title+" "+use.How)
		}
	}
	assert.Equal(t, map[string][]string{"Danger": {"IsSet observes"}, "Rest": {"Wait reads"}, "Größe": {"SetKey writes", "SetKey reads"}}, uses)

	complete := func(text string, caret int) view.Completion {
		in := spot(cards[4].Node)
		in["path"], in["form"], in["text"], in["caret"] = []string{"value"}, "expression", text, caret
		return call[view.Completion](c, "complete", in)
	}
	half := complete("Größe * Grö + 1", 11)
	assert.Contains(t, half.Problem, `"Grö"`)
	assert.Equal(t, view.Completion{Problem: half.Problem, From: 8, To: 11, Options: []view.Option{{Text: "Größe", Detail: "int"}}}, half)
	assert.Empty(t, complete("Größe * 2", 0).Problem)

	assert.Equal(t, cards[1].Node.ID, call[view.Found](c, "search", object{"text": "FIRST safety"}).Hits[0].ID)
	assert.NotEmpty(t, call[view.Found](c, "search", object{"text": ".yaml"}).Hits, "a file's name finds its trees")
	source := call[object](c, "source", spot(cards[1].Node))
	assert.Equal(t, object{"line": 9.0, "text": strings.Join(strings.SplitAfter(guard, "\n")[8:12], "")}, source)
	assert.Equal(t, guard, c.read("a.yaml"), "looking changes nothing")
}

func TestSearchLooksInTheOpenTreeFirst(t *testing.T) {
	t.Parallel()
	c := start(t, map[string]string{"a.yaml": "trees: {A: {type: Idle}, B: {type: Idle}}"})
	for _, open := range []string{"A", "B"} {
		assert.Equal(t, open, call[view.Found](c, "search", object{"text": "idle", "tree": open}).Hits[0].Tree)
	}
}

func TestAFieldOffersOnlyKeysThatFit(t *testing.T) {
	t.Parallel()
	c := start(t, map[string]string{"a.yaml": `keys: {Flag: bool, Hit: message<int>, Route: list<vec2>, Words: string}
trees:
  T: {type: Sequence, children: [{type: WaitForMessage}, {type: Pop}, {type: Log}]}
`})
	for i, want := range [][2]string{{"Hit", "message"}, {"Route", "list<entity>"}, {"Words", "string"}} {
		field := call[view.Details](c, "details", object{"tree": "T", "id": c.cards("T")[i+1].Node.ID}).Fields[1]
		assert.Equal(t, want[:1], field.Keys)
		assert.Equal(t, want[1], field.KeyTypes[0])
	}
}

func TestAKeyOfTheGamesIsOneClickAway(t *testing.T) {
	t.Parallel()
	catalogue := filepath.Join(t.TempDir(), "game.yaml")
	require.NoError(t, os.WriteFile(catalogue, []byte("schemas: {wolf: {keys: {Prey: entity}}, hare: {keys: {Fear: int}}}"), 0o666))
	const tree = "trees:\n  T: {type: MoveTo, target: $Prey}\n"
	c := start(t, map[string]string{"a.yaml": tree}, catalogue)
	remedy := c.workspace().Problems[0].Remedies[0]
	assert.Equal(t, "Use the game's keys wolf", remedy.Label)
	call[outcome](c, "edit", object{"edits": remedy.Edits})
	assert.Equal(t, "extends: [wolf]\n"+tree, c.read("a.yaml"))
	assert.Empty(t, c.workspace().Problems)
	assert.Equal(t, []string{"hare"}, call[view.Blackboard](c, "keys", object{"tree": "T"}).Schemas)
	assert.Contains(t, c.fail("edit", object{"edits": remedy.Edits}).Message, "already")
}

func TestBrokenFilesOpenWithTheProblemsThatCheckGives(t *testing.T) {
	t.Parallel()
	c := start(t, map[string]string{
		"a.yaml": strings.NewReplacer("Wait,", "Wiat,", "Größe + 1", "Größe + Nothing").Replace(guard),
		"b.yaml": "trees:\n  Half:\n    type: Selector\n    children:\n      - {type: Wait, time: 1s\n      - {type: Idle}\n",
	})
	w := c.workspace()
	var want, got []string
	for _, name := range []string{"a.yaml", "b.yaml"} {
		problems, err := scenario.Check(filepath.Join(c.folder, name))
		require.NoError(t, err)
		for _, p := range problems {
			want = append(want, p.Cause+"; "+p.Remedy)
		}
	}
	for _, p := range w.Problems {
		got = append(got, p.Message)
	}
	assert.Equal(t, want, got)
	cards := c.cards("Guard")
	assert.Equal(t, []string{cards[3].Node.ID, cards[4].Node.ID}, []string{w.Problems[0].ID, w.Problems[1].ID})
	assert.NotEmpty(t, w.Files[1].Locked)
	assert.Len(t, c.cards("Half"), 3)

	var remedy []object // as the page gets it, and sends it back
	data, err := json.Marshal(w.Problems[0].Remedies[0].Edits)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &remedy))
	c.edit(remedy[0])
	assert.Contains(t, c.read("a.yaml"), "{type: Wait, time: $Rest}")
}

func TestChangesReachEveryPage(t *testing.T) {
	t.Parallel()
	catalogue := filepath.Join(t.TempDir(), "game.yaml")
	require.NoError(t, os.WriteFile(catalogue, []byte("format: 1"), 0o666))
	c := start(t, map[string]string{"a.yaml": guard}, catalogue)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	page, _, err := websocket.Dial(ctx, c.address+"api/events", nil)
	require.NoError(t, err)
	defer func() { _ = page.CloseNow() }()
	// A file that is being written may be seen half done first.
	awaitPush := func(until func() bool) {
		for done := false; !done; done = until() {
			var push struct{ Type string }
			require.NoError(t, wsjson.Read(ctx, page, &push))
			require.Equal(t, "changed", push.Type)
		}
	}
	awaitPush(func() bool { return true })

	c.edit(object{"op": "add-tree", "file": "a.yaml", "name": "Second"})
	awaitPush(func() bool { return len(c.workspace().Files[0].Trees) == 2 })
	c.write("a.yaml", "trees: {Outside: {type: Bite}}")
	awaitPush(func() bool { w := c.workspace(); return len(w.Files[0].Trees) == 1 && len(w.Problems) == 1 })
	require.NoError(t, os.WriteFile(catalogue, []byte("types: {Bite: {kind: task}}"), 0o666))
	awaitPush(func() bool { return len(c.workspace().Problems) == 0 })
	require.NoError(t, os.Remove(filepath.Join(c.folder, "a.yaml")))
	awaitPush(func() bool { return len(c.workspace().Files) == 0 })
}

func TestImporting(t *testing.T) {
	t.Parallel()
	c := start(t, map[string]string{"my-bot.yaml": guard})
	xml := `<root BTCPP_format="4"><BehaviorTree ID="Bot"><Sequence><Beep/></Sequence></BehaviorTree></root>`
	made := c.edit(object{"op": "import", "name": "../my bot.xml", "data": []byte(xml)})
	assert.Equal(t, "Bot", made.Tree)
	assert.Contains(t, strings.Join(made.Notes, "\n"), "my bot.xml:1:")
	assert.Contains(t, c.read("my-bot-2.yaml"), "Beep")
	assert.Contains(t, c.fail("edit", object{"edits": []object{{"op": "import", "name": "cat.png", "data": []byte("\x89PNG")}}}).Message, "cat.png")
	including := []byte(strings.Replace(xml, "<BehaviorTree", `<include path="my-bot.yaml"/><BehaviorTree`, 1))
	assert.Contains(t, c.fail("edit", object{"edits": []object{{"op": "import", "name": "two.xml", "data": including}}}).Message, "kinome import")
}

func TestCardsNeverOverlap(t *testing.T) {
	t.Parallel()
	c := start(t, map[string]string{"a.yaml": bigTree(140)})
	folded := c.cards("Big")[1].Node.ID
	for _, sideways := range []bool{false, true} {
		d := call[view.Drawing](c, "tree", object{"tree": "Big", "sideways": sideways, "folded": []string{folded}})
		assert.Equal(t, 140, len(d.Cards)+d.Cards[1].Hidden)
		assert.Equal(t, 140, d.Cards[len(d.Cards)-1].Number)
		var whole image.Rectangle
		box := func(c *view.Card) image.Rectangle { return image.Rect(c.X, c.Y, c.X+c.W, c.Y+c.H) }
		for i, card := range d.Cards {
			whole = whole.Union(box(card))
			for _, earlier := range d.Cards[:i] {
				parent := d.Cards[card.Parent]
				gap, goesDown := 24, sideways
				if parent.Column && (earlier == parent || earlier.Parent == card.Parent) {
					gap, goesDown = 14, true
				}
				require.False(t, box(card).Inset(-gap).Overlaps(box(earlier)))
				isInOrder := goesDown && card.Y > earlier.Y || !goesDown && card.X > earlier.X
				require.True(t, isInOrder || earlier.Parent != card.Parent)
			}
		}
		assert.Equal(t, !sideways, slices.ContainsFunc(d.Cards, func(c *view.Card) bool { return c.Column }))
		assert.Equal(t, image.Rect(0, 0, d.Width, d.Height), whole)
	}
}
