package btsystem

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Kind is one of the four kinds of thing that a tree is made of.
type Kind uint8

// The kinds.
const (
	KindTask Kind = iota
	KindComposite
	KindDecorator
	KindService
)

// String gives the kind in lower case.
func (k Kind) String() string {
	return nameOf(k, []string{"task", "composite", "decorator", "service"})
}

// Flow is the way in which a composite runs its children. Later releases may add flows.
type Flow uint8

// The flows.
const (
	// FlowNone is for all that is no composite.
	FlowNone Flow = iota
	FlowSelector
	FlowSequence
	// FlowParallel is for Parallel, and for composites with a Join hook.
	FlowParallel
	FlowSimpleParallel
	// FlowCustom is for composites with a Next hook.
	FlowCustom
	FlowDynamic
)

// Place is a node, decorator or service where it stands in a compiled tree.
//
// An agent gets new places when its tree is reloaded, and when a dynamic call
// runs another tree. [Agent.Root] gives the present ones.
type Place struct {
	*behaviour
	keys     *keyTable
	keyTests *[]keyTest // all that its condition comes to, if the engine can work it out
	memoryAt location
	// These are offsets into the row, or 0 where the place has no need of one.
	wakeAt, calledAt, unheardAt uint32
	scheduleAt                  uint32 // the offset into the tick row, for a service or a decorator that ticks

	node  *node
	id    int // in program.places
	order int // among its node's decorators, or services
	twins int // earlier siblings of the same name

	rolls      *roll // the first of its random Values
	readsWorld bool  // it observes a computed Value that must be polled
}

// Kind says what stands here.
func (p *Place) Kind() Kind { return p.kind }

// Type gives the name of the type of node.
func (p *Place) Type() string { return p.typeName }

// Name gives the name that was given, or else the name of the tree that is called, or else the type.
func (p *Place) Name() string {
	if p.isNode() {
		return p.node.label
	}
	return p.displayName()
}

// HasName reports whether a name was given.
func (p *Place) HasName() bool { return p.name != "" || p.isNode() && p.node.hasName }

func (p *Place) isNode() bool { return p == &p.node.Place }

// Path gives the names from the root down, as in "Guard/Attack/Wait". An attachment
// follows a colon, and the second of a name among siblings is "Wait[2]".
func (p *Place) Path() string {
	label := numberedLabel(p.Name(), p.twins)
	switch {
	case !p.isNode():
		return p.node.Path() + ":" + label
	case p.node.parent != nil:
		return p.node.parent.Path() + "/" + label
	}
	return label
}

func numberedLabel(name string, twins int) string {
	if twins > 0 {
		return fmt.Sprintf("%s[%d]", name, twins+1)
	}
	return name
}

// In gives the place that has the same path in the tree of another root, or nil. It is the way to
// follow a place through a reload, or from a [Tree] to an agent whose dynamic calls are filled.
func (p *Place) In(root *Place) *Place {
	holder, position := p.Parent(), p.node.childIndex
	if !p.isNode() {
		holder, position = p.Node(), p.id-p.node.id-1
	}
	siblings := []*Place{root}
	if holder != nil {
		holder = holder.In(root)
		switch {
		case holder == nil:
			return nil
		case p.isNode():
			siblings = holder.node.childPlaces
		default:
			siblings = holder.node.attachments
		}
	}
	isSame := func(other *Place) bool { return other != nil && other.Name() == p.Name() && other.twins == p.twins }
	if position >= len(siblings) || !isSame(siblings[position]) { // it has moved, or is gone
		position = slices.IndexFunc(siblings, isSame)
	}
	if position < 0 {
		return nil
	}
	return siblings[position]
}

// String gives the path.
func (p *Place) String() string { return p.Path() }

// Icon gives a word that names a picture, such as "clock". The default is the kind.
func (p *Place) Icon() string {
	if impl, ok := p.impl.(interface{ Icon() string }); ok {
		return impl.Icon()
	}
	return p.kind.String()
}

// Description gives the type and what its properties make it do, as in "Wait: 1.0s".
func (p *Place) Description() string { return p.description.get(p.describe) }

func (p *Place) describe() string {
	detail := p.ownDescription()
	switch {
	case p.negated:
		detail = "not (" + cmp.Or(detail, p.displayName()) + ")"
	case p.kind == KindService:
		timing := fmt.Sprintf("every %v", p.interval)
		if p.interval == 0 {
			timing = "every update"
		}
		if p.deviation > 0 {
			timing += fmt.Sprintf(" ± %v", p.deviation)
		}
		detail = strings.TrimPrefix(detail+", "+timing, ", ")
	}
	if detail == "" {
		return p.typeName
	}
	return p.typeName + ": " + detail
}

// Origin gives the place in a file, if a loader recorded one. For a subtree call it is the call's.
func (p *Place) Origin() Origin {
	if p.isNode() && p.node.callOrigin.File != "" {
		return p.node.callOrigin
	}
	return p.origin
}

// Index numbers the places of a tree from 0, each node before its attachments and its children.
func (p *Place) Index() int { return p.id }

// Node gives the node that a decorator or service is attached to. A node gives itself.
func (p *Place) Node() *Place { return &p.node.Place }

// Parent gives the composite above [Place.Node], or nil at the root.
func (p *Place) Parent() *Place {
	if p.node.parent == nil {
		return nil
	}
	return &p.node.parent.Place
}

// ChildIndex gives the position of [Place.Node] among its parent's children.
func (p *Place) ChildIndex() int { return p.node.childIndex }

// Children gives a composite's children. Do not change the slice.
func (p *Place) Children() []*Place { return ifNode(p, p.node.childPlaces) }

// Decorators gives a node's decorators, outermost first. Do not change the slice.
func (p *Place) Decorators() []*Place { return ifNode(p, p.node.decorators) }

// Services gives a node's services. Do not change the slice.
func (p *Place) Services() []*Place { return ifNode(p, p.node.services) }

// Flow says how a composite runs its children.
func (p *Place) Flow() Flow { return ifNode(p, p.node.flow) }

// Subtree gives the tree that is called here, or nil.
func (p *Place) Subtree() *Tree { return ifNode(p, p.node.subtree) }

func ifNode[T any](p *Place, v T) (none T) {
	if p.isNode() {
		return v
	}
	return none
}

// AbortMode gives a decorator's abort mode.
func (p *Place) AbortMode() AbortMode { return p.aborts }

// Negated reports whether a condition is turned round.
func (p *Place) Negated() bool { return p.negated }

// HasHook reports whether the node has the hook of that name, such as "Check".
func (p *Place) HasHook(name string) bool { return slices.Contains(p.methods, name) }

// Property gives a property as [Property.Get] does, or nil if there is none of that name.
// Services also have interval, deviation and every-entry, decorators value-change, and calls fresh.
func (p *Place) Property(name string) any {
	for _, property := range propertiesOf(reflect.TypeOf(p.impl)) {
		if property.Name == name {
			return property.Get(p.impl)
		}
	}
	if name == "fresh" && p.isNode() && (p.node.subtree != nil || p.node.flow == FlowDynamic) {
		return p.node.isFresh
	}
	switch p.kind {
	case KindService:
		return map[string]any{"interval": p.interval, "deviation": p.deviation, "every-entry": p.everyEntry}[name]
	case KindDecorator:
		return map[string]any{"value-change": p.valueChange}[name]
	}
	return nil
}

// Constants gives the agent's keys that a subtree call maps to constants.
func (forTools) Constants(p *Place) []AnyKey {
	var keys []AnyKey
	for _, c := range ifNode(p, p.node.constants) {
		keys = append(keys, c.key.public)
	}
	return keys
}

// Keys gives the agent's keys that the properties name or that it observes, with subtree mappings applied.
func (p *Place) Keys() []AnyKey {
	var keys []AnyKey
	for _, c := range p.keys.sourcesOf(p.named...).cells {
		keys = append(keys, c.key.public)
	}
	return keys
}
