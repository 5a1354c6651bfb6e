package btsystem

import (
	"reflect"

	"github.com/yohamta/donburi"
)

// extensions are what nodes keep in a system, apart from its agents.
type extensions struct {
	locals    map[reflect.Type]any
	preparers []preparer // among the locals
	provided  map[reflect.Type]any
	caches    map[donburi.IComponentType]seatCache
}

// Local gives the system's one value of type T, for an index that a node's agents share.
//
// It is not saved, so it must be rebuildable: a node takes its agent out in its Abandoned hook, and
// puts it in again in Restored. When a whole system is loaded or rolled back, it is zeroed
// between the two, or its method Reset() is called.
//
// If it has a method BeforeTurns(), that is called at the start of each [System.Update] and
// [Agent.TakeTurn]. It is for waking agents with [Agent.Recheck]; what else it does must depend on saved state alone.
func Local[T any](s *System) *T {
	key := reflect.TypeFor[T]()
	if found, ok := s.locals[key]; ok {
		return found.(*T)
	}
	made := new(T)
	s.locals[key] = made
	if p, ok := any(made).(preparer); ok {
		s.preparers = append(s.preparers, p)
	}
	return made
}

// Provide gives a system's nodes one of the game's own services, such as its audio or its map, by its type.
// Loading and rolling back leave it alone.
func Provide[T any](s *System, service T) { s.provided[reflect.TypeFor[T]()] = &service }

// Provided gives what [Provide] was given for the type T. It panics if that was nothing.
func Provided[T any](s *System) T {
	service, ok := s.provided[reflect.TypeFor[T]()].(*T)
	if !ok {
		misuse("the system has no %s; give it one with Provide", reflect.TypeFor[T]())
	}
	return *service
}

type preparer interface{ BeforeTurns() }

func (s *System) prepareTurns() {
	for _, p := range s.preparers {
		p.BeforeTurns()
	}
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

// Cache reaches a component of the running agent without going through donburi each time.
//
// It keeps the pointer that donburi gave. That stays right when the entity gains or loses
// other components, and when the value is changed in place or by SetValue. After the
// component's Set, or after removing the component and adding it again, call Forget.
type Cache[T any] struct {
	bySeat    []*T
	system    *System
	component *donburi.ComponentType[T]
}

type seatCache interface {
	forget(seat uint32)
	forgetAll()
}

// CacheOf gives the system's cache of one component. Get it once, and keep it for hooks to use.
func CacheOf[T any](s *System, component *donburi.ComponentType[T]) *Cache[T] {
	if found, ok := s.caches[component]; ok {
		return found.(*Cache[T])
	}
	made := &Cache[T]{system: s, component: component}
	s.caches[component] = made
	return made
}

// Get gives the component of the agent whose hook is running.
func (k *Cache[T]) Get(c *Context) *T {
	if seat := int(c.seat); seat < len(k.bySeat) && k.bySeat[seat] != nil && c.system == k.system {
		return k.bySeat[seat]
	}
	return k.fetch(c)
}

func (k *Cache[T]) fetch(c *Context) *T {
	if c.system != k.system {
		misuse("a Cache of one system was used in another")
	}
	if !c.Entry().HasComponent(k.component) {
		misuse("%v has no component %s", c.Entity(), k.component.Name())
	}
	k.bySeat = append(k.bySeat, make([]*T, len(c.system.pages)*pageSize-len(k.bySeat))...)
	k.bySeat[c.seat] = k.component.Get(c.Entry())
	return k.bySeat[c.seat]
}

// Forget drops the pointer that is kept for an agent.
func (k *Cache[T]) Forget(h Agent) {
	if a := h.live(); a != nil {
		k.forget(a.seat)
	}
}

func (k *Cache[T]) forget(seat uint32) {
	if int(seat) < len(k.bySeat) {
		k.bySeat[seat] = nil
	}
}

func (k *Cache[T]) forgetAll() { clear(k.bySeat) }

func (s *System) forgetCached(seat uint32) {
	if len(s.caches) > 0 {
		for _, cache := range s.caches {
			cache.forget(seat)
		}
	}
}
