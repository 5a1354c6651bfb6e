package scenario

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/stubs"
)

// cue is the step of the agent's turn that an event waits for.
type cue struct {
	step  string // as Cue gives it; empty for an event that comes before its update
	times int
}

// Cue gives the words by which an event's `after` names a step, such as "enter Lunge".
func Cue(kind bt.EventKind, name string) string { return kind.String() + " " + name }

// The words of an event's `agent`, and what they do.
var (
	orderWords = []string{"pause", "resume", "end-turn", "stop", "restart"}
	orders     = []func(bt.Agent){bt.Agent.Pause, bt.Agent.Resume, endTurn, bt.Agent.Stop, bt.Agent.Restart}
)

func endTurn(a bt.Agent) {
	if !a.Paused() {
		a.Pause() // which ends a turn that is under way
		a.Resume()
	}
}

// branchSwitch is an entry of an event's `enable`.
type branchSwitch struct {
	node *bt.Place
	on   bool
}

// readDirections reads when an event is made, and what it does to the agent as a whole.
func (r *reader) readDirections(e *event, fields map[string]*document.Node) {
	if n := fields["after"]; n != nil {
		e.cue.step, _ = r.report.Text(n, "after")
	}
	e.cue.times = 1
	if n := fields["times"]; n != nil {
		times, _ := r.report.Int(n, "times", 1, math.MaxInt32)
		e.cue.times = int(times)
		if fields["after"] == nil {
			r.report.Add(n, "times counts the step that `after` names, and there is none", "add `after`, or remove this")
		}
	}
	if n := fields["step"]; n != nil && fields["after"] != nil {
		r.report.Add(n, "an update that is under way cannot be given another step", "put it in an event with no `after`")
	}
	if n := fields["agent"]; n != nil {
		i, _ := r.report.Choice(n, "agent", orderWords...)
		e.order = orders[i]
	}
	for _, entry := range r.report.Entries(fields["enable"], "enable") {
		i, _ := r.report.Choice(entry.Value, "enable", "false", "true")
		if r.tree == nil {
			continue
		}
		node := r.tree.Find(entry.Key.Text)
		if node == nil {
			r.report.Add(entry.Key, fmt.Sprintf("the tree has no node %s", entry.Key), "give a node's name or path")
		}
		e.switches = append(e.switches, branchSwitch{node, i == 1})
	}
}

func (e event) direct(a bt.Agent) {
	for _, s := range e.switches {
		if a.Valid() && s.node.In(a.Root()) != nil {
			a.SetEnabled(s.node.In(a.Root()), s.on)
		}
	}
	if e.order != nil {
		e.order(a)
	}
}

// takeCue makes the events that have been waiting for a step.
func (r *Run) takeCue(e bt.Event) {
	if len(r.waiting) == 0 || e.Place == nil {
		return
	}
	step := Cue(e.Kind, e.Place.Name())
	var due []event
	for i := range r.waiting {
		if waiting := &r.waiting[i]; waiting.cue.step == step {
			waiting.cue.times--
			if waiting.cue.times == 0 {
				due = append(due, *waiting)
			}
		}
	}
	r.waiting = slices.DeleteFunc(r.waiting, func(waiting event) bool { return waiting.cue.times == 0 })
	for _, e := range due {
		r.cueFailure = cmp.Or(r.cueFailure, r.make(e))
	}
}

// runOnEntry tells of the services whose Stubs say that they ran at this entry. The engine cannot,
// since it has given them their one run of the turn.
func (r *Run) runOnEntry(entry bt.Event) {
	for _, service := range entry.Place.Services() {
		if stubs.RunsOnEntry(service, r.system.Updates()) && !slices.Contains(r.ranOnEntry, service) {
			r.ranOnEntry = append(r.ranOnEntry, service)
			r.note(bt.Event{Kind: bt.EventService, Agent: entry.Agent, Place: service})
		}
	}
}

// missCues makes the events whose step has not come, so that later updates have their inputs, and fails.
func (r *Run) missCues() error {
	missed, failure := r.waiting, r.cueFailure
	r.waiting, r.cueFailure, r.ranOnEntry = nil, nil, nil
	for _, e := range missed {
		cause := "the event waits for " + strconv.Quote(e.cue.step) + ", which does not come in update " + strconv.Itoa(r.update+1)
		failure = cmp.Or[error](failure, &Failure{e.origin, r.update + 1, cause}, r.make(e))
	}
	return failure
}
