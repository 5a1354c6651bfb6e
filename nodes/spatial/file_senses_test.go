package spatial_test

import (
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

type WorthData struct{ Points int }

var Worth = donburi.NewComponentType[WorthData]()

// startFile runs a tree from a file that knows the components Wolf, Dead and Worth.
func startFile(t *testing.T, root string) *bttest.Run {
	registry := treefile.NewRegistry()
	registry.Define(screened.Definitions()...)
	registry.AddSchema("game", keys)
	registry.AddComponent("Wolf", EnemyTag)
	registry.AddComponent("Dead", DeadTag)
	registry.AddComponent("Worth", Worth)
	library, err := registry.Load(fstest.MapFS{"main.yaml": {Data: []byte("format: 1\nextends: [game]\ntrees:\n  Main: " + root)}})
	require.NoError(t, err)
	return bttest.New(t, library.MustTree("Main"), bttest.Options{Components: tags(transform.Transform)})
}

func wolf(w donburi.World, x float64, worth int, more ...donburi.IComponentType) donburi.Entity {
	e := w.Entry(w.Create(append(more, transform.Transform, EnemyTag, Worth)...))
	transform.SetWorldPosition(e, vec(x, 0))
	Worth.Get(e).Points = worth
	return e.Entity()
}

func TestFilesFindAWolfWithNoGo(t *testing.T) {
	const filter = "into: Target, with: [Wolf], without: Dead, where: it.Worth.Points > 0"
	for _, root := range []string{
		"{type: PickNearest, " + filter + "}",
		"{type: Idle, services: [{type: FindNearest, " + filter + "}]}",
		"{type: Idle, services: [{type: Sight, " + filter + "}]}",
		"{type: Idle, decorators: [{type: Claim, " + filter + "}]}",
	} {
		r := startFile(t, root)
		r.World.Create(transform.Transform)
		wolf(r.World, 1, 5, DeadTag)
		wolf(r.World, 2, 0)
		wolf(r.World, 4, 5)
		want := wolf(r.World, 3, 5)
		r.Update()
		assert.Equal(t, want, target.Get(r.Agent), root)
		assert.Zero(t, testkit.Allocations(func() { r.System.Update(time.Second) }), root)
	}
}

// job is a worker's tree, in which an order interrupts a job of two steps.
const job = `
    type: Selector
    children:
      - {type: Idle, name: Obey, decorators: [{type: IsSet, key: Stop, aborts: both}]}
      - type: Sequence
        decorators:
          - {type: Claim, into: Target, with: Wolf, score: "it.Worth.Points - distance(self, it)"}
          - {type: Resume}
        children:
          - {type: Wait, name: Fetch, time: 500ms}
          - {type: Idle, name: Deliver}
`

func TestAResumedJobIsTheSameJobOrStartsAfresh(t *testing.T) {
	for isTakenMeanwhile, want := range map[bool]string{false: "Deliver", true: "Fetch"} {
		r := startFile(t, job)
		wolf(r.World, 1, 0)
		first := wolf(r.World, 5, 9)
		r.Advance(time.Second)
		require.Equal(t, first, target.Get(r.Agent))
		stop.Set(r.Agent, true)
		wolf(r.World, 1, 99)
		r.Update()
		if isTakenMeanwhile {
			target.Set(testkit.Spawn(r.System, bt.MustCompile(keys, nodes.Idle().With(nodes.Token(target, 1)))), first)
			r.Update()
		}
		stop.Set(r.Agent, false)
		r.Update()
		r.ExpectRunning(want)
		assert.Equal(t, !isTakenMeanwhile, target.Get(r.Agent) == first)
	}
}

func TestASearchForAgentsPassesOverOneThatIsDetached(t *testing.T) {
	r := startFile(t, "{type: PickNearest, into: Target}")
	idle := bt.MustCompile(keys, nodes.Idle())
	near := r.System.Attach(enemy(r.World, 1, 0), idle)
	far := r.System.Attach(enemy(r.World, 2, 0), idle)
	r.Update()
	assert.Equal(t, near.Entity(), target.Get(r.Agent))
	near.Detach()
	r.Update()
	assert.Equal(t, far.Entity(), target.Get(r.Agent))
}
