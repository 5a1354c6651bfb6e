package model

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/fixture"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/nodes"
)

// A rig is an open model on one agent, in a game that holds when told to.
type rig struct {
	*Model
	t     *testing.T
	game  fixture.Game
	guard bt.Agent
}

func newRig(t *testing.T, tree *bt.Tree, o Options) rig {
	r := rig{t: t, game: fixture.New()}
	r.guard, r.Model = r.game.Spawn(tree), New(r.game.System, o)
	r.Select(r.guard)
	r.SetOpen(true)
	return r
}

func (r rig) run(ticks int) {
	for range ticks {
		if r.Tick(); !r.Holding() {
			r.game.Update(fixture.Step)
		}
		r.Refresh()
	}
}

func (r rig) place(name string) *record.Place {
	places := r.Frame().Tree.Places
	i := slices.IndexFunc(places, func(p *record.Place) bool { return p.Name == name })
	require.GreaterOrEqual(r.t, i, 0, "no place %s", name)
	return places[i]
}

func (r rig) look(name string) record.Look { return r.Frame().Look(r.place(name)) }

func (r rig) key(name string) record.Key {
	keys := r.Frame().Keys
	return keys[slices.IndexFunc(keys, func(k record.Key) bool { return k.Name == name })]
}

func (r rig) texts() (texts []string) {
	for _, row := range r.Rows() {
		texts = append(texts, r.Text(row.Event))
	}
	return texts
}

func (r rig) scrubTo(text string) {
	require.Contains(r.t, r.texts(), text)
	r.ScrubTo(r.Rows()[slices.Index(r.texts(), text)].At)
}

func TestFrameShowsTheAgent(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.run(11)
	assert.True(t, r.look("Patrol").Running)
	assert.Equal(t, bt.Succeeded, r.look("Strike").Last)
	assert.True(t, r.look("Attack").Refused)
	assert.True(t, r.look("Cooldown").IsCondition && !r.look("Cooldown").Passes)
	assert.Equal(t, []string{"restart in 1.2s"}, r.Values(r.place("Cooldown"), bt.Basic))
	assert.InDelta(t, 0.6, float64(r.look("Cooldown").Left)/float64(r.look("Cooldown").Total), 0.001)
	assert.Greater(t, len(r.Values(r.place("Patrol"), bt.Detailed)), len(r.Values(r.place("Patrol"), bt.Basic)))
	assert.Contains(t, r.Why(r.place("Attack")), "Attack: refused by Cooldown, restart in 1.2s")
	assert.Equal(t, "Patrol", Doing(r.guard))
}

func TestAbortIsMarkedForAWhile(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.run(5)
	fixture.Danger.Set(r.guard, true)
	r.run(1)
	require.Len(t, r.Frame().Aborts, 1)
	abort := r.Frame().Aborts[0]
	assert.Equal(t, "Guard/Flee:IsSet", abort.By.Path)
	assert.Equal(t, "Guard/Patrol", abort.Place.Path)
	assert.Equal(t, 1.0, r.Frame().Freshness(abort.Time))
	r.run(21)
	assert.Zero(t, r.Frame().Freshness(abort.Time))
}

func TestRecordsOnlyWhileOpenOrAsked(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	assert.NotNil(t, r.control.Recorder())
	r.SetOpen(false)
	assert.Nil(t, r.control.Recorder())
	r.run(5)
	r.SetOpen(true)
	assert.Empty(t, r.texts())
	assert.True(t, r.look("Patrol").Running)

	r = newRig(t, fixture.Guard(), Options{Record: true})
	r.SetOpen(false)
	r.run(5)
	assert.Contains(t, r.texts(), "Patrol entered")
	r.SetRecord(false)
	assert.Nil(t, r.control.Recorder())
}

func TestHistoryIsKeptWhileAnotherAgentIsShown(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.run(1)
	r.Select(r.game.Spawn(fixture.Big(1)))
	r.run(5)
	r.Select(r.guard)
	assert.Subset(t, r.texts(), []string{"Aim entered", "Hits = 1, by Strike", "Patrol entered"})
}

func TestInAHugeCrowdOnlyTheShownAgentIsRecorded(t *testing.T) {
	game, tree := fixture.New(), fixture.Guard()
	r := rig{t: t, game: game, guard: game.Spawn(tree), Model: New(game.System, Options{})}
	for range mostRecorded {
		game.Spawn(tree).Pause()
	}
	r.Select(r.guard)
	r.SetOpen(true)
	r.run(3)
	assert.Nil(t, r.control.Recorder())
	assert.Contains(t, r.texts(), "Patrol entered")
}

func TestEntitiesHaveTheGamesNames(t *testing.T) {
	r := newRig(t, bt.MustCompile(fixture.Keys, nodes.Idle().With(nodes.IsSet(fixture.Target))), Options{})
	fox := r.game.World().Create(donburi.NewTag())
	r.options.EntityName = func(e donburi.Entity) string { return map[donburi.Entity]string{fox: "the fox"}[e] }
	fixture.Target.Set(r.guard, fox)
	r.run(1)
	assert.Equal(t, "the fox", r.key("Target").Value)
	assert.Equal(t, []string{"Target: the fox"}, r.Values(r.place("IsSet"), bt.Basic))
	assert.Contains(t, r.Why(r.place("IsSet")), "Target: the fox")
}

func TestLookingChangesNothing(t *testing.T) {
	trace := func(watched bool) (lines []string) {
		r := newRig(t, fixture.Guard(), Options{})
		r.SetOpen(watched)
		r.game.Trace(func(e bt.Event) {
			if e.Place != nil {
				lines = append(lines, r.game.Now().String()+fmt.Sprint(e.Kind, e.Place, e.By, e.Result))
			}
		})
		for i := range 80 {
			fixture.Danger.Set(r.guard, i%30 > 25)
			r.run(1)
			if watched {
				r.ScrubBy(-3)
				r.Why(r.place("Attack"))
				r.Resume()
			}
		}
		return lines
	}
	unwatched := trace(false)
	assert.Greater(t, len(unwatched), 80)
	assert.Equal(t, unwatched, trace(true))
}

func TestConditionThatPanicsOutOfTurnHarmsNothing(t *testing.T) {
	needsTarget := func(c *bt.Context) bool { return []bool{}[fixture.Hits.Get(c)] }
	r := newRig(t, bt.MustCompile(fixture.Keys, bt.Selector("Root").Of(
		nodes.Idle().With(nodes.IsSet(fixture.Target), bt.If("Near", needsTarget)),
		nodes.Wait(fixture.Step),
	)), Options{})
	r.run(4)
	assert.Equal(t, []string{"panics if asked now"}, r.Values(r.place("Near"), bt.Basic))
	assert.NotEmpty(t, r.Why(r.place("Near")))
	assert.False(t, r.guard.Stopped())
	assert.Contains(t, r.texts(), "Wait succeeded")
}

func TestRemovedAgentShowsAsGone(t *testing.T) {
	for name, remove := range map[string]func(rig){
		"by the world":  func(r rig) { r.game.World().Remove(r.guard.Entity()) },
		"by the system": func(r rig) { r.game.Remove(r.guard.Entity()) },
		"detached":      func(r rig) { r.guard.Detach() },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, fixture.Guard(), Options{Name: func(bt.Agent) string { return "Ada" }})
			r.run(5)
			remove(r)
			r.game.Spawn(fixture.Big(1)) // takes the entity's id and the agent's storage
			r.Step()
			r.run(3)
			assert.Equal(t, `open agent="Ada" gone paused update=6`, r.String())
			assert.Equal(t, []string{"Patrol aborted", "Guard aborted", "detached"}, r.texts()[len(r.texts())-3:])
			assert.False(t, r.look("Patrol").Entered)
			assert.Equal(t, "1", r.key("Hits").Value)
			assert.Equal(t, "Patrol: the agent is gone", r.Why(r.place("Patrol")))
			assert.EqualError(t, r.Edit("Hits", "2"), "the agent is gone")
			r.scrubTo("Patrol entered")
			assert.True(t, r.look("Patrol").Running)
		})
	}
}

func TestAgentThatRemovesItselfInAHook(t *testing.T) {
	r := newRig(t, bt.MustCompile(fixture.Keys, bt.Do("Vanish", func(c *bt.Context) bt.Result {
		c.System().Remove(c.Entity())
		return bt.InProgress
	})), Options{})
	r.run(2)
	assert.True(t, r.Gone())
	assert.Contains(t, r.texts(), "Vanish entered")
}

func TestAgentRemovedBeforeItWasEverSeen(t *testing.T) {
	game := fixture.New()
	m, guard := New(game.System, Options{}), game.Spawn(fixture.Guard())
	m.Select(guard)
	game.Remove(guard.Entity())
	m.SetOpen(true)
	m.Tick()
	m.ScrubBy(-1)
	assert.True(t, m.Gone())
	assert.Nil(t, m.Frame())
}

func TestReloadKeepsMarksAndHistory(t *testing.T) {
	old, reloaded := fixture.Guard(), fixture.Guard()
	r := newRig(t, old, Options{})
	r.run(5)
	r.Marks.Select(r.place("Cooldown"))
	r.Marks.ToggleFold(r.Frame(), r.place("Attack"))
	r.game.Reload(old, reloaded)
	r.run(2)
	newer := r.Frame().Tree
	assert.Same(t, r.place("Cooldown"), r.Marks.Selected(r.Frame()))
	assert.True(t, r.Marks.Folded(r.Frame(), r.place("Attack")))
	r.scrubTo("Aim entered")
	assert.NotSame(t, newer, r.Frame().Tree)
	assert.Same(t, r.place("Cooldown"), r.Marks.Selected(r.Frame()))
	r.game.Reload(reloaded, fixture.Big(1))
	r.ShowPresent()
	assert.Contains(t, r.texts(), "tree reloaded")
}

func TestSwappedTree(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.run(5)
	r.Marks.Select(r.place("Patrol"))
	r.game.Attach(r.game.World().Entry(r.guard.Entity()), fixture.Big(1))
	r.run(1)
	assert.Contains(t, r.texts(), "given another tree")
	assert.Nil(t, r.Marks.Selected(r.Frame()))
	r.scrubTo("Move 0.0 entered")
	assert.True(t, r.look("Phase 0").Entered)
	assert.False(t, r.look("Wind up").Entered)
	r.scrubTo("Patrol aborted")
	assert.Equal(t, "Guard", r.Frame().Tree.Root.Name)
}

func TestDynamicSubtreeAppears(t *testing.T) {
	r := newRig(t, bt.MustCompile(fixture.Keys, bt.Selector("Root").Of(bt.Dynamic(fixture.Plan), nodes.Wait(fixture.Step))), Options{})
	r.run(1)
	fixture.Plan.Set(r.guard, fixture.Guard())
	r.run(2)
	assert.Equal(t, "Guard", r.key("Plan").Value)
	assert.True(t, r.look("Aim").Running)
	r.scrubTo("Attack entered")
	assert.True(t, r.look("Root").Entered)
	assert.False(t, r.look("Aim").Entered)
}

func TestAgentAttachedAgainIsFollowed(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	entry := r.game.World().Entry(r.guard.Entity())
	r.guard.Detach()
	r.run(1)
	again := r.game.Attach(entry, fixture.Guard())
	r.run(1)
	assert.False(t, r.Gone())
	assert.Equal(t, again, r.Agent())
	assert.Contains(t, r.texts(), "Aim entered")
}

func TestListAndNextAgent(t *testing.T) {
	game := fixture.New()
	a, b, c := game.Spawn(fixture.Guard()), game.Spawn(fixture.Big(1)), game.Spawn(fixture.Guard())
	m := New(game.System, Options{})
	assert.Equal(t, []bt.Agent{a, c}, m.Agents("gUa"))
	for _, want := range []bt.Agent{a, b, c, a} {
		m.SelectNext(false)
		assert.Equal(t, want, m.Agent())
	}
	for _, want := range []bt.Agent{c, b} {
		m.SelectNext(true)
		assert.Equal(t, want, m.Agent())
	}
	game.Remove(b.Entity())
	m.SelectNext(false)
	assert.Equal(t, c, m.Agent())
}

func TestBigTreesFoldWhatIsIdle(t *testing.T) {
	r := newRig(t, fixture.Big(8), Options{})
	r.run(1)
	folded := func(name string) bool { return r.Marks.Folded(r.Frame(), r.place(name)) }
	assert.False(t, folded("Phase 0"))
	assert.True(t, folded("Move 0.1"))
	assert.True(t, folded("Phase 3"))
	r.Marks.Reveal(r.place("Move 3.2"))
	assert.False(t, folded("Phase 3"))
	r.Marks.Select(nil)
	assert.True(t, folded("Phase 3"))
	r.Marks.ToggleFold(r.Frame(), r.place("Phase 0"))
	assert.True(t, folded("Phase 0"))
	r.Marks.SetFoldIdle(false)
	assert.False(t, folded("Phase 0") || folded("Phase 7"))
}
