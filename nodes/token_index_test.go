package nodes_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// brawl is a crowd whose members reserve spots, lose interest, flee and restart at random.
func brawl(t *testing.T, seed uint64, between func(*rig, []bt.Agent)) []string {
	r := newRig(t, bt.Selector("").Of(
		stay("").With(nodes.IsSet(Flag).Aborts(bt.Both)),
		nodes.Wait(steps(4), steps(3)).Named("A").With(nodes.IsSet(Go).Aborts(bt.Both), nodes.Token(Spot, 2).Aborts(bt.Both)),
		nodes.Wait(steps(20), steps(20)),
	))
	spots, agents := r.world.CreateMany(2, bodyTag), []bt.Agent{r.agent}
	for i := range 11 {
		agents = append(agents, r.spawn(fmt.Sprint(i, ".")))
	}
	random, idleFor := rand.New(rand.NewPCG(seed, 0)), map[donburi.Entity]int{}
	for range 300 {
		switch agent := agents[random.IntN(len(agents))]; random.IntN(8) {
		case 0:
			Flag.Set(agent, random.IntN(3) == 0)
		case 1:
			Go.Set(agent, random.IntN(3) > 0)
		case 2:
			agent.Restart()
		case 3, 4:
			Spot.Set(agent, spots[random.IntN(2)])
		}
		between(r, agents)
		r.run(1)
		for _, spot := range spots {
			running, waiting := 0, 0
			for _, agent := range agents {
				switch {
				case Spot.Get(agent) != spot:
				case agent.State(r.tree.Find("A")).Entered:
					running++
				case Go.Get(agent) && !Flag.Get(agent):
					waiting++
				}
			}
			if idleFor[spot]++; running == 2 || waiting == 0 {
				idleFor[spot] = 0
			}
			require.LessOrEqual(t, running, 2, "seed %d", seed)
			require.LessOrEqual(t, idleFor[spot], 12, "seed %d: a wanted token lay free for longer than the patience", seed)
		}
	}
	return r.lines
}

func TestTokensInABrawl(t *testing.T) {
	for seed := range uint64(10) {
		plain := brawl(t, seed, func(*rig, []bt.Agent) {})
		require.Greater(t, len(plain), 100)
		var snapshot bt.Snapshot
		require.Equal(t, plain, brawl(t, seed, func(r *rig, _ []bt.Agent) {
			require.NoError(t, r.system.Snapshot(&snapshot))
			require.NoError(t, r.system.Restore(&snapshot, nil))
		}), "seed %d, with the index rebuilt in each update", seed)
		require.Equal(t, plain, brawl(t, seed, func(_ *rig, agents []bt.Agent) {
			for _, agent := range agents {
				agent.Recheck()
			}
		}), "seed %d, polled", seed)
	}
}
