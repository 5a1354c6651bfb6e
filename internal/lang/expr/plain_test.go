package expr_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
)

// term is a random expression with a plain evaluator, which has dynamic types and works in unbounded integers.
type term struct {
	text  string
	level int                // how tightly it binds, so that it gets only the brackets that it needs
	value func(bt.Agent) any // a bool, an int64, a float64 or a time.Duration
}

const (
	orLevel = iota
	andLevel
	notLevel
	compareLevel
	sumLevel
	productLevel
	signLevel
	atomLevel
)

func (t term) at(level int) string {
	if t.level < level {
		return "(" + t.text + ")"
	}
	return t.text
}

func limited(n *big.Int) int64 {
	switch {
	case n.IsInt64():
		return n.Int64()
	case n.Sign() > 0:
		return math.MaxInt64
	}
	return math.MinInt64
}

func whole(f float64) int64 {
	if math.IsNaN(f) {
		return 0
	}
	n, _ := big.NewFloat(max(min(f, 1e30), -1e30)).Int(nil)
	return limited(n)
}

func asTime(n int64) time.Duration { return max(time.Duration(n), -bt.Never) }

func asFloat(v any) float64 {
	if f, ok := v.(float64); ok {
		return f
	}
	return float64(asBig(v).Int64())
}

// asBig gives nil for a float.
func asBig(v any) *big.Int {
	switch v := v.(type) {
	case int64:
		return big.NewInt(v)
	case time.Duration:
		return big.NewInt(int64(v))
	}
	return nil
}

func exactly(sign string, a, b *big.Int) int64 {
	switch {
	case sign == "+":
		return limited(a.Add(a, b))
	case sign == "-":
		return limited(a.Sub(a, b))
	case sign == "*":
		return limited(a.Mul(a, b))
	case b.Sign() == 0:
		return 0
	case sign == "/":
		return limited(a.Quo(a, b))
	}
	if a.Mod(a, b).Sign() != 0 && b.Sign() < 0 {
		a.Add(a, b)
	}
	return a.Int64()
}

func roughly(sign string, a, b float64) float64 {
	if sign == "/" && b == 0 {
		return 0
	}
	return map[string]float64{"+": a + b, "-": a - b, "*": float64(a * b), "/": a / b}[sign]
}

func calculate(sign string, a, b any) any {
	_, aIsTime := a.(time.Duration)
	_, bIsTime := b.(time.Duration)
	givesTime := (aIsTime || bIsTime) && (sign != "/" || !bIsTime)
	isExact := asBig(a) != nil && asBig(b) != nil
	switch {
	case givesTime && isExact:
		return asTime(exactly(sign, asBig(a), asBig(b)))
	case givesTime:
		return asTime(whole(math.Round(roughly(sign, asFloat(a), asFloat(b)))))
	case isExact && sign != "/":
		return exactly(sign, asBig(a), asBig(b))
	}
	return roughly(sign, asFloat(a), asFloat(b))
}

func relate(sign string, a, b any) bool {
	x, y := asFloat(a), asFloat(b)
	if asBig(a) != nil && asBig(b) != nil {
		x, y = float64(asBig(a).Cmp(asBig(b))), 0
	}
	return map[string]bool{"<": x < y, "<=": x <= y, "==": x == y, "!=": x != y, ">=": x >= y, ">": x > y}[sign]
}

func isSet(v any) bool {
	if flag, ok := v.(bool); ok {
		return flag
	}
	return asFloat(v) != 0
}

// extreme is min or max.
func extreme(name string, a, b any) any {
	if asBig(a) == nil || asBig(b) == nil {
		return map[string]float64{"min": min(asFloat(a), asFloat(b)), "max": max(asFloat(a), asFloat(b))}[name]
	}
	if relate("<", a, b) == (name == "min") {
		return a
	}
	return b
}

type generator struct{ *rand.Rand }

func oneOf[T any](g generator, options ...T) T { return options[g.IntN(len(options))] }

func (g generator) int() int64 {
	return oneOf(g, 0, 1, -1, g.Int64N(20)-10, g.Int64N(20)-10, g.Int64N(1<<33), int64(g.Uint64()), math.MaxInt64, math.MinInt64)
}

func (g generator) float() float64 {
	return oneOf(g, 0, 0.5, -2.5, g.Float64(), g.Float64()*100-50, 1e19, -1e300, math.Inf(1), math.NaN())
}

func key[T any](k bt.Key[T]) term {
	return term{k.Name(), atomLevel, func(a bt.Agent) any { return k.Get(a) }}
}

func literal(text string, value any) term {
	return term{text, atomLevel, func(bt.Agent) any { return value }}
}

func infix(a term, sign string, level int, b term, f func(a, b any) any) term {
	left := level
	if level == compareLevel {
		left++
	}
	return term{a.at(left) + " " + sign + " " + b.at(level+1), level, func(on bt.Agent) any { return f(a.value(on), b.value(on)) }}
}

func arithmetic(a term, sign string, b term) term {
	level := productLevel
	if sign == "+" || sign == "-" {
		level = sumLevel
	}
	return infix(a, sign, level, b, func(a, b any) any { return calculate(sign, a, b) })
}

func called(name string, f func(v []any) any, arguments ...term) term {
	var texts []string
	for _, a := range arguments {
		texts = append(texts, a.text)
	}
	return term{name + "(" + strings.Join(texts, ", ") + ")", atomLevel, func(on bt.Agent) any {
		var values []any
		for _, a := range arguments {
			values = append(values, a.value(on))
		}
		return f(values)
	}}
}

// common gives what ints, floats and durations all have. other is of the same type, or an int beside a float.
func (g generator) common(depth int, own, other term) term {
	like := func(v, model any) any {
		if asBig(model) == nil {
			return asFloat(v)
		}
		return v
	}
	negative := func(v any) any {
		if f, ok := v.(float64); ok {
			return -f
		}
		return calculate("*", v, int64(-1))
	}
	name := oneOf(g, "min", "max")
	return oneOf(g,
		arithmetic(own, oneOf(g, "+", "-"), other), arithmetic(other, "-", own),
		term{"-" + own.at(signLevel), signLevel, func(on bt.Agent) any { return negative(own.value(on)) }},
		called(name, func(v []any) any { return extreme(name, v[0], v[1]) }, other, own),
		called("abs", func(v []any) any { return extreme("max", v[0], negative(v[0])) }, own),
		called("clamp", func(v []any) any { return extreme("min", extreme("max", v[0], v[1]), v[2]) }, own, other, own),
		called("if", func(v []any) any { return like(map[bool]any{true: v[1], false: v[2]}[isSet(v[0])], v[2]) }, g.condition(depth-1), other, own),
	)
}

func (g generator) integer(depth int) term {
	switch g.IntN(4) * min(max(depth, 0), 1) {
	case 0:
		n := max(g.int(), 0)
		return oneOf(g, key(intA), key(intB), literal(strconv.FormatInt(n, 10), n))
	case 1:
		return arithmetic(g.integer(depth-1), oneOf(g, "*", "%"), g.integer(depth-1))
	case 2:
		name := oneOf(g, "floor", "ceil", "round")
		round := map[string]func(float64) float64{"floor": math.Floor, "ceil": math.Ceil, "round": math.Round}[name]
		return called(name, func(v []any) any { return whole(round(v[0].(float64))) }, g.real(depth-1))
	}
	return g.common(depth, g.integer(depth-1), g.integer(depth-1))
}

func (g generator) number(depth int) term { return oneOf(g, g.integer, g.real)(depth) }

func (g generator) real(depth int) term {
	switch g.IntN(5) * min(max(depth, 0), 1) {
	case 0:
		f := oneOf(g, 0, 0.5, g.Float64()*10, 1e300)
		return oneOf(g, key(floatX), key(floatY), literal(strconv.FormatFloat(f, 'e', -1, 64), f))
	case 1:
		return arithmetic(g.real(depth-1), "*", g.number(depth-1))
	case 2:
		operand := oneOf(g, g.number, g.duration)
		return arithmetic(operand(depth-1), "/", operand(depth-1))
	}
	return g.common(depth, g.real(depth-1), g.number(depth-1))
}

func (g generator) duration(depth int) term {
	switch g.IntN(4) * min(max(depth, 0), 1) {
	case 0:
		d := time.Duration(g.Int64N(1 << 40))
		return oneOf(g, key(timeD), key(timeE), literal(d.String(), d), literal("never", bt.Never))
	case 1:
		return arithmetic(g.duration(depth-1), oneOf(g, "*", "/"), g.number(depth-1))
	case 2:
		return arithmetic(g.number(depth-1), "*", g.duration(depth-1))
	}
	return g.common(depth, g.duration(depth-1), g.duration(depth-1))
}

func (g generator) condition(depth int) term {
	anything := func() term { return oneOf(g, g.condition, g.condition, g.number, g.duration)(depth - 1) }
	switch g.IntN(6) * min(max(depth, 0), 1) {
	case 0:
		return oneOf(g, key(flagP), literal("true", true), literal("false", false))
	case 1:
		return infix(anything(), oneOf(g, "or", "||"), orLevel, anything(), func(a, b any) any { return isSet(a) || isSet(b) })
	case 2:
		return infix(anything(), oneOf(g, "and", "&&"), andLevel, anything(), func(a, b any) any { return isSet(a) && isSet(b) })
	case 3:
		inner := anything()
		return term{oneOf(g, "not ", "!") + inner.at(notLevel), notLevel, func(on bt.Agent) any { return !isSet(inner.value(on)) }}
	}
	operand, sign := oneOf(g, g.number, g.duration), oneOf(g, "<", "<=", "==", "!=", ">=", ">")
	return infix(operand(depth-1), sign, compareLevel, operand(depth-1), func(a, b any) any { return relate(sign, a, b) })
}

func TestClosuresAgreeWithAPlainEvaluator(t *testing.T) {
	g, agent := generator{rand.New(rand.NewPCG(1, 2))}, newAgent()
	for range 3000 {
		e, want := g.integer(3), wanting[int64]()
		if g.IntN(4) > 0 {
			e, want = oneOf(g, g.condition, g.real, g.duration)(3), env
		}
		v := compile(t, e.text, want)
		for range 8 {
			intA.Set(agent, g.int())
			intB.Set(agent, g.int())
			floatX.Set(agent, g.float())
			floatY.Set(agent, g.float())
			timeD.Set(agent, asTime(g.int()))
			timeE.Set(agent, asTime(g.int()))
			flagP.Set(agent, g.IntN(2) == 0)
			// Printing tells every two floats apart, but for NaNs.
			plain, compiled := fmt.Sprintf("%T %[1]v", e.value(agent)), fmt.Sprintf("%T %[1]v", peek(v, agent))
			require.Equal(t, plain, compiled, "%s with A=%v B=%v X=%v Y=%v D=%v E=%v", e.text,
				intA.Get(agent), intB.Get(agent), floatX.Get(agent), floatY.Get(agent), timeD.Get(agent), timeE.Get(agent))
		}
	}
}
