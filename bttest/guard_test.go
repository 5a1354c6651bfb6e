package bttest_test

import (
	"testing"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/nodes"
	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
)

var (
	keys   = bt.NewSchema()
	Danger = bt.NewKey[bool](keys, "Danger")

	Guard = bt.MustCompile(keys, bt.Selector("").Of(
		nodes.Idle().Named("Flee").With(nodes.IsSet(Danger).Aborts(bt.Both)),
		nodes.Wait(time.Second).Named("Rest"),
	))
)

func TestGuardFleesFromDanger(t *testing.T) {
	run := bttest.New(t, Guard)
	run.Update()
	run.ExpectRunning("Rest")

	Danger.Set(run.Agent, true)
	run.Update()
	run.ExpectRunning("Flee")
	run.ExpectTrace("1 enter Rest", "2 exit Rest aborted", "2 enter Flee")
}

func TestGuardGolden(t *testing.T) {
	run := bttest.New(t, Guard)
	run.Advance(2500 * time.Millisecond)
	Danger.Set(run.Agent, true)
	run.Advance(time.Second)
	run.ExpectGolden("testdata/guard.trace")
}

var Health = donburi.NewComponentType[int]()

func heal(c *bt.Context) bt.Result {
	health := Health.Get(c.Entry())
	if *health += 10; *health < 100 {
		return bt.InProgress
	}
	return bt.Succeeded
}

func TestHeal(t *testing.T) {
	tree := bt.MustCompile(keys, bt.Do("Heal", heal))
	run := bttest.New(t, tree, bttest.Options{Components: []donburi.IComponentType{Health}})
	Health.SetValue(run.Entry, 70)
	run.Advance(300 * time.Millisecond)
	run.ExpectResult("Heal", bt.Succeeded)
	assert.GreaterOrEqual(t, Health.GetValue(run.Entry), 100)
}
