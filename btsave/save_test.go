package btsave

import (
	"os"
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func saved(t testing.TB, g *game) []byte {
	data, err := Save(g.System, g.options())
	require.NoError(t, err)
	return data
}

func checksum(t *testing.T, g *game) uint64 {
	sum, err := Checksum(g.System, g.options())
	require.NoError(t, err)
	return sum
}

func timeLeft(a bt.Agent) time.Duration {
	left, _ := a.Timer(a.Root().Children()[len(a.Root().Children())-1].Children()[0].Children()[0])
	return left.Round(time.Millisecond)
}

func assertGoesOnAsMidGame(t *testing.T, data []byte) {
	original, loaded := midGame(), newGame(5)
	require.NoError(t, Load(loaded.System, data, loaded.options()))
	assert.Empty(t, loaded.trace)
	assert.Equal(t, 1300*time.Millisecond, timeLeft(loaded.agent(0)))
	assert.Equal(t, loaded.belongings(), pockets.Get(loaded.agent(0)))
	assert.Equal(t, original.play(100), loaded.play(100))
	for _, g := range []*game{original, loaded} {
		alarm.Set(g.agent(1), true)
		assert.Equal(t, []string{"109 0 Hide", "109 1 Hide"}, g.play(1)[:2])
		g.Remove(g.entities[3])
		assert.False(t, target.IsSet(g.agent(2)))
	}
}

func TestLoadGoesOnInMidTask(t *testing.T) { assertGoesOnAsMidGame(t, saved(t, midGame())) }

func TestFormat1AlwaysLoads(t *testing.T) {
	data, err := os.ReadFile("testdata/format-1.save")
	require.NoError(t, err)
	assertGoesOnAsMidGame(t, data)
}

func TestLoadIntoARunningSystemKeepsHandles(t *testing.T) {
	g := midGame()
	first, data := g.agent(0), saved(t, g)
	want := g.play(50)
	g.agent(2).Detach()
	require.NoError(t, Load(g.System, data, g.options()))
	assert.Equal(t, first, g.agent(0))
	assert.Equal(t, want, g.play(50))
}

func TestLoadingOverAnAgentLeavesNothingOfIt(t *testing.T) {
	laterKeys := bt.NewSchema()
	mood := bt.NewKey[int](laterKeys, "Mood")
	first, later := bt.MustCompile(bt.NewSchema(), nodes.Idle()), bt.MustCompile(laterKeys, nodes.Idle())
	g := newGame(0)
	entry, o := g.World().Entry(g.entities[0]), g.options()
	one, err := SaveAgent(g.Attach(entry, first), o)
	require.NoError(t, err)
	all := saved(t, g)

	o.Trees = []*bt.Tree{later}
	agent := g.Attach(entry, later)
	mood.Set(agent, 1)
	require.NoError(t, Load(g.System, all, o))
	assert.Zero(t, mood.Get(g.agent(0)))

	mood.Set(g.agent(0), 1)
	agent, err = LoadAgent(g.System, entry, one, o)
	require.NoError(t, err)
	assert.Zero(t, mood.Get(agent))
}

func TestOneAgentKeepsItsOwnClock(t *testing.T) {
	g := midGame()
	data, err := SaveAgent(g.agent(0), g.options())
	require.NoError(t, err)
	for _, updates := range []int{0, 500} {
		other := newGame(2)
		other.play(updates)
		entry := other.World().Entry(other.entities[0])
		_, err = LoadAgent(other.System, entry, data, other.options())
		require.ErrorContains(t, err, "in the squad")
		require.ErrorContains(t, Load(other.System, data, other.options()), "use LoadAgent")

		other.NewSquad(other.World().Entry(other.entities[3]), shared)
		agent, err := LoadAgent(other.System, entry, data, other.options())
		require.NoError(t, err)
		assert.Equal(t, 1300*time.Millisecond, timeLeft(agent))
		assert.Empty(t, other.play(12))
		assert.Len(t, other.play(1), 1)
	}
}

func TestSaveFromBeforeAnEditLoads(t *testing.T) {
	g := newGame(1)
	o := g.options()
	o.Trees[0] = bt.MustCompile(keys, guardRoot(nodes.Idle().Named("Follow").With(nodes.IsSet(target))))
	require.NoError(t, Load(g.System, saved(t, midGame()), o))
	assert.Equal(t, []string{"9 2 Follow"}, g.play(1))
	assert.Equal(t, 1200*time.Millisecond, timeLeft(g.agent(0)))
}

func TestChecksumFollowsTheStateAlone(t *testing.T) {
	g, peer := midGame(), newGame(9)
	require.NoError(t, Load(peer.System, saved(t, g), peer.options()))
	var snapshot bt.Snapshot
	require.NoError(t, peer.Snapshot(&snapshot))
	peer.play(30)
	assert.NotEqual(t, checksum(t, g), checksum(t, peer))
	require.NoError(t, peer.Restore(&snapshot, nil))
	peer.agent(0).Recheck()
	assert.Equal(t, checksum(t, g), checksum(t, peer))
	target.Set(peer.agent(2), peer.entities[0])
	assert.NotEqual(t, checksum(t, g), checksum(t, peer))
}

type leaky struct{}

func (leaky) Execute(_ *bt.Context, m *struct{ inner struct{ done chan int } }) bt.Result {
	m.inner.done = make(chan int)
	return bt.InProgress
}

func TestWhatCannotBeSavedIsNamed(t *testing.T) {
	g := midGame()
	target.Set(g.agent(0), g.World().Create(body))
	_, err := Save(g.System, g.options())
	require.ErrorContains(t, err, `tree "Guard": key "Target": `)
	require.ErrorContains(t, err, "has no id in Options.ID")

	g = newGame(0)
	g.Attach(g.World().Entry(g.entities[0]), bt.MustCompile(keys, bt.Sequence("Root").Of(bt.NewTask(leaky{}))))
	g.play(1)
	_, err = Save(g.System, g.options())
	require.ErrorContains(t, err, `node "Root/leaky": field inner: field done: a chan int cannot be saved`)
}

func TestBadSavesLeaveTheWorldUntouched(t *testing.T) {
	g := midGame()
	good := saved(t, g)
	g.play(3)
	before := saved(t, g)
	refuse := func(data []byte, o Options, cause string) {
		t.Helper()
		require.ErrorContains(t, Load(g.System, data, o), cause)
	}
	for i := range good {
		refuse(good[:i], g.options(), "save")
		flipped := slices.Clone(good)
		flipped[i] ^= 0x10
		refuse(flipped, g.options(), "save")
	}
	refuse([]byte("KINOME\x00\x02 from the future"), g.options(), "format 2")
	refuse([]byte("format: 1\ntrees: {}"), g.options(), "not a Kinome save")
	refuse(seal([]byte("\xa1\x03\x9a\x7f\xff\xff\xff")), g.options(), "corrupted") // two billion agents, it says

	o := g.options()
	o.Trees = o.Trees[1:]
	refuse(good, o, `tree "Guard"; add it to Options.Trees`)
	o = g.options()
	o.Entity = func(uint64) (donburi.Entity, bool) { return donburi.Null, false }
	refuse(good, o, "has no entity in Options.Entity")
	assert.Equal(t, before, saved(t, g))
}

func TestAHugeSeatIsClosedUp(t *testing.T) {
	f, err := unseal(saved(t, midGame()))
	require.NoError(t, err)
	f.Records[len(f.Records)-1].Seat = 1 << 31
	assertGoesOnAsMidGame(t, seal(must(toCBOR.Marshal(f))))
}

func TestEntitiesMustBeMappedSoundly(t *testing.T) {
	g := midGame()
	_, err := Save(g.System, Options{ID: func(donburi.Entity) (uint64, bool) { return 0, true }})
	require.ErrorContains(t, err, "both have id 0")

	for range 1000 {
		target.Set(g.agent(0), g.World().Create(body))
	}
	unmapped, err := Save(g.System, Options{})
	require.NoError(t, err)
	o := Options{Trees: g.options().Trees}
	require.ErrorContains(t, Load(g.System, unmapped, o), "set Options.SameEntities")
	o.SameEntities = true
	require.ErrorContains(t, Load(newGame(0).System, unmapped, o), "is not in the world")
	require.NoError(t, Load(g.System, unmapped, o))
}

func TestRefusedLoadsLeakNoTrees(t *testing.T) {
	data, g := saved(t, midGame()), newGame(0)
	var first weak.Pointer[bt.Tree]
	for i := range 200 {
		o := g.options()
		o.Trees[1] = bt.MustCompile(keys, nodes.Idle().Named("Errand"))
		o.Entity = func(id uint64) (donburi.Entity, bool) { return g.entities[id], id != 0 }
		if i == 0 {
			first = weak.Make(o.Trees[1])
		}
		require.Error(t, Load(g.System, data, o))
	}
	runtime.GC()
	assert.True(t, first.Value() == nil)
	runtime.KeepAlive(g)
}
