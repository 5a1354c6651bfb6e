package nodes_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// attack is a tree that waits in line for a token, and idles meanwhile.
func attack(updates int, conditions ...bt.Attachment) bt.Node {
	return orIdle(work("A", updates).With(conditions...))
}

func oneToken() bt.Decorator { return nodes.Token("melee", 1).Aborts(bt.LowerPriority) }

// lineUp gives the first agent the token, and has c ask before b, against the order of turns.
func lineUp(t *testing.T, root bt.Node) (r *rig, b, c bt.Agent) {
	r = newRig(t, root)
	b, c = r.spawn("b."), r.spawn("c.")
	b.Pause()
	c.Pause()
	r.run(1)
	c.Resume()
	r.run(1)
	b.Resume()
	r.run(1).expect("1 A")
	return r, b, c
}

func TestTheLongestWaiterGoesNext(t *testing.T) {
	plain := work("A", 5).With(nodes.Token("melee", 1))
	for name, root := range map[string]bt.Node{
		"asleep":              attack(5, oneToken()),
		"between patrols":     bt.Selector("").Of(work("A", 5).With(oneToken()), nodes.Wait(steps(2))),
		"with instant turns":  bt.Selector("").Of(work("A", 5).With(oneToken()), pass("")),
		"polling":             plain,
		"trying now and then": bt.Selector("").Of(plain, nodes.Wait(steps(7))),
	} {
		r, _, _ := lineUp(t, root)
		assert.Equal(t, []string{"c.A", "b.A", "A", "c.A", "b.A", "A"}, r.run(100).entries()[:6], name)
	}
}

func TestWaitersSleep(t *testing.T) {
	r, b, _ := lineUp(t, attack(100, oneToken()))
	r.expectAsleep()
	assert.Equal(t, []string{"holding", "1 of 1 taken"}, r.agent.Values(r.decorator("A"), bt.Basic))
	assert.Equal(t, []string{"number 2 in line", "1 of 1 taken"}, b.Values(r.decorator("A"), bt.Basic))
}

func TestEveryEndingGivesTheTokenBack(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"abort":   func(r *rig) { Go.Set(r.agent, false) },
		"removal": func(r *rig) { r.world.Remove(r.agent.Entity()) },
		"detach":  func(r *rig) { r.agent.Detach() },
		"stop":    func(r *rig) { r.agent.Stop() },
		"restart": func(r *rig) { r.agent.Restart() },
	} {
		r, _, _ := lineUp(t, attack(100, nodes.IsSet(Go).Aborts(bt.Both), oneToken()))
		end(r)
		assert.Equal(t, []string{"c.A"}, r.run(2).entries(), name)
	}
}

func TestAWaiterThatCannotRunIsPassedOver(t *testing.T) {
	root := orIdle(bt.Sequence("").With(nodes.IsSet(Go).Aborts(bt.Both), oneToken()).Of(
		work("A", 100).With(nodes.IsSet(Flag).Not())))
	for name, spoil := range map[string]func(*rig, bt.Agent){
		"its gate closed":        func(_ *rig, c bt.Agent) { Go.Set(c, false) },
		"its jump leads nowhere": func(_ *rig, c bt.Agent) { Flag.Set(c, true) },
		"paused":                 func(_ *rig, c bt.Agent) { c.Pause() },
		"removed":                func(r *rig, c bt.Agent) { r.world.Remove(c.Entity()) },
	} {
		r, _, c := lineUp(t, root)
		spoil(r, c)
		Go.Set(r.agent, false)
		assert.Equal(t, []string{"b.A"}, r.run(3).entries(), name)
	}
}

func TestAnAgentJoinsTheLineWhenItsOtherConditionsPass(t *testing.T) {
	r := newRig(t, attack(10, nodes.IsSet(Flag).Aborts(bt.Both), oneToken()))
	b, c := r.spawn("b."), r.spawn("c.")
	for _, agent := range []bt.Agent{r.agent, c, b} {
		Flag.Set(agent, true)
		r.run(2)
	}
	assert.Equal(t, []string{"A", "c.A", "b.A"}, r.run(20).entries())
}

func TestAPlaceInLineLapses(t *testing.T) {
	r, _, _ := lineUp(t, attack(5, nodes.Token("melee", 1)))
	r.run(20).entries()
	r.spawn("d.")
	assert.Equal(t, []string{"d.A"}, r.run(1).entries())
}

// slowAbort takes half a second to abort.
type slowAbort struct{}

func (slowAbort) Execute(*bt.Context) bt.Result { return bt.InProgress }

func (slowAbort) Abort(c *bt.Context, until *time.Duration) bt.Result {
	*until = c.After(steps(5))
	return bt.InProgress
}

func (slowAbort) Tick(c *bt.Context, until *time.Duration) bt.Result {
	if c.Aborting() && c.Now() >= *until {
		return bt.Aborted
	}
	return bt.InProgress
}

func TestATokenIsKeptThroughALatentAbort(t *testing.T) {
	r, _, _ := lineUp(t, bt.Selector("").Of(work("A", 5).With(oneToken()), bt.NewTask(slowAbort{})))
	assert.Equal(t, []string{"c.A", "b.A", "A"}, r.run(60).entries()[:3])
}

func TestAnEntityIsReserved(t *testing.T) {
	r := newRig(t, attack(100, nodes.Token(Spot, 1).Aborts(bt.Both)))
	b, wall, tree := r.spawn("b."), r.world.Create(bodyTag), r.world.Create(bodyTag)
	r.run(1).expect()
	Spot.Set(r.agent, wall)
	r.run(1)
	Spot.Set(b, wall)
	r.run(1).expect("2 A")
	Spot.Set(b, tree)
	r.run(1).expect("4 b.A")
	r.world.Remove(wall)
	r.run(1).expect("5 A aborted")
}

func TestASizeOfZeroInAKeyRefuses(t *testing.T) {
	r := newRig(t, attack(100, nodes.Token("melee", Limit).Aborts(bt.LowerPriority)))
	r.expectAsleep()
	Limit.Set(r.agent, 1)
	r.run(1).expect("3 A")
}

func TestAnAgentCountsOnceInAGroup(t *testing.T) {
	r := newRig(t, bt.Sequence("").With(nodes.Token("melee", 2)).Of(stay("A").With(nodes.Token("melee", 2))))
	r.spawn("")
	r.spawn("")
	assert.Len(t, r.run(3).entries(), 2)
}

func TestCrowdsKeepToTheSizeAndNobodyStarves(t *testing.T) {
	for most, tokens := range map[int][]bt.Attachment{
		3: {nodes.Token("melee", 3).Aborts(bt.LowerPriority)},
		1: {nodes.Token("ranged", 2).Aborts(bt.LowerPriority), oneToken()},
	} {
		running, peak := 0, 0
		count := bt.Do("A", func(*bt.Context) bt.Result {
			running++
			peak = max(peak, running)
			return bt.Succeeded
		})
		uncount := nodes.OnExit("Uncount", func(*bt.Context, bt.Result) { running-- })
		r := newRig(t, bt.Selector("").Of(
			bt.Sequence("").With(uncount).With(tokens...).Of(count, nodes.Wait(steps(3), steps(2))),
			nodes.Wait(time.Second, steps(9))))
		for i := range 11 {
			r.spawn(fmt.Sprint(i, "."))
		}
		runs := tally(r.run(1000).entries())
		assert.Equal(t, most, peak)
		assert.Len(t, runs, 12)
		for name, n := range runs {
			assert.InDelta(t, runs["A"], n, 3, name)
		}
	}
}

func TestTheLineSurvivesAReload(t *testing.T) {
	r, _, _ := lineUp(t, attack(10, oneToken()))
	for range 40 {
		fresh, err := bt.Compile(schema, attack(10, oneToken()), bt.CompileOptions{Name: "Test"})
		require.NoError(t, err)
		r.system.Reload(r.tree, fresh)
		r.tree = fresh
		r.run(1)
	}
	assert.Equal(t, []string{"c.A", "b.A", "A"}, r.entries()[:3])
}

func TestTheLineSurvivesAChangeOfSlot(t *testing.T) {
	keys := bt.NewSchema(schema)
	job := bt.NewKey[*bt.Tree](keys, "Job")
	r := newRigWith(t, keys, bt.Selector("").Of(work("A", 10).With(oneToken()), bt.Dynamic(job), nodes.Idle()))
	b, c := r.spawn("b."), r.spawn("c.")
	b.Pause()
	r.run(1)
	b.Resume()
	r.run(1)
	job.Set(c, bt.MustCompile(schema, nodes.Idle()))
	assert.Equal(t, []string{"A", "c.A", "b.A", "A"}, r.run(40).entries()[:4])
}

func TestAWaiterFollowsItsKeyToAnotherGroup(t *testing.T) {
	r := newRig(t, attack(100, nodes.Token(Text, 1).Aborts(bt.LowerPriority)))
	b, c := r.spawn("b."), r.spawn("c.")
	Text.Set(b, "other")
	r.run(1).expect("1 A", "1 b.A")
	Text.Set(c, "other")
	r.run(1).agent.Detach()
	r.run(3).entries()
	b.Detach()
	assert.Equal(t, []string{"c.A"}, r.run(1).entries())
}

func TestAPanicDoesNotKeepAToken(t *testing.T) {
	r := newRig(t, bt.Do("A", func(c *bt.Context) bt.Result {
		if Flag.Get(c) {
			panic("broken")
		}
		return bt.InProgress
	}).With(nodes.Token("melee", 1)))
	r.spawn("b.")
	Flag.Set(r.run(1).agent, true)
	assert.Panics(t, func() { r.run(1) })
	assert.Equal(t, []string{"A", "b.A"}, r.run(2).entries())
}

func TestANegatedTokenRunsWhileAllAreTaken(t *testing.T) {
	r := newRig(t, bt.Selector("").Of(
		stay("A").With(nodes.IsSet(Flag).Aborts(bt.Both), oneToken()),
		stay("Cheer").With(nodes.Token("melee", 1).Not().Aborts(bt.LowerPriority)),
		nodes.Idle()))
	b := r.spawn("b.")
	r.run(2).expect()
	Flag.Set(b, true)
	assert.Equal(t, []string{"b.A", "Cheer"}, r.run(2).entries())
}
