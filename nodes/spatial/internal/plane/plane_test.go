package plane

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"
)

func TestTrigonometryAgreesWithPackageMath(t *testing.T) {
	for degrees := -1000.0; degrees < 1000; degrees += 0.37 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		way := Direction(degrees)
		require.InDelta(t, cos, way.X, 1e-14)
		require.InDelta(t, sin, way.Y, 1e-14)
		require.InDelta(t, math.Remainder(degrees, 360), Bearing(way.MulScalar(7)), 1e-12)
	}
}

func TestTheAxesAreExact(t *testing.T) {
	for degrees, way := range map[float64]dmath.Vec2{0: {X: 1}, 90: {Y: 1}, 180: {X: -1}, -90: {Y: -1}} {
		assert.True(t, Direction(degrees) == way, degrees)
		assert.Equal(t, degrees, Bearing(way))
	}
}
