// Package plane is geometry that gives the same bits on every target.
//
// Some processors fuse a multiplication with the addition after it, and so round once where others
// round twice. A conversion to float64 forbids that. Package math's trigonometry has no such guard.
package plane

import (
	"math"

	dmath "github.com/yohamta/donburi/features/math"
)

// Dot is the dot product.
func Dot(a, b dmath.Vec2) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

// Length is a vector's magnitude.
func Length(v dmath.Vec2) float64 { return math.Sqrt(Dot(v, v)) }

// Along gives from + times × way.
func Along(from, way dmath.Vec2, times float64) dmath.Vec2 {
	return dmath.Vec2{X: from.X + float64(way.X*times), Y: from.Y + float64(way.Y*times)}
}

// Direction gives the unit vector at an angle in degrees. It is exact along the axes.
func Direction(degrees float64) dmath.Vec2 {
	quarters := math.Round(degrees / 90)
	radians := (degrees - float64(quarters*90)) * (math.Pi / 180)

	// Taylor's series, from the inside out. Within 45°, further terms are below the last bit.
	square, sin, cos := radians*radians, 1.0, 1.0
	for n := 16.0; n > 0; n -= 2 {
		sin = 1 - float64(sin*square)/(n*(n+1))
		cos = 1 - float64(cos*square)/(n*(n-1))
	}
	sin = float64(sin * radians)

	switch math.Mod(quarters, 4) {
	case 1, -3:
		return dmath.Vec2{X: -sin, Y: cos}
	case 2, -2:
		return dmath.Vec2{X: -cos, Y: -sin}
	case 3, -1:
		return dmath.Vec2{X: sin, Y: -cos}
	}
	return dmath.Vec2{X: cos, Y: sin}
}

// Bearing gives the angle of a vector in degrees, from -180 to 180, and 0 for the zero vector.
func Bearing(v dmath.Vec2) float64 {
	if v.IsZero() {
		return 0
	}
	x, y := math.Abs(v.X), math.Abs(v.Y)
	degrees := arcTangent(min(x, y) / max(x, y))
	if y > x {
		degrees = 90 - degrees
	}
	if v.X < 0 {
		degrees = 180 - degrees
	}
	return math.Copysign(degrees, v.Y)
}

// arcTangent gives degrees for a slope from 0 to 1.
func arcTangent(slope float64) float64 {
	for range 2 { // halving the angle twice makes the series short
		slope /= 1 + math.Sqrt(1+float64(slope*slope))
	}
	square, sum := slope*slope, 0.0
	for n := 23.0; n > 0; n -= 2 {
		sum = 1/n - float64(square*sum)
	}
	return float64(slope * sum * (4 * 180 / math.Pi))
}
