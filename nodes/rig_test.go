package nodes_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

const step = 100 * time.Millisecond

var (
	schema = bt.NewSchema()
	Go     = bt.NewKey(schema, "Go", true)
	Flag   = bt.NewKey[bool](schema, "Flag")
	Count  = bt.NewKey[int](schema, "Count")
	Limit  = bt.NewKey[int](schema, "Limit")
	X      = bt.NewKey[float64](schema, "X")
	Y      = bt.NewKey[float64](schema, "Y")
	Text   = bt.NewKey[string](schema, "Text")
	Rest   = bt.NewKey[time.Duration](schema, "Rest")
	Spot   = bt.NewKey[donburi.Entity](schema, "Spot")
	Items  = bt.NewKey[[]int](schema, "Items")
	Tag    = bt.NewKey[nodes.Timer](schema, "Tag")

	bodyTag = donburi.NewTag("RigBody")
)

// rig runs agents at 100 ms an update, and records what their named nodes do.
type rig struct {
	t      *testing.T
	world  donburi.World
	system *bt.System
	tree   *bt.Tree
	agent  bt.Agent // the first
	names  map[donburi.Entity]string
	update int
	lines  []string
}

func newRig(t *testing.T, root bt.Node) *rig {
	t.Helper()
	return newRigWith(t, schema, root)
}

func newRigWith(t *testing.T, keys *bt.Schema, root bt.Node) *rig {
	t.Helper()
	r := untraced(t, keys, root)
	r.system.Trace(r.record)
	return r
}

func untraced(t *testing.T, keys *bt.Schema, root bt.Node) *rig {
	t.Helper()
	tree, err := bt.Compile(keys, root, bt.CompileOptions{Name: "Test"})
	require.NoError(t, err)
	r := &rig{t: t, world: donburi.NewWorld(), tree: tree, names: map[donburi.Entity]string{}}
	r.system = bt.New(r.world, bt.Options{Seed: 1})
	r.agent = r.spawn("")
	return r
}

// spawn adds an agent whose lines in the trace start with a name.
func (r *rig) spawn(name string) bt.Agent {
	entity := r.world.Create(bodyTag)
	r.names[entity] = name
	return r.system.Attach(r.world.Entry(entity), r.tree)
}

func (r *rig) record(e bt.Event) {
	if (e.Kind != bt.EventEnter && e.Kind != bt.EventExit) || !e.Place.HasName() {
		return
	}
	line := fmt.Sprintf("%d %s%s", r.update, r.names[e.Agent.Entity()], e.Place.Name())
	if e.Kind == bt.EventExit {
		line += " " + e.Result.String()
	}
	r.lines = append(r.lines, line)
}

func (r *rig) run(updates int) *rig {
	for range updates {
		r.update++
		r.system.Update(step)
	}
	return r
}

// expect checks the lines since the last call: "3 A" is an entry, "4 A failed" an exit.
func (r *rig) expect(lines ...string) {
	r.t.Helper()
	assert.Equal(r.t, lines, r.lines)
	r.lines = nil
}

// entries takes the names of the nodes entered since the last call.
func (r *rig) entries() []string {
	var names []string
	for _, line := range r.lines {
		if words := strings.Fields(line); len(words) == 2 {
			names = append(names, words[1])
		}
	}
	r.lines = nil
	return names
}

func (r *rig) decorator(node string) *bt.Place { return r.agent.Tree().Find(node).Decorators()[0] }

func (r *rig) expectAsleep() {
	r.t.Helper()
	r.run(2)
	assert.Zero(r.t, r.system.Stats().Awake, "agents awake")
}

func steps(n int) time.Duration { return time.Duration(n) * step }

func work(name string, updates int) bt.Node { return nodes.Wait(steps(updates)).Named(name) }
func pass(name string) bt.Node              { return nodes.FinishWithResult(bt.Succeeded).Named(name) }
func fail(name string) bt.Node              { return nodes.FinishWithResult(bt.Failed).Named(name) }
func stay(name string) bt.Node              { return nodes.Idle().Named(name) }

// once runs a node one time, as the only child of Top, and then idles.
func once(n bt.Node) bt.Node {
	return bt.Sequence("").Of(bt.Sequence("Top").With(nodes.ForceSuccess()).Of(n), nodes.Idle())
}

// guarded aborts a node when Go is cleared, and enters it again when Go is set.
func guarded(n bt.Node) bt.Node {
	return bt.Selector("").Of(bt.Sequence("").With(nodes.IsSet(Go).Aborts(bt.Both)).Of(n), nodes.Idle())
}

// orIdle idles when a node fails.
func orIdle(n bt.Node) bt.Node { return bt.Selector("").Of(n, nodes.Idle()) }

func passes(t *testing.T, keys *bt.Schema, condition bt.Decorator, set func(bt.Agent)) bool {
	t.Helper()
	r := newRigWith(t, keys, stay("A").With(condition))
	set(r.agent)
	return len(r.run(1).entries()) > 0
}
