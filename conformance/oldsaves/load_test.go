package oldsaves

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/nodes"
)

var release = flag.String("release", "", "write the saves of this release into testdata, beside those of earlier ones")

// The town's entities, by the ids that they have in a save.
const (
	guild = iota
	firstTrader
	secondTrader
	slowTrader
	pausedTrader
	theWalker
	thePatroller
	theWorker
	theHoarder
	population
)

// savedGame is what the town keeps of one moment, and the traces on which its saves went on.
type savedGame struct {
	Poses  []pose
	Whole  save
	Agents []save // from firstTrader on
}

type save struct {
	Data  []byte
	Trace []string
}

type town struct {
	*bt.System
	entities []donburi.Entity
	trace    []string
}

// newTown makes other entities first, so that ids in a save are not those of the world.
func newTown(t *testing.T, others int, poses []pose) *town {
	w := donburi.NewWorld()
	w.CreateMany(others, body)
	g := &town{System: bt.New(w, bt.Options{Seed: 3}), entities: w.CreateMany(population, body)}
	for id, p := range poses {
		body.SetValue(g.entry(id), p)
	}
	g.Trace(func(e bt.Event) {
		if e.Place != nil && e.Place.HasName() && e.Kind == bt.EventExit {
			g.log(g.id(e.Agent.Entity()), e.Place.Name(), " ", e.Result)
		}
	})
	t.Cleanup(func() {
		for a := range g.Agents() {
			a.Detach() // ends background work
		}
	})
	return g
}

func (g *town) entry(id int) *donburi.Entry { return g.World().Entry(g.entities[id]) }
func (g *town) id(e donburi.Entity) int     { return slices.Index(g.entities, e) }

func (g *town) agent(id int) bt.Agent {
	a, _ := g.Agent(g.entities[id])
	return a
}

func (g *town) log(id int, parts ...any) {
	g.trace = append(g.trace, fmt.Sprint(g.Updates(), " #", id, " ", fmt.Sprint(parts...)))
}

func (g *town) options() btsave.Options {
	return btsave.Options{
		Trees: trees, Squads: []*bt.Schema{guildKeys},
		ID:     func(e donburi.Entity) (uint64, bool) { return uint64(g.id(e)), g.id(e) >= 0 },
		Entity: func(id uint64) (donburi.Entity, bool) { return g.entities[id], true },
	}
}

// goOn plays for three seconds, and gives what happened and how things ended.
func (g *town) goOn() []string {
	g.trace = nil
	for update := range 30 {
		switch update {
		case 2:
			g.agent(pausedTrader).Resume()
			alarm.Set(g.agent(firstTrader), true)
		case 5:
			btecs.Finish(g.System, g.entities[theWorker], digging, bt.Succeeded)
			nodes.Send(g.agent(secondTrader), done, true)
		}
		g.Update(step)
	}
	for a := range g.Agents() {
		id := g.id(a.Entity())
		g.log(id, fmt.Sprintf("%.3f at %v", body.GetValue(a.Entry()), a.Now()))
		if id != theHoarder {
			g.log(id, fmt.Sprintf("%v %v %v %v %.3f", coins.Get(a), heard.Get(a), next.Get(a), g.id(nearest.Get(a)), spot.Get(a)))
			g.log(id, nodes.TimeLeft(a, rest), " ", nodes.TimeLeft(a, rally), " ", orders.Get(a).Len(), " ", meet.Get(a).Len())
		}
	}
	return g.trace
}

func (g *town) assertHoardIsWhole(t *testing.T) {
	a := g.agent(theHoarder)
	want := opaque(a)
	for name, value := range hoard(g.entities[theWalker]) {
		want[hoardKey(a, name)] = value
	}
	for key, value := range want {
		assert.Equal(t, value, reflect.ValueOf(key.Peek(a)).Elem().Interface(), key.Name())
	}
}

func loadWhole(t *testing.T, game *savedGame) *town {
	g := newTown(t, 7, game.Poses)
	g.entry(theWorker).AddComponent(digging)
	_, err := btsave.Loader{Options: g.options(), Strict: true}.Load(g.System, game.Whole.Data)
	require.NoError(t, err)
	return g
}

func loadOne(t *testing.T, game *savedGame, id int) *town {
	g := newTown(t, 2, game.Poses)
	g.entry(theWorker).AddComponent(digging)
	g.NewSquad(g.entry(guild), guildKeys)
	_, _, err := btsave.Loader{Options: g.options(), Strict: true}.LoadAgent(g.System, g.entry(id), game.Agents[id-firstTrader].Data)
	require.NoError(t, err)
	return g
}

func TestSavesOfEarlierReleasesLoadWhole(t *testing.T) {
	if *release != "" {
		writeSaves(t, "testdata/"+*release+".json")
	}
	files, err := os.ReadDir("testdata")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(strings.TrimSuffix(file.Name(), ".json"), func(t *testing.T) {
			text, err := os.ReadFile("testdata/" + file.Name())
			require.NoError(t, err)
			var game savedGame
			require.NoError(t, json.Unmarshal(text, &game))

			whole := loadWhole(t, &game)
			whole.assertHoardIsWhole(t)
			assert.Equal(t, game.Whole.Trace, whole.goOn())
			loadOne(t, &game, theHoarder).assertHoardIsWhole(t)
			for i, one := range game.Agents {
				assert.Equal(t, one.Trace, loadOne(t, &game, firstTrader+i).goOn(), "agent %d alone", firstTrader+i)
			}
		})
	}
}

// midGame has every node in mid-run, a holder and waiters for each token, and messages under way.
func midGame(t *testing.T) *town {
	g := newTown(t, 0, []pose{firstTrader: {At: dmath.Vec2{X: 9, Y: 3}}})
	squad := g.NewSquad(g.entry(guild), guildKeys)
	for id := firstTrader; id < population; id++ {
		a := g.Attach(g.entry(id), trees[1+max(id-pausedTrader, 0)])
		if id != theHoarder {
			friend.Set(a, g.entities[firstTrader])
			job.Set(a, errand)
		}
		if id <= slowTrader {
			a.JoinSquad(squad)
		}
	}
	for name, value := range hoard(g.entities[theWalker]) {
		hoardKey(g.agent(theHoarder), name).Assign(g.agent(theHoarder), value)
	}
	for key, value := range opaque(g.agent(theHoarder)) {
		key.Assign(g.agent(theHoarder), value)
	}
	g.agent(slowTrader).SetTimeScale(0.5)
	g.agent(secondTrader).SetInterval(2)
	for update := range 6 {
		if update == 3 {
			for _, visitor := range g.entities[:3] {
				nodes.Send(g.agent(firstTrader), meet, visitor)
			}
			nodes.Send(squad, orders, 11)
			nodes.Send(g.agent(pausedTrader), orders, 12)
			g.agent(pausedTrader).Pause()
		}
		g.Update(step)
	}
	return g
}

// writeSaves is run with the code of a release, once. It never replaces a file.
func writeSaves(t *testing.T, path string) {
	require.NoFileExists(t, path)
	g := midGame(t)
	var game savedGame
	var err error
	game.Whole.Data, err = btsave.Save(g.System, g.options())
	require.NoError(t, err)
	for id := range population {
		game.Poses = append(game.Poses, body.GetValue(g.entry(id)))
	}
	game.Whole.Trace = loadWhole(t, &game).goOn()
	for id := firstTrader; id < population; id++ {
		data, err := btsave.SaveAgent(g.agent(id), g.options())
		require.NoError(t, err)
		game.Agents = append(game.Agents, save{Data: data})
		game.Agents[id-firstTrader].Trace = loadOne(t, &game, id).goOn()
	}
	text, err := json.MarshalIndent(game, "", " ")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, append(text, '\n'), 0o600))
}
