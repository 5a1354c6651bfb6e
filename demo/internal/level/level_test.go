package level

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"
)

func TestAWallStopsSight(t *testing.T) {
	l := Named("temple")
	assert.True(t, l.Grid.Sees(nil, l.Mark('b'), l.Mark('d')))
	assert.False(t, l.Grid.Sees(nil, l.Mark('2'), l.Mark('1')))
	assert.Equal(t, 5.5*TileSize, l.Ray(l.Mark('2'), dmath.NewVec2(1, 0), 1000))
	assert.Equal(t, 20.0, l.Ray(l.Mark('2'), dmath.NewVec2(1, 0), 20))
}

func TestThereIsNoWayIntoAWallOrAClosedRoom(t *testing.T) {
	l := Named("cells")
	for _, to := range []dmath.Vec2{Centre(image.Pt(0, 0)), l.Mark('B'), {X: -50, Y: 9000}} {
		_, ok := l.Grid.Path(nil, l.Mark('A'), to, nil)
		assert.False(t, ok, "to %v", to)
	}
}

func TestAPathArrivesWithoutTouchingAWall(t *testing.T) {
	l := Named("temple")
	random := rand.New(rand.NewPCG(1, 2))
	somewhere := func() dmath.Vec2 {
		for {
			if p := dmath.NewVec2(random.Float64()*Width, random.Float64()*Height); l.Fits(p) {
				return p
			}
		}
	}
	for range 200 {
		from, to := somewhere(), somewhere()
		corners, ok := l.Grid.Path(nil, from, to, nil)
		require.True(t, ok)
		require.Equal(t, to, corners[len(corners)-1])
		for _, corner := range corners {
			for part := 0.0; part <= 1; part += 0.01 {
				if at := from.Add(corner.Sub(from).MulScalar(part)); !l.Fits(at) {
					t.Fatalf("the way to %v touches a wall at %v", to, at)
				}
			}
			from = corner
		}
	}
}

func TestSlideKeepsThePartOfAStepAlongAWall(t *testing.T) {
	l := Named("temple")
	assert.Equal(t, dmath.NewVec2(72, 21), l.Slide(dmath.NewVec2(70, 21), dmath.NewVec2(2, -2)))
}
