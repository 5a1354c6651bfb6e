package btsystem

import (
	"reflect"

	"github.com/yohamta/donburi"
)

// Local gives the system's one value of type T, for an index that a node's agents share.
//
// It is not saved, so it must be rebuildable. When a whole system is loaded or rolled back
// it is zeroed, or its method Reset() is called, and then the Restored hooks run.
func Local[T any](s *System) *T {
	key := reflect.TypeFor[T]()
	if found, ok := s.locals[key]; ok {
		return found.(*T)
	}
	made := new(T)
	s.locals[key] = made
	return made
}

func (s *System) resetLocals() {
	for _, local := range s.locals {
		if resettable, ok := local.(interface{ Reset() }); ok {
			resettable.Reset()
		} else {
			reflect.ValueOf(local).Elem().SetZero()
		}
	}
}

// Cached reaches a component of the running agent without going through donburi each time.
//
// It keeps the pointer that donburi gave. That stays right when the entity gains or loses
// other components, and when the value is changed in place or by SetValue. After the
// component's Set, or after removing the component and adding it again, call Forget.
type Cached[T any] struct {
	bySlot    []*T
	system    *System
	component *donburi.ComponentType[T]
}

type slotCache interface {
	forget(slot uint32)
	forgetAll()
}

// Cache gives the system's cache of one component. Get it once, and keep it for hooks to use.
func Cache[T any](s *System, component *donburi.ComponentType[T]) *Cached[T] {
	if found, ok := s.caches[component]; ok {
		return found.(*Cached[T])
	}
	made := &Cached[T]{system: s, component: component}
	s.caches[component] = made
	return made
}

// Get gives the component of the agent whose hook is running.
func (k *Cached[T]) Get(c *Context) *T {
	if slot := int(c.slot); slot < len(k.bySlot) && k.bySlot[slot] != nil && c.system == k.system {
		return k.bySlot[slot]
	}
	return k.fetch(c)
}

func (k *Cached[T]) fetch(c *Context) *T {
	if c.system != k.system {
		misuse("a Cached of one system was used in another")
	}
	if !c.Entry().HasComponent(k.component) {
		misuse("%v has no component %s", c.Entity(), k.component.Name())
	}
	k.bySlot = append(k.bySlot, make([]*T, len(c.system.pages)*pageSize-len(k.bySlot))...)
	k.bySlot[c.slot] = k.component.Get(c.Entry())
	return k.bySlot[c.slot]
}

// Forget drops the pointer that is kept for an agent.
func (k *Cached[T]) Forget(h Agent) {
	if a := h.live(); a != nil {
		k.forget(a.slot)
	}
}

func (k *Cached[T]) forget(slot uint32) {
	if int(slot) < len(k.bySlot) {
		k.bySlot[slot] = nil
	}
}

func (k *Cached[T]) forgetAll() { clear(k.bySlot) }

func (s *System) forgetCached(slot uint32) {
	if len(s.caches) > 0 {
		for _, cache := range s.caches {
			cache.forget(slot)
		}
	}
}
