package btsave

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

var hunter = bt.MustCompile(keys, bt.Selector("Hunter").Of(
	nodes.Idle().Named("Hunt").With(nodes.IsSet(target).Aborts(bt.Both)), nodes.Idle().Named("Calm")))

// hunting has agent 0 hunt entity 1, perhaps with a squad on entity 2.
func hunting(inSquad bool) *game {
	g := newGame(0)
	agent := g.Attach(g.World().Entry(g.entities[0]), hunter)
	if inSquad {
		agent.JoinSquad(g.NewSquad(g.World().Entry(g.entities[2]), keys))
	}
	target.Set(agent, g.entities[1])
	g.play(1)
	return g
}

func (g *game) optionsWithout(dropped uint64) Options {
	o := g.options()
	o.Trees = append(o.Trees, hunter)
	o.Entity = func(id uint64) (donburi.Entity, bool) {
		if id == dropped {
			return donburi.Null, true
		}
		return g.entities[id], true
	}
	return o
}

func TestObserversHearOfADroppedEntity(t *testing.T) {
	for _, inSquad := range []bool{false, true} {
		g := newGame(0)
		require.NoError(t, Load(g.System, saved(t, hunting(inSquad)), g.optionsWithout(1)))
		assert.Equal(t, []string{"2 0 Calm"}, g.play(1), "in a squad: %v", inSquad)
	}
}

func TestObserversHearOfADroppedSquad(t *testing.T) {
	original, g := hunting(true), newGame(0)
	data, err := SaveAgent(original.agent(0), original.options())
	require.NoError(t, err)
	_, err = LoadAgent(g.System, g.World().Entry(g.entities[0]), data, g.optionsWithout(2))
	require.NoError(t, err)
	assert.Equal(t, []string{"1 0 Calm"}, g.play(1))
}

type awaitAlarm struct{}

func (awaitAlarm) Observes() []bt.AnyKey             { return []bt.AnyKey{alarm} }
func (a awaitAlarm) Execute(c *bt.Context) bt.Result { return a.Tick(c) }

func (awaitAlarm) Tick(c *bt.Context) bt.Result {
	if alarm.Get(c) {
		return bt.Succeeded
	}
	c.WakeAt(bt.Never)
	return bt.InProgress
}

func TestLoadedTaskNoticesThatItsSquadHasMovedOn(t *testing.T) {
	g, tree := newGame(0), bt.MustCompile(keys, bt.Sequence("").Of(bt.NewTask(awaitAlarm{}), nodes.Idle().Named("Run")))
	o, entry, squad := g.options(), g.World().Entry(g.entities[0]), g.NewSquad(g.World().Entry(g.entities[2]), shared)
	o.Trees = []*bt.Tree{tree}
	g.Attach(entry, tree).JoinSquad(squad)
	g.play(1)
	data, err := SaveAgent(g.agent(0), o)
	require.NoError(t, err)
	alarm.Set(squad, true)
	_, err = LoadAgent(g.System, entry, data, o)
	require.NoError(t, err)
	assert.Equal(t, []string{"2 0 Run"}, g.play(1))
}
