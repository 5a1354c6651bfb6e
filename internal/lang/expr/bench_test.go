package expr_test

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/testkit"
)

var conditions = []struct {
	name, text string
	inGo       func(*bt.Context) bool
}{
	{"compare", "Health < 30", func(c *bt.Context) bool { return health.Get(c) < 30 }},
	{"ratio", "Health / MaxHealth < 0.5 and not Cornered", func(c *bt.Context) bool {
		return float64(health.Get(c))/float64(maxHealth.Get(c)) < 0.5 && !cornered.Get(c)
	}},
	{"long", "not Nobody and (Health * 2 + 10 > MaxHealth or max(X, Y) * 3 >= 4) and D - E > 1s", func(c *bt.Context) bool {
		isBold := health.Get(c)*2+10 > maxHealth.Get(c) || max(floatX.Get(c), floatY.Get(c))*3 >= 4
		return nobody.Get(c) == donburi.Null && isBold && timeD.Get(c)-timeE.Get(c) > time.Second
	}},
	{"component", "self.Body.MaxSpeed > X", func(c *bt.Context) bool { return float64(body.Get(c.Entry()).MaxSpeed) > floatX.Get(c) }},
}

// BenchmarkCondition times a condition inside a hook, as an expression and as the function that bt.If would be given.
func BenchmarkCondition(b *testing.B) {
	for _, condition := range conditions {
		b.Run(condition.name+"/go", func(b *testing.B) {
			inHook(func(c *bt.Context) {
				for b.Loop() {
					condition.inGo(c)
				}
			})
		})
		b.Run(condition.name+"/expression", func(b *testing.B) {
			v := typed[bool](compile(b, condition.text, env))
			inHook(func(c *bt.Context) {
				for b.Loop() {
					v.Get(c)
				}
			})
		})
	}
}

func inHook(work func(*bt.Context)) {
	system := bt.New(donburi.NewWorld())
	testkit.Spawn(system, bt.MustCompile(schema, bt.Do("Work", func(c *bt.Context) bt.Result {
		work(c)
		return bt.InProgress
	})), body)
	system.Update(time.Second)
}
