package main

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/kinome/kinome/demo/internal/scene"
	"github.com/kinome/kinome/demo/internal/stage"
	dmath "github.com/yohamta/donburi/features/math"
)

// obeyKeys handles the keys that work in every scene.
func (g *game) obeyKeys() {
	for i, chosen := range scene.All {
		if inpututil.IsKeyJustPressed(ebiten.KeyDigit1 + ebiten.Key(i)) {
			g.start(chosen)
		}
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF5) {
		g.save()
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF9) {
		g.load()
	}
}

func (g *game) obeyTabs() {
	chosen := g.view.TabAt(image.Pt(ebiten.CursorPosition()))
	if chosen != nil && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		g.start(chosen)
	}
}

func (g *game) start(chosen *stage.Scene) { g.show(stage.New(chosen, g.trees, g.options.Options)) }

// input leaves out whatever the inspector has taken, and clicks on the bars.
func (g *game) input() stage.Input {
	cursor := image.Pt(ebiten.CursorPosition())
	in := stage.Input{Cursor: g.view.InLevel(float64(cursor.X), float64(cursor.Y))}
	if !g.inspector.HasMouse() && g.view.Covers(cursor) {
		// The first position that arrives is where the mouse lay, not a movement.
		in.Pointing = cursor != g.cursor && g.cursor != image.Point{}
		in.Click = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
		in.Throw = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight)
	}
	g.walking = in.Click || g.walking && ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	g.cursor, in.Walk = cursor, g.walking
	if !g.inspector.HasKeyboard() {
		in.Move = dmath.NewVec2(
			held(ebiten.KeyD, ebiten.KeyArrowRight)-held(ebiten.KeyA, ebiten.KeyArrowLeft),
			held(ebiten.KeyS, ebiten.KeyArrowDown)-held(ebiten.KeyW, ebiten.KeyArrowUp))
		in.Act = inpututil.IsKeyJustPressed(ebiten.KeySpace)
		in.Throw = in.Throw || inpututil.IsKeyJustPressed(ebiten.KeyE)
	}
	return in
}

func held(keys ...ebiten.Key) float64 {
	if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
		return 1
	}
	return 0
}
