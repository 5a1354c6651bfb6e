package inspector

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
	"github.com/kinome/kinome/inspector/internal/view"
)

// Inspector shows the agents of one system at a time. Use it from the game's goroutine.
type Inspector struct {
	options Options
	model   *model.Model
	view    *view.View

	devices devices
	painter painter
	scaler  scaler
	layer   *ebiten.Image // for DrawFinal, since a final screen takes no text
	toView  ebiten.GeoM   // from the game's screen to the interface, as last drawn
}

// New makes a closed inspector for a system.
func New(s *bt.System, options ...Options) *Inspector {
	if s == nil {
		panic("inspector: New needs a system; make one with btsystem.New")
	}
	o := oneOf(options)
	i := &Inspector{options: o}
	i.model = model.New(s, model.Options{Name: o.Name, EntityName: o.EntityName, History: o.History, Record: o.Record})
	config := view.Config{
		CloseKey: keyHint(o.Hotkeys.Toggle), NextKey: keyHint(o.Hotkeys.NextAgent), PauseKey: keyHint(o.Hotkeys.Pause),
		StepKey: keyHint(o.Hotkeys.Step), EarlierKey: keyHint(o.Hotkeys.Earlier), LaterKey: keyHint(o.Hotkeys.Later),
	}
	if o.Pick != nil {
		config.Pick = i.pick
	}
	i.view = view.New(i.model, config)
	return i
}

// MoveTo shows another system, after a load or a change of scene. The pause, the breakpoints, the folds and the
// layout stay. So does the selection, if the new system has that agent, or one of the same name and tree.
func (i *Inspector) MoveTo(s *bt.System) {
	if s == nil {
		panic("inspector: MoveTo needs a system; make one with btsystem.New")
	}
	i.model.MoveTo(s)
}

// SetRecord changes [Options.Record].
func (i *Inspector) SetRecord(on bool) { i.model.SetRecord(on) }

// Update reads the keyboard and mouse. Call it first in the game's Update, in every tick, also while holding.
func (i *Inspector) Update() {
	i.model.Tick()
	if !i.view.HasKeyboard() && justPressed(i.options.Hotkeys.Toggle) {
		i.model.SetOpen(!i.IsOpen())
	}
	if !i.IsOpen() {
		i.view.Rest()
		return
	}
	if !i.view.HasKeyboard() {
		i.runCommands()
	}
	i.view.Handle(i.devices.read(i.toView))
}

// runCommands obeys every key, since a slow frame can bring several.
func (i *Inspector) runCommands() {
	keys := i.options.Hotkeys
	if justPressed(keys.NextAgent) {
		i.model.SelectNext(ebiten.IsKeyPressed(ebiten.KeyShift))
	}
	if justPressed(keys.Pause) {
		i.model.TogglePause()
	}
	if repeating(keys.Step...) {
		i.model.Step()
	}
	if repeating(keys.Earlier...) {
		i.model.ScrubBy(-1)
	}
	if repeating(keys.Later...) {
		i.model.ScrubBy(1)
	}
}

func (i *Inspector) pick(at view.Point) (bt.Agent, bool) {
	entity, found := i.options.Pick(i.toGame(at))
	if !found {
		return bt.Agent{}, false
	}
	return i.model.System().Agent(entity)
}

func (i *Inspector) toGame(p view.Point) (x, y float64) {
	inverse := i.toView
	inverse.Invert()
	return inverse.Apply(p.X, p.Y)
}

// Draw draws the inspector, if it is open. Call it last in the game's Draw, with the screen.
func (i *Inspector) Draw(screen *ebiten.Image) {
	if i.IsOpen() {
		i.draw(screen, ebiten.GeoM{})
	}
}

// DrawFinal replaces Draw in a game whose screen is smaller than its window, and draws at the window's resolution.
// Call it last in the game's DrawFinalScreen (see [ebiten.FinalScreenDrawer]), with that method's arguments.
func (i *Inspector) DrawFinal(screen ebiten.FinalScreen, geoM ebiten.GeoM) {
	size := screen.Bounds().Size()
	if i.layer != nil && (!i.IsOpen() || i.layer.Bounds().Size() != size) {
		i.layer.Deallocate()
		i.layer = nil
	}
	if !i.IsOpen() || !geoM.IsInvertible() {
		return
	}
	if i.layer == nil {
		i.layer = ebiten.NewImage(size.X, size.Y)
	}
	i.layer.Clear()
	i.draw(i.layer, geoM)
	screen.DrawImage(i.layer, nil)
}

func (i *Inspector) draw(target *ebiten.Image, fromGame ebiten.GeoM) {
	bounds, scale := target.Bounds(), i.options.Scale
	if scale == 0 {
		scale = i.scaler.scaleFor(bounds.Size())
	}
	i.toView = fromGame
	i.toView.Translate(-float64(bounds.Min.X), -float64(bounds.Min.Y))
	i.toView.Scale(1/scale, 1/scale)
	i.model.Refresh()
	i.painter.begin(target, scale)
	i.view.Draw(&i.painter, float64(bounds.Dx())/scale, float64(bounds.Dy())/scale)
}

// Open shows the inspector.
func (i *Inspector) Open() { i.model.SetOpen(true) }

// Close hides the inspector, and ends a pause.
func (i *Inspector) Close() {
	i.model.SetOpen(false)
	i.view.Rest()
}

// IsOpen reports whether the inspector is showing.
func (i *Inspector) IsOpen() bool { return i.model.IsOpen() }

// Select shows an agent. The zero Agent selects none. It does not open the inspector.
func (i *Inspector) Select(a bt.Agent) {
	if a.Valid() && a.System() != i.model.System() {
		panic("inspector: Select was given an agent of another system; call MoveTo first, or make one Inspector for each")
	}
	i.model.Select(a)
}

// Selected is the selected agent, or the zero Agent. It stays selected when it is gone, so ask Valid.
func (i *Inspector) Selected() bt.Agent { return i.model.Agent() }

// HasMouse reports whether the game should ignore the mouse: it is over the panel, drags something, or has just
// picked an agent.
func (i *Inspector) HasMouse() bool { return i.view.HasMouse() }

// HasKeyboard reports whether the game should ignore the keyboard, because the user is typing in a field.
func (i *Inspector) HasKeyboard() bool { return i.view.HasKeyboard() }

// Holding reports whether the game should skip its systems in this tick, the behaviour trees' included. It is true
// during a pause and after a breakpoint, and false for the one update of a step.
//
// In a game that does not ask, a pause stops only the selected agent.
func (i *Inspector) Holding() bool { return i.model.Holding() }

// Bounds is the part of the game's screen that the panel covered when it was last drawn. It is empty while closed.
func (i *Inspector) Bounds() image.Rectangle {
	panel := i.view.Panel()
	left, top := i.toGame(view.Point{X: panel.X, Y: panel.Y})
	right, bottom := i.toGame(view.Point{X: panel.Right(), Y: panel.Bottom()})
	return image.Rect(round(left), round(top), round(right), round(bottom))
}

// String gives the state in one line, for logs: `open agent="Guard" paused update=120`. Its wording may change.
func (i *Inspector) String() string { return i.model.String() }
