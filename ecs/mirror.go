package btecs

import (
	"fmt"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

// MirrorOptions adjust [Mirror].
type MirrorOptions struct {
	// Of is a key holding the entity whose component is read. The zero key means the agent's own.
	Of bt.Key[donburi.Entity]

	_ [0]func() // not comparable, so that fields of any type can be added
}

// Mirror is a service that copies a field of a component into a key, so that conditions can
// observe it. It writes the zero value if the entity is gone or lacks the component.
// Like every service it runs twice a second unless given an Interval.
func Mirror[C, T any](key bt.Key[T], component *donburi.ComponentType[C], field func(*C) T, options ...MirrorOptions) bt.Service {
	m := newMirror("Mirror", component, field)
	m.Key = key
	must(len(options) <= 1, "Mirror takes one MirrorOptions at most")
	if len(options) > 0 {
		m.Of = options[0].Of
	}
	return bt.NewService(m)
}

// MirrorDefinition makes [Mirror] a node type for files, with the properties key and of.
func MirrorDefinition[C, T any](name, help string, component *donburi.ComponentType[C], field func(*C) T) bt.Definition {
	return bt.Definition{Name: name, Help: help, Kind: bt.KindService, Prototype: newMirror(name, component, field)}
}

type mirror[C, T any] struct {
	Key bt.Key[T]              `key:"written" help:"The key that receives the value."`
	Of  bt.Key[donburi.Entity] `bt:",optional" help:"The entity whose component is read. Absent: the agent's own."`

	name      string
	component *donburi.ComponentType[C]
	field     func(*C) T
}

func newMirror[C, T any](name string, component *donburi.ComponentType[C], field func(*C) T) mirror[C, T] {
	must(component != nil && field != nil, "Mirror needs a component type and a function that reads its field")
	return mirror[C, T]{name: name, component: component, field: field}
}

func (m mirror[C, T]) Name() string { return m.name }
func (mirror[C, T]) Icon() string   { return "eye" }

func (m mirror[C, T]) own() bool { return m.Of == bt.Key[donburi.Entity]{} }

func (m mirror[C, T]) Describe() string {
	if m.own() {
		return fmt.Sprintf("%v from %s", m.Key, m.component.Name())
	}
	return fmt.Sprintf("%v from %s of %v", m.Key, m.component.Name(), m.Of)
}

func (m mirror[C, T]) Values(c *bt.Context, _ bt.Verbosity) []string {
	return []string{fmt.Sprintf("%v: %v", m.Key, m.Key.Get(c))}
}

func (m mirror[C, T]) Run(c *bt.Context) {
	source := c.Entity()
	if !m.own() {
		source = m.Of.Get(c)
	}
	var value T
	if w := c.World(); w.Valid(source) {
		if entry := w.Entry(source); entry.HasComponent(m.component) {
			value = m.field(m.component.Get(entry))
		}
	}
	m.Key.Set(c, value)
}
