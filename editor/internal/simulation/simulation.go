// Package simulation runs a tree of the editor's folder with no game, on the real engine with Stubs.
//
// A simulation is its inputs and nothing else. To step back, or after an edit, it starts again and replays them.
package simulation

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// Simulation is one agent on one tree. It is not safe for concurrent use.
type Simulation struct {
	project *edit.Project
	// playing names the scenario that gives the inputs. It is nil if the user does.
	playing *Test

	// These follow the project, which replaces its trees at each edit.
	tracker moment.Tracker
	tree    *edit.Tree
	load    *edit.Load // of the file that the run was started from

	setup    Setup
	inputs   []*Input // by update
	played   []*Input // those that the run was started with
	eventsAt int      // the line of the first of them, in the run's script
	last     int      // the furthest update that has been asked for
	player   player
}

// New starts a simulation of a tree.
func New(project *edit.Project, tree string) (*Simulation, error) {
	t, err := project.Tree(tree)
	if err != nil {
		return nil, err
	}
	if t.InGame() {
		return nil, fmt.Errorf("the tree %q is built in Go, so only its game can run it", t.Name)
	}
	s := &Simulation{project: project, tracker: moment.Track(t), tree: t, load: t.Load, setup: Setup{Step: "100ms"}}
	return s, nil
}

// follow takes in the edits that have been made since it was last called.
func (s *Simulation) follow() error {
	if s.playing != nil {
		return s.followScenario()
	}
	renamed, found := s.tracker.Follow(s.project)
	if !found {
		return fmt.Errorf("the tree %q is gone; undo brings it back", s.tree.Name)
	}
	if t := s.tracker.Tree; t != s.tree {
		s.tree, s.load, s.player = t, t.Load, player{}
		s.renameInputs(renamed)
	}
	if s.load.Checked().File == nil || s.tree.Root() == nil {
		return errBroken
	}
	return nil
}

var errBroken = errors.New("the tree's files have errors; the run goes on when they are mended")

func (s *Simulation) renameInputs(keys map[string]string) {
	titles := map[string]string{}
	for _, p := range s.parts() {
		titles[p.ID] = p.Title()
	}
	for _, in := range s.inputs {
		isToKey := in.Kind == kindSet || in.Kind == kindSend
		if to := keys[in.Name]; isToKey && to != "" {
			in.Name = to
		} else if to := titles[in.Part]; in.Part != "" && to != "" {
			in.Name = to
		}
	}
}

// parts lists those of every tree that the simulated one's file sees, since a slot may be given any of them.
func (s *Simulation) parts() (parts []*edit.Part) {
	for _, t := range s.project.Trees() {
		if s.tree.Load.Tree(t.Name) == t {
			parts = appendEnabled(parts, t.Root())
		}
	}
	return parts
}

func appendEnabled(parts []*edit.Part, p *edit.Part) []*edit.Part {
	if p == nil || p.Disabled() {
		return parts
	}
	parts = append(parts, p)
	for _, inner := range slices.Concat(p.Decorators, p.Services, p.Children) {
		parts = appendEnabled(parts, inner)
	}
	return parts
}

// Answer is a moment of a simulation, with what only a simulation has.
type Answer struct {
	// Moment is nil while the run is Replaying, and if there is a Problem that leaves nothing to show.
	Moment    *moment.Moment `json:"moment,omitempty"`
	Replaying bool           `json:"replaying,omitempty"`
	Problem   string         `json:"problem,omitempty"`
	State     State          `json:"simulation"`
}

// State is what the page needs for giving inputs.
type State struct {
	Setup
	Inputs   []*Input `json:"inputs,omitempty"`
	Scenario *Test    `json:"scenario,omitempty"`
	Running  []Stub   `json:"running,omitempty"`
	Selected *Stub    `json:"selected,omitempty"`
	Map      *Map     `json:"map,omitempty"`
}

// Show goes to a moment, or with seek to the event after it (1) or before it (-1), and describes that.
// It works for a short time only. If that was not enough, the answer is Replaying, and the caller asks again.
func (s *Simulation) Show(at moment.Cursor, seek int, q moment.Question) (answer Answer) {
	err := s.follow()
	answer.State = State{Setup: s.setup, Inputs: s.inputs, Scenario: s.playing}
	if err == nil {
		err = s.visit(at, seek, q.Hidden, func(run *scenario.Run, frame moment.Frame) {
			binding := moment.Bind(s.project, s.tree, frame.Root)
			answer.Moment = moment.Describe(binding, q, frame, moment.History{Events: s.player.events, Last: s.last, Interval: run.Interval()})
			answer.State.Running, answer.State.Selected = s.runningStubs(run.Agent(), binding), s.selectedStub(q)
			answer.State.Map = s.mapOf(run, q)
		})
	}
	if err == nil {
		err = s.player.halted
	}
	answer.Replaying = errors.Is(err, errOutOfTime)
	if err != nil && !answer.Replaying {
		answer.Problem = err.Error()
	}
	return answer
}
