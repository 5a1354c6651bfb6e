package btsystem_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func comparesAsGoDoes[T int8 | int32 | int64 | float32 | float64](t *testing.T, numbers ...T) {
	t.Helper()
	keys := bt.NewSchema()
	key, passed := bt.NewKey[T](keys, "Number"), bt.NewKey[bool](keys, "Passed")
	system, tag := bt.New(donburi.NewWorld()), donburi.NewTag()
	for op, want := range map[nodes.Op]func(a, b T) bool{
		"<": func(a, b T) bool { return a < b }, "<=": func(a, b T) bool { return a <= b },
		">": func(a, b T) bool { return a > b }, ">=": func(a, b T) bool { return a >= b },
		"==": func(a, b T) bool { return a == b }, "!=": func(a, b T) bool { return a != b },
	} {
		for _, constant := range numbers {
			tree := bt.MustCompile(keys, nodes.SetKey(passed, true).With(nodes.Compare(key, op, constant)))
			for _, value := range numbers {
				agent := system.Attach(system.World().Entry(system.World().Create(tag)), tree)
				key.Set(agent, value)
				agent.TakeTurn(0)
				assert.Equal(t, want(value, constant), passed.Get(agent), "%T: %v %s %v", value, value, op, constant)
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
}
