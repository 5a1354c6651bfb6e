package view

import (
	"testing"

	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/level"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/stretchr/testify/assert"
	dmath "github.com/yohamta/donburi/features/math"
)

func TestLabelsKeepApartWhenGuardsCrowd(t *testing.T) {
	const besideTheInspector = 240
	for _, width := range []float64{level.Width, besideTheInspector} {
		for _, at := range []dmath.Vec2{{X: 120, Y: 160}, {X: 20, Y: 20}, {X: width - 20, Y: level.Height - 20}} {
			v := &View{visible: box{0, 0, width, level.Height}, perches: map[uint64]perch{}}
			for id := range uint64(4) {
				place := v.makeRoom(&stage.Body{ID: id, Sprite: art.Guard, At: at}, 115, 3*(chipHeight+1))
				assert.InDelta(t, 0, v.hidden(place), 0.001, "guard %d at %v", id, at)
				v.labels = append(v.labels, place)
			}
		}
	}
}
