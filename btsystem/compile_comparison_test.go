package btsystem_test

import (
	"cmp"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func comparesAsGoDoes[T cmp.Ordered](t *testing.T, values ...T) {
	t.Helper()
	equatesAsGoDoes(t, values...)
	compares(t, values, map[nodes.Op]func(a, b T) bool{
		"<": func(a, b T) bool { return a < b }, "<=": func(a, b T) bool { return a <= b },
		">": func(a, b T) bool { return a > b }, ">=": func(a, b T) bool { return a >= b },
	})
}

func equatesAsGoDoes[T comparable](t *testing.T, values ...T) {
	t.Helper()
	compares(t, values, map[nodes.Op]func(a, b T) bool{"==": func(a, b T) bool { return a == b }, "!=": func(a, b T) bool { return a != b }})
}

func compares[T comparable](t *testing.T, values []T, operators map[nodes.Op]func(a, b T) bool) {
	t.Helper()
	keys := bt.NewSchema()
	key, passed := bt.NewKey[T](keys, "Value"), bt.NewKey[bool](keys, "Passed")
	system, tag := bt.New(donburi.NewWorld()), donburi.NewTag()
	for op, want := range operators {
		for _, constant := range values {
			condition := nodes.Compare(key, op, constant)
			for isNegated, condition := range map[bool]bt.Decorator{false: condition, true: condition.Not()} {
				tree := bt.MustCompile(keys, nodes.SetKey(passed, true).With(condition))
				for _, value := range values {
					agent := system.Attach(system.World().Entry(system.World().Create(tag)), tree)
					key.Set(agent, value)
					agent.TakeTurn(0)
					assert.Equal(t, want(value, constant) != isNegated, passed.Get(agent), "%T: %v %s %v, negated %v", value, value, op, constant, isNegated)
				}
			}
		}
	}
}

func TestKeysAreComparedAsInGo(t *testing.T) {
	minusZero, inf, nan := math.Copysign(0, -1), math.Inf(1), math.NaN()
	comparesAsGoDoes[int8](t, math.MinInt8, -1, 0, 1, math.MaxInt8)
	comparesAsGoDoes[int32](t, math.MinInt32, -1, 0, 1, math.MaxInt32)
	comparesAsGoDoes[int64](t, math.MinInt64, -1, 0, 1, math.MaxInt64)
	comparesAsGoDoes(t, -inf, -2, -1, -math.SmallestNonzeroFloat64, minusZero, 0, 0.1, math.MaxFloat64, inf, nan, -nan)
	comparesAsGoDoes(t, float32(-inf), -2, -1, -math.SmallestNonzeroFloat32, float32(minusZero), 0, 0.1, math.MaxFloat32, float32(inf), float32(nan))
	comparesAsGoDoes(t, -time.Second, 0, time.Second)
	comparesAsGoDoes[int16](t, math.MinInt16, 0, math.MaxInt16)
	comparesAsGoDoes[uint8](t, 0, 1, math.MaxUint8)
	comparesAsGoDoes[uint64](t, 0, 1, math.MaxUint64)
	comparesAsGoDoes(t, "", "calm", "combat")
	equatesAsGoDoes(t, false, true)
	equatesAsGoDoes(t, dmath.Vec2{}, dmath.Vec2{X: 1})
	equatesAsGoDoes(t, [2]int{}, [2]int{0, 1})
	equatesAsGoDoes(t, nil, bt.MustCompile(bt.NewSchema(), nodes.Idle()))
}
