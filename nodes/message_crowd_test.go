package nodes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
)

func TestAMailboxOfAnotherSquadGetsAMessageOnce(t *testing.T) {
	s, shared := bt.New(donburi.NewWorld()), bt.NewSchema()
	news := nodes.NewMessage[int](shared, "News")
	newSquad := func(keys *bt.Schema) bt.Squad {
		return s.NewSquad(s.World().Entry(s.World().Create(components.Squad)), keys)
	}
	team, world, tree := newSquad(bt.NewSchema()), newSquad(shared), bt.MustCompile(shared, nodes.Idle())
	agents := []bt.Agent{testkit.Spawn(s, tree), testkit.Spawn(s, tree), testkit.Spawn(s, tree), {}}
	for _, agent := range agents[:2] {
		agent.JoinSquad(team)
		agent.AddSquad(world)
	}

	assert.True(t, nodes.Send(team, news, 1))
	assert.Equal(t, 2, nodes.SendToAll(agents, news, 2))
	assert.Equal(t, 2, news.Get(world).Len())
	assert.Equal(t, 1, news.Get(agents[2]).Len())
}
