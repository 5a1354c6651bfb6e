package view

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/fixture"
	"github.com/kinome/kinome/inspector/internal/icon"
	"github.com/kinome/kinome/inspector/internal/model"
	"github.com/kinome/kinome/nodes"
)

// A mark is a text, or an icon as "[word]", and the part of it that shows.
type mark struct {
	Rect
	text    string
	size    float64
	clipped bool
}

// A rig is a game with an open view, and is the view's canvas.
type rig struct {
	*View
	t             *testing.T
	game          fixture.Game
	guard         bt.Agent
	width, height float64

	window   Rect
	marks    []mark
	strokes  [][]Point
	timerBar float64 // the width of the last
}

func newRig(t *testing.T, tree *bt.Tree, width, height float64) *rig {
	r := &rig{t: t, game: fixture.New(), width: width, height: height}
	r.guard = r.game.Spawn(tree)
	pick := func(p Point) (bt.Agent, bool) { return r.guard, Rect{100, 100, 20, 20}.contains(p) }
	r.View = New(model.New(r.game.System, model.Options{}), Config{Pick: pick})
	r.model.SetOpen(true)
	r.run(1)
	return r
}

func showing(t *testing.T, tree *bt.Tree, width, height float64) *rig {
	r := newRig(t, tree, width, height)
	r.model.Select(r.guard)
	r.run(5)
	return r
}

func (r *rig) Clip(c Rect) { r.window = c }

func (r *rig) Fill(at Rect, _ float64, c color.NRGBA) {
	if c == valueColour {
		r.timerBar = at.W
	}
	if sum := at.X + at.Y + at.W + at.H; math.IsNaN(sum) || math.IsInf(sum, 0) {
		r.t.Fatalf("a rectangle %v", at)
	}
}

func (r *rig) Stroke(points []Point, _ float64, _ color.NRGBA) { r.strokes = append(r.strokes, points) }

func (r *rig) Text(s string, at Point, f Font, _ color.NRGBA) {
	r.record(s, Rect{at.X, at.Y - 0.75*f.Size, f.Width(s), 0.95 * f.Size}, f.Size)
}

func (r *rig) Icon(word string, at Rect, _ color.NRGBA) {
	require.True(r.t, icon.Has(word), word)
	if word != "strike" && word != "ring" { // these are meant to lie over others
		r.record("["+word+"]", at, 0)
	}
}

func (r *rig) record(text string, at Rect, size float64) {
	if shown := at.intersect(r.window); !shown.empty() {
		r.marks = append(r.marks, mark{shown, text, size, shown.W < at.W-slack || shown.H < at.H-slack})
	}
}

func (r *rig) tick(in Input) {
	r.model.Tick()
	if r.Handle(in); !r.model.Holding() {
		r.game.Update(fixture.Step)
	}
	r.model.Refresh()
	r.marks, r.strokes = r.marks[:0], nil
	r.Draw(r, r.width, r.height)
}

func (r *rig) run(ticks int) {
	for range ticks {
		r.tick(Input{Pointer: r.pointer})
	}
}

func (r *rig) shown() string {
	var texts []string
	for _, m := range r.marks {
		texts = append(texts, m.text)
	}
	return "|" + strings.Join(texts, "|") + "|"
}

func (r *rig) find(text string) mark {
	r.t.Helper()
	for _, m := range r.marks {
		if m.text == text {
			return m
		}
	}
	require.Failf(r.t, "not on the screen", "%q is not in %s", text, r.shown())
	return mark{}
}

func (r *rig) clickAt(p Point) {
	r.tick(Input{Pointer: p, Pressed: true, Down: true})
	r.tick(Input{Pointer: p})
}

func (r *rig) click(text string) {
	r.t.Helper()
	r.clickAt(r.find(text).centre())
}

func (r *rig) assertTidy() {
	r.t.Helper()
	for i, a := range r.marks {
		if a.clipped {
			assert.False(r.t, a.intersect(r.graph.viewport).empty(), "%q is cut off", a.text)
		}
		for _, b := range r.marks[:i] {
			if both := a.intersect(b.Rect); both.W > 0.1 && both.H > 0.1 {
				r.t.Errorf("%q overlaps %q", a.text, b.text)
			}
		}
	}
}

func TestNothingOverlapsAtAnySizeOrZoom(t *testing.T) {
	long := strings.Repeat("A very long name ", 20)
	wordy := bt.MustCompile(fixture.Keys, bt.Sequence(long).Of(nodes.Idle().Named("Two\nlines").With(nodes.IsSet(fixture.Speed).Named(long))))
	for _, size := range [][2]float64{{1280, 720}, {640, 360}, {480, 800}, {384, 288}, {360, 800}, {2560, 1440}} {
		for _, tree := range []*bt.Tree{fixture.Guard(), fixture.Big(8), wordy} {
			t.Run(fmt.Sprintf("%v %.5s", size, tree.Name()), func(t *testing.T) {
				r := newRig(t, tree, size[0], size[1])
				r.assertTidy()
				r.model.Select(r.guard)
				r.model.Marks.Select(r.model.Frame().Tree.Root.Children[0])
				fixture.Motto.Set(r.guard, long)
				r.graph.toggleVerbosity()
				r.run(4)
				r.model.Pause()
				for level := range zoomLevels {
					r.graph.level, r.tab = level, tab(level%3)
					r.run(1)
					r.assertTidy()
				}
			})
		}
	}
}

func TestFixedPlacesForWindowTests(t *testing.T) {
	r := newRig(t, fixture.Guard(), 1280, 720)
	second := r.game.Spawn(fixture.Guard())
	r.run(1)
	r.clickAt(Point{X: 1280 - 200, Y: 86 + 24})
	assert.Equal(t, second, r.model.Agent())
	r.clickAt(Point{X: 1280 - 124, Y: 18})
	require.True(t, r.model.Paused())
	before := r.game.Updates()
	r.clickAt(Point{X: 1280 - 92, Y: 18})
	r.run(3)
	assert.Equal(t, before+1, r.game.Updates())
	r.clickAt(Point{X: 1280 - 164, Y: 18})
	r.find("Filter by name or tree")
	r.clickAt(Point{X: 1280 - 20, Y: 18})
	assert.False(t, r.model.IsOpen())
}

func TestClickingANodeAsksWhy(t *testing.T) {
	r := showing(t, fixture.Guard(), 1280, 720)
	r.model.Pause()
	r.click("Attack")
	r.find("WHY NOT?")
	assert.Contains(t, r.shown(), "|Attack: refused by Cooldown, restart in 1.7s")
	r.click("enter")
	r.model.Resume()
	r.run(30)
	r.find("Break: Attack entered")
}

func TestTheCauseIsShownApartFromItsDetails(t *testing.T) {
	r := showing(t, fixture.Guard(), 1280, 720)
	fixture.Danger.Set(r.model.Agent(), true)
	r.run(1)
	r.model.Pause()
	r.click("Attack")
	assert.Contains(t, r.shown(), "|Attack: Flee outranks it|if tried now, it would be refused by Cooldown")
}

func TestAbortArrowRunsFromObserverToWhatItEnded(t *testing.T) {
	r := showing(t, fixture.Guard(), 1280, 720)
	assert.Empty(t, r.strokes)
	fixture.Danger.Set(r.guard, true)
	r.run(1)
	require.NotEmpty(t, r.strokes)
	curve := r.strokes[0]
	assert.InDelta(t, r.find("IsSet").centre().Y, curve[0].Y, 4)
	assert.InDelta(t, r.find("Patrol").centre().Y, curve[len(curve)-1].Y, 4)
	r.run(21)
	assert.Empty(t, r.strokes)
}

func TestEditingTakesTheKeyboard(t *testing.T) {
	r := showing(t, fixture.Guard(), 1280, 720)
	r.click("false")
	assert.True(t, fixture.Danger.Get(r.guard))
	assert.False(t, r.HasKeyboard())
	r.find("by you")

	r.click("1.5")
	assert.True(t, r.HasKeyboard())
	r.tick(Input{Chars: []rune("fast"), Enter: true})
	r.find("Speed: type a number, like 0.5")
	r.tick(Input{Chars: []rune("2.59")})
	r.tick(Input{Backspace: true, Enter: true})
	assert.Equal(t, 2.5, fixture.Speed.Get(r.guard))
	assert.True(t, r.HasKeyboard(), "the game must not see that Enter")
	r.run(1)
	assert.False(t, r.HasKeyboard())

	r.click("2.5")
	r.tick(Input{Chars: []rune("9"), Escape: true})
	assert.Equal(t, 2.5, fixture.Speed.Get(r.guard))
}

func TestWhoHasTheMouse(t *testing.T) {
	r := newRig(t, fixture.Guard(), 1280, 720)
	world, panel := Point{X: 10, Y: 10}, Point{X: 1000, Y: 600}
	for i, step := range []struct {
		Input
		ours bool
	}{
		{Input{Pointer: world}, false},
		{Input{Pointer: panel}, true},
		{Input{Pointer: panel, Pressed: true, Down: true}, true},
		{Input{Pointer: world, Down: true}, true},
		{Input{Pointer: world}, true},
		{Input{Pointer: world, Pressed: true, Down: true}, false},
		{Input{Pointer: panel, Down: true}, false},
		{Input{Pointer: panel}, false},
		{Input{Pointer: Point{X: 110, Y: 110}, Pressed: true}, true},
	} {
		r.tick(step.Input)
		assert.Equal(t, step.ours, r.HasMouse(), "step %d", i)
	}
	assert.Equal(t, r.guard, r.model.Agent())
}

func TestASmallScreenKeepsHalfForTheGame(t *testing.T) {
	for _, size := range [][2]float64{{640, 360}, {480, 800}, {384, 288}} {
		r := newRig(t, fixture.Guard(), size[0], size[1])
		assert.InDelta(t, 0.5, r.Panel().W*r.Panel().H/size[0]/size[1], 0.03)
		r.clickAt(Point{X: 110, Y: 110})
		assert.Equal(t, r.guard, r.model.Agent())
		r.find("Guard")
		r.click("Keys")
		r.find("Speed")
		r.click("[swap]")
		assert.True(t, r.Panel().contains(Point{X: 110, Y: 110}))
	}
}

func TestAClickElsewhereWritesWhatWasTyped(t *testing.T) {
	r := showing(t, fixture.Guard(), 1280, 720)
	r.model.Pause()
	r.click("1.5")
	r.tick(Input{Chars: []rune("fast")})
	r.click("[play]")
	r.find("Speed: type a number, like 0.5")
	assert.True(t, r.model.Paused(), "the game waits for a value that is refused")
	r.tick(Input{Chars: []rune("4")})
	r.click("[play]")
	assert.Equal(t, 4.0, fixture.Speed.Get(r.guard))
	assert.False(t, r.model.Paused())
}

func TestAClickOnAnyValueTakesTheKeyboardAlsoWhileScrubbing(t *testing.T) {
	r := showing(t, fixture.Guard(), 1600, 1440)
	r.click("Strike entered")
	r.click("1.5")
	r.tick(Input{Chars: []rune("2"), Enter: true})
	assert.Equal(t, 2.0, fixture.Speed.Get(r.guard))
	assert.False(t, r.model.Scrubbing())

	r.click("none")
	r.tick(Input{Chars: []rune("2")})
	assert.True(t, r.HasKeyboard())
	r.tick(Input{Enter: true})
	assert.Contains(t, r.shown(), "|Target: only a bool")
}

func TestTimerBarsDrain(t *testing.T) {
	r := showing(t, bt.MustCompile(fixture.Keys, nodes.Wait(20*fixture.Step)), 1280, 720)
	early := r.timerBar
	r.run(10)
	assert.Less(t, r.timerBar, early/2)
	assert.Positive(t, r.timerBar)
}

func TestPanZoomAndFold(t *testing.T) {
	r := showing(t, fixture.Guard(), 1280, 720)
	r.model.Pause()
	r.run(30)
	from := r.find("Attack").centre()
	to := Point{X: from.X - 30, Y: from.Y + 20}
	r.tick(Input{Pointer: from, Pressed: true, Down: true})
	r.tick(Input{Pointer: to})
	assert.Equal(t, to, r.find("Attack").centre())
	assert.Nil(t, r.model.Marks.Selected(r.model.Frame()), "a drag is no click")

	r.tick(Input{Pointer: to, Wheel: 1})
	assert.Greater(t, r.find("Attack").size, strongFont.Size)
	assert.InDelta(t, to.X, r.find("Attack").centre().X, 2)
	assert.InDelta(t, to.Y, r.find("Attack").centre().Y, 2)

	r.click("[fit]")
	r.click("Fold idle")
	assert.NotContains(t, r.shown(), "|Aim|")
	r.click("+2")
	r.find("Aim")
}

func TestTwoHundredNodesKeepTheRunningTaskReadable(t *testing.T) {
	for _, size := range [][2]float64{{1280, 720}, {384, 288}} {
		r := showing(t, fixture.Big(8), size[0], size[1])
		r.run(93)
		r.model.Pause()
		r.run(20)
		task := r.find("Recover")
		assert.False(t, task.clipped)
		assert.GreaterOrEqual(t, task.size, 10.0)
	}
}

func TestFittingTwoHundredNodesKeepsTheMainNames(t *testing.T) {
	r := showing(t, fixture.Big(8), 1280, 720)
	r.model.Pause()
	r.click("Fold idle")
	r.click("[fit]")
	assert.Len(t, r.graph.drawing.Boxes, 201)
	for _, name := range []string{"Boss", "Phase 0", "Phase 7", "Move 0.1"} {
		assert.False(t, r.find(name).clipped, name)
	}
	r.assertTidy()
}

func TestClickingAnEventShowsThatMoment(t *testing.T) {
	r := showing(t, fixture.Guard(), 1600, 1440)
	r.click("Strike entered")
	r.find("The past: during update 3")
	assert.NotContains(t, r.shown(), "|by Strike|")
	r.click("Now")
	r.find("by Strike")
}

type teapot struct{}

func (teapot) Icon() string                  { return "kettle" }
func (teapot) Execute(*bt.Context) bt.Result { return bt.InProgress }

func TestUnknownIconGetsALetter(t *testing.T) {
	showing(t, bt.MustCompile(fixture.Keys, bt.NewTask(teapot{})), 1280, 720).find("K")
}

func TestGoneAgent(t *testing.T) {
	r := showing(t, fixture.Guard(), 1280, 720)
	r.click("1.5")
	r.game.Remove(r.guard.Entity())
	r.tick(Input{Chars: []rune("2"), Enter: true})
	r.find("Gone: this is how it ended")
	r.click("Patrol")
	r.find("Patrol: the agent is gone")
}

func TestRandomUseWhileTheGameChanges(t *testing.T) {
	trees := []*bt.Tree{fixture.Guard(), fixture.Guard(), fixture.Big(3), bt.MustCompile(fixture.Keys, bt.Dynamic(fixture.Plan))}
	sizes := [][2]float64{{1280, 720}, {640, 420}, {384, 288}, {100, 60}, {1, 1}}
	random := rand.New(rand.NewPCG(7, 7))
	r := showing(t, trees[0], 1280, 720)
	frames := 0
	for range 4000 {
		in := Input{Pointer: Point{X: random.Float64() * r.width, Y: random.Float64() * r.height}}
		if len(r.regions) > 0 && random.IntN(3) > 0 {
			in.Pointer = r.regions[random.IntN(len(r.regions))].centre()
		}
		in.Pressed, in.Down, in.Enter = random.IntN(2) == 0, random.IntN(4) == 0, random.IntN(9) == 0
		in.Wheel, in.Chars = float64(random.IntN(3)-1), []rune("1é")[:random.IntN(3)]
		switch tree := trees[random.IntN(len(trees))]; random.IntN(60) {
		case 0:
			size := sizes[random.IntN(len(sizes))]
			r.width, r.height = size[0], size[1]
		case 1:
			r.game.Remove(r.guard.Entity())
			r.guard = r.game.Spawn(tree)
		case 2:
			r.game.Attach(r.game.World().Entry(r.guard.Entity()), tree)
		case 3:
			r.game.Reload(trees[0], trees[1])
		case 4:
			fixture.Plan.Set(r.guard, tree)
		case 5, 6, 7:
			r.model.Select(r.guard)
			r.model.SetOpen(true)
			r.model.Resume()
		}
		r.tick(in)
		if strings.Contains(r.shown(), "|BLACKBOARD|") {
			frames++
		}
	}
	assert.Greater(t, frames, 500, "the run must spend time on an agent")
}
