package conformance

import (
	"fmt"
	"strings"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"pgregory.net/rapid"

	bt "github.com/kinome/kinome/btsystem"
	ref "github.com/kinome/kinome/conformance/internal/reference"
)

var body = donburi.NewComponentType[int]()

// recorder is a world with one agent of interest, whose trace it keeps as the reference does.
type recorder struct {
	world  donburi.World
	system *bt.System
	agent  bt.Agent
	turn   int
	trace  []string
}

// newWorld replaces the world with an empty one.
func (r *recorder) newWorld() {
	r.world = donburi.NewWorld()
	r.system = bt.New(r.world, bt.Options{Seed: 1})
	r.system.Trace(func(e bt.Event) {
		if line := lineOf(e); line != "" && e.Agent == r.agent {
			r.log(line)
		}
	})
}

func (r *recorder) newEntry() *donburi.Entry { return r.world.Entry(r.world.Create(body)) }
func (r *recorder) log(line string)          { r.trace = append(r.trace, fmt.Sprint(r.turn, " ", line)) }

func lineOf(e bt.Event) string {
	switch e.Kind {
	case bt.EventEnter:
		return "enter " + e.Place.Name()
	case bt.EventExit:
		return "exit " + e.Place.Name() + " " + e.Result.String()
	case bt.EventRefuse:
		return "refuse " + e.Place.Name()
	case bt.EventAborting:
		return "aborting " + e.Place.Name()
	case bt.EventService:
		return "service " + e.Place.Name()
	}
	return ""
}

// rig runs a scenario on the engine.
type rig struct {
	recorder
	*program
	t        *rapid.T
	scenario scenario
}

func newRig(t *rapid.T, s scenario, probed bool) *rig {
	p, err := compile(s, &spy{}, probed)
	require.NoError(t, err)
	r := &rig{program: p, t: t, scenario: s}
	r.newWorld()
	r.follow(r.system.Attach(r.newEntry(), p.root))
	return r
}

func (r *rig) follow(a bt.Agent) { r.agent, r.spy.subject = a, a }

// play runs the updates, and calls between after each.
func (r *rig) play(between func()) {
	for r.turn < len(r.scenario.Steps) {
		r.update()
		between()
	}
}

func (r *rig) update() {
	r.turn++
	r.apply(r.agent, r.scenario.Events[r.turn-1])
	r.system.Update(r.scenario.Steps[r.turn-1])
}

func (r *rig) apply(a bt.Agent, event ref.Event) {
	r.write(a, event.Set)
	if !a.Valid() {
		return
	}
	for _, p := range placesFrom(a.Root()) {
		if p.Name() == event.Switch {
			a.SetEnabled(p, a.State(p).Disabled)
		}
	}
}

func placesFrom(p *bt.Place) []*bt.Place {
	list := []*bt.Place{p}
	for _, child := range p.Children() {
		list = append(list, placesFrom(child)...)
	}
	return list
}

// matchesReference plays the scenario, and compares the traces.
func (r *rig) matchesReference(between func()) {
	r.play(between)
	requireSameTrace(r.t, ref.Run(r.scenario.Scenario), r.trace)
	r.endsCleanly()
}

// endsCleanly detaches the agent, and requires that every enter has had one exit.
func (r *rig) endsCleanly() {
	if r.agent.Valid() {
		r.agent.Detach()
	}
	r.spy.gone = true
	r.system.Update(tick)
	require.Empty(r.t, r.spy.faults)
	require.Zero(r.t, r.spy.open, "enter hooks without an exit hook")
}

// requireSameTrace shows only the lines that lead up to the first difference.
func requireSameTrace(t require.TestingT, want, got []string) {
	i := 0
	for i < min(len(want), len(got)) && want[i] == got[i] {
		i++
	}
	if i < max(len(want), len(got)) {
		t.Errorf("the traces differ after:\n%s\nwant %q\ngot  %q", strings.Join(want[max(0, i-25):i], "\n"),
			want[i:min(i+4, len(want))], got[i:min(i+4, len(got))])
		t.FailNow()
	}
}
