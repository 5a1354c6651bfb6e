package bttest

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/internal/base/seam"
)

// Options adjusts a [Run]. The zero value works.
type Options struct {
	// Step is the length of an update. Zero means 100 ms.
	Step time.Duration
	// Seed is the system's seed.
	Seed uint64
	// Components are the game's own, for the agent's entity.
	Components []donburi.IComponentType
}

// Run is one agent under test. Other entities and agents may be added to its
// world; only the events of Agent are recorded.
type Run struct {
	World  donburi.World
	System *bt.System
	Agent  bt.Agent       // also the board for a key's Get and Set
	Entry  *donburi.Entry // the agent's

	t       testing.TB
	step    time.Duration
	trace   []string
	checked int // the lines that ExpectTrace has been through

	blind blindSpots
	// noteRead is blind.note, made once so that an update allocates nothing.
	noteRead func(*bt.Place, bt.AnyKey)
}

// New attaches a tree to a new entity in a new world. Nothing runs before the first update.
func New(t testing.TB, tree *bt.Tree, options ...Options) *Run {
	var o Options
	switch len(options) {
	case 0:
	case 1:
		o = options[0]
	default:
		panic("bttest: New takes one Options at most")
	}
	if o.Step < 0 {
		panic("bttest: Options.Step is negative")
	}
	r := &Run{World: donburi.NewWorld(), t: t, step: cmp.Or(o.Step, 100*time.Millisecond)}
	r.System = bt.New(r.World, bt.Options{Seed: o.Seed})
	own := []donburi.IComponentType{components.Agent, components.Blackboard, components.NodeMemory}
	r.Entry = r.World.Entry(r.World.Create(slices.Concat(own, o.Components)...))
	r.Agent = r.System.Attach(r.Entry, tree)
	r.System.Trace(r.record)
	r.blind.reported, r.noteRead = map[unobservedRead]bool{}, r.blind.note
	return r
}

func (r *Run) record(e bt.Event) {
	if e.Agent != r.Agent {
		return
	}
	if line, ok := btdebug.Line(e); ok {
		r.trace = append(r.trace, fmt.Sprintf("%d %s", r.System.Updates(), line))
	}
}

// Update runs one update. If a node goes to sleep after reading a key that it does not
// observe, the test's log names that key, and so does every failure from then on.
func (r *Run) Update() {
	seam.Of[bt.System]().TraceUnobserved(r.Agent, r.noteRead, func() { r.System.Update(r.step) })
	for _, warning := range r.blind.endUpdate(r.Agent) {
		r.t.Helper()
		r.t.Logf("bttest: in update %d: %s", r.System.Updates(), warning)
	}
}

// Advance runs updates until d has passed. As for a Wait, a step that was
// rounded down costs no update: a second is 60 steps of time.Second/60.
func (r *Run) Advance(d time.Duration) {
	if d < 0 {
		panic("bttest: Advance cannot go back in time")
	}
	for left := d; left > 0; left = left - r.step - 1 {
		r.Update()
	}
}

// Running gives the names of the running tasks in tree order, those in a latent abort included.
func (r *Run) Running() []string {
	var names []string
	for _, p := range r.nodes() {
		if p.Kind() == bt.KindTask && r.Agent.State(p).Running {
			names = append(names, p.Name())
		}
	}
	return names
}

// Trace gives every event so far of the nodes and services that have a name,
// as "kinome run" prints them: "3 enter Attack", "5 exit Attack succeeded".
func (r *Run) Trace() []string { return slices.Clone(r.trace) }

// nodes lists the nodes of the agent's tree in tree order; none if the agent is gone.
func (r *Run) nodes() []*bt.Place {
	if !r.Agent.Valid() {
		return nil
	}
	return appendBranch(nil, r.Agent.Root())
}

func appendBranch(list []*bt.Place, p *bt.Place) []*bt.Place {
	list = append(list, p)
	for _, child := range p.Children() {
		list = appendBranch(list, child)
	}
	return list
}
