package editing

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btdebug"
	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

func TestRollbackKeepsAReload(t *testing.T) {
	r := newRig(nodes.Wait(time.Second))
	a := r.spawn()
	r.run(1)
	var snapshot bt.Snapshot
	require.NoError(t, r.brains.Snapshot(&snapshot))
	second, third := bt.MustCompile(keys, nodes.Wait(2*time.Second)), bt.MustCompile(keys, nodes.Wait(3*time.Second))
	r.brains.Reload(r.tree, second)
	require.NoError(t, r.brains.Restore(&snapshot, nil))
	r.brains.Reload(second, third)
	require.True(t, a.Tree() == third, "the agent missed the second edit")
}

func TestAnEqualReloadWakesNobody(t *testing.T) {
	r := newRig(nodes.Idle())
	r.spawn()
	r.run(1)
	r.brains.Reload(r.tree, bt.MustCompile(keys, nodes.Idle()))
	r.run(1)
	require.Zero(t, r.brains.Stats().Awake)
}

func TestAnEditedDefaultReachesKeysThatStillHoldTheOldOne(t *testing.T) {
	load := func(rest string) *bt.Tree {
		text := "keys: {Rest: {type: duration, default: " + rest + "}}\ntrees: {T: {type: Wait, time: $Rest}}"
		library, err := treefile.NewRegistry().Load(fstest.MapFS{"t.yaml": {Data: []byte(text)}}, "t.yaml")
		require.NoError(t, err)
		return library.MustTree("T")
	}
	rest := func(a bt.Agent) bt.Key[time.Duration] {
		untyped, _ := a.Tree().Schema().Key("Rest")
		key, _ := bt.As[time.Duration](untyped)
		return key
	}
	r := newRig(nodes.Idle())
	r.tree = load("1s")
	plain, lazy := r.spawn(), r.spawn()
	rest(lazy).Set(lazy, time.Minute)
	r.run(1)
	r.brains.Reload(r.tree, load("5s"))
	require.Equal(t, 5*time.Second, rest(plain).Get(plain))
	require.Equal(t, time.Minute, rest(lazy).Get(lazy))
}

// reopen saves an agent with one key, and loads it into a game whose key of that name has another type.
func reopen[Old, New any](t *testing.T, value Old) New {
	before, after := bt.NewSchema(), bt.NewSchema()
	old, fresh := bt.NewKey[Old](before, "Skill"), bt.NewKey[New](after, "Skill")
	world := donburi.NewWorld()
	brains, entity := bt.New(world), world.Create(body)
	old.Set(brains.Attach(world.Entry(entity), bt.MustCompile(before, nodes.Idle())), value)
	data, err := btsave.Save(brains, btsave.Options{SameEntities: true})
	require.NoError(t, err)
	require.NoError(t, btsave.Load(brains, data, btsave.Options{SameEntities: true, Trees: []*bt.Tree{bt.MustCompile(after, nodes.Idle())}}))
	a, _ := brains.Agent(entity)
	return fresh.Get(a)
}

func TestASaveSurvivesRenamingOrMovingAGoType(t *testing.T) {
	type Rank struct{ Level int }
	type Grade struct{ Level int }
	require.Equal(t, Grade{7}, reopen[Rank, Grade](t, Rank{7}))
}

func TestASaveSurvivesWideningAKey(t *testing.T) {
	require.InDelta(t, 2.0, reopen[int, float64](t, 2), 0)
}

type worded struct{ text string }

func (worded) Execute(*bt.Context) bt.Result { return bt.InProgress }
func (w worded) Describe() string            { return w.text }

func TestWordingDoesNotChangeTheChecksum(t *testing.T) {
	sum := func(text string) uint64 {
		r := newRig(bt.NewTask(worded{text}))
		r.spawn()
		r.run(1)
		sum, err := btsave.Checksum(r.brains, r.options())
		require.NoError(t, err)
		return sum
	}
	require.Equal(t, sum("walks"), sum("marche"))
}

type diary struct{ text strings.Builder }
type diarist struct{}

func (d diarist) Execute(c *bt.Context, m *diary) bt.Result { return d.Tick(c, m) }
func (diarist) Tick(_ *bt.Context, m *diary) bt.Result      { m.text.WriteString("x"); return bt.InProgress }

func TestBoxedMemoryStaysPutWhenASlotSwitches(t *testing.T) {
	schema := bt.NewSchema()
	slot := bt.NewKey[*bt.Tree](schema, "Slot")
	r := newRig(nodes.Idle())
	r.tree = bt.MustCompile(schema, bt.Parallel("", 0).Of(bt.NewTask(diarist{}), bt.Dynamic(slot)))
	slot.Set(r.spawn(), bt.MustCompile(schema, nodes.Idle()))
	require.NotPanics(t, func() { r.run(3) })
}

func TestWhyNamesAKeyThatIsReadButNotObserved(t *testing.T) {
	hurt := bt.If("Hurt", func(c *bt.Context) bool { return want.Get(c) && count.Get(c) > 3 }, want)
	r := newRig(bt.Selector("").Of(nodes.Idle().Named("Flee").With(hurt.Aborts(bt.Both)), nodes.Idle()))
	a := r.spawn()
	r.run(1)
	count.Set(a, 5)
	r.run(100)
	why := btdebug.Why(a, r.tree.Find("Flee"))
	require.NotContains(t, why, "in the next turn")
	require.Contains(t, why, "Count")
}
