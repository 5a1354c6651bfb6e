package conformance

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// The zoo is a small game whose random trees have every node of package nodes. The reference does
// not know most of those, so the zoo is compared with itself. It draws from a PCG, and not from
// rapid, so that a seed means the same game for ever.

var (
	herdKeys = bt.NewSchema()
	alarm    = bt.NewKey[bool](herdKeys, "Alarm")
	rally    = bt.NewKey[nodes.Timer](herdKeys, "Rally")

	zooKeys = bt.NewSchema(herdKeys)
	busy    = bt.NewKey[bool](zooKeys, "Busy")
	food    = bt.NewKey[int](zooKeys, "Food")
	heard   = bt.NewKey[int](zooKeys, "Heard")
	mood    = bt.NewKey(zooKeys, "Mood", 0.3)
	nap     = bt.NewKey(zooKeys, "Nap", 2*tick)
	stamp   = bt.NewKey[time.Duration](zooKeys, "Stamp")
	friend  = bt.NewKey[donburi.Entity](zooKeys, "Friend")
	rest    = bt.NewKey[nodes.Timer](zooKeys, "Rest")
	trick   = bt.NewKey[*bt.Tree](zooKeys, "Trick")
	call    = nodes.NewMessage[int](zooKeys, "Call")
	meet    = nodes.NewMessage[donburi.Entity](zooKeys, "Meet")

	striped = donburi.NewTag().SetName("Striped")
)

type breeder struct {
	*rand.Rand
	nodes int
	annex bool // see annexSeed
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (b *breeder) time() time.Duration { return time.Duration(1+b.IntN(9)) * tick / 2 }

// zooTrees gives the animals' tree, and then those for their slot.
func zooTrees(seed uint64) []*bt.Tree {
	b := &breeder{Rand: rand.New(rand.NewPCG(seed, 1))}
	if seed >= expressionSeed {
		return withExpressions(b.annexTrees())
	}
	if seed >= annexSeed {
		return b.annexTrees()
	}
	inner := bt.MustCompile(zooKeys, b.node(1, false))
	drift := bt.Every(3*tick, "Drift", func(c *bt.Context) { mood.Set(c, c.Rand().Float64()) }).Deviation(tick)
	root := bt.Selector("Zoo").With(drift).Of(
		b.node(2, true), b.node(2, true),
		bt.Parallel("", 1).Of(bt.Call(inner).Map(food, heard), bt.Dynamic(trick)).With(b.decorator(true)),
		b.node(1, true),
	)
	return []*bt.Tree{bt.MustCompile(zooKeys, root), inner, bt.MustCompile(zooKeys, b.node(1, false))}
}

func (b *breeder) node(depth int, gate bool) bt.Node {
	n := b.task()
	if depth > 0 && b.IntN(4) > 0 {
		weights := []bt.Value[float64]{bt.Const(0.5), bt.From(mood), bt.Const(0.1)}
		kinds := []bt.Node{
			bt.Selector(""), bt.Selector(""), bt.Sequence(""), bt.Sequence(""), bt.Parallel("", 2), nodes.Race(""), nodes.IfElse(""),
			nodes.RandomSelector("", weights...), nodes.RandomSequence(""),
			nodes.UtilitySelector("", nodes.UtilityOptions{Interval: oneOf(b.Rand, 0, b.time()), Margin: 0.1}, weights...),
		}
		kind := b.IntN(len(kinds))
		n = kinds[kind].Of(b.node(depth-1, kind < 2), b.node(depth-1, kind < 2), b.node(depth-1, kind < 2))
	}
	for range b.IntN(3) {
		n = n.With(b.decorator(gate))
	}
	b.nodes++
	return n.Named(fmt.Sprint("n", b.nodes))
}

func (b *breeder) task() bt.Node {
	if b.annex && b.IntN(3) == 0 {
		return b.annexTask()
	}
	if b.IntN(2) == 0 {
		return oneOf(b.Rand,
			nodes.Wait(b.time()), nodes.Wait(b.time(), tick), nodes.WaitBlackboardTime(nap), nodes.Idle().With(nodes.TimeLimit(b.time())),
			nodes.WaitForMessage(call, nodes.MessageOptions{Into: heard, Fresh: b.IntN(2) == 0}),
			nodes.WaitForMessage(meet, nodes.MessageOptions{Into: friend}).With(nodes.TimeLimit(b.time())),
			nodes.DoUntilMessage("", call, func(*bt.Context) bt.Result { return bt.InProgress }),
		)
	}
	return oneOf(b.Rand,
		nodes.FinishWithResult(bt.Failed), nodes.SetKey(alarm, true), nodes.CopyKey(food, heard), nodes.ClearKey(alarm),
		nodes.Add(food, 1), nodes.Add(mood, 0.1), nodes.Timestamp(stamp), nodes.Check(b.condition()),
		nodes.Log("hello", nodes.LogOptions{Logger: slog.New(slog.DiscardHandler)}),
		nodes.SetTagCooldown(oneOf(b.Rand, rest, rally), b.time(), nodes.TagCooldownOptions{Extend: b.IntN(2) == 0}),
		nodes.SendMessage(call, bt.From(food), nodes.Recipient{Squad: true}),
		nodes.SendMessage(meet, bt.From(friend), nodes.Recipient{Entity: friend}),
	)
}

func (b *breeder) condition() bt.Decorator {
	hungry, calm := nodes.Compare(food, nodes.Less, 2), nodes.IsSet(alarm).Not()
	return oneOf(b.Rand,
		hungry, calm, nodes.IsSet(friend), nodes.Compare(mood, nodes.Greater, 0.4), nodes.CompareKeys(food, nodes.GreaterOrEqual, heard),
		nodes.And(hungry, calm), nodes.Or(hungry, nodes.IsSet(busy)), nodes.Not(hungry), nodes.HasComponent(striped, friend),
	)
}

func (b *breeder) decorator(gate bool) bt.Decorator {
	waits, follows := bt.None, bt.Self
	if gate && b.IntN(4) > 0 {
		waits, follows = bt.LowerPriority, bt.Both
	}
	if b.annex && b.IntN(2) == 0 {
		return b.annexDecorator(waits)
	}
	switch b.IntN(4) {
	case 0:
		return b.condition().Aborts(follows)
	case 1:
		return oneOf(b.Rand, nodes.Token("Pond", 1), nodes.Token("Pond", 2), nodes.Token(friend, 1), nodes.Cooldown(b.time()),
			nodes.TagCooldown(oneOf(b.Rand, rest, rally), b.time()), nodes.OnMessage(call, heard)).Aborts(waits)
	}
	return oneOf(b.Rand,
		nodes.Chance(0.7), nodes.SetTagCooldownOnExit(rest, b.time()), nodes.TimeLimit(b.time()), nodes.Delay(b.time()),
		nodes.RunLimit(3), nodes.Loop(2), nodes.While(b.condition()), nodes.ForceSuccess(), nodes.ForceFailure(), nodes.Invert(),
		nodes.Hold(busy), nodes.OnExit("", func(c *bt.Context, _ bt.Result) { food.Set(c, 0) }),
	)
}
