package chaos

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btdebug"
	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
)

var (
	games    = flag.Uint64("games", 30, "how many games to play")
	onlyGame = flag.Int("game", -1, "play only the game with this seed, and log its trees")
)

var twins = map[string]func(*game){
	"saved and loaded": (*game).saveAndLoad,
	"rolled back":      (*game).rollBack,
	"reloaded":         (*game).reload,
	"woken":            (*game).wakeAll,
	"watched":          (*game).explainAll,
}

func TestTwinsAgree(t *testing.T) {
	for seed := range *games {
		if *onlyGame >= 0 {
			seed = uint64(*onlyGame)
			t.Log(randomTrees(seed))
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			want := newGame(t, seed, load(t, seed)).play((*game).checkTokens)
			for name, interrupt := range twins {
				twin := newGame(t, seed, load(t, seed))
				if name != "woken" || !twin.hasBudget { // a needless turn is part of the budget (rule 39)
					compare(t, name, want, twin.play(interrupt))
				}
			}
		})
		if *onlyGame >= 0 {
			break
		}
	}
}

func compare(t *testing.T, twin string, want, got []string) {
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			before := strings.Join(want[max(0, i-12):i], "\n")
			t.Errorf("the twin that is %s parts at line %d, after\n%s\nwant %s\ngot  %s", twin, i, before, want[i], got[i])
			return
		}
	}
	require.Len(t, got, len(want), twin)
}

// checkTokens compares the Badges that are entered with their Tokens' sizes, and with the count that they keep.
func (g *game) checkTokens() {
	type group struct {
		name   string
		entity donburi.Entity
	}
	holders, worn := map[group][]bt.Agent{}, 0
	var visit func(a bt.Agent, p *bt.Place)
	visit = func(a bt.Agent, p *bt.Place) {
		if !a.State(p).Entered {
			return
		}
		for _, d := range p.Decorators() {
			if d.Type() != "Badge" {
				continue
			}
			worn++
			m, _ := bt.MemoryOf[badgeMemory](a, d)
			id := group{d.Property("group").(string), m.Entity}
			if (id.name != "" || g.world().Valid(id.entity)) && !slices.Contains(holders[id], a) {
				holders[id] = append(holders[id], a)
				require.LessOrEqual(g.t, len(holders[id]), d.Property("size"), "holders of %v", id)
			}
		}
		for _, child := range p.Children() {
			visit(a, child)
		}
	}
	for a := range g.system.Agents() {
		visit(a, a.Root())
	}
	require.Equal(g.t, worn, bt.Local[badgesWorn](g.system).count)
}

func (g *game) living() []bool {
	alive := make([]bool, len(g.entities))
	for id, e := range g.entities {
		alive[id] = g.world().Valid(e)
	}
	return alive
}

func (g *game) saveAndLoad() {
	data, err := btsave.Save(g.system, g.options())
	require.NoError(g.t, err)
	alive := g.living()
	g.newWorld()
	clear(g.entities)
	for id := range slices.Backward(alive) { // so that no entity is what it was
		if alive[id] {
			g.entities[id] = g.world().Create(body)
		}
	}
	require.NoError(g.t, btsave.Load(g.system, data, g.options()))
}

// rollBack plays a wrong future first.
func (g *game) rollBack() {
	var snapshot bt.Snapshot
	require.NoError(g.t, g.system.Snapshot(&snapshot))
	before, alive, lines, pocket := slices.Clone(g.entities), g.living(), len(g.trace), g.pocket
	for wrong := range uint64(2) {
		g.round(1000 + uint64(lines) + wrong)
	}
	for _, born := range g.entities[len(before):] {
		g.system.Remove(born)
	}
	g.entities = slices.Clone(before)
	for id, e := range before {
		if alive[id] && !g.world().Valid(e) {
			g.entities[id] = g.world().Create(body)
		}
	}
	require.NoError(g.t, g.system.Restore(&snapshot, func(e donburi.Entity) donburi.Entity {
		if id := slices.Index(before, e); id >= 0 {
			return g.entities[id]
		}
		return e
	}))
	g.trace, g.pocket = g.trace[:lines], pocket
}

func (g *game) reload() {
	if len(g.trace)%4 == 0 { // loading takes longer than all else
		old := g.library
		g.library = load(g.t, g.seed)
		for _, name := range slices.Concat(agentTrees, slotTrees) {
			g.system.Reload(old.MustTree(name), g.library.MustTree(name))
		}
	}
}

func (g *game) wakeAll() {
	for a := range g.system.Agents() {
		a.Recheck()
	}
}

func (g *game) explainAll() {
	for a := range g.system.Agents() {
		for _, child := range a.Root().Children() {
			require.NotEmpty(g.t, btdebug.Why(a, child))
		}
	}
}
