package conformance

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	bt "github.com/kinome/kinome/btsystem"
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

func TestResumingMatchesReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 3 { // the rarest corners take a thousand trees
			newRig(t, resumingScenarios.Draw(t, "scenario"), false).matchesReference(func() {})
		}
	})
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
