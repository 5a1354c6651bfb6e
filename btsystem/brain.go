package btsystem

import (
	"log/slog"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/internal/base/archetype"
	"github.com/kinome/kinome/internal/base/state"
)

// Brain is the component that has an entity run a tree, with no call to [System.Attach]. The entity
// starts in the next update. Once the component has been removed, it stops in the next, with its exit hooks.
var Brain = donburi.NewComponentType[BrainData]().SetName("Brain")

// BrainData is the value of a [Brain].
type BrainData struct {
	// Tree is what the entity starts with; until it is set, the entity waits. It is read
	// once, since to watch it would cost every agent in every update. To give a running agent
	// another tree, call [System.Attach]; a change made here is logged as a mistake.
	Tree *Tree
}

// brainStarted keeps a Brain as it was read, so that archetypes tell which brains are new or gone.
var brainStarted = donburi.NewComponentType[BrainData]().SetName("BrainStarted")

// AgentOf gives an entity's agent, which is the way to its keys from any system:
//
//	Health.Set(bt.AgentOf(entry), 100)
//
// It allocates nothing. An entity with a [Brain] that has yet to start is attached now, so that its keys
// can be set first. For an entity that runs no tree it gives an Agent that is not valid, whose keys read as zero.
func AgentOf(entry *donburi.Entry) Agent {
	if entry == nil || !entry.Valid() {
		return Agent{}
	}
	if a := agentOn(entry); a != nil {
		return a.handle()
	}
	if s := SystemOf(entry.World); s != nil && entry.HasComponent(Brain) {
		return s.startBrain(entry)
	}
	return Agent{}
}

// agentOn finds an entity's agent in any system of its world.
func agentOn(entry *donburi.Entry) *agent {
	if a := agentInComponent(entry); a != nil {
		return a
	}
	for _, s := range stateOf(entry.World).systems {
		if a := s.recordOf(entry.Entity(), asAgent); a != nil {
			return a
		}
	}
	return nil
}

// MemoryOf gives a copy of an agent's memory for a place, without allocating. It reports false if the agent is gone.
// It panics if the place's hooks take no memory of type T.
func MemoryOf[T any](h Agent, p *Place) (memory T, ok bool) {
	a := h.live()
	if a == nil {
		return memory, false
	}
	p = a.own(p)
	if p.memory == nil || p.memory.Go != reflect.TypeFor[T]() {
		misuse("%s has no memory of type %s", p, reflect.TypeFor[T]())
	}
	return *(*T)(a.ownMemory(p)), true
}

// componentLink keeps a system and its world's components in step.
type componentLink struct {
	host       state.Host       // what the components' values point at
	changing   []int            // the archetypes that have just one of Brain and brainStarted
	started    []int            // those that have both
	archetypes int              // how many of the world's have been looked at
	untagged   []donburi.Entity // those whose tags may be out of date
}

// followComponents starts new brains, stops those that are gone, and tags detached entities. All that
// moves entities between archetypes, so it waits for the start of an update, when no query is running.
func (s *System) followComponents() {
	for len(s.untagged) > 0 {
		e := s.untagged[len(s.untagged)-1]
		s.untagged = s.untagged[:len(s.untagged)-1]
		if s.isAlive(e) {
			s.retag(s.world.Entry(e))
		}
	}
	all := s.world.Archetypes()
	for ; s.archetypes < len(all); s.archetypes++ {
		if layout := all[s.archetypes].Layout(); layout.HasComponent(Brain) != layout.HasComponent(brainStarted) {
			s.changing = append(s.changing, s.archetypes)
		} else if layout.HasComponent(Brain) {
			s.started = append(s.started, s.archetypes)
		}
	}
	for _, i := range s.started {
		if entities := all[i].Entities(); len(entities) > 0 {
			s.warnOfChangedBrain(s.world.Entry(entities[s.updates%len(entities)]))
		}
	}
	var changed []donburi.Entity
	for _, i := range s.changing {
		changed = append(changed, all[i].Entities()...)
	}
	slices.Sort(changed) // the order of turns must not depend on how donburi has shuffled its rows
	for _, e := range changed {
		if s.isAlive(e) && !s.closed {
			s.followBrain(s.world.Entry(e))
		}
	}
}

// warnOfChangedBrain is a spot check, of one entity of each archetype in an update.
func (s *System) warnOfChangedBrain(entry *donburi.Entry) {
	tree := Brain.Get(entry).Tree
	if tree == brainStarted.Get(entry).Tree {
		return
	}
	brainStarted.Set(entry, &BrainData{tree})
	if h, ok := s.Agent(entry.Entity()); ok && (tree == nil || s.newest(tree) != s.newest(h.Tree())) {
		slog.Warn("kinome: a Brain's tree was changed after its entity had started, which has no effect; call System.Attach, or Agent.Detach",
			"entity", entry.Entity(), "running", h.Tree().name)
	}
}

// hasLostBrain is for turns by hand, which may come with no update between them.
func hasLostBrain(entry *donburi.Entry) bool {
	return entry.HasComponent(brainStarted) && !entry.HasComponent(Brain)
}

func (s *System) followBrain(entry *donburi.Entry) {
	switch {
	case entry.HasComponent(Brain):
		s.startBrain(entry)
	case entry.HasComponent(brainStarted):
		agent := AgentOf(entry)
		archetype.Change(entry, []donburi.IComponentType{components.Detached}, []donburi.IComponentType{brainStarted})
		agent.Detach()
	}
}

// startBrain attaches an entity that has a Brain, unless it has an agent already, as after a load.
func (s *System) startBrain(entry *donburi.Entry) Agent {
	h, isAttached := s.Agent(entry.Entity())
	tree := Brain.Get(entry).Tree
	if !isAttached && tree == nil || s.shared.isRemoving(entry.Entity()) {
		return h
	}
	archetype.Change(entry, append(slices.Clip(agentComponents), brainStarted), []donburi.IComponentType{components.Detached})
	brainStarted.Set(entry, &BrainData{tree})
	if isAttached {
		return h
	}
	return s.Attach(entry, tree)
}

// forgetBrain keeps an entity that is being detached from starting again.
func forgetBrain(entry *donburi.Entry) {
	if entry.HasComponent(Brain) {
		Brain.Set(entry, &BrainData{})
	}
}

// watchCreation has the next update look at each entity that comes by an agent's components in some other way than
// by attaching: one that is made for later, is cloned from an agent, or is left from a system that has been closed.
func (s *System) watchCreation() {
	note := func(w donburi.World, e donburi.Entity) {
		entry := w.Entry(e)
		if !s.closed && entry.HasComponent(components.Agent) && (entry.HasComponent(brainStarted) || !entry.HasComponent(Brain)) {
			s.noteForTagging(e)
		}
	}
	for _, a := range s.world.Archetypes() {
		for _, e := range a.Entities() {
			note(s.world, e)
		}
	}
	s.world.OnCreate(note)
}

// noteForTagging has the next update look at an entity that has been attached or detached.
func (s *System) noteForTagging(e donburi.Entity) {
	if s.shared.isRemoving(e) {
		return
	}
	if len(s.untagged) > 2*s.world.Len() { // a game that only takes turns by hand has no updates
		slices.Sort(s.untagged)
		s.untagged = slices.DeleteFunc(slices.Compact(s.untagged), func(e donburi.Entity) bool { return !s.world.Valid(e) })
	}
	s.untagged = append(s.untagged, e)
}

func (s *System) retag(entry *donburi.Entry) {
	if agentOn(entry) != nil {
		archetype.Remove(entry, components.Detached)
		return
	}
	emptyComponents(entry)
	// A Brain that still has its tree is a clone's, or has lost its agent to a rollback, and starts again.
	gone := []donburi.IComponentType{brainStarted}
	if entry.HasComponent(Brain) && Brain.Get(entry).Tree == nil {
		gone = append(gone, Brain)
	}
	archetype.Change(entry, []donburi.IComponentType{components.Detached}, gone)
}
