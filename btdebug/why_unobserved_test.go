package btdebug_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// hurt observes Danger, and reads Health.
var hurt = bt.If("Hurt", func(c *bt.Context) bool { return health.Get(c) < 50 }, danger)

const (
	missesHealth = "Hurt reads Health, which it does not observe"
	restGoesOn   = "\n  its gate is open now, but nothing has told the agent, so Rest goes on\n  add Health to the keys that it observes"
)

func (r rig) wound() rig {
	health.Set(r.Agent, 10)
	return r
}

func (r rig) why(path string) string { return btdebug.Why(r.Agent, r.Tree().Find(path)) }

func TestWhyNamesAKeyThatAGateDoesNotObserve(t *testing.T) {
	r := start(t, root(idle("Flee").With(hurt.Aborts(bt.Both)), idle("Rest"))).
		says("Flee", "refused by Hurt\n  "+missesHealth+", so a change there goes unnoticed").
		wound().update(100).
		says("Flee", missesHealth+restGoesOn)
	assert.Contains(t, btdebug.Dump(r.Agent, bt.Basic), "[passes, DOES NOT OBSERVE Health]")
	r.set(danger, true).says("Flee", "its gate has just opened, and interrupts Rest in the next turn")
}

func TestWhyFindsAnUnobservedKeyWhereverItIsRead(t *testing.T) {
	inner := bt.NewSchema()
	points, alarm := bt.NewKey[int](inner, "Points"), bt.NewKey[bool](inner, "Alarm")
	low := bt.If("Hurt", func(c *bt.Context) bool { return points.Get(c) < 50 }, alarm)
	byAgent := bt.If("Hurt", func(c *bt.Context) bool { return health.Get(c.Agent()) < 50 }, danger)
	for name, flee := range map[string]bt.Node{
		"nested":       idle("Flee").With(nodes.Or(nodes.IsSet(near), hurt).Named("Hurt").Aborts(bt.Both)),
		"mapped":       bt.Call(bt.MustCompile(inner, idle("Flee").With(low.Aborts(bt.Both)))).Map(points, health),
		"by the agent": idle("Flee").With(byAgent.Aborts(bt.Both)),
	} {
		t.Run(name, func(t *testing.T) {
			start(t, root(flee, idle("Rest"))).wound().update(3).says("Flee", missesHealth+restGoesOn)
		})
	}
}

func TestWhyNamesAnUnobservedKeyOfASquad(t *testing.T) {
	shared := bt.NewSchema()
	bt.NewKey(shared, "Health", 100)
	bySquad := bt.If("Hurt", func(c *bt.Context) bool {
		squad, ok := c.Agent().Squad()
		return ok && health.Get(squad) < 50
	}, danger)
	for _, condition := range []bt.Decorator{hurt, bySquad} {
		r := start(t, root(idle("Flee").With(condition.Aborts(bt.Both)), idle("Rest")))
		world := r.System().World()
		squad := r.System().NewSquad(world.Entry(world.Create(someone)), shared)
		r.JoinSquad(squad)
		r.update(1)
		health.Set(squad, 10)
		r.update(3).says("Flee", missesHealth+restGoesOn)
	}
}

func TestWhyNamesAKeyThatASelfObserverDoesNotObserve(t *testing.T) {
	r := start(t, idle("Fight").With(hurt.Not().Aborts(bt.Self))).wound().update(3).
		says("Fight", "still running, because "+missesHealth+
			"\n  not Hurt fails now, but nothing has told the agent, so Fight goes on\n  add Health to the keys that it observes")
	assert.Contains(t, r.why("Hurt"), missesHealth)
	assert.NotContains(t, r.why("Hurt"), "aborts")
}

func TestWhyBlamesNoKeyThatIsHeard(t *testing.T) {
	polled := bt.If("Hurt", func(c *bt.Context) bool { return health.Get(c) < 50 })
	for name, flee := range map[string]bt.Node{
		"polled":                idle("Flee").With(polled.Aborts(bt.Both)),
		"observed by a sibling": idle("Flee").With(hurt.Aborts(bt.Both), nodes.Compare(health, ">", 0).Aborts(bt.Both)),
	} {
		t.Run(name, func(t *testing.T) {
			start(t, root(flee, idle("Rest"))).says("Flee", "refused by Hurt").
				wound().says("Flee", "its gate has just opened, and interrupts Rest in the next turn")
		})
	}
}

func TestWhyPromisesNoJumpForAConditionThatReadsTheWorld(t *testing.T) {
	night := false
	dark := bt.If("Dark", func(*bt.Context) bool { return night }, danger)
	r := start(t, root(idle("Sleep").With(dark.Aborts(bt.Both)), idle("Rest")))
	night = true
	assert.Contains(t, r.update(3).why("Sleep"), "Sleep: its gate is open now, but no observed key has changed, so Rest goes on\n")
}

func TestWhySaysWhenASlowObserverIsNextAsked(t *testing.T) {
	slowly := bt.If("Hurt", func(c *bt.Context) bool { return health.Get(c) < 50 }).Interval(time.Second)
	start(t, root(idle("Flee").With(slowly.Aborts(bt.Both)), idle("Rest"))).wound().update(4).
		says("Flee", "its gate is open now, but is not looked at for another 0.6s")
}

// sleeper waits for a key, and has no Observes hook.
type sleeper struct{ Until bt.Key[bool] }

func (s sleeper) Execute(c *bt.Context) bt.Result { return s.Tick(c) }

func (s sleeper) Tick(c *bt.Context) bt.Result {
	if s.Until.Get(c) {
		return bt.Succeeded
	}
	c.WakeAt(bt.Never)
	return bt.InProgress
}

func TestWhyNamesAKeyThatASleepingTaskDoesNotObserve(t *testing.T) {
	start(t, bt.NewTask(sleeper{near}).Named("Lurk")).set(near, true).update(3).
		says("Lurk", "running\n  Lurk reads Near, which it does not observe, so a change there goes unnoticed")
}

func TestWhyNamesAKeyThatAChoiceDoesNotObserve(t *testing.T) {
	calm := func(c *bt.Context) float64 { return float64(health.Get(c)) }
	fear := func(*bt.Context) float64 { return 50 }
	choice := func(o nodes.UtilityOptions) bt.Node {
		return nodes.UtilitySelector("Pick", o, calm, fear).Of(idle("Rest"), idle("Flee"))
	}
	start(t, choice(nodes.UtilityOptions{})).wound().update(3).
		says("Flee", "Pick chose Rest instead\n  Pick: Rest: 10, Flee: 50\n  Pick reads Health, which it does not observe, so a change there goes unnoticed")
	start(t, choice(nodes.UtilityOptions{Observes: []bt.AnyKey{health}})).says("Flee", "Pick chose Rest instead\n  Pick: Rest: 100, Flee: 50")
	start(t, choice(nodes.UtilityOptions{Interval: time.Second})).says("Flee", "Pick chose Rest instead\n  Pick: Rest: 100, Flee: 50")
}

func TestWhyNamesAKeyThatTheGateOfAScoredChildDoesNotObserve(t *testing.T) {
	choice := nodes.UtilitySelector("Pick", nodes.UtilityOptions{}, 1.0, 2.0).Of(idle("Rest"), idle("Flee").With(hurt.Aborts(bt.Both)))
	start(t, choice).wound().update(3).says("Flee", missesHealth+restGoesOn)
}

func TestWhyPromisesNoJumpThatAnotherForestalls(t *testing.T) {
	start(t, root(idle("Flee").With(gate(danger)), idle("Attack").With(gate(target)), idle("Rest"))).
		set(danger, true).set(target, true).
		says("Attack", "its gate has just opened, but Flee outranks it, and is about to start")
	start(t, root(idle("Attack").With(gate(target)), idle("Rest")).With(nodes.IsSet(near).Aborts(bt.Self)), near).
		set(near, false).set(target, true).
		says("Attack", "its gate has just opened, but Root, above it, is aborted first")
}

func TestWhyKnowsThatAChangeReopensAnOpenGate(t *testing.T) {
	watching := nodes.IsSet(health).Aborts(bt.LowerPriority).OnValueChange()
	start(t, root(finish("Flinch", bt.Failed).With(watching), idle("Rest"))).wound().
		says("Flinch", "a key that its gate watches has just changed, which interrupts Rest in the next turn")
}
