package proof

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	bt "github.com/kinome/kinome/btsystem"
	ref "github.com/kinome/kinome/internal/reference"
)

// forAll checks a property on random scenarios, a third of them with probes on every node.
func forAll(t *testing.T, property func(r *rig)) {
	t.Helper()
	rapid.Check(t, func(t *rapid.T) {
		property(newRig(t, scenarios.Draw(t, "scenario"), rapid.Custom(func(t *rapid.T) bool { return oneIn(t, 3) }).Draw(t, "probed")))
	})
}

func TestEngineMatchesReference(t *testing.T) {
	forAll(t, func(r *rig) { r.matchesReference(func() {}) })
}

func TestLookingAndWakingChangeNothing(t *testing.T) {
	forAll(t, func(r *rig) {
		r.matchesReference(func() {
			for _, p := range placesFrom(r.agent.Root()) {
				r.agent.Values(p, bt.Detailed)
				for _, d := range p.Decorators() {
					r.agent.Passes(d)
					r.agent.Timer(d)
				}
			}
			r.agent.Recheck()
		})
	})
}

func TestPausedUpdatesChangeNothing(t *testing.T) {
	forAll(t, func(r *rig) {
		r.matchesReference(func() {
			r.agent.Pause()
			r.system.Update(7 * tick)
			r.agent.Resume()
		})
	})
}

func TestTurnsByHandMatchUpdates(t *testing.T) {
	forAll(t, func(r *rig) {
		r.agent.Pause()
		for i, step := range r.scenario.Steps {
			r.turn++
			r.apply(r.agent, r.scenario.Events[i])
			r.agent.TakeTurn(step)
		}
		r.matchesReference(nil)
	})
}

func TestOtherAgentsNeverChangeATrace(t *testing.T) {
	forAll(t, func(r *rig) {
		var crowd []bt.Agent
		moves := rapid.SliceOfN(rapid.Byte(), 5, 40).Draw(r.t, "moves")
		next := 0
		stir := func() {
			move := int(moves[next%len(moves)]) + next/len(moves)
			next++
			if len(crowd) < 3 {
				crowd = append(crowd, r.system.Attach(r.newEntry(), r.all()[move%5%3]))
				return
			}
			switch i := move / 8 % len(crowd); move % 8 {
			case 0:
				r.system.Remove(crowd[i].Entity())
				crowd = slices.Delete(crowd, i, i+1)
			case 1:
				crowd[i].Detach()
				crowd = slices.Delete(crowd, i, i+1)
			case 2:
				crowd[i].Restart()
			default:
				r.apply(crowd[i], r.scenario.Events[move%len(r.scenario.Events)])
			}
		}
		r.agent.Detach() // so that others come both before and after it
		stir()
		stir()
		r.follow(r.system.Attach(r.newEntry(), r.root))
		r.spy.onHook = func(*bt.Context) { stir() }
		r.matchesReference(stir)
	})
}

var endings = map[string]func(a bt.Agent){
	"System.Remove": func(a bt.Agent) { a.System().Remove(a.Entity()) },
	"World.Remove":  func(a bt.Agent) { a.System().World().Remove(a.Entity()) },
	"Detach":        bt.Agent.Detach,
}

// Rule 37.
func TestEndingAnAgentInsideAnyHook(t *testing.T) {
	forAll(t, func(r *rig) {
		how := rapid.SampledFrom([]string{"System.Remove", "World.Remove", "Detach"}).Draw(r.t, "how")
		bystander := r.system.Attach(r.newEntry(), r.root)
		entity, cut := r.agent.Entity(), -1
		var heir bt.Agent
		r.atRandomHook(func() {
			cut = len(r.trace)
			r.spy.onHook = func(*bt.Context) { r.system.Remove(entity) } // once more from each exit hook
			if how == "Detach" {
				r.spy.onHook = func(c *bt.Context) { c.Agent().Detach() }
			}
			endings[how](r.agent)
			r.spy.gone = true
			heir = r.system.Attach(r.newEntry(), r.root) // takes whatever storage is free
		})
		r.play(func() {})
		r.spy.onHook = nil
		if cut < 0 {
			return
		}
		requireSameTrace(r.t, firstOf(ref.Run(r.scenario.Scenario), cut), r.trace[:cut])
		for _, line := range r.trace[cut:] {
			require.True(r.t, strings.HasSuffix(line, " aborted"), "after the removal: %q", r.trace[cut:])
		}
		requireEntersAndExitsPairUp(r.t, r.trace)
		require.False(r.t, r.agent.Valid())
		require.Equal(r.t, how == "Detach", r.world.Valid(entity))
		require.True(r.t, bystander.Valid() && heir.Valid())
		r.endsCleanly()
	})
}

func TestSteeringAnAgentInsideAnyHook(t *testing.T) {
	forAll(t, func(r *rig) {
		moves := map[string]func(){
			"restart": func() { r.agent.Restart() },
			"stop":    func() { r.agent.Stop() },
			"pause":   func() { r.agent.Pause() },
			"swap":    func() { r.follow(r.system.Attach(r.world.Entry(r.agent.Entity()), r.trees[subtrees[1]])) },
		}
		r.atRandomHook(moves[rapid.SampledFrom([]string{"restart", "stop", "pause", "swap"}).Draw(r.t, "move")])
		r.play(func() {
			if r.agent.Stopped() {
				r.agent.Restart()
			}
			r.agent.Resume()
		})
		r.spy.onHook = nil
		r.isNotStuck()
		r.endsCleanly()
		requireEntersAndExitsPairUp(r.t, r.trace)
	})
}

// atRandomHook calls fn from inside one of the hooks that the scenario will call.
func (r *rig) atRandomHook(fn func()) {
	rehearsal, hooks := newRig(r.t, r.scenario, r.probed), 0
	rehearsal.spy.onHook = func(*bt.Context) { hooks++ }
	rehearsal.play(func() {})
	left := rapid.Custom(func(t *rapid.T) int { return below(t, max(hooks, 1)) }).Draw(r.t, "hook")
	r.spy.onHook = func(c *bt.Context) {
		if left--; left == -1 {
			r.t.Log("in a hook of", c.Place().Path(), "after", r.trace[max(0, len(r.trace)-5):])
			fn()
		}
	}
}

// isNotStuck requires that in each of a few more updates the agent either acts, or has a task that runs
// or a node that waits to be ready.
func (r *rig) isNotStuck() {
	for range 3 {
		before := len(r.trace)
		r.turn++
		r.system.Update(tick)
		busy := slices.ContainsFunc(placesFrom(r.agent.Root()), func(p *bt.Place) bool {
			state := r.agent.State(p)
			return state.Waiting || state.Running && p.Kind() == bt.KindTask
		})
		require.True(r.t, busy || len(r.trace) > before, "the agent is stuck after %q", r.trace)
	}
}

func firstOf(lines []string, n int) []string { return lines[:min(n, len(lines))] }

func requireEntersAndExitsPairUp(t require.TestingT, trace []string) {
	open := map[string]int{}
	for _, line := range trace {
		words := strings.Fields(line)
		open[words[2]] += map[string]int{"enter": 1, "exit": -1}[words[1]]
		require.GreaterOrEqual(t, open[words[2]], 0, "%q has no enter in %q", line, trace)
	}
	for name, count := range open {
		require.Zero(t, count, "%s has no exit in %q", name, trace)
	}
}
