package btsystem

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/witness"
)

// PanicError is what a panic in a hook goes on up as. The agent is stopped,
// with no hook but Abandoned, and all others are intact.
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

// beginHook readies the context for a hook.
func (t *turn) beginHook(p *Place, class hookClass) {
	t.place, t.hookClass = p, class
	if t.lap != nil {
		t.lap(p)
	}
}

// unwindIfOrphaned must follow every hook, since the hook may have ended the run that the caller is part of.
func (t *turn) unwindIfOrphaned() {
	if t.orphaned {
		panic(unwinding{})
	}
}

// callHook calls a hook that has no result. What it does to an observer's memory may change the condition.
func (t *turn) callHook(p *Place, hook func(*Context)) {
	t.beginHook(p, plainHook)
	hook(&t.Context)
	t.unwindIfOrphaned()
	if p.aborts != None {
		t.agent.markDirty(p.node)
	}
}

// callStack holds the turns that are under way. They nest when a hook removes an agent, or gives one its turn.
type callStack struct {
	turns []*turn // kept for reuse beyond depth
	depth int     // 0 while no hook or tracer is running

	readTracer readTracer // set during TraceUnobserved
}

func (s *System) push() *turn {
	if s.depth == len(s.turns) {
		t := &turn{Context: Context{system: s}}
		t.random = rand.New(agentSource{&t.Context})
		s.turns = append(s.turns, t)
	}
	t := s.turns[s.depth]
	s.depth++
	t.agent, t.place, t.orphaned, t.forced, t.turnEnded, t.isIdle = nil, nil, false, false, false, false
	return t
}

func (s *System) pop() {
	s.depth--
	if s.depth == 0 {
		s.reclaim()
	}
}

// withTurn runs work that calls an agent's hooks, and reports whether it got to the end.
func (s *System) withTurn(a *agent, work func(*turn)) (finished bool) {
	t := s.push()
	t.agent, t.seat, t.now, t.delta = a, a.seat, a.now(), 0
	defer s.pop()
	defer func() { t.recovered(recover()) }()
	work(t)
	return true
}

// recovered ends an unwinding, and passes any other panic on (rule 38).
func (t *turn) recovered(value any) {
	if value == nil {
		return
	}
	t.orphaned, t.turnEnded = false, false
	clear(t.marks)
	if value == (unwinding{}) {
		return
	}
	err, nested := value.(*PanicError)
	if !nested {
		err = &PanicError{Entity: t.Entity(), Tree: t.agent.pool.tree.name, Value: value, Stack: debug.Stack()}
		if t.place != nil {
			err.Path = t.place.Path()
		}
	}
	if a := t.Agent().live(); a != nil {
		t.system.orphan(a, t)
		a.forgetExecution()
		a.flags = a.flags&^leaving | stopped
		if t.system.tracing {
			a.announce(news{Change: witness.Panicked, Text: fmt.Sprintf("%v, in %s", err.Value, err.Path)})
		}
		t.system.abandonAfterPanic(a, t)
	}
	panic(err)
}

// firstPanic keeps the first panic back until a job on all agents is done, so that the others are intact (rule 38).
type firstPanic struct{ value any }

func (p *firstPanic) during(work func()) {
	defer func() {
		if value := recover(); p.value == nil {
			p.value = value
		}
	}()
	work()
}

func (p *firstPanic) raise() {
	if p.value != nil {
		panic(p.value)
	}
}

// orphan tells the running hooks of an agent, but for one turn's, that its run is over.
func (s *System) orphan(a *agent, except *turn) {
	a.stopTicking()
	for _, t := range s.turns[:s.depth] {
		if t.agent == a && t != except {
			t.ghost = *a
			t.ghost.flags = a.flags&^(inSquad|inMoreSquads) | orphaned
			t.agent, t.orphaned = &t.ghost, true
		}
	}
}

func (s *System) runningPlace() *Place {
	if s.depth == 0 {
		return nil
	}
	return s.turns[s.depth-1].place
}

func (s *System) mustBeOutsideHooks(what string) {
	if s.depth > 0 {
		misuse("%s was called from inside a hook or a tracer", what)
	}
}

func (s *System) mustBeOutsideHooksOf(a *agent, what string) {
	for _, t := range s.turns[:s.depth] {
		if t.agent == a {
			misuse("%s was called from inside a hook of the same agent", what)
		}
	}
}
