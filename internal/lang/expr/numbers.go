package expr

import (
	"cmp"
	"math"
	"math/bits"

	dmath "github.com/yohamta/donburi/features/math"
)

// Every product of floats here is wrapped in float64(), which keeps a compiler from fusing it
// with an addition. Fused, it would round differently on arm64.

// never is where durations stop, on either side of zero.
const never = math.MaxInt64

func addInts(a, b int64) int64 {
	if b > 0 {
		return min(a, math.MaxInt64-b) + b
	}
	return max(a, math.MinInt64-b) + b
}

func subtractInts(a, b int64) int64 {
	if b < 0 {
		return min(a, math.MaxInt64+b) - b
	}
	return max(a, math.MinInt64+b) - b
}

func magnitude(a int64) uint64 {
	if a < 0 {
		return -uint64(a)
	}
	return uint64(a)
}

func multiplyInts(a, b int64) int64 {
	high, low := bits.Mul64(magnitude(a), magnitude(b))
	switch {
	case high == 0 && low <= math.MaxInt64:
		return a * b
	case (a < 0) != (b < 0):
		return math.MinInt64
	}
	return math.MaxInt64
}

func absInt(a int64) int64 { return int64(min(magnitude(a), math.MaxInt64)) }

// modulo has the divisor's sign.
func modulo(a, b int64) int64 {
	if b == 0 {
		return 0
	}
	rest := a % b
	if rest != 0 && (rest < 0) != (b < 0) {
		rest += b
	}
	return rest
}

func divideInts(a, b int64) int64 {
	switch b {
	case 0:
		return 0
	case -1:
		return subtractInts(0, a)
	}
	return a / b
}

func divide(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// toInt converts a whole float. Go leaves the result open for one that is out of range, and targets differ.
func toInt(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case f >= math.MaxInt64:
		return math.MaxInt64
	case f <= math.MinInt64:
		return math.MinInt64
	}
	return int64(f)
}

func toDuration(nanoseconds float64) int64 { return max(toInt(math.Round(nanoseconds)), -never) }

// canonical gives every NaN the same bits: processors differ in the sign of those that they make.
func canonical(f float64) float64 {
	if math.IsNaN(f) {
		return math.NaN()
	}
	return f
}

func squareRoot(f float64) float64 {
	if f < 0 {
		return 0
	}
	return math.Sqrt(f)
}

func clamp[T cmp.Ordered](x, low, high T) T { return min(max(x, low), high) }

// lerp is exact at both ends.
func lerp(a, b, t float64) float64 {
	if t == 1 {
		return b
	}
	return a + float64((b-a)*t)
}

// lerpWithin keeps rounding from carrying the result past an end.
func lerpWithin(a, b, t float64) float64 { return clamp(lerp(a, b, t), min(a, b), max(a, b)) }

// fraction says how far x is on the way from a to b, from 0 to 1.
func fraction(x, a, b float64) float64 { return clamp(divide(x-a, b-a), 0, 1) }

func scale(v dmath.Vec2, by float64) dmath.Vec2 {
	return dmath.Vec2{X: float64(v.X * by), Y: float64(v.Y * by)}
}

func length(v dmath.Vec2) float64 { return math.Sqrt(float64(v.X*v.X) + float64(v.Y*v.Y)) }

// draw gives one call of random its own bits from its node's roll, by SplitMix64.
func draw(roll uint64, call int) uint64 {
	x := roll + uint64(call)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// intBetween includes both ends, which may come in either order.
func intBetween(random uint64, a, b int64) int64 {
	low, high := min(a, b), max(a, b)
	count := uint64(high) - uint64(low) + 1
	if count == 0 {
		return int64(random)
	}
	offset, _ := bits.Mul64(random, count)
	return low + int64(offset)
}

func floatBetween(random uint64, a, b float64) float64 {
	return lerpWithin(a, b, float64(float64(random>>11)/(1<<53)))
}
