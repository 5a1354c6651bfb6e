// Package view draws a stage. It changes nothing in the game.
package view

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/level"
	"github.com/kinome/kinome/demo/internal/pen"
	"github.com/kinome/kinome/demo/internal/stage"
	dmath "github.com/yohamta/donburi/features/math"
)

// The picture's size in the art's pixels: the level, with a bar above it and one below.
const (
	Width  = level.Width
	Height = topBar + level.Height + bottomBar

	topBar    = 27
	bottomBar = 13
	leastZoom = 0.5
)

var (
	small   = pen.Style{Size: 6, Ink: art.Mist}
	regular = pen.Style{Size: 6.5, Ink: art.Paper}
	strong  = pen.Style{Size: 6.5, Ink: art.Paper, Bold: true}
	heading = pen.Style{Size: 8.5, Ink: art.Paper, Bold: true}
)

// Frame is what the window adds to the stage in one picture.
type Frame struct {
	// Free is the part of the screen that nothing else covers.
	Free image.Rectangle
	// Selected is ringed, and kept in sight when the level does not fit.
	Selected bt.Agent
	Graphics string
	Meter    Meter
	Notice   string
	Problem  string
}

// Meter is how long things take.
type Meter struct{ AIMillis, DrawMillis, FramesPerSecond float64 }

// A View draws one stage at a time.
type View struct {
	pen     *pen.Pen
	stage   *stage.Stage
	grounds map[*level.Level]*ebiten.Image
	camera  pen.Camera
	visible box             // the part of the level that is on screen
	focus   float64         // the x that the camera is centred on, if the level is too wide
	area    image.Rectangle // of the screen, that the level fills
	tabs    []tab
	batches int

	sorted               []*stage.Body
	labels               []box
	perches, lastPerches map[uint64]perch // by body
}

type box struct{ x, y, width, height float64 }

// New loads the art.
func New() (*View, error) {
	p, err := pen.New()
	return &View{pen: p, grounds: map[*level.Level]*ebiten.Image{}}, err
}

// Show starts drawing another stage. The camera stays where it is for the same scene, as after a load.
func (v *View) Show(s *stage.Stage) {
	if v.stage == nil || v.stage.Scene != s.Scene {
		v.focus = level.Width / 2
	}
	v.stage = s
}

// InLevel converts a place on the screen.
func (v *View) InLevel(x, y float64) dmath.Vec2 {
	if v.camera.Scale == 0 {
		return dmath.Vec2{}
	}
	return v.camera.Units(dmath.NewVec2(x, y))
}

// Covers reports whether the level is drawn at a point of the screen.
func (v *View) Covers(p image.Point) bool { return p.In(v.area) }

// Draw draws the stage and the bars round it.
func (v *View) Draw(screen *ebiten.Image, f Frame) {
	screen.Fill(art.Ink)
	if f.Free.Empty() {
		return
	}
	v.batches, v.pen.Batches = v.pen.Batches, 0
	ground := v.ground()
	scale := min(float64(screen.Bounds().Dx())/Width, float64(f.Free.Dy())/Height)
	frame := pen.Camera{Origin: dmath.NewVec2(float64(f.Free.Min.X), float64(f.Free.Min.Y)), Scale: scale}
	width, height := float64(f.Free.Dx())/scale, float64(f.Free.Dy())/scale
	v.pen.Aim(screen, frame) // to measure the bars
	v.aimCamera(f, frame, box{0, v.topBarHeight(width), width, height - v.topBarHeight(width) - v.bottomBarHeight(width)})
	v.pen.Aim(screen.SubImage(v.area).(*ebiten.Image), v.camera)
	v.pen.Image(ground)
	v.drawFloorMarks(f.Selected)
	v.drawBodies()
	v.drawEffects()
	if !v.stage.Scene.Crowd {
		v.drawCards()
		v.drawLabels()
	}
	v.pen.Aim(screen, frame)
	v.drawBars(f, frame, width, height)
	v.pen.Flush()
}

// aimCamera fits the level's height into the room between the bars, and centres it or pans to the selected agent.
func (v *View) aimCamera(f Frame, frame pen.Camera, room box) {
	if f.Selected.Valid() {
		v.focus += (v.focusOn(v.stage.Body(f.Selected.Entity())) - v.focus) * 0.2
	}
	zoom := min(max(room.height/level.Height, leastZoom), 1)
	width, scale := min(room.width/zoom, level.Width), frame.Scale*zoom
	v.visible = box{min(max(v.focus-width/2, 0), level.Width-width), 0, width, level.Height}
	corner := frame.Pixels(dmath.NewVec2((room.width-width*zoom)/2, room.y+(room.height-level.Height*zoom)/2))
	left, top := math.Round(corner.X), math.Round(corner.Y)
	v.camera = pen.Camera{Origin: dmath.NewVec2(left-math.Round(v.visible.x*scale), top), Scale: scale}
	v.area = image.Rect(int(left), int(top), int(left+width*scale), int(top+level.Height*scale))
}

// focusOn gives the middle of a monk's cell, so that his card stays still and whole.
func (v *View) focusOn(b *stage.Body) float64 {
	if len(v.stage.Scene.Captions) > 0 {
		return (math.Floor(b.At.X/cellWidth) + 0.5) * cellWidth
	}
	return b.At.X
}

// inSight moves a point sideways until it is some way inside the visible part of the level.
func (v *View) inSight(p dmath.Vec2, inset float64) dmath.Vec2 {
	return dmath.NewVec2(min(max(p.X, v.visible.x+inset), v.visible.x+v.visible.width-inset), p.Y)
}

// beat counts up once in every so many updates, for animation.
func (v *View) beat(updates int) int { return v.stage.Updates / updates }

func offset(p dmath.Vec2, x, y float64) dmath.Vec2 { return dmath.NewVec2(p.X+x, p.Y+y) }
