package conformance

import (
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
)

// spy hears the hooks of one agent, and checks that its enters and exits pair up.
type spy struct {
	subject bt.Agent
	onHook  func(*bt.Context) // may be nil
	open    int               // enters without an exit so far
	gone    bool              // no hook may be called any more
	faults  []string
}

func (s *spy) fault(c *bt.Context, problem string) {
	s.faults = append(s.faults, fmt.Sprintf("%s: %s", c.Place().Path(), problem))
}

func (s *spy) hears(c *bt.Context) {
	if c.Agent() != s.subject {
		return
	}
	if s.gone {
		s.fault(c, "a hook was called after the agent had gone")
	}
	if !c.World().Valid(c.Entity()) {
		s.fault(c, "a hook was called without its entity")
	}
	if s.onHook != nil {
		s.onHook(c)
	}
}

func (s *spy) opens(c *bt.Context, open *bool)  { s.flip(c, open, true, +1) }
func (s *spy) closes(c *bt.Context, open *bool) { s.flip(c, open, false, -1) }

func (s *spy) flip(c *bt.Context, open *bool, to bool, count int) {
	if *open == to {
		s.fault(c, map[bool]string{true: "entered twice", false: "left without having been entered"}[to])
	}
	*open = to
	if c.Agent() == s.subject {
		s.open += count
	}
	s.hears(c)
}

func (s *spy) during(c *bt.Context, open bool) {
	if !open {
		s.fault(c, "called while it is not entered")
	}
	s.hears(c)
}

// probe is a decorator with every hook and no effect.
type probe struct{ spy *spy }

type probeMemory struct{ initialised, entered bool }

func (p probe) Observes() []bt.AnyKey { return nil }
func (p probe) Tick(c *bt.Context, m *probeMemory) {
	p.spy.during(c, m.entered)
	c.WakeAt(c.After(2 * tick))
}
func (p probe) Refused(c *bt.Context, _ *probeMemory)           { p.spy.fault(c, "a probe refuses nothing") }
func (p probe) Exit(c *bt.Context, m *probeMemory, _ bt.Result) { p.spy.closes(c, &m.entered) }

func (p probe) InitMemory(c *bt.Context, m *probeMemory, why bt.MemoryInit) {
	if m.initialised == (why == bt.Initialize) {
		p.spy.fault(c, "Initialize must come once, and first")
	}
	m.initialised = true
	p.spy.hears(c)
}

func (p probe) Enter(c *bt.Context, m *probeMemory) {
	if !m.initialised {
		p.spy.fault(c, "entered before Initialize")
	}
	p.spy.opens(c, &m.entered)
}

func (p probe) Check(c *bt.Context, _ *probeMemory) bool {
	p.spy.hears(c)
	return true
}

func (p probe) Ready(c *bt.Context, m *probeMemory) bool {
	p.spy.during(c, m.entered)
	return true
}

func (p probe) Repeat(c *bt.Context, m *probeMemory, _ bt.Result) bool {
	p.spy.during(c, m.entered)
	return false
}

func (p probe) ChangeResult(c *bt.Context, _ *probeMemory, r bt.Result) bt.Result {
	p.spy.hears(c)
	return r
}

// spiedIsSet is IsSet with the hooks that only an observer gets.
type spiedIsSet struct {
	Key bt.AnyKey
	spy *spy
}

func (s spiedIsSet) Observes() []bt.AnyKey                          { return []bt.AnyKey{s.Key} }
func (s spiedIsSet) StartListening(c *bt.Context, listening *bool)  { s.spy.opens(c, listening) }
func (s spiedIsSet) StopListening(c *bt.Context, listening *bool)   { s.spy.closes(c, listening) }
func (s spiedIsSet) Refused(c *bt.Context, _ *bool)                 { s.spy.hears(c) }
func (s spiedIsSet) KeyChanged(c *bt.Context, _ *bool, _ bt.AnyKey) { s.spy.hears(c) }

func (s spiedIsSet) Check(c *bt.Context, _ *bool) bool {
	s.spy.hears(c)
	return s.Key.IsSet(c)
}
