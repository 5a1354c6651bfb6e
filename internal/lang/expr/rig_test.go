package expr_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/expr"
	"github.com/kinome/kinome/internal/testkit"
)

type mood uint8

func (mood) Choices() []string { return []string{"calm", "alert", "angry"} }

type hit struct {
	Damage int
	From   dmath.Vec2
	Next   *hit
}

type bodyData struct {
	MaxSpeed float32
	Last     hit
	Slots    [2]int16
}

var (
	schema    = bt.NewSchema()
	intA      = bt.NewKey[int64](schema, "A", 7)
	intB      = bt.NewKey[int64](schema, "B", -2)
	floatX    = bt.NewKey(schema, "X", 1.5)
	floatY    = bt.NewKey(schema, "Y", -0.25)
	timeD     = bt.NewKey(schema, "D", 2*time.Second)
	timeE     = bt.NewKey(schema, "E", -time.Second/2)
	flagP     = bt.NewKey(schema, "P", true)
	cornered  = bt.NewKey[bool](schema, "Cornered")
	health    = bt.NewKey(schema, "Health", 40)
	maxHealth = bt.NewKey(schema, "MaxHealth", 100)
	target    = bt.NewKey[donburi.Entity](schema, "Target")
	nobody    = bt.NewKey[donburi.Entity](schema, "Nobody")
	_         = bt.NewKey[float32](schema, "Small", 0.1)
	_         = bt.NewKey[uint64](schema, "Huge", 1<<64-1)
	_         = bt.NewKey(schema, "Name", "Bob")
	_         = bt.NewKey(schema, "max-ammo", 6)
	_         = bt.NewKey(schema, "length", 5)
	_         = bt.NewKey(schema, "calm", true)
	_         = bt.NewKey[mood](schema, "Mood", 1)
	_         = bt.NewKey(schema, "Moods", []mood{2})
	_         = bt.NewKey(schema, "Prices", []int{3, 4, 5})
	_         = bt.NewKey(schema, "Home", dmath.Vec2{X: 3, Y: 4})
	_         = bt.NewKey(schema, "Hit", hit{Damage: 9})
	_         = bt.NewKey[*bt.Tree](schema, "Slot")

	body = donburi.NewComponentType[bodyData](bodyData{MaxSpeed: 2.5, Last: hit{From: dmath.Vec2{Y: 8}}, Slots: [2]int16{1, -6}})
	wolf = donburi.NewTag()
)

func newEnv() expr.Env {
	r := catalogue.New()
	_ = r.AddComponent(&catalogue.Component{Name: "Body", Go: body})
	_ = r.AddComponent(&catalogue.Component{Name: "Wolf", Go: wolf})
	return expr.Env{
		Registry: r, What: "the property",
		IsWord: func(name string) bool { return slices.Contains(mood(0).Choices(), name) },
		Key: func(name string) (bt.AnyKey, catalogue.KeyType) {
			if key, ok := schema.Key(name); ok {
				return key, r.KeyTypeOf(key.Type())
			}
			return nil, catalogue.KeyType{}
		},
		Keys: func(yield func(string, catalogue.KeyType) bool) {
			for _, key := range schema.Keys() {
				if !yield(key.Name(), r.KeyTypeOf(key.Type())) {
					return
				}
			}
		},
	}
}

var env = newEnv()

func wanting[T any]() expr.Env {
	e := env
	e.Want = e.Registry.KeyTypeOf(reflect.TypeFor[T]())
	return e
}

// newAgent stands at the origin with a Body. Its Target is a wolf at (6, 8).
func newAgent() bt.Agent {
	world := donburi.NewWorld()
	agent := testkit.Spawn(bt.New(world), bt.MustCompile(schema, testkit.Rest()), body, transform.Transform)
	prey := world.Entry(world.Create(wolf, transform.Transform))
	transform.SetWorldPosition(prey, dmath.Vec2{X: 6, Y: 8})
	target.Set(agent, prey.Entity())
	return agent
}

func compile(t testing.TB, text string, env expr.Env) bt.AnyValue {
	t.Helper()
	e, mistake := expr.Compile(text, env)
	require.Nil(t, mistake, text)
	return e.Value
}

func typed[T any](v bt.AnyValue) bt.Value[T] {
	key, _ := bt.As[T](v.Key())
	return bt.From(key)
}

func peek(v bt.AnyValue, b bt.Board) any { return reflect.ValueOf(v.Peek(b)).Elem().Interface() }
