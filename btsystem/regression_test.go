package btsystem_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// Corners that are too rare for the property tests to reach in every run.

type byCount struct{}

func (byCount) Observes() []bt.AnyKey               { return []bt.AnyKey{count} }
func (byCount) Reconsider(c *bt.Context, _ int) int { return count.Get(c) }

func (byCount) Next(c *bt.Context, _ int, _ bt.Result) (int, bt.Result) {
	return count.Get(c), bt.InProgress
}

func TestCompositeReconsidersDuringALatentAbort(t *testing.T) {
	run := start(t, bt.NewComposite(byCount{}).Of(bt.NewTask(Sleep{}), idle("Outdated"), idle("Wanted")))
	for child := range 3 {
		count.Set(run.Agent, child)
		run.Update()
	}
	run.Advance(2 * time.Second)
	run.ExpectTrace("22 enter Wanted")
}

type quitter struct{ listener }

func (q quitter) StopListening(c *bt.Context) {
	q.listener.StopListening(c)
	c.Agent().Stop()
}

func TestStoppingAsTheRootIsLeftSilencesEveryGate(t *testing.T) {
	j := &journal{}
	run := start(t, bt.Selector("").Of(
		nodes.Idle().With(bt.NewDecorator(quitter{listener{j}})),
		nodes.Idle().With(bt.NewDecorator(listener{j})),
	))
	run.Update()
	j.expect(t, "start listening", "start listening", "stop listening", "stop listening")
	assert.False(t, run.Agent.State(run.Agent.Root().Children()[1]).Listening)
}

func TestTokenWaiterKeepsItsPlaceWhenASlotChanges(t *testing.T) {
	run := start(t, idle(""))
	tree := treeOf(bt.Selector("").Of(idle("Drink").With(nodes.Token("Well", 1).Aborts(bt.LowerPriority)), bt.Dynamic(slot)))
	holder := spawn(run.System, tree)
	run.Update()
	run.System.Attach(run.Entry, tree)
	slot.Set(run.Agent, treeOf(idle("Queue")))
	run.Advance(2 * step)
	run.ExpectRunning("Queue")
	holder.Detach()
	run.Update()
	run.ExpectRunning("Drink")
}

// grudge counts its refusals in the key that it observes.
type grudge struct{}

func (grudge) Observes() []bt.AnyKey    { return []bt.AnyKey{count} }
func (grudge) Check(c *bt.Context) bool { return count.Get(c) > 1_000_000 }
func (grudge) Refused(c *bt.Context)    { count.Set(c, count.Get(c)+1) }

func TestHookThatWritesItsOwnKeyCannotHangAWatch(t *testing.T) {
	run := start(t, bt.Selector("").Of(idle("Never").With(bt.NewDecorator(grudge{}).Aborts(bt.LowerPriority)), idle("Calm")))
	run.Advance(2 * step)
	run.ExpectTrace("1 enter Calm")
}

func TestGateThatOpensDuringADelayIsNotPassedOver(t *testing.T) {
	run := start(t, bt.Selector("").Of(
		bt.Selector("").With(nodes.Delay(2*step)).Of(
			idle("High").With(nodes.IsSet(flag).Aborts(bt.Both)),
			idle("Low").With(nodes.IsSet(count).Aborts(bt.Both)),
		),
		idle("Rest"),
	))
	run.Advance(3 * step)
	count.Set(run.Agent, 1)
	run.Update()
	flag.Set(run.Agent, true)
	run.Advance(time.Second)
	run.ExpectTrace("3 enter Rest", "4 exit Rest aborted", "6 enter High")
}

func TestAGateThatSucceededListensIfItsSelectorIsMadeToFail(t *testing.T) {
	run := start(t, bt.Selector("").Of(
		bt.Selector("").With(nodes.ForceFailure()).Of(nodes.ClearKey(flag).Named("Answer").With(nodes.IsSet(flag).Aborts(bt.LowerPriority))),
		idle("Calm"),
	))
	flag.Set(run.Agent, true)
	run.Update()
	run.ExpectTrace("1 enter Answer", "1 exit Answer succeeded", "1 enter Calm")
	flag.Set(run.Agent, true)
	run.Update()
	run.ExpectTrace("2 exit Calm aborted", "2 enter Answer", "2 exit Answer succeeded", "2 enter Calm")
}
