package simulation

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// eye turns what it sees of a run's agent into plain data.
type eye struct {
	agent  bt.Agent
	names  map[string]string // of the entities, by how the engine writes them
	plain  map[*bt.Place]*moment.Place
	engine map[*moment.Place]*bt.Place
}

func newEye(run *scenario.Run) *eye {
	e := &eye{agent: run.Agent(), plain: map[*bt.Place]*moment.Place{}, engine: map[*moment.Place]*bt.Place{}}
	e.names = map[string]string{display.Entity(e.agent.Entity()): self}
	for name, entity := range run.Entities() {
		e.names[display.Entity(entity)] = name
	}
	return e
}

var entityPattern = regexp.MustCompile(`entity #\d+`)

func (e *eye) withNames(text string) string {
	return entityPattern.ReplaceAllStringFunc(text, func(entity string) string {
		if name, known := e.names[entity]; known {
			return name
		}
		return entity
	})
}

// place describes the agent's tree again whenever that is a new one, as after a slot is filled.
func (e *eye) place(p *bt.Place) *moment.Place {
	if p == nil || e.plain[p] != nil {
		return e.plain[p]
	}
	if e.plain[e.agent.Root()] == nil {
		tree, places := record.Describe(e.agent)
		for _, own := range places {
			e.plain[own], e.engine[tree.Places[own.Index()]] = tree.Places[own.Index()], own
		}
	}
	return e.plain[cmp.Or(p.In(e.agent.Root()), e.agent.Root())]
}

func (e *eye) event(at moment.Cursor, heard bt.Event) moment.Event {
	event := moment.Event{At: at, Time: e.agent.Now(), Kind: heard.Kind, Place: e.place(heard.Place), By: e.place(heard.By), Result: heard.Result}
	if heard.Key != nil {
		event.Key, event.Value = heard.Key.Name(), e.withNames(display.Value(heard.Key.Peek(e.agent)))
	}
	return event
}

func (e *eye) frame(at moment.Cursor, t *edit.Tree) moment.Frame {
	f := moment.Frame{At: at, Time: e.agent.Now(), Root: e.place(e.agent.Root()), Look: e.look}
	f.Why = func(p *moment.Place) string { return e.withNames(btdebug.Why(e.agent, e.engine[p])) }
	for _, k := range e.agent.Keys() {
		key := moment.Key{Name: k.Name(), Type: t.Load.Registry.KeyTypeOf(k.Type()).Name, Value: e.withNames(display.Value(k.Peek(e.agent))), Locked: true}
		if declared := t.Key(k.Name()); declared != nil {
			key.Type, key.Locked = declared.Type.Name, false
			if enum := declared.Type.Enum; enum != nil {
				key.Choices = enum.Words
			} else if declared.Type.Go == catalogue.TreeType {
				key.Choices = callable(t)
			}
		}
		f.Keys = append(f.Keys, key)
	}
	return f
}

// callable lists what a slot of a tree can hold.
func callable(t *edit.Tree) []string {
	names, loaded := []string{"none"}, t.Load.Result()
	for _, other := range slices.Concat(loaded.Trees, loaded.Included) {
		if other.Name() != t.Name {
			names = append(names, other.Name())
		}
	}
	return names
}

func (e *eye) look(plain *moment.Place) moment.Look {
	p := e.engine[plain]
	look := moment.Look{State: e.agent.State(p), IsCondition: p.Kind() == bt.KindDecorator && p.HasHook("Check")}
	look.Passes = look.IsCondition && e.agent.Passes(p)
	look.Left, look.Total = e.agent.Timer(p)
	for _, line := range e.agent.Values(p, bt.Basic) {
		look.Values = append(look.Values, e.withNames(line))
	}
	return look
}
