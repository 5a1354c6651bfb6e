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
	g.show(s.stage, s.options.inspect)
	return g, nil
}

// show puts a stage in the window, with an inspector of its own.
func (g *game) show(s *stage.Stage, inspect bool) {
	if g.inspector != nil {
		g.inspector.Close()
	}
	g.stage = s
	g.record()
	g.view.Show(s)
	g.inspector = inspector.New(s.Brains, inspector.Options{Name: s.Name, Pick: g.pick})
	for first := range s.Brains.Agents() {
		if inspect {
			g.inspector.Select(first)
			g.inspector.Open()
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
	if g.playedOut() {
		return g.end
	}
	g.inspector.Update()
	if !g.inspector.HasKeyboard() {
		g.obeyKeys()
	}
	if g.watch() {
		g.say("Reloaded the trees.")
	}
	if in := g.input(); !g.inspector.Holding() {
		g.stage.Update(in)
		g.view.Observe()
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
		frame.Free.Max.X = g.inspector.Bounds().Min.X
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

// Layout draws at the display's own resolution, so that text is sharp.
func (*game) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	return int(math.Ceil(float64(width) * scale)), int(math.Ceil(float64(height) * scale))
}
