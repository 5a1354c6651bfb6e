package spatial

import (
	"cmp"
	"fmt"
	"math"

	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/spatial/internal/plane"
)

// slack absorbs rounding, so that a MoveTo that has arrived also passes a test of the same radius.
const slack = 1e-6

func within(amount, limit float64) bool { return amount <= limit+slack }

// limited is within for a limit where 0 means none.
func limited(amount, limit float64) bool { return limit == 0 || within(amount, limit) }

// reachOf gives the distance that a range stands for, where 0 means no limit.
func reachOf(limit float64) float64 { return cmp.Or(limit, math.Inf(1)) }

func finite(p dmath.Vec2) bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64
}

func distance(a, b dmath.Vec2) float64 { return plane.Length(b.Sub(a)) }

func heading(v dmath.Vec2) float64 { return math.Atan2(v.Y, v.X) * (180 / math.Pi) }

// turnTowards is the shortest turn from a heading to a direction, in degrees. None is needed for no direction.
func turnTowards(degrees float64, v dmath.Vec2) float64 {
	if v.IsZero() {
		return 0
	}
	return math.Remainder(heading(v)-degrees, 360)
}

func formatPoint(p dmath.Vec2) string { return fmt.Sprintf("(%.1f, %.1f)", p.X, p.Y) }

func describeTarget(target bt.AnyValue) string {
	if target != nil && target.Key() == nil {
		if p, ok := target.Peek(nil).(*dmath.Vec2); ok {
			return formatPoint(*p)
		}
	}
	return fmt.Sprint(target)
}

func describeFrom(from bt.AnyValue) string {
	if from == nil {
		return ""
	}
	return " from " + describeTarget(from)
}

// constant gives the value of v unless it comes from a key.
func constant[T any](v bt.Value[T]) (value T, ok bool) {
	if v.Key() != nil {
		return value, false
	}
	return *v.Peek(nil).(*T), true
}

// isZero reports whether v is the constant zero, as a property that was left out is.
func isZero[T comparable](v bt.Value[T]) bool {
	var zero T
	value, ok := constant(v)
	return ok && value == zero
}

// noPosition says who lacks one, since a forgotten component is otherwise hard to find.
func (s Space) noPosition(c *bt.Context) []string {
	if _, ok := s.locate(c, nil); !ok {
		return []string{"the agent has no position"}
	}
	return []string{"its target is absent, or has no position"}
}

func (s Space) distanceValues(c *bt.Context, from, to bt.AnyValue) []string {
	v, ok := s.offset(c, from, to)
	if !ok {
		return s.noPosition(c)
	}
	return []string{fmt.Sprintf("distance: %.1f", v.Magnitude())}
}

func (s Space) angleValues(c *bt.Context, degrees float64, ok bool) []string {
	if !ok {
		return s.noPosition(c)
	}
	return []string{fmt.Sprintf("off by: %.0f°", math.Abs(degrees))}
}
