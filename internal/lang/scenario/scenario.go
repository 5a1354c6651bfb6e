package scenario

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/loader"
	"github.com/kinome/kinome/internal/lang/stubs"
)

// maxScenarios bounds the work of a file, since a scenario with stubs of its own is a load of its own.
const maxScenarios = 200

// Scenario is one `run` of a file.
type Scenario struct {
	// Name is empty unless the run has one, or the file has several: they are then numbered from 1.
	Name string
	// Origin is the place of the run.
	Origin bt.Origin

	source source
	staged *staged // nil until it is first started, but for the first of a file
	isTest bool
}

// source is what it takes to load a fresh copy of the trees for one scenario.
type source struct {
	fsys     fs.FS
	path     string
	registry *catalogue.Registry
	run      int // which of the file's
	cast     *cast
	// forWarnings is set for trees that are to be looked at, and not run.
	forWarnings bool
}

// staged is a scenario that is ready to start.
type staged struct {
	source
	trees []*bt.Tree
	plan  plan
}

func (s source) loadTrees() *loader.Result {
	options := loader.Options{Registry: s.registry, StandIn: stubs.StandIn, Entity: s.cast.entity, Run: s.run}
	if s.forWarnings {
		options.StandIn = stubs.StandInForWarnings
	}
	return loader.Load(s.fsys, []string{s.path}, options)
}

// read reads one of the file's runs. A file with none has one with no inputs.
func (s source) read(result *loader.Result) *staged {
	runs, expect := result.Section(s.path, "run").AsList(), result.Section(s.path, "expect")
	var run *document.Node
	if s.run < len(runs) {
		run = runs[s.run]
	}
	if len(runs) > 1 && expect != nil {
		result.Report.Add(expect, "the file has several runs, and this belongs to none", "move it into its item of `run`")
		expect = nil
	}
	return &staged{s, slices.Concat(result.Trees, result.Included), readPlan(result, s.cast, run, expect)}
}

func (s source) stage() (*staged, error) {
	result := s.loadTrees()
	staged := s.read(result)
	return staged, result.Report.Err()
}

// stage gives each scenario a load of its own, so that none sees another's entities.
func (s *Scenario) stage() (*staged, error) {
	if s.staged != nil {
		return s.staged, nil
	}
	staged, err := s.source.stage()
	if err == nil {
		s.staged = staged
	}
	return staged, err
}

// load gives what there is of the file, whatever its problems.
func (s source) load() (*File, *loader.Result) {
	result := s.loadTrees()
	first := s.read(result)
	runs := result.Section(s.path, "run").AsList()
	f := &File{Trees: result.Trees, Included: result.Included, hasRun: result.Section(s.path, "run") != nil}
	f.Scenarios = []*Scenario{{source: s, staged: first, isTest: first.plan.isTest, Origin: bt.Origin{File: s.path, Line: 1, Column: 1}}}
	if len(runs) > maxScenarios {
		result.Report.Add(runs[maxScenarios], fmt.Sprintf("the file has too many runs: the limit is %d", maxScenarios), "split it")
	} else if len(runs) > 1 {
		f.Scenarios = append(f.Scenarios, s.readLater(runs, result.Report)...)
	}
	nameScenarios(f.Scenarios, runs, result.Report)
	f.Warnings = result.Report.Warnings()
	return f, result
}

// readLater checks the runs after the first. Those with no stubs of their own share a load for that.
func (s source) readLater(runs []*document.Node, report *document.Report) (scenarios []*Scenario) {
	var shared *loader.Result
	sharedCast := &cast{}
	for s.run = 1; s.run < len(runs) && !report.Full(); s.run++ {
		var result *loader.Result
		if runs[s.run].Get("stubs") != nil {
			s.cast = &cast{}
			result = s.loadTrees()
		} else {
			s.cast = sharedCast
			if shared == nil {
				shared = s.loadTrees()
			}
			result = shared
		}
		isTest := s.read(result).plan.isTest
		report.Merge(result.Report)
		s.cast = &cast{}
		scenarios = append(scenarios, &Scenario{source: s, isTest: isTest})
	}
	return scenarios
}

func nameScenarios(scenarios []*Scenario, runs []*document.Node, report *document.Report) {
	named := map[string]*document.Node{}
	for i, s := range scenarios[:min(len(scenarios), len(runs))] {
		s.Origin = runs[i].Origin()
		if len(runs) > 1 {
			s.Name = strconv.Itoa(i + 1)
		}
		n := runs[i].Get("name")
		if n == nil {
			continue
		}
		s.Name, _ = report.Text(n, "a run's name")
		if other := named[s.Name]; other != nil {
			report.Add(n, fmt.Sprintf("duplicate run %s, first at %s", n, other.Place()), "rename one")
		}
		named[s.Name] = n
	}
}

// Choose has the scenario play another of the file's trees, in a Mode without Reload. It drops the
// events and checks that were written for the first tree's keys, and reports whether there were events.
func (s *Scenario) Choose(tree string) (dropped bool, err error) {
	staged, err := s.stage()
	if err != nil {
		return false, err
	}
	i := slices.IndexFunc(staged.trees, func(t *bt.Tree) bool { return t.Name() == tree })
	if i < 0 {
		return false, s.problem("there is no tree "+document.Quote(tree), "name one of the file's")
	}
	if p := &staged.plan; staged.trees[i] != p.tree {
		dropped = len(p.events) > 0
		p.tree, p.events, p.checks = staged.trees[i], nil, nil
	}
	return dropped, nil
}

func (s *Scenario) problem(cause, remedy string) error {
	return bt.Problems{{Origin: s.Origin, Cause: cause, Remedy: remedy}}
}
