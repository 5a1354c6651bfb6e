package scenario

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/stubs"
)

// Mode lists disturbances, none of which may change a trace.
type Mode struct {
	// Crowd is the number of other agents on the same tree. They get other inputs, and come and go.
	Crowd int
	// Restore saves after every update, and goes on from the bytes in a fresh world.
	Restore bool
	// Reload swaps in a freshly loaded copy of the trees after every update.
	Reload bool
	// Deadline, unless it is zero, is when Step gives up with [ErrDeadline].
	Deadline time.Time
}

// ErrDeadline is the error of a run that has taken longer than its Mode allows.
var ErrDeadline = errors.New("the run takes too long")

// Run is a scenario in progress.
type Run struct {
	// OnEvent, if set, hears of all that happens to the agent, in nodes with no name too.
	OnEvent func(bt.Event)

	staged
	mode   Mode
	system *bt.System
	crowd  crowd
	// verdicts are those that events have given to conditions. They are the world's, so no save has them.
	verdicts map[string]bool
	// entities is everything in the world: the cast, then the traced agent, then the crowd.
	// An entity's index is its id in saves.
	entities []donburi.Entity
	lead     int

	update   int           // the number of updates made
	prepared bool          // the events of the next update have been made
	nextStep time.Duration // its length, once they have
	lines    []string      // the trace of the last update

	waiting    []event // for their cues in this update
	cueFailure error
	ranOnEntry []*bt.Place // in this update
}

// Start puts the scenario's agent in a new world, before its first update.
func (s *Scenario) Start(m Mode) (*Run, error) {
	staged, err := s.stage()
	switch {
	case err != nil:
		return nil, err
	case staged.plan.tree == nil:
		return nil, s.problem("the file has no tree to run", "add one to `trees`, or `include` a file that has one")
	case m.Crowd < 0:
		return nil, errors.New("a crowd cannot be negative")
	}
	r := &Run{staged: *staged, mode: m, verdicts: map[string]bool{}, lead: len(staged.cast.entities)}
	r.open(r.cast.newWorld(r.plan.bodies))
	r.entities = slices.Concat(r.cast.entities, make([]donburi.Entity, 1+m.Crowd))
	r.crowd = newCrowd(r)
	r.crowd.spawn(m.Crowd / 2) // some before and some after, whichever way turns go
	r.spawn(r.lead, r.plan.agent).Seed(r.plan.seed)
	r.crowd.spawn(m.Crowd)
	return r, nil
}

// Trace runs the scenario to its end, and writes the trace.
func (s *Scenario) Trace(w io.Writer, m Mode) error {
	run, err := s.Start(m)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for err == nil && run.update < run.plan.updates {
		err = run.Step()
		for _, line := range run.lines {
			_, unwritten := out.WriteString(line + "\n")
			err = cmp.Or(err, unwritten)
		}
	}
	return cmp.Or(err, out.Flush())
}

// Agent is the scenario's agent. With Mode.Restore it is another after every update.
func (r *Run) Agent() bt.Agent { return r.agent(r.lead) }

// Entities gives the scenario's entities by name, removed ones too.
func (r *Run) Entities() map[string]donburi.Entity { return maps.Clone(r.cast.byName) }

// Updates gives the number of updates made, and the number that the scenario has. Step may go past that.
func (r *Run) Updates() (made, planned int) { return r.update, r.plan.updates }

// Interval is the length of an update, unless an event gives it another.
func (r *Run) Interval() time.Duration { return r.plan.step }

// Lines is the trace of the last update.
func (r *Run) Lines() []string { return r.lines }

// Prepare makes the events of the next update, if that has not been done, so that their effects can be seen before it.
func (r *Run) Prepare() (err error) {
	if r.prepared {
		return nil
	}
	r.prepared, r.nextStep, r.lines = true, r.plan.step, nil
	r.crowd.stir()
	for _, e := range r.plan.events[r.update+1] {
		if e.cue.step != "" {
			r.waiting = append(r.waiting, e)
		}
	}
	for _, e := range r.plan.events[r.update+1] { // these may bring cues about, as stopping the agent does
		if e.cue.step == "" {
			err = cmp.Or(err, r.make(e))
		}
	}
	return err
}

func (r *Run) make(e event) (err error) {
	world := r.system.World()
	e.give(r.Agent())
	for _, m := range e.moves {
		if entity := cmp.Or(m.entity, r.entities[r.lead]); world.Valid(entity) {
			transform.Transform.Get(world.Entry(entity)).LocalPosition = m.to
		}
	}
	for _, f := range e.finishes {
		if !stubs.Finish(r.Agent(), f.stub.Text, f.result) {
			err = &Failure{f.stub.Origin(), r.update + 1, fmt.Sprintf("no Stub called %s is running before update %d", f.stub, r.update+1)}
		}
	}
	if len(e.passes) > 0 {
		maps.Copy(r.verdicts, e.passes)
		r.Agent().Recheck()
	}
	for _, entity := range e.remove {
		r.system.Remove(entity)
	}
	e.direct(r.Agent())
	if e.step != nil {
		r.nextStep = *e.step
	}
	return err
}

// Step makes the next update, and its events first. It makes it even if an event finds no Stub to
// finish, or its cue does not come, which is a [*Failure].
func (r *Run) Step() error {
	if deadline := r.mode.Deadline; !deadline.IsZero() && time.Now().After(deadline) {
		return ErrDeadline
	}
	failure := r.Prepare()
	r.system.Update(r.nextStep)
	failure = cmp.Or(failure, r.missCues())
	r.update, r.prepared = r.update+1, false
	if r.mode.Restore {
		if err := r.restore(); err != nil {
			return fmt.Errorf("%s: restoring after update %d: %w", r.path, r.update, err)
		}
	}
	if r.mode.Reload {
		if err := r.reload(); err != nil {
			return fmt.Errorf("%s: reloading after update %d: %w", r.path, r.update, err)
		}
	}
	return failure
}

func (r *Run) open(world donburi.World) {
	r.system = bt.New(world, bt.Options{Seed: r.plan.seed})
	if r.plan.finishesStubs {
		stubs.AllowFinishing(r.system)
	}
	stubs.Overrule(r.system, r.verdicts)
	r.system.Trace(r.hear)
}

func (r *Run) hear(e bt.Event) {
	if e.Agent.Entity() != r.entities[r.lead] {
		return
	}
	if e.Kind != bt.EventService || !stubs.Skips(e.Place, r.system.Updates()) {
		r.note(e)
	}
	if e.Kind == bt.EventEnter {
		r.runOnEntry(e)
	}
}

func (r *Run) note(e bt.Event) {
	defer r.takeCue(e)
	if r.OnEvent != nil {
		r.OnEvent(e)
	}
	update := r.update
	if r.prepared {
		update++
	}
	if line, ok := btdebug.Line(e); ok {
		r.lines = append(r.lines, strconv.Itoa(update)+" "+line)
	}
}

func (r *Run) spawn(i int, b body) bt.Agent {
	world := r.system.World()
	r.entities[i] = b.create(world)
	return r.system.Attach(world.Entry(r.entities[i]), r.plan.tree)
}

func (r *Run) agent(i int) bt.Agent {
	a, _ := r.system.Agent(r.entities[i])
	return a
}

func (r *Run) reload() error {
	fresh, err := r.stage()
	if err != nil {
		return err
	}
	old := r.trees
	if len(old) != len(fresh.trees) || fresh.plan.tree == nil {
		return errors.New("the file has changed")
	}
	r.staged = *fresh
	for i := range old {
		r.system.Reload(old[i], fresh.trees[i])
	}
	return nil
}
