package stage

import (
	"math"

	"github.com/kinome/kinome/nodes/spatial"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// Space tells the built-in spatial nodes where bodies are and how they get round walls.
var Space = spatial.Space{
	Body: slowTurner{spatial.ComponentBody(bodyComponent,
		func(b *Body) *dmath.Vec2 { return &b.At },
		func(b *Body) *float64 { return &b.Facing })},
	Paths: func(e *donburi.Entry, from, to dmath.Vec2, path []dmath.Vec2) ([]dmath.Vec2, bool) {
		b := bodyComponent.Get(e)
		if b.Flies() {
			return append(path, to), true
		}
		return b.stage.Scene.Level.Path(from, to, path)
	},
}

// slowTurner makes a vision cone sweep round at a corner, so that the player can see it coming.
type slowTurner struct{ spatial.Body }

func (s slowTurner) SetFacing(e *donburi.Entry, degrees float64) {
	const mostPerUpdate = 10
	now := s.Facing(e)
	turn := min(max(math.Remainder(degrees-now, 360), -mostPerUpdate), mostPerUpdate)
	s.Body.SetFacing(e, math.Remainder(now+turn, 360))
}
