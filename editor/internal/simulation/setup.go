package simulation

import (
	"fmt"
	"maps"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/internal/lang/stubs"
)

// Setup is what holds for a whole run.
type Setup struct {
	Step string `json:"step"`
	Seed uint32 `json:"seed"`
	// Stubs says how the game's tasks behave, by their titles.
	Stubs    map[string]Manner `json:"stubs,omitempty"`
	Entities map[string]Entity `json:"entities,omitempty"`
}

// Manner has those of a Stub's fields that the page offers, as a file has them.
type Manner struct {
	After  string `json:"after,omitempty"`
	Result string `json:"result,omitempty"`
}

// Entity is how an entity starts.
type Entity struct {
	At   [2]float64 `json:"at"`
	Tags []string   `json:"tags,omitempty"`
}

// usualManner lasts long enough for a task to be seen running, and to be finished by hand.
var usualManner = Manner{After: "1s"}

// Arrange replaces the setup, unless the tree cannot run with it.
func (s *Simulation) Arrange(setup Setup) error {
	if err := s.canChange(); err != nil {
		return err
	}
	if step, err := time.ParseDuration(setup.Step); err != nil || step <= 0 {
		return fmt.Errorf("%q cannot be the length of an update; write one such as 100ms", setup.Step)
	}
	before := s.setup
	s.setup = setup
	err := s.startAfresh()
	if err != nil {
		s.setup = before
	}
	return err
}

// script has the setup, and the inputs that are made within a number of updates.
func (s *Simulation) script(updates int) scenario.Script {
	script := scenario.Script{Tree: s.tree.Name, Step: s.setup.Step, Seed: uint64(s.setup.Seed), Updates: updates}
	script.Stubs, script.Entities = map[string]scenario.Values{}, map[string]scenario.Entity{}
	for _, p := range s.parts() {
		if s.runsBuiltin(p) {
			script.Stubs[p.TypeName()] = scenario.Values{"built-in": true}
		} else if name, manner, ok := s.mannerOf(p); ok {
			script.Stubs[name] = manner.fields()
		}
	}
	for name, e := range s.setup.Entities {
		script.Entities[name] = scenario.Entity{At: e.At, Tags: e.Tags}
	}
	for _, in := range s.inputs {
		if in.Update > updates || in.Skipped != "" {
			continue
		}
		event, err := s.event(in)
		if err != nil {
			in.Skipped = err.Error()
			continue
		}
		script.Events = append(script.Events, event)
	}
	return script
}

func isStubbed(p *edit.Part) bool { return p.Type == nil || p.Type.Prototype == nil }

// runsBuiltin reports whether a part is one of the spatial nodes, which the game has given its own space.
// A Stub of one would neither move nor sense on the map.
func (s *Simulation) runsBuiltin(p *edit.Part) bool {
	builtin := catalogue.Builtin(p.TypeName(), p.Kind)
	if p.Type == nil || !isStubbed(p) || builtin == nil || builtin.Category != spatialCategory || s.load.Result().HasStub(p.TypeName()) {
		return false
	}
	sameName := func(a, b catalogue.Property) bool { return a.Name == b.Name }
	return slices.EqualFunc(p.Type.Properties, builtin.Properties, sameName)
}

// mannerOf gives the entry of `stubs` that the run has for a part, if it has one.
func (s *Simulation) mannerOf(p *edit.Part) (name string, manner Manner, ok bool) {
	if !isStubbed(p) || p.Kind != bt.KindTask {
		return "", manner, false
	}
	for _, name := range []string{p.Title(), p.TypeName()} {
		if manner, chosen := s.setup.Stubs[name]; chosen {
			return name, manner, true
		}
	}
	inFile := s.load.Result().HasStub(p.TypeName()) || s.load.Result().HasStub(p.Title())
	return p.TypeName(), usualManner, !inFile
}

func (m Manner) fields() scenario.Values {
	fields := scenario.Values{"after": m.After, "result": m.Result}
	maps.DeleteFunc(fields, func(_ string, value any) bool { return value == "" })
	return fields
}

// Stub is a part that stands in for one of the game's.
type Stub struct {
	// Name is what an input, or an entry of Setup.Stubs, calls it.
	Name string `json:"name"`
	Part string `json:"part,omitempty"`
	Manner
}

func (s *Simulation) selectedStub(q moment.Question) *Stub {
	t, err := s.project.Tree(q.Tree)
	if err != nil || s.playing != nil {
		return nil
	}
	p, err := t.Part(q.ID)
	if err != nil || !isStubbed(p) || s.runsBuiltin(p) {
		return nil
	}
	isCondition := p.Kind == bt.KindDecorator && slices.Contains(s.load.Result().StubConditions(), p.Title())
	if p.Kind != bt.KindTask && !isCondition {
		return nil
	}
	stub := &Stub{Name: p.Title(), Part: p.ID}
	if _, manner, ok := s.mannerOf(p); ok {
		stub.Manner = manner
	}
	return stub
}

func (s *Simulation) runningStubs(a bt.Agent, binding *moment.Binding) (running []Stub) {
	var places []*bt.Place
	var visit func(*bt.Place)
	visit = func(node *bt.Place) {
		if state := a.State(node); state.Entered {
			if stubs.IsTask(node) && state.Running && !state.Waiting && !state.Aborting {
				places = append(places, node)
			}
			for _, child := range node.Children() {
				visit(child)
			}
		}
	}
	visit(a.Root())
	for _, p := range places {
		hasNamesake := slices.ContainsFunc(places, func(other *bt.Place) bool { return other != p && stubs.IsCalled(other, p.Name()) })
		if hasNamesake {
			running = append(running, Stub{Name: p.Path()})
		} else {
			running = append(running, Stub{Name: p.Name(), Part: binding.PartAt(p.Path())})
		}
	}
	return running
}
