package btecs

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// eventTypes guards donburi's EventTypes, each of which has one Query, with a map in it, for all worlds.
var eventTypes sync.Mutex

// Forward turns each event into a message, when the game processes its events, until stop is
// called. route gives the entity of the agent or squad that gets it, and the payload; an
// entity that is neither, such as donburi.Null, drops the event.
func Forward[E, T any](s *bt.System, event *events.EventType[E], message bt.Key[nodes.Mailbox[T]], route func(E) (donburi.Entity, T)) (stop func()) {
	must(s != nil && event != nil && route != nil, "Forward needs a system, an event type and a route function")
	eventTypes.Lock()
	defer eventTypes.Unlock()
	event.Subscribe(s.World(), func(_ donburi.World, e E) {
		if route != nil {
			to, payload := route(e)
			nodes.SendTo(s, to, message, payload)
		}
	})
	// donburi's Unsubscribe cannot tell two closures of one function apart.
	return func() { route = nil }
}

// Publish is a task that publishes the event that build gives, and succeeds. Subscribers hear
// of it when the game processes its events. With a nil build the event is the zero value.
func Publish[E any](name string, event *events.EventType[E], build func(*bt.Context) E) bt.Node {
	return bt.NewTask(newPublish("Publish", event, withoutInput(build))).Named(name)
}

// PublishDefinition makes [Publish] a node type for files. Its property input, a constant or
// a key, is passed to build.
func PublishDefinition[In, E any](name, help string, event *events.EventType[E], build func(*bt.Context, In) E) bt.Definition {
	return bt.Definition{Name: name, Help: help, Kind: bt.KindTask, Prototype: newPublish(name, event, build)}
}

type publish[In, E any] struct {
	Input bt.Value[In] `help:"What the event is made from."`

	name  string
	event *events.EventType[E]
	build func(*bt.Context, In) E
}

type publishMemory struct{ Published int64 }

func newPublish[In, E any](name string, event *events.EventType[E], build func(*bt.Context, In) E) publish[In, E] {
	must(event != nil, "Publish needs an event type; is it declared after the tree?")
	return publish[In, E]{name: name, event: event, build: build}
}

func (p publish[In, E]) Name() string   { return p.name }
func (publish[In, E]) Icon() string     { return "mail" }
func (publish[In, E]) Describe() string { return reflect.TypeFor[E]().String() }

func (publish[In, E]) Values(_ *bt.Context, m *publishMemory, _ bt.Verbosity) []string {
	return []string{fmt.Sprintf("published: %d", m.Published)}
}

func (p publish[In, E]) Execute(c *bt.Context, m *publishMemory) bt.Result {
	var event E
	if p.build != nil {
		event = p.build(c, p.Input.Get(c))
	}
	m.Published++
	eventTypes.Lock()
	defer eventTypes.Unlock()
	p.event.Publish(c.World(), event)
	return bt.Succeeded
}
