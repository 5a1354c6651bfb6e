package spatial_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/kinome/kinome/btdebug"
	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

// working does "Work" under a condition, panics there if Leg is set, and rests while Stop is.
func working(condition bt.Decorator) *bt.Tree {
	work := bt.Do("Work", func(c *bt.Context) bt.Result {
		if leg.IsSet(c) {
			panic("a fault")
		}
		return bt.InProgress
	})
	return bt.MustCompile(keys, bt.Selector("").Of(
		testkit.Rest().With(nodes.IsSet(stop).Aborts(bt.Both)),
		work.With(condition.Aborts(bt.Both)),
		testkit.Rest(),
	))
}

func claiming(o spatial.ClaimOptions) *bt.Tree { return working(walled.Claim(o)) }

var anyJob = spatial.ClaimOptions{Into: target, With: tags(EnemyTag)}

func workPlace(a bt.Agent) *bt.Place { return a.Root().Children()[1] }
func works(a bt.Agent) bool          { return a.State(workPlace(a)).Entered }

// colony makes workers at the origin, and gives them a turn.
func colony(s *bt.System, tree *bt.Tree, count int) (workers []bt.Agent) {
	for range count {
		workers = append(workers, testkit.Spawn(s, tree, transform.Transform))
	}
	s.Update(testkit.Step)
	return workers
}

func TestNoTwoAgentsClaimOneJob(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	far, near := enemy(s.World(), 9, 0), enemy(s.World(), 2, 0)
	workers := colony(s, claiming(anyJob), 3)
	assert.Equal(t, near.Entity(), target.Get(workers[0]))
	assert.Equal(t, far.Entity(), target.Get(workers[1]))
	assert.False(t, nodes.TokenIsFree(workers[2], "", near.Entity(), 1))
	assert.Contains(t, btdebug.Why(workers[2], workPlace(workers[2])), "candidates: 2 taken")

	near.Remove()
	s.Update(testkit.Step)
	assert.False(t, works(workers[0]), "its job is gone")
	enemy(s.World(), 4, 0)
	s.Update(testkit.Step)
	assert.True(t, works(workers[0]))
	assert.False(t, works(workers[2]))
}

func TestClaimChoosesPoints(t *testing.T) {
	points := bt.Const([]dmath.Vec2{{X: math.NaN()}, {X: 200}, {X: 8}, {X: -2}, {}})
	eastwards := bt.ComputedFor("x", func(_ *bt.Context, p dmath.Vec2) float64 { return p.X })
	root := bt.ComputedFor("root", func(_ *bt.Context, p dmath.Vec2) float64 { return math.Sqrt(-p.X) })
	notHere := bt.ComputedFor("not here", func(_ *bt.Context, p dmath.Vec2) bool { return !p.IsZero() })
	for name, c := range map[string]struct {
		options spatial.ClaimOptions
		want    []float64
	}{
		"nearest":   {spatial.ClaimOptions{}, []float64{0, -2, 8, 200}},
		"scored":    {spatial.ClaimOptions{Score: eastwards}, []float64{200, 8, 0, -2}},
		"NaN":       {spatial.ClaimOptions{Score: root}, []float64{-2, 0}},
		"in range":  {spatial.ClaimOptions{Range: ten, Where: notHere}, []float64{-2, 8}},
		"reachable": {spatial.ClaimOptions{Score: eastwards, Reachable: true}, []float64{8, 0, -2}},
		"in pairs":  {spatial.ClaimOptions{Size: bt.Const(2)}, []float64{0, 0, -2, -2, 8}},
	} {
		c.options.Into, c.options.Points = spot, points
		var got []float64
		for _, worker := range colony(bt.New(donburi.NewWorld()), claiming(c.options), 5) {
			if works(worker) {
				got = append(got, spot.Get(worker).X)
			}
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestClaimTakesFromAListOfEntitiesWithNoPositions(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	gone, done, job := s.World().Create(EnemyTag), s.World().Create(DeadTag), s.World().Create(EnemyTag)
	s.World().Remove(gone)
	workers := colony(s, claiming(spatial.ClaimOptions{Into: target, Entities: bt.Const([]donburi.Entity{gone, done, job}), Without: tags(DeadTag)}), 2)
	assert.Equal(t, job, target.Get(workers[0]))
	assert.False(t, works(workers[1]))
}

func TestAClaimIsFreedOnEveryPath(t *testing.T) {
	for name, end := range map[string]func(*bt.System, bt.Agent){
		"abort":    func(_ *bt.System, a bt.Agent) { stop.Set(a, true) },
		"removal":  func(s *bt.System, a bt.Agent) { s.World().Remove(a.Entity()) },
		"stop":     func(_ *bt.System, a bt.Agent) { a.Stop() },
		"given up": func(_ *bt.System, a bt.Agent) { a.Pause(); nodes.GiveUpTokens(a) },
		"swap": func(s *bt.System, a bt.Agent) {
			s.Attach(s.World().Entry(a.Entity()), bt.MustCompile(keys, nodes.Idle()))
		},
		"panic": func(s *bt.System, a bt.Agent) {
			leg.Set(a, 1)
			assert.Panics(t, func() { s.Update(testkit.Step) })
		},
		"LoadAgent": func(s *bt.System, a bt.Agent) {
			o := btsave.Options{SameEntities: true, Trees: []*bt.Tree{bt.MustCompile(keys, nodes.Idle())}}
			data, err := btsave.SaveAgent(testkit.Spawn(s, o.Trees[0]), o)
			require.NoError(t, err)
			_, err = btsave.LoadAgent(s, s.World().Entry(a.Entity()), data, o)
			require.NoError(t, err)
		},
	} {
		s := bt.New(donburi.NewWorld())
		enemy(s.World(), 2, 0)
		workers := colony(s, claiming(anyJob), 2)
		require.False(t, works(workers[1]))
		end(s, workers[0])
		s.Update(testkit.Step)
		assert.True(t, works(workers[1]), name)
	}
}

func TestAClaimSurvivesRestoresAndReloads(t *testing.T) {
	for _, o := range []spatial.ClaimOptions{anyJob, {Into: spot, Points: bt.Const([]dmath.Vec2{{X: 1}})}} {
		testkit.EachRestore(t, func(t *testing.T, keep testkit.Keep) {
			s, tree := bt.New(donburi.NewWorld()), claiming(o)
			enemy(s.World(), 2, 0)
			workers := colony(s, tree, 2)
			restore := keep(s, tree)
			stop.Set(workers[0], true)
			s.Update(testkit.Step)
			require.True(t, works(workers[1]))

			restore()
			s.Reload(tree, claiming(o))
			s.Update(testkit.Step)
			assert.True(t, works(workers[0]))
			assert.False(t, works(workers[1]))
		})
	}
}

func TestAnAgentLoadedOntoATakenJobLosesIt(t *testing.T) {
	s, tree := bt.New(donburi.NewWorld()), claiming(anyJob)
	enemy(s.World(), 2, 0)
	first := colony(s, tree, 1)[0]
	o := btsave.Options{SameEntities: true, Trees: []*bt.Tree{tree}}
	data, err := btsave.SaveAgent(first, o)
	require.NoError(t, err)
	twin, err := btsave.LoadAgent(s, s.World().Entry(s.World().Create(transform.Transform)), data, o)
	require.NoError(t, err)
	s.Update(testkit.Step)
	assert.True(t, works(first))
	assert.False(t, works(twin))
}

func TestClaimAndTokenExcludeEachOther(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	job := enemy(s.World(), 2, 0).Entity()
	reserver := testkit.Spawn(s, working(nodes.Token(target, 1)))
	target.Set(reserver, job)
	claimer := colony(s, claiming(anyJob), 1)[0]
	expect := func(reserves, claims bool) {
		t.Helper()
		s.Update(testkit.Step)
		s.Update(testkit.Step)
		assert.Equal(t, []bool{reserves, claims}, []bool{works(reserver), works(claimer)})
	}
	expect(true, false)
	stop.Set(reserver, true)
	expect(false, true)
	stop.Set(reserver, false)
	expect(false, true)
	stop.Set(claimer, true)
	expect(true, false)
}

func TestAClaimChoosesAnewAfterAnAbortWithoutAllocating(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	enemy(s.World(), 9, 0)
	worker := colony(s, claiming(anyJob), 1)[0]
	nearer := enemy(s.World(), 1, 0)
	assert.Zero(t, testkit.Allocations(func() {
		for _, stopped := range []bool{true, false} {
			stop.Set(worker, stopped)
			s.Update(testkit.Step)
		}
	}))
	assert.Equal(t, nearer.Entity(), target.Get(worker))
}

func TestBadClaimsDoNotCompile(t *testing.T) {
	for cause, o := range map[string]spatial.ClaimOptions{
		"nothing to choose": {Into: target},
		"holds a point":     {Into: spot, Among: enemies},
		"holds an entity":   {Into: target, Points: bt.From(spots)},
		"Vec2":              {Into: stop, Among: enemies},
	} {
		testkit.Refuses(t, keys, nodes.Idle().With(open.Claim(o)), cause)
	}
}

func TestAClaimThatAnEditTurnsToPointsChoosesAgain(t *testing.T) {
	s, tree := bt.New(donburi.NewWorld()), claiming(anyJob)
	enemy(s.World(), 2, 0)
	worker := colony(s, tree, 1)[0]
	s.Reload(tree, claiming(spatial.ClaimOptions{Into: spot, Points: bt.Const([]dmath.Vec2{{X: 1}})}))
	s.Update(testkit.Step)
	assert.True(t, works(worker))
	assert.Equal(t, dmath.Vec2{X: 1}, spot.Get(worker))
}
