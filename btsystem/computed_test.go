package btsystem_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
	"github.com/yohamta/donburi"
)

var (
	sum      = bt.Computed("Count + Other", func(c *bt.Context) int { return count.Get(c) + other.Get(c) }, count, other)
	bodySize = bt.Computed("size", func(c *bt.Context) int { return body.GetValue(c.Entry()) })

	inner  = bt.NewSchema()
	amount = bt.NewKey[int](inner, "Amount")
)

// rig is one agent in a system of its own.
type rig struct {
	bt.Agent
	system *bt.System
}

func rigOf(root bt.Node) rig {
	s := bt.New(donburi.NewWorld())
	return rig{spawn(s, treeOf(root)), s}
}

// next runs an update, and gives the name of the task that then runs.
func (r rig) next() string {
	r.system.Update(step)
	p := r.Root()
	for i := 0; i < len(p.Children()); i++ {
		if child := p.Children()[i]; r.State(child).Entered {
			p, i = child, -1
		}
	}
	return p.Name()
}

func (r rig) grow(size int) { body.SetValue(r.system.World().Entry(r.Entity()), size) }

func alertWhile(d bt.Decorator) bt.Node {
	return bt.Selector("").Of(idle("Alert").With(d.Aborts(bt.Both)), idle("Calm"))
}

// alertAbove calls a subtree that is alert while the value is above 2.
func alertAbove(v bt.Value[int]) bt.Node {
	subtree := bt.MustCompile(inner, alertWhile(nodes.Compare(amount, ">", 2)))
	return bt.Call(subtree).Map(amount, v)
}

func TestAComputedMappingIsLiveThroughASquad(t *testing.T) {
	r := rigOf(alertAbove(sum))
	shared := bt.NewSchema()
	bt.NewKey[int](shared, "Other")
	squad := r.system.NewSquad(r.system.World().Entry(r.system.World().Create(body)), shared)
	r.JoinSquad(squad)
	count.Set(r.Agent, 2)
	assert.Equal(t, "Calm", r.next())
	r.next()
	assert.Zero(t, r.system.Stats().Awake)

	other.Set(squad, 1)
	assert.Equal(t, "Alert", r.next())
	assert.Equal(t, 3, sum.Get(r.Agent))
	condition := r.Root().Children()[0].Decorators()[0]
	assert.Equal(t, []bt.AnyKey{count, other}, condition.Keys())
	assert.False(t, condition.Traits().Polled)
}

func TestAMappingThatReadsTheWorldIsPolled(t *testing.T) {
	r := rigOf(alertAbove(bodySize))
	assert.Equal(t, "Calm", r.next())
	r.grow(3)
	assert.Equal(t, "Alert", r.next())
	assert.True(t, r.Root().Children()[0].Decorators()[0].Traits().Polled)
}

func TestAnIntervalSpacesThePolls(t *testing.T) {
	big := bt.Computed("big", func(c *bt.Context) bool { return bodySize.Get(c) > 2 })
	r := rigOf(alertWhile(nodes.If(big).Interval(3 * step)))
	r.next()
	r.grow(3)
	assert.Equal(t, []string{"Calm", "Calm", "Alert"}, []string{r.next(), r.next(), r.next()})
	assert.Equal(t, 3*step, r.Root().Children()[0].Decorators()[0].Traits().Interval)
}

// untilAbove is written as a game would have before Values could be computed.
type untilAbove struct{ Size bt.Value[int] }

func (u untilAbove) Observes() []bt.AnyKey { return []bt.AnyKey{u.Size.Key()} }

func (u untilAbove) Describe() string {
	if u.Size.Key() == nil {
		return time.Duration(u.Size.Get(nil)).String()
	}
	return u.Size.Key().Name()
}

func (u untilAbove) Execute(c *bt.Context) bt.Result { return u.Tick(c) }

func (u untilAbove) Tick(c *bt.Context) bt.Result {
	if *u.Size.Key().Peek(c).(*int) > 2 {
		return bt.Succeeded
	}
	c.WakeAt(bt.Never)
	return bt.InProgress
}

func TestATaskThatSleepsOnItsValuesKeyIsWoken(t *testing.T) {
	for _, size := range []bt.Value[int]{sum, bodySize} {
		r := rigOf(bt.Sequence("").Of(bt.NewTask(untilAbove{size}), idle("Done")))
		r.next()
		assert.Equal(t, "untilAbove", r.next())
		assert.Equal(t, "untilAbove: "+size.String()[1:], r.Root().Children()[0].Description())
		count.Set(r.Agent, 3)
		r.grow(3)
		assert.Equal(t, "Done", r.next(), size)
	}
}

func TestAComputedMappingIsReadOnly(t *testing.T) {
	writer := bt.MustCompile(inner, nodes.Add(amount, 1))
	between := bt.MustCompile(board, bt.Call(writer).Map(amount, count))
	testkit.Refuses(t, board, bt.Call(between).Map(count, sum), `it maps key "Count" to $(Count + Other), which is read-only, but Add`)

	hidden := bt.MustCompile(inner, once("Write", func(c *bt.Context) { amount.Set(c, 1) }))
	r := rigOf(bt.Call(hidden).Map(amount, sum))
	defer func() { assert.ErrorContains(t, recover().(error), `key "Amount" is read-only here`) }()
	r.next()
}

func TestGetForGivesTheExtraVariableWithoutAllocating(t *testing.T) {
	scaled := bt.ComputedFor("it * Count", func(c *bt.Context, it int) int { return it * count.Get(c) }, count)
	var got [3]int
	boxed, four := any(new(7)), bt.Const(4)
	r := rigOf(once("Read", func(c *bt.Context) {
		got = [3]int{bt.GetFor(c, scaled, 5), bt.GetFor(c, scaled, boxed), bt.GetFor(c, four, 5)}
	}))
	count.Set(r.Agent, 2)
	assert.Zero(t, testkit.Allocations(func() { r.system.Update(step) }))
	assert.Equal(t, [3]int{10, 14, 4}, got)
}
