package conformance

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	bt "github.com/kinome/kinome/btsystem"
	ref "github.com/kinome/kinome/conformance/internal/reference"
)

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
			"reload":  func() { r.system.Reload(r.root, r.recompiled().root) },
			"pause":   func() { r.agent.Pause() },
			"swap":    func() { r.follow(r.system.Attach(r.world.Entry(r.agent.Entity()), r.trees[subtrees[1]])) },
		}
		r.atRandomHook(moves[rapid.SampledFrom([]string{"restart", "stop", "pause", "swap", "reload"}).Draw(r.t, "move")])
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

// Rule 38.
func TestPanicInAnyHookLeavesOthersIntact(t *testing.T) {
	forAll(t, func(r *rig) {
		culprit := r.agent
		r.atRandomHook(func() { panic("boom") })
		r.agent = r.system.Attach(r.newEntry(), r.root)
		for r.turn < len(r.scenario.Steps) {
			r.apply(culprit, r.scenario.Events[r.turn])
			r.turn++
			r.apply(r.agent, r.scenario.Events[r.turn-1])
			step := r.scenario.Steps[r.turn-1]
			if failure := panicOf(func() { r.system.Update(step) }); failure != nil {
				require.Equal(r.t, "boom", failure.Value)
				require.True(r.t, culprit.Stopped())
				r.spy.gone = true
				r.system.Update(0) // the rest of the update was lost, and with it the other's turn
			}
		}
		requireSameTrace(r.t, ref.Run(r.scenario.Scenario), r.trace)
		require.Empty(r.t, r.spy.faults)
	})
}

func panicOf(fn func()) (failure *bt.PanicError) {
	defer func() {
		if value := recover(); value != nil {
			failure = value.(*bt.PanicError)
		}
	}()
	fn()
	return nil
}

// atRandomHook calls fn from inside one of the hooks that the scenario will call, or now
// and then from inside the tracer.
func (r *rig) atRandomHook(fn func()) {
	rehearsal, hooks := newRig(r.t, r.scenario, r.probed), 0
	inTracer := rapid.Custom(func(t *rapid.T) bool { return oneIn(t, 4) }).Draw(r.t, "in the tracer")
	rehearsal.onEach(inTracer, func(*bt.Place) { hooks++ })
	rehearsal.play(func() {})
	left := rapid.Custom(func(t *rapid.T) int { return below(t, max(hooks, 1)) }).Draw(r.t, "hook")
	r.onEach(inTracer, func(p *bt.Place) {
		if left--; left == -1 {
			r.t.Log("at", p.Path(), "after", r.trace[max(0, len(r.trace)-5):])
			fn()
		}
	})
}

func (r *rig) onEach(event bool, fn func(*bt.Place)) {
	if !event {
		r.spy.onHook = func(c *bt.Context) { fn(c.Place()) }
		return
	}
	r.system.Trace(func(e bt.Event) {
		if e.Agent == r.spy.subject && e.Place != nil {
			fn(e.Place)
		}
	})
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
