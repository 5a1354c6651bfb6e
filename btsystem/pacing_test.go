package btsystem_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// summing is a task that adds up the time that each agent is told of.
func summing(sums map[bt.Agent]time.Duration) bt.Node {
	return bt.Do("Sum", func(c *bt.Context) bt.Result {
		sums[c.Agent()] += c.Delta()
		return bt.InProgress
	})
}

func TestIntervalSpreadsAgentsAndLosesNoTime(t *testing.T) {
	s, sums := bt.New(donburi.NewWorld()), map[bt.Agent]time.Duration{}
	tree := treeOf(summing(sums))
	for range 12 {
		spawn(s, tree).SetInterval(4)
	}
	var total time.Duration
	for i := range 20 {
		dt := time.Duration(1+i%3) * step
		total += dt
		s.Update(dt)
		assert.Equal(t, 3, s.Stats().Awake)
	}
	for agent := range s.Agents() {
		agent.SetInterval(1)
	}
	s.Update(step)
	for agent := range s.Agents() {
		assert.Equal(t, total+step, sums[agent])
	}
}

func TestBudgetLosesNoTimeAndCountsWhatItDefers(t *testing.T) {
	s, sums := bt.New(donburi.NewWorld()), map[bt.Agent]time.Duration{}
	s.SetBudget(60)
	tree := treeOf(summing(sums))
	for range 150 {
		spawn(s, tree)
	}
	for range 7 {
		s.Update(step)
		assert.Equal(t, 150, s.Stats().Awake)
		assert.Equal(t, 90, s.Stats().Deferred)
	}
	s.SetBudget(0)
	s.Update(step)
	s.Update(step)
	for agent := range s.Agents() {
		assert.Equal(t, 9*step, sums[agent])
	}
}

func TestBudgetStarvesNoAgentThatHasAnInterval(t *testing.T) {
	s, sums := bt.New(donburi.NewWorld()), map[bt.Agent]time.Duration{}
	s.SetBudget(2)
	tree := treeOf(summing(sums))
	for i := range 12 {
		spawn(s, tree).SetInterval(1 + i%4)
	}
	for range 12 {
		s.Update(step)
	}
	assert.Len(t, sums, 12)
}

func TestTimeAsleepIsNotPartOfDelta(t *testing.T) {
	s, sums := bt.New(donburi.NewWorld()), map[bt.Agent]time.Duration{}
	s.SetBudget(5)
	agent := spawn(s, treeOf(bt.Sequence("").Of(nodes.Wait(time.Second), summing(sums))))
	for range 11 {
		s.Update(step)
	}
	assert.Equal(t, step, sums[agent])
}

func TestScaledAgentSleepsAndWakesOnTime(t *testing.T) {
	for scale, updates := range map[float64]int{0.1: 600, 0.5: 120, 1.0 / 3: 180, 2: 30, 7.5: 8} {
		s, done := bt.New(donburi.NewWorld()), 0
		spawn(s, treeOf(bt.Sequence("").Of(nodes.Wait(time.Second), once("", func(*bt.Context) { done = s.Updates() }), idle("")))).SetTimeScale(scale)
		turns := 0
		for range 700 {
			s.Update(time.Second / 60)
			turns += s.Stats().Awake
		}
		assert.Equal(t, 1+updates, done, "scale %v", scale)
		assert.LessOrEqual(t, turns, 3, "scale %v", scale)
	}
}

func TestCacheForgetsWhatItMust(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	bodies := bt.CacheOf(s, body)
	tree := treeOf(bt.Do("", func(c *bt.Context) bt.Result {
		*bodies.Get(c)++
		return bt.InProgress
	}))
	first := spawn(s, tree)
	s.Update(step)
	s.Remove(first.Entity())

	heir := spawn(s, tree)
	entry := s.World().Entry(heir.Entity())
	s.Update(step)
	assert.Equal(t, 1, body.GetValue(entry))

	body.Set(entry, new(10))
	bodies.Forget(heir)
	s.Update(step)
	assert.Equal(t, 11, body.GetValue(entry))
}

func TestWorkIsFoundAnywhereInALargeTree(t *testing.T) {
	for _, size := range []int{62, 63, 64, 130, 4030, 4100, 9000} {
		filler := make([]bt.Node, size)
		for i := range filler {
			filler[i] = idle("")
		}
		closed := bt.Sequence("").With(nodes.IsSet(other)).Of(filler...)
		run := start(t, bt.Selector("").Of(closed, idle("Alert").With(nodes.IsSet(flag).Aborts(bt.Both)), closed, nodes.Wait(2*step).Named("Rest")))
		run.Advance(3 * step)
		flag.Set(run.Agent, true)
		run.Advance(2 * step)
		flag.Set(run.Agent, false)
		run.Update()
		run.ExpectTrace("1 enter Rest", "3 exit Rest succeeded", "3 enter Rest", "4 exit Rest aborted", "4 enter Alert", "6 exit Alert aborted", "6 enter Rest")
	}
}

func TestBudgetSetInsideAnUpdateLosesNoTime(t *testing.T) {
	sums := map[bt.Agent]time.Duration{}
	run := start(t, once("", func(c *bt.Context) { c.System().SetBudget(10) }))
	agent := spawn(run.System, treeOf(summing(sums)))
	run.Advance(3 * step)
	assert.Equal(t, 3*step, sums[agent])
}

func TestAServiceIsToldTheTimeSinceItLastRan(t *testing.T) {
	var deltas []time.Duration
	note := func(c *bt.Context) { deltas = append(deltas, c.Delta().Round(time.Millisecond)) }
	run := start(t, idle("").With(bt.Every(5*step, "", note)))
	run.Advance(6 * step)
	run.System.Reload(run.Agent.Tree(), treeOf(idle("").With(bt.Every(step, "", note))))
	run.Advance(6 * step)
	assert.Equal(t, []time.Duration{step, 5 * step, 5 * step, step}, deltas)
}
