package stage

import (
	"github.com/kinome/kinome/nodes/spatial"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// Space tells the built-in spatial nodes where bodies are, how they get round walls, and what they can see.
// Each level has its own grid, so it asks that of the body's stage.
var Space = spatial.Space{
	Body: spatial.ComponentBody(bodyComponent,
		func(b *Body) *dmath.Vec2 { return &b.At },
		func(b *Body) *float64 { return &b.Facing }),
	Paths: func(e *donburi.Entry, from, to dmath.Vec2, path []dmath.Vec2) ([]dmath.Vec2, bool) {
		b := bodyComponent.Get(e)
		if b.Flies() {
			return append(path, to), true
		}
		return b.stage.Scene.Level.Grid.Path(e, from, to, path)
	},
}.WithSight(func(e *donburi.Entry, from, to dmath.Vec2) bool {
	return bodyComponent.Get(e).stage.Scene.Level.Grid.Sees(e, from, to)
})
