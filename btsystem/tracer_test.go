package btsystem_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func (j *journal) event(e bt.Event) {
	by := "the game"
	if e.By != nil {
		by = e.By.Name()
	}
	switch e.Kind {
	case bt.EventEnter:
		j.say("enter", e.Place.Name())
	case bt.EventExit:
		j.say("exit", e.Place.Name(), e.Result)
	case bt.EventRefuse:
		j.say("refuse", e.Place.Name(), "by", by)
	case bt.EventAbort:
		j.say("abort", e.Place.Name(), "by", by)
	case bt.EventWrite:
		j.say("write", e.Key, "by", by)
	}
}

func TestTracerSaysWhoDidWhat(t *testing.T) {
	j := &journal{}
	run := start(t, bt.Selector("Top").Of(
		idle("Alert").With(nodes.IsSet(count).Not().Named("Never"), nodes.IsSet(flag).Aborts(bt.Both).Named("Alarm")),
		bt.Sequence("Calm").Of(nodes.SetKey(other, 1).Named("Note"), idle("Rest")),
	))
	cancel := run.System.Trace(j.event)
	run.Update()
	j.expect(t, "enter Top", "refuse Alert by Alarm", "enter Calm", "enter Note", "write Other by Note", "exit Note succeeded", "enter Rest")

	flag.Set(run.Agent, true)
	flag.Set(run.Agent, true)
	run.Update()
	j.expect(t, "write Flag by the game", "abort Calm by Alarm", "exit Rest aborted", "exit Calm aborted", "enter Alert")

	run.Agent.Restart()
	j.expect(t, "abort Top by the game", "exit Alert aborted", "exit Top aborted")

	cancel()
	cancel()
	run.Update()
	j.expect(t)
	assert.Contains(t, run.Trace(), "3 enter Alert", "other tracers stay")
}

func TestTracerCancelsItselfInMidEvent(t *testing.T) {
	run := start(t, bt.Sequence("Top").Of(idle("Rest")))
	j, calls := &journal{}, 0
	var cancel func()
	cancel = run.System.Trace(func(bt.Event) { calls++; cancel() })
	run.System.Trace(j.event)
	run.Update()
	assert.Equal(t, 1, calls)
	j.expect(t, "enter Top", "enter Rest")
}
