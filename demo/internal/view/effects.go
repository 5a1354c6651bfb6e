package view

import (
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/pen"
	"github.com/kinome/kinome/demo/internal/scene"
	"github.com/kinome/kinome/demo/internal/stage"
	dmath "github.com/yohamta/donburi/features/math"
)

// drawFloorMarks draws what lies under everyone's feet.
func (v *View) drawFloorMarks(selected bt.Agent) {
	for _, b := range v.stage.Bodies {
		switch b.Sprite {
		case art.Guard:
			v.drawCone(b)
		case art.Oni, art.Wisp:
			v.drawTelegraph(b.Agent())
		}
	}
	if selected.Valid() {
		b := v.stage.Body(selected.Entity())
		v.pen.Ring(b.At, float64(b.Sprite.Size())/2+4, 1, 1, art.Paper)
	}
}

func (v *View) drawCone(guard *stage.Body) {
	reach, halfAngle, ok := scene.Sight(guard.Agent())
	if !ok {
		return
	}
	alerted := reach * scene.Suspicion.Get(guard.Agent()) // the cone fills with red from its tip
	const rays = 36
	var lastRim, lastRed dmath.Vec2
	for i := range rays + 1 {
		way := stage.Direction(guard.Facing + halfAngle*(2*float64(i)/rays-1))
		length := v.stage.Scene.Level.Ray(guard.At, way, reach)
		rim, red := guard.At.Add(way.MulScalar(length)), guard.At.Add(way.MulScalar(min(length, alerted)))
		if i > 0 {
			v.pen.Wedge(guard.At, lastRim, rim, art.Fade(art.Gold, 0.36), art.Fade(art.Gold, 0.1))
			v.pen.Wedge(guard.At, lastRed, red, art.Fade(art.Vermilion, 0.5), art.Fade(art.Vermilion, 0.25))
		}
		lastRim, lastRed = rim, red
	}
}

// drawTelegraph fills the marked circle as the engine's wait runs down.
func (v *View) drawTelegraph(a bt.Agent) {
	if !scene.Acting.Get(a) {
		return
	}
	centre, radius := scene.Aim.Get(a), scene.Reach.Get(a)
	v.pen.Disc(centre, radius, art.Fade(art.Vermilion, 0.16))
	v.pen.Disc(centre, radius*(1-stage.Read(a).Wait.Part()), art.Fade(art.Vermilion, 0.3))
	v.pen.Ring(centre, radius, 1, 1, art.Vermilion)
}

func (v *View) drawEffects() {
	for _, e := range v.stage.Effects {
		left := 1 - e.Progress()
		spread := 1 - left*left
		switch e.Kind {
		case stage.Ripple:
			v.pen.Ring(e.At, e.Radius*spread, 1, 1, art.Fade(art.Sky, left))
			v.pen.Ring(e.At, e.Radius*spread*0.6, 1, 1, art.Fade(art.Sky, left*0.6))
		case stage.Blast:
			v.pen.Disc(e.At, e.Radius, art.Fade(art.Paper, left*left*0.7))
			v.pen.Ring(e.At, e.Radius*(1+0.2*spread), 1+3*left, 1, art.Fade(art.Gold, left))
		case stage.Slash:
			v.drawSlash(e, spread)
		case stage.Sparkle:
			for i := range 8 {
				at := e.At.Add(stage.Direction(float64(i) * 45).MulScalar(e.Radius * spread))
				v.pen.Sprite(art.Star, at, pen.Look{Tint: art.Fade(pen.Plain, 2*left)})
			}
		}
	}
}

func (v *View) drawSlash(e stage.Effect, spread float64) {
	const segments = 8
	centre := offset(e.At, 0, -3)
	edge := func(i int) dmath.Vec2 {
		return centre.Add(stage.Direction(e.Facing - 60 + 120*spread*float64(i)/segments).MulScalar(e.Radius))
	}
	for i := range segments {
		v.pen.Wedge(centre, edge(i), edge(i+1), art.Fade(art.Paper, 0), art.Fade(art.Paper, float64(i+1)/segments*(1.2-e.Progress())))
	}
}
