package btsystem_test

import (
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func version(task string) *bt.Tree { return treeOf(bt.Sequence("Job").Of(idle(task))) }

func TestAnOldTreeStandsForItsNewestVersion(t *testing.T) {
	a, b, c, d := version("A"), version("B"), version("C"), version("D")
	for name, test := range map[string]struct {
		reloads [][2]*bt.Tree
		want    *bt.Tree
	}{
		"one edit":               {[][2]*bt.Tree{{a, b}}, b},
		"two edits":              {[][2]*bt.Tree{{a, b}, {b, c}}, c},
		"an edit taken back":     {[][2]*bt.Tree{{a, b}, {b, a}}, a},
		"back, and on again":     {[][2]*bt.Tree{{a, b}, {b, a}, {a, c}}, c},
		"both from the original": {[][2]*bt.Tree{{a, b}, {a, c}}, c},
		"two trees made one":     {[][2]*bt.Tree{{a, b}, {d, c}, {b, c}, {c, d}}, d},
	} {
		t.Run(name, func(t *testing.T) {
			s, bystander := bt.New(donburi.NewWorld()), bt.New(donburi.NewWorld())
			early := spawn(s, a)
			s.Update(step)
			var snapshot bt.Snapshot
			require.NoError(t, s.Snapshot(&snapshot))
			save, err := btsave.Save(s, btsave.Options{})
			require.NoError(t, err)
			for _, reload := range test.reloads {
				s.Reload(reload[0], reload[1])
			}
			assert.Same(t, test.want, early.Tree())
			assert.Same(t, test.want, spawn(s, a).Tree(), "attached")
			assert.Same(t, a, spawn(bystander, a).Tree(), "in another system")
			slot.Set(early, a)
			assert.Same(t, test.want, slot.Get(early), "in a slot")
			require.NoError(t, s.Restore(&snapshot, nil))
			assert.Same(t, test.want, early.Tree(), "rolled back")
			require.NoError(t, btsave.Load(s, save, btsave.Options{SameEntities: true, Trees: []*bt.Tree{a, test.want}}))
			assert.Same(t, test.want, early.Tree(), "loaded")
		})
	}
}

func TestGivingAnOldTreeAgainRestartsNothing(t *testing.T) {
	old, schema := version("A"), bt.NewSchema()
	job := bt.NewKey(schema, "Job", old)
	run := start(t, idle(""))
	run.System.Reload(old, version("B"))
	main := bt.MustCompile(schema, bt.Dynamic(job))
	run.System.Attach(run.Agent.Entry(), main)
	run.Update()
	run.ExpectTrace("1 enter Job", "1 enter B")
	run.System.Reload(main, bt.MustCompile(schema, bt.Dynamic(job)))
	run.System.Attach(run.Agent.Entry(), main)
	job.Set(run.Agent, old)
	run.Update()
	run.ExpectTrace()
}

func TestARewindGoesOnWithTheEditInForce(t *testing.T) {
	old := treeOf(bt.Sequence("Job").Of(idle("A").With(nodes.Hold(flag))))
	run := start(t, bt.Dynamic(slot))
	slot.Set(run.Agent, old)
	run.Update()
	var snapshot bt.Snapshot
	require.NoError(t, run.System.Snapshot(&snapshot))
	run.System.Reload(old, version("B"))
	run.Update()
	run.ExpectTrace("1 enter Job", "1 enter A", "1 exit A aborted", "2 enter B")
	for range 2 {
		require.NoError(t, run.System.Restore(&snapshot, nil))
		assert.False(t, flag.Get(run.Agent), "the decorator that is gone has had its exit hook")
		run.Update()
		assert.True(t, run.Agent.State(run.Agent.Root().Children()[0].Children()[0]).Entered)
		assert.NotSame(t, old, slot.Get(run.Agent))
	}
}

func TestVersionsBetweenTheOldestAndTheNewestAreCollected(t *testing.T) {
	first := version("A")
	s, latest := bt.New(donburi.NewWorld()), first
	agent := spawn(s, first)
	var between []weak.Pointer[bt.Tree]
	for range 2000 {
		fresh := version("A")
		s.Reload(latest, fresh)
		s.Update(step)
		between, latest = append(between, weak.Make(latest)), fresh
	}
	runtime.GC()
	for i, tree := range between[1:] {
		require.Nil(t, tree.Value(), "version %d", i+1)
	}
	assert.Same(t, agent.Tree(), spawn(s, first).Tree())
}

func TestSystemsOnSeveralGoroutinesReloadOneTree(t *testing.T) {
	old := version("A")
	var group sync.WaitGroup
	for range 4 {
		s := bt.New(donburi.NewWorld())
		entry := s.World().Entry(s.World().Create(body))
		group.Go(func() {
			for range 50 {
				fresh := version("B")
				s.Reload(old, fresh)
				assert.Same(t, fresh, s.Attach(entry, old).Tree())
			}
		})
	}
	group.Wait()
}

func TestAnEqualReloadLeavesTickingAgentsTicking(t *testing.T) {
	var j journal
	ticker := func(word string) *bt.Tree {
		return treeOf(bt.Do("Walk", func(*bt.Context) bt.Result {
			j.say(word)
			return bt.InProgress
		}))
	}
	s, old := bt.New(donburi.NewWorld()), ticker("old")
	spawn(s, old)
	s.Update(step)
	s.Update(step)
	s.Reload(old, ticker("new"))
	s.Update(step)
	j.expect(t, "old", "old", "new")
}

type above struct{ Limit int }

func (above) Describe() string           { return "has plenty" }
func (above) Observes() []bt.AnyKey      { return []bt.AnyKey{count} }
func (a above) Check(c *bt.Context) bool { return count.Get(c) > a.Limit }

func TestAnEditThatNoDescriptionShowsIsSeen(t *testing.T) {
	root := func(limit int) bt.Node {
		return bt.Selector("").Of(idle("Rich").With(bt.NewDecorator(above{limit}).Aborts(bt.Both)), idle("Poor"))
	}
	run := start(t, root(5))
	run.Update()
	run.System.Reload(run.Agent.Tree(), treeOf(root(-1)))
	run.Update()
	run.ExpectTrace("1 enter Poor", "2 exit Poor aborted", "2 enter Rich")
}

// tuned is a tree with a default for a key of its own, of its squad and of a subtree, and a constant.
type tuned struct {
	*bt.Tree
	shared      *bt.Schema
	own, common bt.Key[int]
	route       bt.Key[[]int]
}

func tunedTo(n int) tuned {
	inner, shared := bt.NewSchema(), bt.NewSchema()
	schema := bt.NewSchema(shared)
	v := tuned{shared: shared, own: bt.NewKey(schema, "Own", n), common: bt.NewKey(shared, "Common", n), route: bt.NewKey(schema, "Route", []int{n})}
	bt.NewKey(inner, "Private", n)
	call := bt.Call(bt.MustCompile(inner, idle("Low"))).Map(bt.NewKey[int](inner, "Constant"), n)
	v.Tree = bt.MustCompile(schema, bt.Selector("Main").Of(idle("High").With(nodes.Compare(v.common, nodes.Greater, 1).Aborts(bt.Both)), call))
	return v
}

func numbersOf(a bt.Agent) (numbers []int) {
	for _, key := range a.Keys() {
		switch value := key.Peek(a).(type) {
		case *int:
			numbers = append(numbers, *value)
		case *[]int:
			numbers = append(numbers, *value...)
		}
	}
	return numbers
}

func TestEditedDefaultsReachKeysThatHoldTheOldOnes(t *testing.T) {
	s, one, two := bt.New(donburi.NewWorld()), tunedTo(1), tunedTo(2)
	newSquad := func() bt.Squad { return s.NewSquad(s.World().Entry(s.World().Create(body)), one.shared) }
	plain, member, changed := spawn(s, one.Tree), spawn(s, one.Tree), spawn(s, one.Tree)
	member.JoinSquad(newSquad())
	changed.JoinSquad(newSquad())
	for _, key := range changed.Keys() {
		key.Clear(changed)
	}
	s.Update(step)
	var snapshot bt.Snapshot
	require.NoError(t, s.Snapshot(&snapshot))
	save, err := btsave.Save(s, btsave.Options{})
	require.NoError(t, err)

	s.Reload(one.Tree, two.Tree)
	s.Update(step)
	for _, a := range []bt.Agent{plain, member} {
		assert.Equal(t, []int{2, 2, 2, 2, 2}, numbersOf(a))
		assert.True(t, a.State(two.Find("High")).Entered, "its observer has heard")
	}
	assert.Equal(t, []int{0, 0, 2, 0}, numbersOf(changed), "only the constant, which is part of the tree")
	assert.Equal(t, 2, one.common.Get(newSquad()))

	require.NoError(t, s.Restore(&snapshot, nil))
	assert.Equal(t, []int{1, 1, 1, 2, 1}, numbersOf(member))
	require.NoError(t, btsave.Load(s, save, btsave.Options{SameEntities: true, Trees: []*bt.Tree{two.Tree}}))
	assert.Equal(t, []int{1, 1, 1, 2, 1}, numbersOf(member))
}

func TestAReloadFollowsARenamedKeyIntoSquads(t *testing.T) {
	before, after := bt.NewSchema(), bt.NewSchema()
	level := bt.NewKey[int](before, "Level")
	skill, reused := bt.Was(bt.NewKey[float64](after, "Skill"), "Level"), bt.NewKey[int](after, "Level")
	s, old := bt.New(donburi.NewWorld()), bt.MustCompile(before, idle(""))
	loner, member := spawn(s, old), spawn(s, old)
	member.JoinSquad(s.NewSquad(member.Entry(), before))
	level.Set(loner, 3)
	level.Set(member, 4)
	for range 2 { // the second is an equal tree
		s.Reload(old, bt.MustCompile(after, idle("")))
		assert.Equal(t, []any{3.0, 4.0, 0}, []any{skill.Get(loner), skill.Get(member), reused.Get(loner)})
	}
	assert.True(t, skill.IsShared(member))
}

type scribe struct{ last **strings.Builder }

func (w scribe) Execute(c *bt.Context, m *strings.Builder) bt.Result { return w.Tick(c, m) }

func (w scribe) Tick(_ *bt.Context, m *strings.Builder) bt.Result {
	*w.last = m
	m.WriteString("x")
	return bt.InProgress
}

func TestBoxedMemoryStaysPutThroughSlotsAndReloads(t *testing.T) {
	var memory *strings.Builder
	root := func(wait time.Duration) bt.Node {
		return bt.Parallel("", 0).Of(bt.NewTask(scribe{&memory}), bt.Dynamic(slot), nodes.Wait(wait))
	}
	run := start(t, root(time.Hour))
	slot.Set(run.Agent, version("A"))
	run.Update()
	first := memory
	slot.Set(run.Agent, version("B"))
	run.Update()
	run.System.Reload(run.Agent.Tree(), treeOf(root(time.Minute)))
	run.Update()
	assert.Same(t, first, memory)
	assert.Equal(t, "xxx", memory.String())
}
