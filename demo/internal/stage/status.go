package stage

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// A Timer is a wait or a cooldown that is running down.
type Timer struct {
	Place       *bt.Place
	Left, Total time.Duration
}

// Part returns the share of the time that is left.
func (t Timer) Part() float64 {
	if t.Total <= 0 {
		return 0
	}
	return float64(t.Left) / float64(t.Total)
}

// Status is what an agent is doing.
type Status struct {
	// Path runs from a child of the root down to the running task. It is empty between tasks.
	Path []*bt.Place
	// Wait has a Total if the running task is timed.
	Wait Timer
	// Cooldowns are those that lock a branch. Of called trees, only the entered ones count.
	Cooldowns []Timer
}

// Read asks the engine for an agent's status.
func Read(a bt.Agent) Status {
	var status Status
	if a.Valid() {
		status.read(a, a.Root())
	}
	return status
}

func (s *Status) read(a bt.Agent, node *bt.Place) {
	for _, decorator := range node.Decorators() {
		if left, total := a.Timer(decorator); decorator.Type() == "Cooldown" && left > 0 {
			s.Cooldowns = append(s.Cooldowns, Timer{decorator, left, total})
		}
	}
	state := a.State(node)
	if state.Entered && (node.Parent() != nil || node.Kind() == bt.KindTask) {
		s.Path = append(s.Path, node)
	}
	if state.Entered && node.Kind() == bt.KindTask {
		s.Wait.Place = node
		s.Wait.Left, s.Wait.Total = a.Timer(node)
	}
	if state.Entered || node.Subtree() == nil {
		for _, child := range node.Children() {
			s.read(a, child)
		}
	}
}

// Branch returns the name of the root's child that is entered, or "".
func (s Status) Branch() string {
	if len(s.Path) == 0 {
		return ""
	}
	return s.Path[0].Name()
}

// Names returns the names that the tree's author gave along the path.
func (s Status) Names() []string {
	var names []string
	for _, place := range s.Path {
		if place.HasName() || len(s.Path) == 1 {
			names = append(names, place.Name())
		}
	}
	return names
}

// An Abort is the engine's report that an observer ended a branch.
type Abort struct {
	Observer, Branch string
	Update           int
}

// LastAbort returns the latest that the engine's tracer reported of a body.
func (s *Stage) LastAbort(b *Body) (Abort, bool) {
	abort, ok := s.aborts[b.entity]
	return abort, ok
}

func (s *Stage) noteAbort(e bt.Event) {
	if e.Kind == bt.EventAbort && e.By != nil && e.By.Kind() == bt.KindDecorator {
		s.aborts[e.Agent.Entity()] = Abort{Observer: e.By.Name(), Branch: e.Place.Name(), Update: s.Updates}
	}
}
