package view

import (
	"cmp"
	"math"
	"slices"

	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/pen"
	"github.com/kinome/kinome/demo/internal/scene"
	"github.com/kinome/kinome/demo/internal/stage"
	dmath "github.com/yohamta/donburi/features/math"
)

func (v *View) drawBodies() {
	v.sorted = v.sorted[:0]
	for _, b := range v.stage.Bodies {
		switch b.Sprite {
		case art.Firefly:
			v.drawFirefly(b)
		case art.Mat:
			v.pen.Sprite(art.Mat, offset(b.At, 0, -6), pen.Look{Size: 1.5})
		default:
			v.sorted = append(v.sorted, b)
		}
	}
	slices.SortStableFunc(v.sorted, func(a, b *stage.Body) int { return cmp.Compare(depth(a), depth(b)) })
	for _, b := range v.sorted {
		v.drawBody(b)
	}
}

// depth puts the fox in front of whoever could hide it.
func depth(b *stage.Body) float64 {
	if b.Sprite == art.Fox {
		return b.At.Y + float64(art.Oni.Size())
	}
	return b.At.Y
}

func (v *View) drawFirefly(b *stage.Body) {
	look := pen.Look{Size: 1, Tint: art.Gold}
	if step := b.At.Sub(b.Was); step.IsZero() {
		twinkle := math.Abs(float64((uint64(v.stage.Updates)+b.ID*37)%180)-90) / 90
		look = pen.Look{Size: 2.0 / 3, Tint: art.Fade(art.Leaf, 0.12+0.4*twinkle*twinkle)}
	} else if step.Dot(&step) > 1 {
		look.Tint = art.Sky
	}
	v.pen.Sprite(art.Firefly, b.At, look)
}

func (v *View) drawBody(b *stage.Body) {
	switch b.Sprite {
	case art.Fox:
		v.drawCharacter(b, v.stage.Hero.Swiping())
	case art.Guard, art.Oni:
		v.drawCharacter(b, scene.Acting.Get(b.Agent()))
	case art.Monk:
		v.drawMonk(b)
	case art.Wisp:
		v.pen.Sprite(art.Glow, b.At, pen.Look{Tint: art.Fade(art.Violet, 0.6)})
		v.pen.Sprite(art.Wisp, offset(b.At, 0, -4), pen.Look{Frame: v.beat(6)})
	case art.Bowl:
		v.pen.Sprite(art.Glow, b.At, pen.Look{Size: 2 + 0.2*math.Sin(float64(v.stage.Updates)/14), Tint: art.Fade(art.Gold, 0.6)})
		v.pen.Sprite(art.Bowl, offset(b.At, 0, -3), pen.Look{Frame: v.beat(12)})
	case art.Bell:
		v.drawBell(b)
	case art.Lever:
		v.drawLever(b)
	default:
		v.pen.Sprite(b.Sprite, b.At, pen.Look{})
	}
}

// head returns the point just above a body's sprite.
func head(b *stage.Body) dmath.Vec2 { return offset(b.At, 0, -4-float64(b.Sprite.Size())/2) }

func (v *View) drawCharacter(b *stage.Body, acting bool) {
	size := float64(b.Sprite.Size())
	look := pen.Look{Mirror: math.Abs(math.Remainder(b.Facing, 360)) > 90}
	switch {
	case acting:
		look.Frame = art.Act
	case b.Moving():
		look.Frame = art.Step + v.beat(8)%2
	}
	if b.Flinch/3%2 == 1 {
		look.Tint = art.Fade(art.Vermilion, 0.6)
	}
	v.pen.Sprite(art.Shadow, offset(b.At, 0, size/2-4), pen.Look{Size: size / 16})
	v.pen.Sprite(b.Sprite, offset(head(b), 0, size/2+1), look)
	switch {
	case b.Sprite == art.Guard:
		v.drawPips(b, scene.Health.Get(b.Agent()))
	case b.Sprite == art.Oni && scene.Dizzy.Get(b.Agent()):
		for i := range 3 {
			way := stage.Direction(float64(v.stage.Updates*5 + i*120))
			v.pen.Sprite(art.Star, offset(head(b), way.X*13, 7+way.Y*4), pen.Look{})
		}
	}
}

func (v *View) drawPips(b *stage.Body, health int) {
	if health >= scene.GuardHealth {
		return
	}
	for i := range scene.GuardHealth {
		v.drawHeart(offset(b.At, float64(i-1)*5, 9), i < health, 0.5)
	}
}

func (v *View) drawHeart(at dmath.Vec2, full bool, size float64) {
	look := pen.Look{Size: size, Frame: 1}
	if full {
		look.Frame = 0
	}
	v.pen.Sprite(art.Heart, at, look)
}

func (v *View) drawMonk(b *stage.Body) {
	if !scene.Asleep.Get(b.Agent()) {
		v.drawCharacter(b, scene.Acting.Get(b.Agent()) && v.beat(10)%2 == 0)
		return
	}
	v.pen.Sprite(art.Sleeper, offset(b.At, -2, -3), pen.Look{Frame: v.beat(45)})
	for i := range 3 {
		rise := math.Mod(float64(v.stage.Updates)/100+float64(i)/3, 1)
		v.pen.Text("z", b.At.X-15-rise*10, b.At.Y-5-rise*6, strong.In(art.Fade(art.Sky, 1.3-rise)))
	}
}

// drawBell swings a bell that a monk is ringing, or that stands for a squad whose alarm is up.
func (v *View) drawBell(b *stage.Body) {
	ringing := false
	if squad, ok := v.stage.Brains.Squad(b.Entity()); ok {
		ringing = scene.Alarm.Get(squad)
	} else if monk := v.stage.AgentNear(b.At, 24); monk != nil {
		ringing = scene.Acting.Get(monk.Agent())
	}
	var look pen.Look
	if ringing {
		look.Frame = v.beat(5)
		spread := float64(v.stage.Updates%30) / 30
		v.pen.Ring(offset(b.At, 0, -3), 8+spread*14, 1, 1, art.Fade(art.Gold, 1-spread))
	}
	v.pen.Sprite(art.Bell, offset(b.At, 0, -2), look)
}

func (v *View) drawLever(b *stage.Body) {
	look, words, ink := pen.Look{}, "Lever off", art.Mist
	if v.leverOn() {
		look.Frame, words, ink = 1, "Lever on", art.Gold
	}
	at := v.inSight(b.At, 34) // it is a control, so it goes where the camera goes
	v.pen.Panel(at.X-32, at.Y-12, 64, 22, ink)
	v.pen.Panel(at.X-31, at.Y-11, 62, 20, art.Night)
	v.pen.Sprite(art.Lever, offset(at, -20, -2), look)
	v.pen.Text(words, at.X-8, at.Y-1, pen.Style{Size: 7.5, Bold: true, Ink: ink})
}

func (v *View) leverOn() bool {
	lever := v.stage.First(art.Lever)
	if lever == nil {
		return false
	}
	squad, _ := v.stage.Brains.Squad(lever.Entity())
	return scene.Lever.Get(squad)
}
