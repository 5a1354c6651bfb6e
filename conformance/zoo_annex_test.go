package conformance

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

// From this seed on, a zoo also has lists, resuming, the options of messages and the like.
// The earlier seeds keep their games, and so their pinned hash.
const annexSeed = 1 << 20

var (
	annexKeys = bt.NewSchema(zooKeys)
	crumbs    = bt.NewKey(annexKeys, "Crumbs", []int{1, 2, 3})
	flock     = bt.NewKey[[]donburi.Entity](annexKeys, "Flock")
	fear      = bt.NewKey[float64](annexKeys, "Fear")
	_         = nodes.LimitMessages(annexKeys, call, nodes.MessageLimits{TTL: 4 * tick})
	_         = nodes.LimitMessages(annexKeys, meet, nodes.MessageLimits{KeepLatest: true})
)

// annexTrees is zooTrees for those seeds.
func (b *breeder) annexTrees() []*bt.Tree {
	b.annex = true
	inner := bt.MustCompile(annexKeys, b.node(2, false))
	meter := spatial.Meter(fear, spatial.MeterOptions{While: bt.From(alarm), Rise: bt.Const(1.7), Fall: bt.Const(0.9)}).Interval(2 * tick)
	needs := nodes.UtilitySelector("", nodes.UtilityOptions{Margin: 0.1}, bt.Const(0.5), bt.From(fear), bt.From(mood))
	root := bt.Selector("Zoo").With(meter).Of(
		b.node(1, true).With(nodes.IsSet(alarm).Aborts(bt.Both)),
		b.node(2, true).With(b.resume()),
		needs.Of(b.node(1, true), b.node(1, true), b.node(1, true)).With(b.decorator(true), b.resume()),
		bt.Parallel("", 1).Of(bt.Call(inner).Map(food, 1).Map(crumbs, []int{2, 0}).Fresh(), bt.Dynamic(trick).Map(heard, 2).Fresh()).With(b.resume()),
	)
	return []*bt.Tree{bt.MustCompile(annexKeys, root), inner, bt.MustCompile(annexKeys, b.node(1, false))}
}

func (b *breeder) resume() bt.Decorator {
	return nodes.Resume(oneOf(b.Rand, nodes.ResumeOptions{}, nodes.ResumeOptions{Within: bt.Const(b.time())}, nodes.ResumeOptions{ResetOn: friend}))
}

func loudCall() bt.Value[bool] {
	return nodes.Where(call, "it > Food", func(c *bt.Context, it int) bool { return it > food.Get(c) }, food)
}

func (b *breeder) annexTask() bt.Node {
	return oneOf(b.Rand,
		nodes.Push(crumbs, bt.From(heard)), nodes.Pop(crumbs, food), nodes.Remove(crumbs, bt.From(food)), nodes.Push(flock, bt.From(friend)),
		nodes.WaitUpdates(1+b.IntN(3)), nodes.WaitForMessage(call, nodes.MessageOptions{Into: heard, Where: loudCall()}),
	)
}

// annexDecorator gives at-once only to a Loop: a ForEach that pushes onto its own list would fill every turn.
func (b *breeder) annexDecorator(waits bt.AbortMode) bt.Decorator {
	return oneOf(b.Rand,
		b.resume(), nodes.LoopAtOnce(3), nodes.ForEach(crumbs, heard), nodes.ForEach(flock, friend).Aborts(waits),
		nodes.OnMessageWith(call, nodes.OnMessageOptions{Into: heard, Restart: true, Where: oneOf(b.Rand, loudCall(), bt.Const(true))}).Aborts(waits),
		nodes.RunLimitWith(2, nodes.RunLimitOptions{CountsOn: []bt.Result{bt.Succeeded}, PerCall: true}).Aborts(waits),
		nodes.CooldownWith(b.time(), nodes.CooldownSettings{Deviation: bt.Const(tick), StartsLocked: true}).Aborts(waits),
		nodes.RandomDelay(b.time(), tick), nodes.RandomTimeLimit(b.time(), tick),
	)
}

func annexLine(a bt.Agent) string {
	return fmt.Sprint(" ", crumbs.Get(a), len(flock.Get(a)), math.Float64bits(fear.Get(a)))
}
