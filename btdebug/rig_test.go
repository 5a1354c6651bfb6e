package btdebug_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

const step = 100 * time.Millisecond

var (
	keys    = bt.NewSchema()
	danger  = bt.NewKey[bool](keys, "Danger")
	target  = bt.NewKey[bool](keys, "Target")
	near    = bt.NewKey[bool](keys, "Near")
	health  = bt.NewKey[int](keys, "Health", 100)
	job     = bt.NewKey[*bt.Tree](keys, "Job")
	someone = donburi.NewTag()
)

func idle(name string) bt.Node { return nodes.Idle().Named(name) }

func wait(name string) bt.Node { return nodes.Wait(time.Second).Named(name) }

func finish(name string, r bt.Result) bt.Node { return nodes.FinishWithResult(r).Named(name) }

// game is a task of which nothing is known.
func game(name string) bt.Node {
	return bt.Do(name, func(*bt.Context) bt.Result { return bt.InProgress })
}

func gate(key bt.AnyKey) bt.Decorator { return nodes.IsSet(key).Aborts(bt.Both) }

func root(children ...bt.Node) bt.Node { return bt.Selector("Root").Of(children...) }

// slowToStop runs for ever, and takes two updates over an abort.
type slowToStop struct{}

func (slowToStop) Execute(*bt.Context, *int) bt.Result { return bt.InProgress }

func (slowToStop) Abort(_ *bt.Context, ticksLeft *int) bt.Result {
	*ticksLeft = 2
	return bt.InProgress
}

func (slowToStop) Tick(c *bt.Context, ticksLeft *int) bt.Result {
	if *ticksLeft--; c.Aborting() && *ticksLeft <= 0 {
		return bt.Aborted
	}
	return bt.InProgress
}

func slow(name string) bt.Node { return bt.NewTask(slowToStop{}).Named(name) }

func spawn(tree *bt.Tree) bt.Agent {
	world := donburi.NewWorld()
	return bt.New(world).Attach(world.Entry(world.Create(someone)), tree)
}

type rig struct {
	bt.Agent
	t *testing.T
}

// start gives an agent that has had one update, with the keys set.
func start(t *testing.T, top bt.Node, set ...bt.Key[bool]) rig {
	r := rig{spawn(bt.MustCompile(keys, top)), t}
	for _, key := range set {
		key.Set(r.Agent, true)
	}
	return r.update(1)
}

func (r rig) update(times int) rig {
	for range times {
		r.System().Update(step)
	}
	return r
}

func (r rig) set(key bt.Key[bool], on bool) rig {
	key.Set(r.Agent, on)
	return r
}

func (r rig) says(path, want string) rig {
	r.t.Helper()
	p := r.Tree().Find(path)
	require.NotNil(r.t, p, path)
	assert.Equal(r.t, p.Name()+": "+want, btdebug.Why(r.Agent, p))
	return r
}
