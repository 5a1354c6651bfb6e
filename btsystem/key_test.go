package btsystem_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
)

type route []int

func (r route) Equal(to route) bool { return slices.Equal(r, to) }
func (r route) Clone() route        { return slices.Clone(r) }

// changesFrom counts the changes that an agent hears of when it is given the values in turn.
func changesFrom[T any](t *testing.T, values ...T) (changes int) {
	schema := bt.NewSchema()
	key := bt.NewKey[T](schema, "Key")
	run := bttest.New(t, bt.MustCompile(schema, idle("")))
	run.System.Trace(func(bt.Event) { changes++ })
	for _, v := range values {
		key.Set(run.Agent, v)
	}
	return changes
}

func TestWhatCountsAsAChange(t *testing.T) {
	type plain struct {
		small bool
		x     float64
		name  string
	}
	assert.Equal(t, 2, changesFrom(t, 0, 1, 1, 2))
	assert.Equal(t, 1, changesFrom(t, math.NaN(), -math.NaN()))
	assert.Equal(t, 2, changesFrom(t, plain{true, math.NaN(), "ab"}, plain{true, math.NaN(), string([]byte("ab"))}, plain{}))
	assert.Equal(t, 2, changesFrom(t, route{1}, route{1}, route{2}), "by its Equal method")
	assert.Equal(t, 2, changesFrom(t, []int{1}, []int{1}), "without one, every write")
}

func TestKeyAccessAllocatesNothing(t *testing.T) {
	run := start(t, idle(""))
	agent := run.Agent
	assert.Zero(t, testing.AllocsPerRun(100, func() { count.Set(agent, count.Get(agent)+1000) }))
}

func TestChildSchemaExtendsItsParents(t *testing.T) {
	extra := bt.NewSchema()
	ammo := bt.NewKey(extra, "Ammo", 6)
	child := bt.NewSchema(board, extra)
	bt.NewKey(child, "Flag", true)

	run := bttest.New(t, bt.MustCompile(child, bt.Call(treeOf(reacting()))))
	run.Update()
	run.ExpectRunning("Alert")
	assert.Equal(t, 6, ammo.Get(run.Agent))
	assert.False(t, flag.Get(spawn(run.System, treeOf(idle("")))), "the parent keeps its default")

	bt.NewKey[string](extra, "Count")
	_, err := bt.Compile(child, idle(""))
	assert.ErrorContains(t, err, `key "Count" is declared as int and as string`)
}

type aiming struct {
	At    bt.AnyValue
	Speed float64
	Path  []int
}

func (aiming) Execute(*bt.Context) bt.Result { return bt.Succeeded }

type updating struct{ aiming }

func (updating) Update(*bt.Context) bt.Result { return bt.Succeeded }

func TestAKeyIsAValueAndPropertiesDescribeTheirNode(t *testing.T) {
	assert.Equal(t, "aiming: at $Whom, speed 1.5", treeOf(bt.NewTask(aiming{whom, 1.5, []int{1}})).Root().Description())
	_, err := bt.Compile(board, bt.NewTask(updating{aiming{At: whom}}))
	assert.ErrorContains(t, err, "Update is nearly the hook Tick")
}

type heading struct{ degrees int }

func (h heading) Equal(to heading) bool { return h.degrees%360 == to.degrees%360 }

func TestAnEqualMethodAllocatesNothingForAKeyThatAFileDeclares(t *testing.T) {
	declared, key := bt.NewSchema(), bt.NewKey[heading](bt.NewSchema(), "Heading")
	_, err := declared.Declare("Heading", heading{})
	assert.NoError(t, err)
	agent := spawn(start(t, idle("")).System, bt.MustCompile(declared, idle("")))
	assert.Zero(t, testing.AllocsPerRun(100, func() { key.Set(agent, heading{key.Get(agent).degrees + 1}) }))
}
