package btecs

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/archetype"
)

// donburi tells nobody when a component is removed, so a running task looks this often.
const componentCheckInterval = 250 * time.Millisecond

// RunComponent is a task that an ordinary system carries out. The agent's entity has the
// component from the task's start to its end, an abort included; the system ends it with [Finish].
// build gives the component's value; with nil it has its default, which suits a tag.
//
// The task fails if another task of the agent is running the same component, and within a quarter
// of a second if the game removes the component. It goes on after a load or a rollback, provided
// that the game has restored the component too.
func RunComponent[T any](name string, component *donburi.ComponentType[T], build func(*bt.Context) T) bt.Node {
	return bt.NewTask(newRunComponent("RunComponent", component, withoutInput(build))).Named(name)
}

// RunComponentDefinition makes [RunComponent] a node type for files. Its property input,
// a constant or a key, is passed to build.
func RunComponentDefinition[In, T any](name, help string, component *donburi.ComponentType[T], build func(*bt.Context, In) T) bt.Definition {
	return bt.Definition{Name: name, Help: help, Kind: bt.KindTask, Prototype: newRunComponent(name, component, build)}
}

// Finish ends the [RunComponent] task that gave an entity the component, and reports whether one
// was running. The component stays until the agent's next turn, so a system may call this while it iterates.
func Finish(s *bt.System, e donburi.Entity, component donburi.IComponentType, r bt.Result) bool {
	handle, ok := bt.Local[componentRuns](s).handles[componentRun{e, component}]
	return ok && handle.Finish(r)
}

type componentRun struct {
	entity    donburi.Entity
	component donburi.IComponentType
}

type componentRuns struct{ handles map[componentRun]bt.Handle }

// Reset is called by the engine on a load or a rollback.
func (r *componentRuns) Reset() { clear(r.handles) }

type runComponent[In, T any] struct {
	Input bt.Value[In] `help:"What the component is made from."`

	name      string
	component *donburi.ComponentType[T]
	build     func(*bt.Context, In) T
}

type runComponentMemory struct {
	Owner  bool
	Handle bt.Handle `bt:"-"`
}

func newRunComponent[In, T any](name string, component *donburi.ComponentType[T], build func(*bt.Context, In) T) runComponent[In, T] {
	must(component != nil, "RunComponent needs a component type; is it declared after the tree?")
	return runComponent[In, T]{name: name, component: component, build: build}
}

func withoutInput[T any](build func(*bt.Context) T) func(*bt.Context, struct{}) T {
	if build == nil {
		return nil
	}
	return func(c *bt.Context, _ struct{}) T { return build(c) }
}

func (t runComponent[In, T]) Name() string { return t.name }
func (runComponent[In, T]) Icon() string   { return "gear" }

func (t runComponent[In, T]) Describe() string {
	return fmt.Sprintf("add %s until a system finishes it", t.component.Name())
}

func (t runComponent[In, T]) Values(c *bt.Context, m *runComponentMemory, _ bt.Verbosity) []string {
	if !m.Owner || !c.Entry().HasComponent(t.component) {
		return nil
	}
	return []string{fmt.Sprintf("%s: %+v", t.component.Name(), t.component.GetValue(c.Entry()))}
}

func (t runComponent[In, T]) run(c *bt.Context) componentRun {
	return componentRun{c.Entity(), t.component}
}

func (t runComponent[In, T]) register(c *bt.Context, m *runComponentMemory) {
	runs := bt.Local[componentRuns](c.System())
	if runs.handles == nil {
		runs.handles = map[componentRun]bt.Handle{}
	}
	m.Owner, m.Handle = true, c.Handle()
	if !runs.handles[t.run(c)].Live() {
		runs.handles[t.run(c)] = m.Handle
	}
}

func (t runComponent[In, T]) Execute(c *bt.Context, m *runComponentMemory) bt.Result {
	var value T
	if t.build != nil {
		value = t.build(c, t.Input.Get(c))
	}
	// build may have removed the agent.
	if !c.Agent().Valid() || bt.Local[componentRuns](c.System()).handles[t.run(c)].Live() {
		return bt.Failed
	}
	archetype.Add(c.Entry(), t.component)
	if t.build != nil {
		t.component.SetValue(c.Entry(), value)
	}
	t.register(c, m)
	return t.Tick(c)
}

func (t runComponent[In, T]) Tick(c *bt.Context) bt.Result {
	if !c.Entry().HasComponent(t.component) {
		return bt.Failed
	}
	c.WakeAt(c.After(componentCheckInterval))
	return bt.InProgress
}

func (t runComponent[In, T]) Exit(c *bt.Context, m *runComponentMemory, _ bt.Result) {
	// Between Finish and this hook, another task may have taken the component over.
	if handles := bt.Local[componentRuns](c.System()).handles; m.Owner && handles[t.run(c)] == m.Handle {
		delete(handles, t.run(c))
		archetype.Remove(c.Entry(), t.component)
	}
	*m = runComponentMemory{}
}

func (t runComponent[In, T]) Restored(c *bt.Context, m *runComponentMemory) {
	if m.Owner {
		t.register(c, m)
	}
}
