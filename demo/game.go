package main

import (
	"fmt"
	"image"
	"io"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/kinome/kinome/demo/internal/view"
	"github.com/kinome/kinome/inspector"
	"github.com/yohamta/donburi"
)

const noticeTicks = 2 * stage.Rate

// game is the session in a window. It logs what happens to stdout, which the window tests read.
type game struct {
	*session
	log       io.Writer
	view      *view.View
	inspector *inspector.Inspector
	slot      slot
	meter     meter
	graphics  string
	cursor    image.Point
	walking   bool // the button went down on the level, and is still down
	inspected string

	notice     string
	noticeLeft int
	end        error // set once the last frame is drawn
}

func newGame(s *session, log io.Writer) (*game, error) {
	v, err := view.New()
	if err != nil {
		return nil, err
	}
	g := &game{session: s, log: log, view: v, slot: defaultSlot()}
	g.inspector = inspector.New(s.stage.Brains, inspector.Options{
		Pick: g.pick, EntityName: func(e donburi.Entity) string { return g.stage.EntityName(e) },
	})
	if s.options.inspect {
		g.inspector.Open()
	}
	g.show(s.stage)
	return g, nil
}

// show puts a stage in the window in place of the last, and takes the inspector along.
func (g *game) show(s *stage.Stage) {
	if g.stage != s {
		g.stage.Brains.Close()
	}
	g.stage = s
	g.record()
	g.view.Show(s)
	g.inspector.MoveTo(s.Brains)
	g.inspector.SetRecord(!s.Scene.Crowd) // so that there is a past to go back to when it is opened
	for first := range s.Brains.Agents() {
		if g.inspector.IsOpen() && !g.inspector.Selected().Valid() {
			g.inspector.Select(first)
		}
		break
	}
	fmt.Fprintln(g.log, "scene", s.Scene.Name)
}

func (g *game) pick(x, y float64) (donburi.Entity, bool) {
	if b := g.stage.AgentNear(g.view.InLevel(x, y), 20); b != nil {
		return b.Entity(), true
	}
	return donburi.Null, false
}

func (g *game) say(notice string) {
	g.notice, g.noticeLeft = notice, noticeTicks
	fmt.Fprintln(g.log, notice)
}

func (g *game) playedOut() bool { return g.options.updates > 0 && g.meter.updates >= g.options.updates }

func (g *game) Update() error {
	if g.playedOut() || g.isInterrupted() {
		return g.end
	}
	g.inspector.Update()
	if !g.inspector.HasKeyboard() {
		g.obeyKeys()
	}
	if !g.inspector.HasMouse() {
		g.obeyTabs()
	}
	if g.watch() {
		g.say("Reloaded the trees.")
	}
	mayPlay := g.mayPlay()
	if !mayPlay && !g.inspector.IsOpen() {
		g.notice, g.noticeLeft = "Paused from the editor.", 2
	}
	if in := g.input(); mayPlay && !g.inspector.Holding() {
		g.stage.Update(in)
		g.meter.update(g.stage.Thinking)
	}
	if g.noticeLeft--; g.noticeLeft <= 0 {
		g.notice = ""
	}
	if state := g.inspector.String(); state != g.inspected {
		g.inspected = state
		fmt.Fprintln(g.log, "inspector", state)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	if g.graphics == "" {
		var info ebiten.DebugInfo
		ebiten.ReadDebugInfo(&info)
		g.graphics = info.GraphicsLibrary.String()
		ebiten.SetWindowTitle("Kinome (" + g.graphics + ")")
		fmt.Fprintln(g.log, "drawing with", g.graphics)
	}
	frame := view.Frame{Free: screen.Bounds(), Graphics: g.graphics, Meter: g.meter.recent, Notice: g.notice, Problem: g.problem}
	if g.inspector.IsOpen() {
		frame.Free = beside(g.inspector.Bounds(), frame.Free)
		frame.Selected = g.inspector.Selected()
	}
	start := time.Now()
	g.view.Draw(screen, frame)
	g.meter.frame(time.Since(start))
	g.inspector.Draw(screen)
	if g.playedOut() && g.end == nil {
		g.end = ebiten.Termination
		if err := saveScreenshot(screen, g.options.screenshot); err != nil {
			g.end = err
		}
	}
}

// beside gives what a panel along one side leaves of the screen. One that fills it is drawn over the whole game.
func beside(panel, screen image.Rectangle) image.Rectangle {
	switch {
	case panel.Empty():
	case panel.Min.X > screen.Min.X:
		screen.Max.X = panel.Min.X
	case panel.Max.X < screen.Max.X:
		screen.Min.X = panel.Max.X
	case panel.Min.Y > screen.Min.Y:
		screen.Max.Y = panel.Min.Y
	case panel.Max.Y < screen.Max.Y:
		screen.Min.Y = panel.Max.Y
	}
	return screen
}

// Layout draws at the display's own resolution, so that text is sharp.
func (*game) Layout(width, height int) (int, int) {
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		scale = monitor.DeviceScaleFactor()
	}
	return int(math.Ceil(float64(width) * scale)), int(math.Ceil(float64(height) * scale))
}
