package btecs

import (
	"fmt"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

// SetField is a task that writes a value to a field of the agent's component, and fails if that is absent.
// field points at it, as in func(b *BodyData) *float64 { return &b.Speed }.
func SetField[C, T any](component *donburi.ComponentType[C], field func(*C) *T, value bt.Value[T]) bt.Node {
	must(component != nil && field != nil, "SetField needs a component type and a function; is the type declared after the tree?")
	return bt.NewTask(setField[C, T]{Value: value, component: component, field: field})
}

type setField[C, T any] struct {
	Value bt.Value[T] `help:"What to write."`

	component *donburi.ComponentType[C]
	field     func(*C) *T
}

func (setField[C, T]) Name() string      { return "SetField" }
func (setField[C, T]) Icon() string      { return "key" }
func (setField[C, T]) Traits() bt.Traits { return bt.Traits{Ends: bt.EndsByItself, Complete: true} }

func (s setField[C, T]) Describe() string {
	return fmt.Sprintf("a field of %s = %v", s.component.Name(), s.Value)
}

func (s setField[C, T]) Execute(c *bt.Context) bt.Result {
	if !c.Entry().HasComponent(s.component) {
		return bt.Failed
	}
	*s.field(s.component.Get(c.Entry())) = s.Value.Get(c)
	return bt.Succeeded
}
