package btsystem

import (
	"reflect"
	"slices"
	"time"
)

// Traits is what a node tells tools about itself, through the optional hook
//
//	Traits() bt.Traits
//
// which is called after Compile. Warnings, pictures and the editor go by it; how the tree runs does not.
// The zero value promises nothing, and that is what a node without the hook gets.
type Traits struct {
	// Always is the only result that it gives, if it is Succeeded or Failed. For a decorator that
	// repeats its node, it is the only result that it lets through.
	Always Result
	// Inverts is true for a decorator that swaps Succeeded and Failed.
	Inverts bool
	// Ends says how long it runs.
	Ends Ending

	// Depends says what changes a condition's answer.
	Depends Dependence
	// Polled is true for a condition that is asked again and again while it is watched:
	// every Interval, or in every turn if that is 0.
	Polled   bool
	Interval time.Duration

	// Reads and Writes list the keys that it uses besides those in its properties,
	// whose use is stated by their key tags: see [Property].
	Reads, Writes []AnyKey
	// Complete promises that it uses no further keys, and sets no child override.
	Complete bool
}

// Ending says how long a node runs. The zero value means that it is not known.
type Ending string

// The endings.
const (
	// EndsByItself is for a task that needs only time, a composite that runs each child
	// at most once, and a decorator that repeats its node only so many times.
	EndsByItself Ending = "by-itself"
	// EndsNever is for a task or a repeating decorator that goes on until it is aborted.
	EndsNever Ending = "never"
	// EndsWithFirstChild is for a composite that ends as soon as any child does.
	EndsWithFirstChild Ending = "with-first-child"
	// EndsAtLimit is for a condition that refuses no try, and aborts its node after some time.
	EndsAtLimit Ending = "at-limit"
)

// Dependence says what changes a condition's answer. The zero value means that anything may.
type Dependence string

// The dependences.
const (
	// DependsOnKeys is for a condition that looks at its keys alone, so that two which are described alike agree.
	DependsOnKeys Dependence = "keys"
	// DependsOnTime is for a condition that refuses for a while and then passes again, as a cooldown does.
	DependsOnTime Dependence = "time"
	// DependsOnAgents is for a condition that refuses until other agents make room, as a token does.
	DependsOnAgents Dependence = "agents"
)

// Traits gives what the place's Traits hook states, with all that compiling has found out: Reads and Writes
// also hold the keys in properties and observed keys, and are the agent's own, with subtree mappings applied.
func (p *Place) Traits() Traits {
	t := p.traits.get(p.allTraits)
	if p.readsWorld && p.check != nil {
		t.Polled, t.Interval, t.Depends = true, 0, ""
	}
	if t.Polled && t.Interval == 0 {
		t.Interval = p.pollInterval
	}
	t.Reads, t.Writes = p.agentKeys(t.Reads), p.agentKeys(t.Writes)
	return t
}

// Traits gives the traits of a nested condition, for the node that holds it to build its own from.
func (n Condition) Traits() Traits {
	if n.inner == nil {
		return Traits{}
	}
	return n.inner.allTraits()
}

// ObservedKeys gives those of [Place.Keys] whose changes the place hears of while it is watched.
func (p *Place) ObservedKeys() []AnyKey {
	if !p.declares {
		return nil
	}
	keys := slices.Clone(p.observes)
	for _, def := range p.inputs {
		keys = append(keys, def.public)
	}
	return p.agentKeys(keys)
}

// agentKeys applies subtree mappings. It drops duplicates, and keys that are left out or are not in the tree.
func (p *Place) agentKeys(keys []AnyKey) []AnyKey {
	var found sources
	for _, key := range keys {
		if def := definitionOf(key); def != nil {
			found.add(p.keys, def)
		}
	}
	var own []AnyKey
	for _, c := range found.cells {
		own = append(own, c.key.public)
	}
	return own
}

func (b *behaviour) allTraits() Traits {
	var t Traits
	// It is no hook rule, so that a node may have a method of this name for some other purpose.
	if impl, ok := b.impl.(interface{ Traits() Traits }); ok {
		t = impl.Traits()
	}
	read, written := taggedKeys(b.impl)
	t.Reads, t.Writes = slices.Concat(t.Reads, read, b.observes), slices.Concat(t.Writes, written)
	for _, def := range b.named {
		isDef := func(key AnyKey) bool { return definitionOf(key) != nil && key.definition().is(def) }
		if !slices.ContainsFunc(t.Writes, isDef) || slices.Contains(b.inputs, def) {
			t.Reads = append(t.Reads, def.public)
		}
	}
	if b.polled {
		t.Polled, t.Interval = true, 0
	}
	if t.Polled && t.Depends == DependsOnKeys {
		t.Depends = ""
	}
	return t
}

// taggedKeys gives the keys in the properties that are tagged as written, and those of them that are read too.
func taggedKeys(impl any) (read, written []AnyKey) {
	for _, p := range propertiesOf(reflect.TypeOf(impl)) {
		if !p.Written {
			continue
		}
		keys := keysIn(p.Get(impl))
		written = append(written, keys...)
		if p.Read {
			read = append(read, keys...)
		}
	}
	return read, written
}

// keysIn gives the keys in what [Property.Get] gave.
func keysIn(value any) (keys []AnyKey) {
	switch value := value.(type) {
	case AnyKey:
		return []AnyKey{value}
	case []any:
		for _, item := range value {
			keys = append(keys, keysIn(item)...)
		}
	}
	return keys
}

func (selector) Traits() Traits       { return Traits{Ends: EndsByItself, Complete: true} }
func (sequence) Traits() Traits       { return Traits{Ends: EndsByItself, Complete: true} }
func (parallel) Traits() Traits       { return Traits{Ends: EndsByItself, Complete: true} }
func (simpleParallel) Traits() Traits { return Traits{Ends: EndsByItself, Complete: true} }
