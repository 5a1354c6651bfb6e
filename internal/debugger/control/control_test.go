package control

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/nodes"
)

var (
	body = donburi.NewTag()
	keys = bt.NewSchema()
	slot = bt.NewKey[*bt.Tree](keys, "Slot")
)

func compile(name string, root bt.Node) *bt.Tree {
	return bt.MustCompile(keys, root, bt.CompileOptions{Name: name})
}

func watched(tree *bt.Tree, agents int) *Control {
	world := donburi.NewWorld()
	system := bt.New(world)
	for _, e := range world.CreateMany(agents, body) {
		system.Attach(world.Entry(e), tree)
	}
	AllowRewind(system, func() Restore { return func() func(donburi.Entity) donburi.Entity { return nil } })
	c := New(system, nil)
	c.Watch(true)
	return c
}

func (c *Control) play(frames int) {
	for range frames {
		c.Observe()
		if !c.Holding() {
			c.system.Update(time.Second)
		}
	}
}

func TestABreakpointHoldsInEveryKindOfCall(t *testing.T) {
	nap := compile("Nap", bt.Sequence("").Of(nodes.Wait(time.Second), nodes.Wait(time.Second)))
	alias := compile("Alias", bt.Call(nap))
	lookAlike := bt.Sequence("").Of(nodes.Wait(time.Second), nodes.Wait(time.Second))
	c := watched(compile("Main", bt.Sequence("").Of(lookAlike, bt.Call(nap), bt.Call(alias), bt.Dynamic(slot), nodes.Idle())), 1)
	a, _ := c.Agent(1)
	slot.Set(a, nap)
	c.SetStops([]Stop{{On: OnEnter, Tree: "Nap", Steps: []int{1}}})
	var hits []int
	for c.play(20); c.Hit() != nil; c.play(20) {
		hits = append(hits, c.Hit().At.Update)
		c.Resume()
	}
	require.Equal(t, []int{4, 6, 8}, hits)
}

func TestToolsShareAPauseButEndOnlyTheirOwn(t *testing.T) {
	inspector := watched(compile("Main", nodes.Idle()), 1)
	link := New(inspector.system, nil)
	inspector.Pause()
	require.True(t, link.Holding())
	link.Release()
	require.True(t, inspector.Holding())
	require.NotNil(t, inspector.Recorder())
	inspector.Close()
	require.False(t, link.Holding())
	require.Nil(t, link.Recorder())
}

func TestThePastIsBoundedAndFinestAtItsEnd(t *testing.T) {
	c := watched(compile("Main", nodes.Idle()), 200)
	c.play(2000)
	require.LessOrEqual(t, len(c.moments)+len(c.spare), mostAgentCopies/200*3/2)
	for _, update := range []int{1999, 1900, 0} {
		require.NoError(t, c.Rewind(update))
		require.Equal(t, update, c.system.Updates())
	}
	require.NoError(t, c.Rewind(1500))
	require.InDelta(t, 1480, c.system.Updates(), 20)
}

func TestTheCrowdSaysWhatKeepsAgentsAwake(t *testing.T) {
	never := func(*bt.Context) bool { return false }
	march := bt.Do("March", func(*bt.Context) bt.Result { return bt.InProgress })
	for want, root := range map[string]bt.Node{
		"":      nodes.Wait(time.Hour).With(nodes.IsSet(slot).Not().Aborts(bt.Self)),
		"March": march,
		"Spied": bt.Selector("").Of(nodes.Idle().With(bt.If("Spied", never).Aborts(bt.Both)), nodes.Idle()),
		"Sniff": nodes.Idle().With(bt.Every(0, "Sniff", func(*bt.Context) {})),
	} {
		c := watched(compile("Main", root), 3)
		c.play(3)
		wakers := ""
		for _, w := range c.Crowd(record.Census{Tree: "Main"}, &Stopwatch{}).Awake {
			wakers += w.Name
			require.Equal(t, c.system.Stats().Awake, w.Agents)
		}
		require.Equal(t, want, wakers)
	}
}

func TestACrowdWithVariousTreesInASlotIsCountedWhole(t *testing.T) {
	beat := func(name string) *bt.Tree {
		return compile(name, bt.Do(name+" walk", func(*bt.Context) bt.Result { return bt.InProgress }))
	}
	east, west := beat("East"), beat("West")
	c := watched(compile("Main", bt.Sequence("Patrol").Of(bt.Dynamic(slot))), 3)
	for i, tree := range []*bt.Tree{east, east, west} {
		a, _ := c.Agent(record.ID(i + 1))
		slot.Set(a, tree)
	}
	c.play(3)
	for within, agents := range map[string]int{"East": 2, "West": 1} {
		crowd := c.Crowd(record.Census{Tree: "Main", Within: within}, &Stopwatch{})
		call := crowd.Tree.Root.Children[0]
		require.Equal(t, within, call.Subtree)
		require.Equal(t, 3, crowd.Counts[call.Index].Now)
		require.Equal(t, agents, crowd.Counts[call.Children[0].Index].Now)
		require.Len(t, crowd.Awake, 2)
		require.Equal(t, []int{2, 1}, []int{crowd.Awake[0].Agents, crowd.Awake[1].Agents})
		require.ElementsMatch(t, []int{call.Index, call.Children[0].Index}, []int{crowd.Awake[0].Index, crowd.Awake[1].Index})
	}
}
