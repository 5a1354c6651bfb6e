package nodes_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

var bomb = bt.Every(0, "", func(c *bt.Context) {
	if Flag.Get(c) {
		Flag.Set(c, false)
		panic("broken")
	}
})

func (r *rig) explode(a bt.Agent) {
	Flag.Set(a, true)
	assert.Panics(r.t, func() { r.run(1) })
}

// keep saves an agent, and gives the function that loads it over one.
func (r *rig) keep(a bt.Agent) func(over bt.Agent) {
	options := btsave.Options{SameEntities: true, Trees: []*bt.Tree{r.tree}}
	data, err := btsave.SaveAgent(a, options)
	require.NoError(r.t, err)
	return func(over bt.Agent) {
		_, err := btsave.LoadAgent(r.system, over.Entry(), data, options)
		require.NoError(r.t, err)
	}
}

func (r *rig) holders() (count int) {
	for a := range r.system.Agents() {
		if p := a.Tree().Find("A"); p != nil && a.State(p).Entered {
			count++
		}
	}
	return count
}

func TestEndingsWithNoExitHookGiveTheTokenBack(t *testing.T) {
	for name, end := range map[string]func(r *rig, waiter bt.Agent){
		"panic":             func(r *rig, _ bt.Agent) { r.explode(r.agent) },
		"panic and restart": func(r *rig, _ bt.Agent) { r.explode(r.agent); r.agent.Restart() },
		"loaded over":       func(r *rig, waiter bt.Agent) { r.keep(waiter)(r.agent) },
		"given up":          func(r *rig, _ bt.Agent) { r.agent.Pause(); nodes.GiveUpTokens(r.agent) },
	} {
		r, b, _ := lineUp(t, attack(100, bomb, oneToken()))
		end(r, b)
		assert.Equal(t, []string{"c.A"}, r.run(2).entries(), name)
		assert.Equal(t, 1, r.holders(), name)
	}
}

func TestLoadingAHolderOverItselfKeepsTheLineMoving(t *testing.T) {
	r, _, _ := lineUp(t, attack(5, oneToken()))
	r.keep(r.agent)(r.agent)
	assert.Equal(t, []string{"c.A", "b.A", "A"}, r.run(15).entries())
}

func TestALoadOrAnEditLeavesNoMoreHoldersThanTheSize(t *testing.T) {
	edit := func(r *rig, root bt.Node) {
		r.system.Reload(r.tree, bt.MustCompile(schema, root, bt.CompileOptions{Name: "Test"}))
	}
	for name, c := range map[string]struct {
		root  bt.Node
		upset func(r *rig, b bt.Agent)
	}{
		"a holder's copy": {attack(100, oneToken()), func(r *rig, b bt.Agent) { r.keep(r.agent)(b) }},
		"a smaller size": {
			attack(100, nodes.Token("melee", 3).Aborts(bt.LowerPriority)),
			func(r *rig, _ bt.Agent) { edit(r, attack(100, oneToken())) },
		},
		"a new token": {attack(100), func(r *rig, _ bt.Agent) { edit(r, attack(100, oneToken())); r.run(1) }},
	} {
		r := newRig(t, c.root)
		b := r.spawn("b.")
		r.spawn("c.")
		c.upset(r.run(2), b)
		assert.Equal(t, 1, r.run(1).holders(), name)
		assert.Equal(t, 1, r.run(150).holders(), name)
	}
}

func TestWaitersThatGetNoTurnsAreOvertaken(t *testing.T) {
	yield := func(c *bt.Context) bt.Result { c.EndTurn(); return bt.Succeeded }
	for _, mode := range []bt.AbortMode{bt.None, bt.LowerPriority} {
		r := newRig(t, bt.Selector("").Of(
			bt.Sequence("A").With(nodes.Token("door", 1).Aborts(mode)).Of(bt.Do("", yield), bt.Do("", yield)), bt.Do("", yield)))
		r.agent.TakeTurn(time.Second)
		for i := range 20 {
			r.spawn(fmt.Sprint(i, ".")).TakeTurn(time.Second) // joins the line, and is then left on another floor
		}
		for range 12 {
			r.agent.TakeTurn(time.Second)
		}
		assert.GreaterOrEqual(t, tally(r.entries())["A"], 4, mode)
	}
}

func TestALineThatTakesTurnsByHandKeepsItsOrder(t *testing.T) {
	r := newRig(t, attack(1, oneToken()))
	for i := range 9 {
		r.spawn(fmt.Sprint(i, "."))
	}
	for range 100 {
		for a := range r.system.Agents() {
			a.TakeTurn(time.Second)
		}
	}
	runs := tally(r.entries())
	require.Len(t, runs, 10)
	for name, count := range runs {
		assert.InDelta(t, runs["A"], count, 1, name)
	}
}

func TestAWaiterThatIsSwitchedOffOrFrozenIsPassedOver(t *testing.T) {
	r, _, c := lineUp(t, attack(100, oneToken()))
	c.SetEnabled(r.tree.Find("A"), false)
	r.agent.Detach()
	assert.Equal(t, []string{"b.A"}, r.run(1).entries())

	r, _, c = lineUp(t, bt.Selector("").Of(work("A", 100).With(nodes.Token("melee", 1)), nodes.Wait(steps(3))))
	c.SetTimeScale(0)
	r.agent.Detach()
	assert.Equal(t, []string{"b.A"}, r.run(5).entries())
}

func TestManyTokensAreHandedOverInOrder(t *testing.T) {
	const size = 50
	r := newRig(t, attack(2, nodes.Token("melee", size).Aborts(bt.LowerPriority)))
	for i := range 10*size - 1 {
		r.spawn(fmt.Sprint(i, "."))
	}
	for range 100 {
		require.LessOrEqual(t, r.run(1).holders(), size)
	}
	runs := tally(r.entries())
	require.Len(t, runs, 10*size)
	for name, count := range runs {
		assert.InDelta(t, 4.5, count, 0.5, name)
	}
}

func TestGoCanAskWhetherATokenIsFree(t *testing.T) {
	r := newRig(t, attack(100, nodes.Token(Spot, 1).Aborts(bt.Both)))
	b, wall := r.spawn("b."), r.world.Create(bodyTag)
	assert.True(t, nodes.TokenIsFree(b, "", wall, 1))
	Spot.Set(r.agent, wall)
	r.run(1)
	assert.False(t, nodes.TokenIsFree(b, "", wall, 1))
	assert.True(t, nodes.TokenIsFree(b, "", wall, 2))
	assert.True(t, nodes.TokenIsFree(b, "melee", donburi.Null, 1))
}
