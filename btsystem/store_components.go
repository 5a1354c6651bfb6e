package btsystem

import (
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/internal/base/archetype"
	"github.com/kinome/kinome/internal/base/state"
)

var (
	agentComponents = []donburi.IComponentType{components.Agent, components.Blackboard, components.NodeMemory}
	squadComponents = []donburi.IComponentType{components.Squad}
)

// giveComponents points the entity's components at the record. Their values are new, since a game may have shared the old ones.
func (a *agent) giveComponents() {
	own, entry := agentComponents, a.freshEntry()
	if a.flags&isSquad != 0 {
		own = squadComponents
	}
	archetype.Add(entry, own...)
	refs := make([]state.Ref, len(own))
	for i, component := range own {
		refs[i] = state.To(&a.pool.system.host, a.seat, a.generation)
		entry.SetComponent(component, unsafe.Pointer(&refs[i]))
	}
	if entry.HasComponent(components.Detached) {
		a.pool.system.noteForTagging(a.entity)
	}
}

// emptyComponents drops the values that an entity with no agent may have been given from another.
func emptyComponents(entry *donburi.Entry) {
	for _, component := range agentComponents {
		if !entry.HasComponent(component) {
			continue
		}
		if storage, _ := state.Open(*(*state.Ref)(entry.Component(component))); storage != nil {
			entry.SetComponent(component, unsafe.Pointer(new(state.Ref)))
		}
	}
}

// agentInComponent follows an entity's Agent component, unless that is missing, zeroed or another entity's.
func agentInComponent(entry *donburi.Entry) *agent {
	if !entry.HasComponent(components.Agent) {
		return nil
	}
	host, seat := state.Open(state.Ref(components.Agent.GetValue(entry)))
	if v, ok := host.(storage); ok && v.record(seat).entry == entry && v.record(seat).entity == entry.Entity() {
		return v.record(seat)
	}
	return nil
}

// storage is a system as package components sees it.
type storage struct{ *System }

func (v storage) Generation(seat uint32) uint32 { return v.record(seat).generation }

func (v storage) Entity(seat uint32) donburi.Entity { return v.record(seat).entity }

func (v storage) TreeName(seat uint32) string { return v.record(seat).pool.tree.name }

func (v storage) ActivePaths(seat uint32) []string {
	a := v.record(seat)
	var paths []string
	for _, n := range a.pool.nodes {
		if a.isEntered(n) {
			paths = append(paths, n.Path())
		}
	}
	return paths
}

func (v storage) KeyValues(seat uint32) map[string]any {
	a := v.record(seat)
	byName := map[string]any{}
	for _, c := range a.pool.cells {
		if !c.isHidden {
			byName[c.key.name] = c.key.typ.At(read(a.handle(), c.key)).Interface()
		}
	}
	return byName
}

func (v storage) MemoryValues(seat uint32) map[string]any {
	a := v.record(seat)
	byPath := map[string]any{}
	for _, p := range a.pool.places {
		if p.memory != nil {
			byPath[p.Path()] = p.memory.At(a.ownMemory(p)).Interface()
		}
	}
	return byPath
}
