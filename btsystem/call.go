package btsystem

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"

	"github.com/yohamta/donburi"
)

// PanicError is what a panic in a hook goes on up as. The agent is stopped,
// without its exit hooks, and all others are intact.
type PanicError struct {
	Entity     donburi.Entity
	Tree, Path string
	// Value is what the hook panicked with, and Stack where.
	Value any
	Stack []byte
}

// Error names the agent and the node.
func (e *PanicError) Error() string {
	return fmt.Sprintf("kinome: %v, tree %q, node %q: %v", e.Entity, e.Tree, e.Path, e.Value)
}

// Unwrap gives the value, if it is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// unwinding is panicked with to leave the engine's own frames, once a hook that ended
// its agent's run has returned. It never passes through a game's code.
type unwinding struct{}

// begin readies the context for a hook.
func (c *Context) begin(p *Place, class hookClass) { c.place, c.hook = p, class }

// returned follows every hook.
func (c *Context) returned() {
	if c.ended {
		panic(unwinding{})
	}
}

// do calls a hook that has no result. What it does to an observer's memory may change the condition.
func (c *Context) do(p *Place, hook func(*Context)) {
	c.begin(p, plainHook)
	hook(c)
	c.returned()
	if p.aborts != None {
		c.agent.markDirty(p.node)
	}
}

// push gives a context for hooks. They nest when a hook removes an agent, or gives one its turn.
func (s *System) push() *Context {
	if s.depth == len(s.contexts) {
		c := &Context{system: s}
		c.random = rand.New(agentSource{c})
		s.contexts = append(s.contexts, c)
	}
	c := s.contexts[s.depth]
	s.depth++
	c.agent, c.place, c.ended, c.forced, c.turnEnded = nil, nil, false, false, false
	return c
}

func (s *System) pop() {
	if s.depth--; s.depth == 0 {
		s.reclaim()
	}
}

// with runs work that calls an agent's hooks, and reports whether it got to the end.
func (s *System) with(a *agent, work func(*Context)) (finished bool) {
	c := s.push()
	c.agent, c.slot, c.now, c.delta = a, a.slot, a.now(), 0
	defer s.pop()
	defer func() { c.recovered(recover()) }()
	work(c)
	return true
}

// recovered ends an unwinding, and passes any other panic on (rule 38).
func (c *Context) recovered(value any) {
	if value == nil {
		return
	}
	c.ended, c.turnEnded = false, false
	clear(c.marks)
	if value == (unwinding{}) {
		return
	}
	err, nested := value.(*PanicError)
	if !nested {
		err = &PanicError{Entity: c.Entity(), Tree: c.agent.pool.tree.name, Value: value, Stack: debug.Stack()}
		if c.place != nil {
			err.Path = c.place.Path()
		}
	}
	if a := c.Agent().live(); a != nil {
		c.system.orphan(a, c)
		a.wipe()
		a.flags = a.flags&^leaving | stopped
	}
	panic(err)
}

// heldPanic keeps the first panic back until a job on all agents is done, so that the others are intact (rule 38).
type heldPanic struct{ value any }

func (p *heldPanic) during(work func()) {
	defer func() {
		if value := recover(); p.value == nil {
			p.value = value
		}
	}()
	work()
}

func (p *heldPanic) raise() {
	if p.value != nil {
		panic(p.value)
	}
}

// orphan tells the running hooks of an agent, but for one context's, that its run is over.
func (s *System) orphan(a *agent, except *Context) {
	a.stopTicking()
	for _, c := range s.contexts[:s.depth] {
		if c.agent == a && c != except {
			c.ghost = *a
			c.ghost.flags = a.flags&^inSquad | orphaned
			c.agent, c.ended = &c.ghost, true
		}
	}
}

func (s *System) runningPlace() *Place {
	if s.depth == 0 {
		return nil
	}
	return s.contexts[s.depth-1].place
}

func (s *System) mustBeOutsideHooks(what string) {
	if s.depth > 0 {
		misuse("%s was called from inside a hook or a tracer", what)
	}
}
