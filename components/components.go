package components

import (
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/state"
)

var (
	// Agent is on every entity that runs, or has run, a tree.
	Agent = donburi.NewComponentType[AgentData]()
	// Blackboard holds an agent's keys.
	Blackboard = donburi.NewComponentType[BlackboardData]()
	// NodeMemory holds what an agent's nodes remember.
	NodeMemory = donburi.NewComponentType[NodeMemoryData]()
	// Squad is on every entity that carries a shared blackboard.
	Squad = donburi.NewComponentType[SquadData]()
	// Detached tags an entity that has the components of an agent, and runs no tree, so that a query
	// can leave it out. It comes and goes at the start of the next update, when no query is running.
	Detached = donburi.NewTag().SetName("Detached")
)

// AgentData is an agent's tree, and where execution stands in it.
type AgentData state.Ref

// Attached reports whether the entity runs a tree.
func (d AgentData) Attached() bool { return d.Entity() != donburi.Null }

// Entity gives the entity that the value tells of, or [donburi.Null] if it tells of none.
func (d AgentData) Entity() donburi.Entity { return read(state.Ref(d), state.Storage.Entity) }

// TreeName gives the name of the tree, or "" if there is none.
func (d AgentData) TreeName() string { return read(state.Ref(d), state.Storage.TreeName) }

// Active gives the paths of the nodes that are entered, in tree order.
func (d AgentData) Active() []string { return read(state.Ref(d), state.Storage.ActivePaths) }

// BlackboardData is the keys of an agent.
type BlackboardData state.Ref

// Entity is as [AgentData.Entity].
func (d BlackboardData) Entity() donburi.Entity { return AgentData(d).Entity() }

// Values gives a shallow copy of each key's value, by the key's name.
func (d BlackboardData) Values() map[string]any { return read(state.Ref(d), state.Storage.KeyValues) }

// SquadData is the keys that a squad's members share.
type SquadData state.Ref

// Values gives a shallow copy of each key's value, by the key's name.
func (d SquadData) Values() map[string]any { return BlackboardData(d).Values() }

// NodeMemoryData is an agent's own memory for each node that declares some.
type NodeMemoryData state.Ref

// Entity is as [AgentData.Entity].
func (d NodeMemoryData) Entity() donburi.Entity { return AgentData(d).Entity() }

// Values gives a shallow copy of each node's memory, by the node's path.
func (d NodeMemoryData) Values() map[string]any {
	return read(state.Ref(d), state.Storage.MemoryValues)
}

func read[T any](r state.Ref, method func(state.Storage, uint32) T) (result T) {
	if storage, seat := state.Open(r); storage != nil {
		result = method(storage, seat)
	}
	return result
}
