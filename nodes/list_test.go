package nodes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
)

func TestListsAreNeverSharedByAccident(t *testing.T) {
	r := newRig(t, stay("A"))
	first, second := r.agent, r.spawn("")
	given := append(make([]int, 0, 8), 1, 2, 3)
	Items.Set(first, given)
	bt.DeleteItem(first, Items, 0)
	bt.AppendItem(first, Items, 4)
	assert.Equal(t, []int{1, 2, 3, 0}, given[:4], "the game's slice")

	Items.Set(second, Items.Get(first)[1:])
	bt.DeleteItem(first, Items, 0)
	assert.Equal(t, []int{3, 4}, Items.Get(second), "another agent's")

	// The agent leaves its storage behind, and the next one takes that over.
	r.system.Attach(first.Entry(), bt.MustCompile(schema, stay("B")))
	bt.AppendItem(r.spawn(""), Items, 9)
	assert.Equal(t, []int{3, 4}, Items.Get(first))
}

func TestMistakesWithTheLaterOptions(t *testing.T) {
	for fields, problem := range map[string]string{
		"type: Push, list: Count, value: 1":                     "which is no list",
		"type: Push, list: Items, value: 1.5":                   "1.5",
		"type: Pop, list: Items, into: Flag":                    `the items of "Items" have type int, but Flag has type bool`,
		"type: Wait, updates: 2, deviation: 1s":                 "it counts updates",
		decorated("type: ForEach, in: Items, into: X"):          "give them the same type",
		decorated("type: Loop, count: forever, at-once: true"):  "give it a count",
		decorated("type: RunLimit, counts-on: sometimes"):       "sometimes",
		decorated("type: Resume, aborts: self"):                 "it has no condition",
		"type: Idle, services: [{type: Meter, key: X, min: 2}]": "its min is more than its max",
	} {
		_, err := loadTree(fields)
		assert.ErrorContains(t, err, problem, fields)
	}
}

func TestTheLaterOptionsAllocateNothingOnceWarm(t *testing.T) {
	keys := bt.NewSchema(schema)
	noise := nodes.LimitMessages(keys, nodes.NewMessage[int](keys, "Noise"), nodes.MessageLimits{TTL: steps(3)})
	loud := nodes.Where(noise, "loud", func(c *bt.Context, it int) bool { return it > Count.Get(c) }, Count)
	own := bt.NewSchema(keys)
	deck := bt.NewKey(own, "Deck", []int{1, 2, 3})
	deal := bt.MustCompile(own, bt.Sequence("").Of(
		nodes.Push(deck, bt.From(Count)).With(nodes.LoopAtOnce(3)), work("", 1), nodes.CopyKey(Items, deck), nodes.Pop(deck),
	))
	r := untraced(t, keys, guarded(bt.Parallel("", 0).With(nodes.Resume()).Of(
		bt.Call(deal).Fresh().With(nodes.Loop(nodes.Forever)),
		nodes.WaitForMessage(noise, nodes.MessageOptions{Where: loud}).With(nodes.Loop(nodes.Forever)),
		nodes.UtilitySelector("", nodes.UtilityOptions{}, 1.0, 2.0).With(nodes.Loop(nodes.Forever)).Of(
			nodes.WaitUpdates(2).With(nodes.ForEach(Items, Limit)),
			work("", 2).With(nodes.OnMessageWith(noise, nodes.OnMessageOptions{Restart: true, Where: loud})),
		),
	)))
	updates := 0
	assert.Zero(t, testkit.Allocations(func() {
		n := updates % 200
		Go.Set(r.agent, n%13 != 12)
		Count.Set(r.agent, n%4)
		nodes.Send(r.agent, noise, n%3)
		r.run(1)
		updates++
	}))
	assert.Len(t, Items.Get(r.agent), 6, "each call starts with three cards")
}
