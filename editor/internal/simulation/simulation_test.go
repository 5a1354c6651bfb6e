package simulation

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/scenario"
)

const guard = `format: 1
types:
  Strike: {kind: task}
keys:
  Danger: bool
  Word: string
  Spot: vec2
  Noise: message<int>
trees:
  Guard:
    type: Selector
    children:
      - {type: Strike, name: Hit, decorators: [{type: IsSet, name: Alarmed, key: Danger, aborts: both}]}
      - {type: Wait, name: Unused, time: 1s, disabled: true}
      - {type: Subtree, name: Doze, tree: Nap, decorators: [{type: TimeLimit, time: 9s}]}
  Nap:
    type: Sequence
    children:
      - {type: Wait, name: Snore, time: 3s}
`

type mine struct{}

func (mine) Execute(*bt.Context) bt.Result { panic("stepped on a mine") }

func start(t testing.TB, text, tree string) *Simulation {
	t.Helper()
	registry, err := scenario.Registry()
	require.NoError(t, err)
	registry.AddBuiltins(bt.Definition{Name: "Mine", Kind: bt.KindTask, Prototype: mine{}})
	project := edit.NewProject(func(string) *catalogue.Registry { return registry })
	project.Put("ai/guard.yaml", []byte(text))
	s, err := New(project, tree)
	require.NoError(t, err)
	return s
}

func show(s *Simulation, at moment.Cursor, seek int, tree string) Answer {
	for {
		if answer := s.Show(at, seek, moment.Question{Tree: tree}); !answer.Replaying {
			return answer
		}
	}
}

// cards gives the state and badge of each part of a tree that has one, by title.
func cards(t *testing.T, s *Simulation, update int, tree string) map[string]string {
	t.Helper()
	answer := show(s, moment.Cursor{Update: update}, 0, tree)
	require.Empty(t, answer.Problem)
	require.False(t, answer.Moment.Differs, tree)
	shown, err := s.project.Tree(tree)
	require.NoError(t, err)
	byTitle := map[string]string{}
	for _, p := range shown.Parts() {
		if mark, ok := answer.Moment.Marks[p.ID]; ok {
			byTitle[p.Title()] = strings.TrimSpace(mark.State + " " + mark.Badge)
		}
	}
	return byTitle
}

func TestMarksReachIntoSubtreesAndStepBack(t *testing.T) {
	s := start(t, guard, "Guard")
	require.NoError(t, s.Give(Input{Update: 6, Kind: kindSet, Name: "Danger", Text: "true"}))
	require.Equal(t, "running 1.0s", cards(t, s, 6, "Guard")["Hit"])
	require.Equal(t, map[string]string{"Sequence": "aborted", "Snore": "aborted"}, cards(t, s, 6, "Nap"))
	require.Equal(t, map[string]string{"Sequence": "running", "Snore": "running 2.8s"}, cards(t, s, 3, "Nap"))
	require.Equal(t, "succeeded 8.8s", cards(t, s, 3, "Guard")["TimeLimit"])

	lanes := show(s, moment.Cursor{Update: 8}, 0, "Guard").Moment.Lanes
	require.Equal(t, []moment.Span{{From: 6, To: 8, Task: "Hit"}}, lanes[0].Spans)
	require.Equal(t, []moment.Span{{From: 1, To: 6, Task: "Snore", End: "aborted"}}, lanes[1].Spans)
}

func TestSteppingByEventsGoesBothWaysAlike(t *testing.T) {
	s := start(t, guard, "Guard")
	require.NoError(t, s.Give(Input{Update: 3, Kind: kindSet, Name: "Danger", Text: "true"}))
	var forwards []*moment.Moment
	for at := (moment.Cursor{}); len(forwards) < 12; at = forwards[len(forwards)-1].At {
		m := show(s, at, 1, "Guard").Moment
		require.Positive(t, m.At.Compare(at))
		forwards = append(forwards, m)
	}
	for i := len(forwards) - 1; i > 0; i-- {
		back := show(s, forwards[i].At, -1, "Guard").Moment
		require.Equal(t, forwards[i-1].At, back.At)
		require.Equal(t, forwards[i-1].Marks, back.Marks)
		require.Equal(t, forwards[i-1].Keys, back.Keys)
	}
}

func TestValuesAreTypedAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ key, text, want string }{
		{"Word", "a: b # c", `"a: b # c"`},
		{"Word", `"quoted"`, `"quoted"`},
		{"Word", "$5", `"$5"`},
		{"Word", "", `""`},
		{"Spot", " [3, 4.5] ", "[3, 4.5]"},
	} {
		s := start(t, guard, "Guard")
		require.NoError(t, s.Give(Input{Update: 1, Kind: kindSet, Name: c.key, Text: c.text}))
		values := map[string]string{}
		for _, k := range show(s, moment.Cursor{}, 0, "Guard").Moment.Keys {
			values[k.Name] = k.Value
		}
		require.Equal(t, c.want, values[c.key])
	}
	s := start(t, guard, "Guard")
	for _, text := range []string{"[3", "north", "", "*a"} {
		require.ErrorContains(t, s.Give(Input{Update: 1, Kind: kindSet, Name: "Spot", Text: text}), "vec2", text)
	}
	require.Empty(t, s.inputs)
}

func TestInputsOutliveEdits(t *testing.T) {
	s := start(t, guard, "Guard")
	require.NoError(t, s.Give(Input{Update: 1, Kind: kindSend, Name: "Noise", Text: "4"}))
	require.NoError(t, s.Give(Input{Update: 2, Kind: kindSet, Name: "Danger", Text: "true"}))
	running := show(s, moment.Cursor{Update: 3}, 0, "Guard").State.Running
	require.Len(t, running, 1)
	require.NoError(t, s.Give(Input{Update: 4, Kind: kindFinish, Name: running[0].Name, Part: running[0].Part, Text: "failed"}))

	_, err := s.project.Apply(
		edit.Edit{Op: "rename-key", Tree: "Guard", Name: "Danger", To: edit.Target{Name: "Peril"}},
		edit.Edit{Op: "set", Tree: "Guard", ID: running[0].Part, Setting: edit.Setting{Path: []string{"name"}, Form: edit.Constant, Text: "Blow"}},
		edit.Edit{Op: "set-key", Tree: "Guard", Name: "Noise", Field: "type", Setting: edit.Setting{Text: "message<vec2>"}},
		edit.Edit{Op: "rename-tree", Tree: "Guard", To: edit.Target{Name: "Sentry"}},
	)
	require.NoError(t, err)
	require.Equal(t, "failed", cards(t, s, 4, "Sentry")["Blow"])
	require.Contains(t, s.inputs[0].Skipped, "vec2")
	require.Empty(t, s.inputs[1].Skipped+s.inputs[2].Skipped)

	mended := s.project.File("ai/guard.yaml").Data
	s.project.Put("ai/guard.yaml", []byte(strings.Replace(string(mended), "Sequence", "Sequins", 1)))
	require.Equal(t, errBroken.Error(), show(s, moment.Cursor{Update: 4}, 0, "Sentry").Problem)
	s.project.Put("ai/guard.yaml", mended)
	require.Equal(t, "failed", cards(t, s, 4, "Sentry")["Blow"])
}

func TestASavedRunPassesAsATest(t *testing.T) {
	s := start(t, guard, "Guard")
	require.NoError(t, s.Give(Input{Update: 1, Kind: kindFinish, Name: "Hit", Text: "failed"})) // which is not running then
	require.NoError(t, s.Give(Input{Update: 2, Kind: kindSet, Name: "Danger", Text: "true"}))
	require.NoError(t, s.Give(Input{Update: 4, Kind: kindFinish, Name: "Hit", Text: "failed"}))
	show(s, moment.Cursor{Update: 5}, 0, "Guard")
	text, err := s.Scenario("tests/hit.yaml", 5)
	require.NoError(t, err)
	require.Contains(t, string(text), "4 exit Hit failed")
	file, err := scenario.OpenFS(fstest.MapFS{"ai/guard.yaml": {Data: []byte(guard)}, "tests/hit.yaml": {Data: text}}, "tests/hit.yaml")
	require.NoError(t, err)
	require.NoError(t, file.Test(scenario.Mode{}))

	s.project.Put("tests/hit.yaml", []byte(strings.Replace(string(text), "update: 2", "update: 3", 1)))
	verdicts, err := RunTests(s.project, "tests/hit.yaml")
	require.NoError(t, err)
	require.Equal(t, "failed", verdicts[0].Outcome)
	require.Equal(t, 2, verdicts[0].Update)
	played, err := Play(s.project, verdicts[0].Test)
	require.NoError(t, err)
	require.Equal(t, "running 1.0s", cards(t, played, 3, "Guard")["Hit"])
}

func TestAGamesConditionIsTurnedInMidRun(t *testing.T) {
	text := strings.NewReplacer("type: IsSet", "type: CanSee", " key: Danger,", "", "types:", "types:\n  CanSee: {kind: decorator}").Replace(guard)
	s := start(t, text, "Guard")
	require.NoError(t, s.Give(Input{Update: 3, Kind: kindPasses, Name: "Alarmed", Text: "false"}))
	require.NoError(t, s.Give(Input{Update: 5, Kind: kindPasses, Name: "Alarmed", Text: "true"}))
	require.ErrorContains(t, s.Give(Input{Update: 5, Kind: kindPasses, Name: "Alarmd"}), "Alarmed")
	show(s, moment.Cursor{Update: 6}, 0, "Guard")
	saved, err := s.Scenario("test.yaml", 6)
	require.NoError(t, err)
	require.Contains(t, string(saved), "  3 exit Hit aborted\n  3 enter Doze\n  3 enter Snore\n  5 exit Snore aborted\n")
	file, err := scenario.OpenFS(fstest.MapFS{"ai/guard.yaml": {Data: []byte(text)}, "test.yaml": {Data: saved}}, "test.yaml")
	require.NoError(t, err)
	require.NoError(t, file.Test(scenario.Mode{Crowd: 3, Restore: true, Reload: true}))
}

func TestAPanicStopsTheRunWhereItHappens(t *testing.T) {
	s := start(t, "format: 1\ntrees:\n  Walk: {type: Sequence, children: [{type: Wait, time: 300ms}, {type: Mine}]}", "Walk")
	answer := show(s, moment.Cursor{Update: 50}, 0, "Walk")
	require.Contains(t, answer.Problem, "stepped on a mine")
	require.Equal(t, moment.Cursor{Update: 3}, answer.Moment.At)
	require.Equal(t, "0.2s", show(s, moment.Cursor{Update: 2}, 0, "Walk").Moment.Marks[s.tree.Root().Children[0].ID].Badge)
}

func TestARunawayTreeIsStopped(t *testing.T) {
	children := strings.Repeat("{type: SetKey, key: N, value: $(N + 1)}, ", 200)
	s := start(t, fmt.Sprintf("format: 1\nkeys: {N: int}\ntrees:\n  Spin: {type: Sequence, children: [%s]}", children), "Spin")
	answer := show(s, moment.Cursor{Update: 1 << 40}, 0, "Spin")
	require.Equal(t, errTooLong.Error(), answer.Problem)
	require.Less(t, answer.Moment.Last, mostEvents/200)
}

func TestEveryTreeOfTheDemoLiesOverItsFile(t *testing.T) {
	f, err := folder.Open("../../../assets/trees", []string{"../../../assets/catalogue.yaml"})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, f.Close()) })
	require.NotEmpty(t, f.Project.Trees())
	for _, tree := range f.Project.Trees() {
		s, err := New(f.Project, tree.Ref())
		require.NoError(t, err)
		require.NotEmpty(t, cards(t, s, 30, tree.Ref()), tree.Name)
	}

	// The catalogue lists Patrol as the game's, and the agent walks all the same.
	s, err := New(f.Project, "WestBeat")
	require.NoError(t, err)
	require.NotZero(t, show(s, moment.Cursor{Update: 9}, 0, "WestBeat").State.Map.Bodies[0].At)
}
