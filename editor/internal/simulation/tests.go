package simulation

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"time"

	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// testTime is how long the scenarios of one file may keep the server from other calls.
const testTime = 3 * time.Second

// Test is one of a file's scenarios.
type Test struct {
	File  string `json:"file"`
	Index int    `json:"index"`
	Name  string `json:"name,omitempty"`
}

// Verdict is how a test went.
type Verdict struct {
	Test
	// Outcome is "passed", "failed", "broken" for one that cannot run, or "unchecked" for one that expects nothing.
	Outcome string `json:"outcome"`
	Message string `json:"message,omitempty"`
	// Update and Line are those of a failure's first difference.
	Update int `json:"update,omitempty"`
	Line   int `json:"line,omitempty"`
}

// RunTests tests the scenarios of a file.
func RunTests(project *edit.Project, file string) ([]Verdict, error) {
	f := project.File(file)
	if f == nil {
		return nil, edit.Missing("there is no file " + file)
	}
	checked := project.Load(f).Checked()
	if checked.File == nil {
		v := Verdict{Test: Test{File: file}, Outcome: "broken", Message: withoutPlace(checked.Result.Report.Err()).Error()}
		return []Verdict{v}, nil
	}
	mode := scenario.Mode{Deadline: time.Now().Add(testTime)}
	var verdicts []Verdict
	for i, s := range checked.File.Scenarios {
		verdicts = append(verdicts, judge(Test{file, i, s.Name}, s, mode))
	}
	return verdicts, nil
}

func judge(test Test, s *scenario.Scenario, mode scenario.Mode) Verdict {
	v := Verdict{Test: test, Outcome: "passed", Line: s.Origin.Line}
	if !s.IsTest() {
		v.Outcome, v.Message = "unchecked", "it has no `expect` and no checks"
		return v
	}
	var err error
	if panicked := new(player).guard(func() { err = s.Test(mode) }); panicked != nil {
		err = panicked
	}
	failure, isFailure := errors.AsType[*scenario.Failure](err)
	switch {
	case isFailure:
		v.Outcome, v.Message, v.Update, v.Line = "failed", failure.Cause, failure.Update, failure.Origin.Line
	case errors.Is(err, scenario.ErrDeadline):
		v.Outcome, v.Message = "broken", fmt.Sprintf("the file's scenarios take over %v; run them with kinome test", testTime)
	case err != nil:
		v.Outcome, v.Message = "broken", withoutPlace(err).Error()
	}
	return v
}

// Play starts a simulation whose inputs are those of a scenario.
func Play(project *edit.Project, test Test) (*Simulation, error) {
	s := &Simulation{project: project, playing: &test}
	return s, s.follow()
}

func (s *Simulation) followScenario() error {
	f := s.project.File(s.playing.File)
	if f == nil {
		return fmt.Errorf("the file %s is gone", s.playing.File)
	}
	load := s.project.Load(f)
	if load == s.load {
		return nil
	}
	file := load.Checked().File
	if file == nil {
		return errBroken
	}
	if s.playing.Index < 0 || s.playing.Index >= len(file.Scenarios) {
		return fmt.Errorf("that scenario of %s is gone", f.Path)
	}
	run, err := file.Scenarios[s.playing.Index].Start(scenario.Mode{})
	if err != nil {
		return err
	}
	t := load.Tree(run.Agent().Tree().Name())
	if t == nil || t.Root() == nil {
		return errors.New("the scenario's tree is in no file of this folder")
	}
	_, planned := run.Updates()
	s.tree, s.load, s.player, s.last = t, load, player{}, min(max(s.last, planned), mostUpdates)
	return nil
}

func (s *Simulation) startScenario() (*scenario.Run, error) {
	return s.load.Checked().File.Scenarios[s.playing.Index].Start(scenario.Mode{})
}

// Scenario writes the run's first updates as the text of a test, for a file at a path.
func (s *Simulation) Scenario(file string, updates int) ([]byte, error) {
	if err := s.canChange(); err != nil {
		return nil, err
	}
	if updates < 1 || updates > s.player.logged {
		return nil, errors.New("there is nothing to test yet; play the run, or step it")
	}
	script := s.script(updates)
	var err error
	if panicked := s.player.guard(func() { script.Expect, err = s.trace(script) }); panicked != nil || err != nil {
		return nil, errors.Join(panicked, withoutPlace(err))
	}
	if len(script.Expect) == 0 {
		return nil, errors.New("a test follows the nodes that have a name, and none of those has run; name the nodes that matter")
	}
	include, err := filepath.Rel(filepath.FromSlash(path.Dir(file)), filepath.FromSlash(s.tree.File.Path))
	if err != nil {
		return nil, fmt.Errorf("%s is not inside the folder", file)
	}
	return script.YAML(filepath.ToSlash(include))
}

func (s *Simulation) trace(script scenario.Script) (lines []string, err error) {
	run, err := script.Start(s.project, s.tree.File.Path, s.load.Registry)
	for made := 0; err == nil && made < script.Updates; made++ {
		err = run.Step()
		lines = append(lines, run.Lines()...)
	}
	return lines, err
}
