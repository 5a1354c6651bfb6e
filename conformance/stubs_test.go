package conformance

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
	ref "github.com/kinome/kinome/conformance/internal/reference"
)

// stub is the reference's Stub task, written as a game would write it.
type stub struct {
	spec    *ref.Node
	program *program
}

type stubMemory struct {
	running  bool
	starts   int
	deadline time.Duration
	result   bt.Result
}

func (s stub) Execute(c *bt.Context, m *stubMemory) bt.Result {
	s.program.spy.opens(c, &m.running)
	m.result = bt.Succeeded
	if results := s.spec.Results; len(results) > 0 {
		m.result = engineResults[results[m.starts%len(results)]]
	}
	m.starts++
	s.program.write(c, s.spec.Set)
	if s.spec.EndTurn {
		c.EndTurn()
	}
	switch {
	case s.spec.Never:
		m.deadline = bt.Never
	case s.spec.After == nil:
		return m.result
	default:
		m.deadline = c.After(*s.spec.After)
	}
	c.WakeAt(m.deadline)
	return bt.InProgress
}

func (s stub) Tick(c *bt.Context, m *stubMemory) bt.Result {
	s.program.spy.during(c, m.running)
	if c.Now() >= m.deadline {
		return m.result
	}
	c.WakeAt(m.deadline)
	return bt.InProgress
}

func (s stub) Abort(c *bt.Context, m *stubMemory) bt.Result {
	s.program.spy.during(c, m.running)
	if s.spec.Abort == nil {
		return bt.Aborted
	}
	m.deadline, m.result = c.After(*s.spec.Abort), bt.Aborted
	c.WakeAt(m.deadline)
	return bt.InProgress
}

func (s stub) Exit(c *bt.Context, m *stubMemory, _ bt.Result) { s.program.spy.closes(c, &m.running) }

type stubService struct {
	set     map[string]ref.Value
	program *program
}

func (s stubService) Enter(c *bt.Context, entered *bool) { s.program.spy.opens(c, entered) }
func (s stubService) Exit(c *bt.Context, entered *bool, _ bt.Result) {
	s.program.spy.closes(c, entered)
}

func (s stubService) Run(c *bt.Context, entered *bool) {
	s.program.spy.during(c, *entered)
	s.program.write(c, s.set)
}

type override struct {
	Child  int
	OnExit bool
}

func (o override) Enter(c *bt.Context) {
	if !o.OnExit {
		c.SetChildOverride(o.Child)
	}
}

func (o override) Exit(c *bt.Context, _ bt.Result) {
	if o.OnExit {
		c.SetChildOverride(o.Child)
	}
}

// backwards is a Selector from the right.
type backwards struct{ spy *spy }

func (b backwards) Next(c *bt.Context, previous int, r bt.Result) (int, bt.Result) {
	b.spy.hears(c)
	switch {
	case previous < 0:
		return len(c.Place().Children()) - 1, bt.InProgress
	case previous == 0 || r == bt.Succeeded:
		return 0, r
	}
	return previous - 1, bt.InProgress
}

// keySwitch runs the one child that a key names, and follows the key.
type keySwitch struct {
	Key bt.Key[int]
	spy *spy
}

func (s keySwitch) Observes() []bt.AnyKey { return []bt.AnyKey{s.Key} }

func (s keySwitch) Next(c *bt.Context, previous int, r bt.Result) (int, bt.Result) {
	if previous >= 0 {
		return 0, r
	}
	return s.Reconsider(c, previous), bt.InProgress
}

func (s keySwitch) Reconsider(c *bt.Context, _ int) int {
	s.spy.hears(c)
	return s.Key.Get(c) % len(c.Place().Children())
}
