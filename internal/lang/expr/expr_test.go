package expr_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/expr"
	"github.com/kinome/kinome/internal/testkit"
)

var results = map[string]any{
	"1 + 2 * 3 - -A":                  14,
	"1_000 + 0x1e + 010":              1040,
	"alert < angry":                   true,
	"if(P, angry, alert) == alert":    false,
	"A / 2":                           3.5,
	"A / 0 + A % 0 + 1s / 0s":         0.0,
	"-1 % 4":                          3,
	"A % B":                           -1,
	"1e3 + .5 + 2.5e-1":               1000.75,
	"round(2.5) * 10 + round(-2.5)":   27,
	"floor(Y) * 10 + ceil(X)":         -8,
	"Huge + 1 == Huge":                true,
	"4000000000 * A / 4000000000":     7.0,
	"not Health > 50":                 true,
	"!Cornered && (Nobody || Name)":   true,
	"Prices and Home and not Slot":    true,
	"Slot == none and Target != none": true,
	"2m30s - D * 1.5 + D / 4":         147500 * time.Millisecond,
	"never + D":                       bt.Never,
	"-never - D":                      -bt.Never,
	"2 * never":                       bt.Never,
	"D / E":                           -4.0,
	"E < 0 and max(E, 0) == 0s":       true,
	"abs(E)":                          time.Second / 2,
	"min(A, 3, 5)":                    3,
	"max(A, X)":                       7.0,
	"clamp(D, 0, 1s)":                 time.Second,
	"sqrt(16) + sqrt(-1)":             4.0,
	"lerp(10, 20, X)":                 25.0,
	"lerp(0s, D, 0.25)":               time.Second / 2,
	"remap(Health, 100, 0, 0, 1)":     0.6,
	"remap(Health, 0, 10, 5, 1)":      1.0,
	"remap(D, 0, 4s, 0, 10)":          5.0,
	"if(Cornered, 1, X)":              1.5,
	"Small == 0.1":                    true,
	"`max-ammo` + length":             11,
	"length(Home) + length":           10.0,
	"-(Home * 2 - vec(1, 1)) / 2":     dmath.Vec2{X: -2.5, Y: -3.5},
	"Home.x + (Home * 2).y":           11.0,
	"Mood > 'calm' and angry > Mood":  true,
	"Mood in [angry, alert]":          true,
	"angry in Moods":                  true,
	"Mood in Moods":                   false,
	"if(P, angry, alert) == Mood":     false,
	"if(P, angry, Mood)":              mood(2),
	"Moods[5] == 'calm'":              true,
	"4.0 in Prices and not A in []":   true,
	"Prices[1] + Prices[3] + Prices[-1] + len(Prices)": 7,
	"'ob' in Name and Name < \"Cy\"":                   true,
	"Hit.Damage + Hit.Next.Next.Damage":                9,
	"self.Body.MaxSpeed + self.Body.max_speed":         5.0,
	"self.Body.Last.From.y + self.Body.Slots[1]":       2.0,
	"Target.Body.MaxSpeed + Nobody.Body.Last.From.y":   0.0,
	"Target.Wolf and self.Body and not Target.Body":    true,
	"distance(self, Target) + distance(Home, self)":    15.0,
	"distance(self, Nobody)":                           math.Inf(1),
	"position(Target) + position(Nobody)":              dmath.Vec2{X: 6, Y: 8},
	"since(E)":                                         time.Second / 2,
}

func TestResultsComeWithoutAllocating(t *testing.T) {
	agent := bt.Board(newAgent())
	for text, want := range results {
		v := compile(t, text, env)
		assert.Equal(t, want, peek(v, agent), text)
		assert.Zero(t, testkit.Allocations(func() { v.Peek(agent) }), text)
	}
}

func TestTextIsBuilt(t *testing.T) {
	assert.Equal(t, "Bob's 7, alert, 2.0s", peek(compile(t, `Name + '\'s ' + A + ", " + Mood + ', ' + D`, env), newAgent()))
}

func TestAResultStopsAtTheLimitsOfItsType(t *testing.T) {
	agent := newAgent()
	assert.Equal(t, int8(127), peek(compile(t, "A * 100", wanting[int8]()), agent))
	assert.Equal(t, uint16(0), peek(compile(t, "B", wanting[uint16]()), agent))
	assert.Equal(t, int32(math.MinInt32), peek(compile(t, "floor(Y * 1e300)", wanting[int32]()), agent))
	assert.Equal(t, math.MaxInt, peek(compile(t, "Huge", wanting[int]()), agent))
}

// Fused, as arm64 could, each of these would keep a bit that rounding the product drops.
func TestProductsAreRoundedBeforeTheyAreAdded(t *testing.T) {
	agent := newAgent()
	floatX.Set(agent, 1+0x1p-30)
	floatY.Set(agent, -(1 + 0x1p-29))
	for _, text := range []string{"X * X + Y", "(vec(X, 0) * X + vec(Y, 0)).x", "lerp(Y, X + Y, X)"} {
		assert.Equal(t, 0.0, peek(compile(t, text, env), agent), text)
	}
	floatX.Set(agent, math.Inf(1))
	assert.Equal(t, math.Float64bits(math.NaN()), math.Float64bits(peek(compile(t, "X - X", env), agent).(float64)))
}

func TestExplanations(t *testing.T) {
	agent := newAgent()
	for text, want := range map[string]string{
		"Health / MaxHealth < 0.3 and not Cornered": "Health / MaxHealth < 0.3 is false: 40 / 100 = 0.4",
		"Health < 50 and not P":                     "P is true",
		"Nobody or\n  Mood == angry":                "Nobody is none, and Mood == angry is false: Mood = alert",
		"(A + 1) * 2 < max(B, X)":                   "(A + 1) * 2 < max(B, X) is false: (7 + 1) * 2 = 16, max(-2, 1.5) = 1.5",
		"not (distance(self, Target) > 5)":          "distance(self, Target) > 5 is true: distance(self, Target) = 10",
		"2 * D < 1s":                                "2 * D < 1s is false: 2 * 2.0s = 4.0s",
		"Name in ['Al', 'Cy']":                      "Name in ['Al', 'Cy'] is false: Name = 'Bob'",
		"A in Prices":                               "A in Prices is false: A = 7, Prices = [3, 4, 5]",
		"if(P, Cornered, true)":                     "if(P, Cornered, true) is false: if(true, false, true)",
	} {
		assert.Equal(t, want, typed[bool](compile(t, text, env)).Explain(agent))
	}
}

// Each key has a ^ where its mistake is.
func TestMistakes(t *testing.T) {
	for marked, want := range map[string]string{
		"^":                     "is empty",
		"1 < A ^< 3":            "comparisons do not chain; write 1 < A and A < 3",
		"A ^= 3":                "write ==",
		"A > 0^,5":              "decimals with a point",
		"P ^AND P":              "write and",
		"^$A > 3":               "with no $",
		"P ^? 1 : 2":            "if(condition, a, b)",
		"A +^":                  "ends where a value should come",
		"max^(A":                "never closed",
		"Name == ^'Bob":         "never closed",
		"D > 2 ^s":              "no space",
		"D > ^2sec":             "300ms or 2m30s",
		"^99999999999999999999": "out of range",
		"P == ^not P":           "in brackets",
		"^Helth > 3":            `did you mean "Health"?`,
		"^max-ammo > 3":         "write `max-ammo`",
		"^Body.MaxSpeed > 3":    "write self.Body",
		"Mood == ^angy":         `no word of expr_test.mood; did you mean "angry"?`,
		"Mood == ^calm":         "could be a key or an enum's word",
		"Mood ^> 1":             "one of its words",
		"^alert":                "an enum's word, which cannot stand here",
		"D ^> 3":                "give the number a unit",
		"D ^+ 3 > 0":            "give the number a unit",
		"D ^* D":                "divide a duration by 1s",
		"1 ^/ D":                "does not take",
		"X ^% 2":                "two ints",
		"P ^+ 1":                "if(Flag, 1, 0)",
		"Home ^< Home":          "no order",
		"Prices ^== Prices":     "cannot be compared",
		"Prices[^X]":            "floor, ceil or round",
		"len(^A)":               "needs a list",
		"^[1, 2]":               "vec(x, y)",
		"^mni(A, B)":            `did you mean "min"?`,
		"^clamp(A, B)":          "write clamp(x, low, high)",
		"^min(A, D)":            "cannot mix",
		"length(^Target)":       "position(",
		"Target.^x":             "position(Target).x",
		"self.^Bdy":             `did you mean "Body"?`,
		"self.Body.^Sped":       "has no field",
		"^it > 3":               "there is no it here",
		"^A + 1":                "the property needs type bool",
		"^" + strings.Repeat("A+", expr.MaxLength) + "A": "too long",
		strings.Repeat("(", expr.MaxDepth) + "^(A":       "nested too deeply",
		strings.Repeat("-", expr.MaxDepth) + "^-A":       "nested too deeply",
	} {
		_, mistake := expr.Compile(strings.Replace(marked, "^", "", 1), wanting[bool]())
		if assert.NotNil(t, mistake, marked) {
			assert.Equal(t, strings.Index(marked, "^"), mistake.From, marked)
			assert.ErrorContains(t, mistake, want, marked)
		}
	}
}

func TestKeySpans(t *testing.T) {
	const text = "$(max(A, `a``b`) + self.Body.A > 'A' and é"
	assert.Equal(t, []expr.Name{
		{Span: expr.Span{From: 6, To: 7}, Text: "A"}, {Span: expr.Span{From: 9, To: 15}, Text: "a`b"}, {Span: expr.Span{From: 41, To: 43}, Text: "é"},
	}, expr.KeySpans(text))
}

// Each key has a ^ at the cursor.
func TestCompletion(t *testing.T) {
	for marked, want := range map[string]string{
		"1 + ma^xx > 2":      "4-8 MaxHealth `max-ammo` max(",
		"Mood == a^":         "8-9 alert angry A abs(",
		"Mood == c^":         "8-9 'calm' Cornered `calm` clamp( ceil(",
		"P and (Target.^":    "14-14 Body Wolf",
		"1 + self.Body.^":    "14-14 MaxSpeed Last Slots",
		"-vec(1, (2)).^ > 3": "13-13 x y",
		"P ^":                "2-2 and or in",
		"Name == 'ma^":       "11-11",
	} {
		span, all := expr.Complete(strings.Replace(marked, "^", "", 1), strings.Index(marked, "^"), env)
		got := fmt.Sprintf("%d-%d", span.From, span.To)
		for _, c := range all {
			got += " " + c.Text
		}
		assert.Equal(t, want, got, marked)
	}
}

// FuzzCompile checks that no text makes anything panic, and that quoting gives any text back.
func FuzzCompile(f *testing.F) {
	for text := range results {
		f.Add(text)
	}
	f.Add("random(1s, D) + if(P, 0, E)")
	agent := newAgent()
	f.Fuzz(func(t *testing.T, text string) {
		expr.Complete(text, len(text)*2/3, env)
		if e, mistake := expr.Compile(text, env); mistake == nil {
			e.Value.Peek(agent)
		} else if mistake.From > mistake.To || mistake.To > len(text) || mistake.Remedy == "" {
			t.Fatalf("%+v", *mistake)
		}
		if e, mistake := expr.Compile("not ("+text+")", wanting[bool]()); mistake == nil {
			typed[bool](e.Value).Explain(agent)
		}
		if e, mistake := expr.Compile(expr.QuoteText(text), env); len(text) < expr.MaxLength/3 {
			assert.Nil(t, mistake)
			assert.Equal(t, text, e.Constant)
			assert.Equal(t, text, expr.KeySpans(expr.QuoteName(text))[0].Text)
		}
	})
}
