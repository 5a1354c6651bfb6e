package debug

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/debugger/wire"
	"github.com/kinome/kinome/internal/lang/edit"
)

const guard = `format: 1
keys: {Health: int, Danger: bool}
trees:
  Guard:
    type: Selector
    children:
      - {type: Subtree, name: Hide, tree: Nap, decorators: [{type: IsSet, key: Danger, aborts: both}]}
      - {type: Wait, name: Unused, time: 1s, disabled: true}
      - {type: Subtree, name: Doze, tree: Nap}
  Nap:
    type: Sequence
    children:
      - {type: Wait, name: Snore, time: 3s}
      - {type: Wait, name: Yawn, time: 1s}
`

// game is a world in this process, which is all the games that there are.
type game struct {
	World
	recorder *record.Recorder
	stops    []control.Stop
	paused   bool
}

func (g *game) Do(o wire.Order) error {
	g.paused = o.Op != "resume"
	return nil
}

func (g *game) Worlds() []World { return []World{g} }
func (g *game) Status() Status  { return Status{Source: "game", Paused: g.paused} }

func (g *game) SetStops(stops []Stop) {
	g.stops = nil
	for _, s := range stops {
		g.stops = append(g.stops, s.Stop)
	}
}

func (g *game) WithHistory(id record.ID, use func(*record.History) error) error {
	return use(g.recorder.History(id))
}

func (g *game) Crowd(of record.Census) control.Crowd {
	t, counts := g.recorder.Crowd(of)
	costs := make([]time.Duration, len(counts))
	for _, p := range t.Places {
		if p.Name == "Snore" {
			costs[p.Index] = time.Microsecond
		}
	}
	return control.Crowd{Tree: t, Counts: counts, Costs: costs}
}

// start has three guards take a turn, the first of them in danger.
func start(t *testing.T) (*debugger, *game, *folder.Folder) {
	t.Helper()
	f, err := folder.Open(t.TempDir(), nil)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, f.Close()) })
	f.Project.Put("guard.yaml", []byte(guard))
	world, body := donburi.NewWorld(), donburi.NewTag()
	system := bt.New(world)
	g := &game{recorder: record.New(system, record.Options{})}
	for i := range 3 {
		a := system.Attach(world.Entry(world.Create(body)), part(t, f, "Hide").Tree.Compiled())
		a.Keys()[1].Assign(a, i == 0)
	}
	system.Update(time.Second)
	return &debugger{games: g}, g, f
}

func part(t *testing.T, f *folder.Folder, title string) *edit.Part {
	t.Helper()
	for _, tree := range f.Project.Trees() {
		for _, p := range tree.Parts() {
			if p.Title() == title {
				return p
			}
		}
	}
	require.FailNow(t, "there is no part "+title)
	return nil
}

func TestBreakpointsFollowRenamesAndMoves(t *testing.T) {
	d, g, f := start(t)
	doze, yawn := part(t, f, "Doze").ID, part(t, f, "Yawn").ID
	_, err := d.setBreakpoints(f, breakpointList{[]breakpoint{{On: "expression", Tree: "Guard", Text: "Helth < 3"}}})
	require.ErrorContains(t, err, `did you mean "Health"`)
	_, err = d.setBreakpoints(f, breakpointList{[]breakpoint{
		{On: "enter", Tree: "Guard", Part: doze},
		{On: "abort", Tree: "Nap", Part: yawn},
		{On: "key", Tree: "Guard", Text: "Health"},
		{On: "expression", Tree: "Guard", Text: "Health < 3 and Danger"},
	}})
	require.NoError(t, err)
	require.Equal(t, []int{1}, g.stops[0].Steps, "a disabled node is not counted")

	outcome, err := f.Project.Apply(
		edit.Edit{Op: "rename-key", Tree: "Guard", Name: "Health", To: edit.Target{Name: "Life"}},
		edit.Edit{Op: "wrap", Tree: "Guard", IDs: []string{doze}, Type: "Sequence"},
		edit.Edit{Op: "extract", Tree: "Nap", ID: yawn, Name: "Wake"},
		edit.Edit{Op: "rename-tree", Tree: "Guard", To: edit.Target{Name: "Sentry"}},
	)
	require.NoError(t, err)
	before := g.stops
	d.sendStops(f)
	id := before[0].ID
	require.Equal(t, []control.Stop{
		{ID: id, On: "enter", Tree: "Sentry", Steps: []int{1, 0}},
		{ID: id + 1, On: "abort", Tree: "Wake"},
		{ID: id + 2, On: "key", Tree: "Sentry", Text: "Life"},
		{ID: id + 3, On: "expression", Tree: "Sentry", Text: "Life < 3 and Danger"},
	}, g.stops)

	f.Project.Revert(outcome.Changes)
	d.sendStops(f)
	require.Equal(t, before, g.stops)
}

func TestABreakpointOutlivesACutAndPasteInATextEditor(t *testing.T) {
	d, g, f := start(t)
	_, err := d.setBreakpoints(f, breakpointList{[]breakpoint{{On: "enter", Tree: "Nap", Part: part(t, f, "Yawn").ID}}})
	require.NoError(t, err)
	const yawn = "      - {type: Wait, name: Yawn, time: 1s}\n"
	cut := strings.Replace(guard, yawn, "", 1)
	f.Project.Put("guard.yaml", []byte(cut))
	d.sendStops(f)
	require.Empty(t, g.stops)
	f.Project.Put("guard.yaml", []byte(strings.Replace(cut, "      - {type: Wait, name: Snore", yawn+"      - {type: Wait, name: Snore", 1)))
	d.sendStops(f)
	require.Len(t, g.stops, 1)
	require.Equal(t, []int{0}, g.stops[0].Steps)
}

func TestNoGameStaysStoppedWithNoPageOpen(t *testing.T) {
	d, g, f := start(t)
	_, err := d.setBreakpoints(f, breakpointList{[]breakpoint{{On: "key", Tree: "Guard", Text: "Health"}}})
	require.NoError(t, err)
	g.paused = true
	d.letGo(f)
	d.sendStops(f) // as a change on the disk does
	require.False(t, g.paused)
	require.Empty(t, g.stops)

	_, err = d.setBreakpoints(f, breakpointList{}) // as a new page does
	require.NoError(t, err)
	require.Len(t, g.stops, 1)
}

func TestTheCrowdIsSummedOverTheCallsOfASubtree(t *testing.T) {
	d, _, f := start(t)
	rows := func(tree string) (rows []crowdRow) {
		view, err := d.crowd(f, struct{ Source, Of, Tree string }{"game", "Guard", tree})
		require.NoError(t, err)
		for _, row := range view.Rows[1:] {
			row.ID = ""
			rows = append(rows, row)
		}
		return rows
	}
	require.Equal(t, []crowdRow{
		{Title: "Hide", Depth: 1, Now: 1, Entered: 1, Refused: 2, Cost: 1},
		{Title: "Doze", Depth: 1, Now: 2, Entered: 2, Cost: 1},
	}, rows("Guard"))
	require.Equal(t, []crowdRow{{Title: "Snore", Depth: 1, Now: 3, Entered: 3, Cost: 2}, {Title: "Yawn", Depth: 1}}, rows("Nap"))
}

func TestAnAgentOfAnotherVersionIsShownAsFarAsItAgrees(t *testing.T) {
	d, g, f := start(t)
	watch := func(tree string) *moment.Moment {
		return d.describe(f.Project, g.recorder.History(g.recorder.Agents()[1].ID), watchCall{Question: moment.Question{Tree: tree}})
	}
	require.False(t, watch("Guard").Differs)
	_, err := f.Project.Apply(edit.Edit{Op: "delete", Tree: "Guard", IDs: []string{part(t, f, "Hide").ID}})
	require.NoError(t, err)
	m := watch("Guard")
	require.True(t, m.Differs)
	require.Equal(t, "running", m.Marks[part(t, f, "Doze").ID].State)
	require.Equal(t, "refused", watch(m.Whole).Marks["Selector/Hide"].State)
}
