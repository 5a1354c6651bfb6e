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
)

// AgentData is an agent's tree, and where execution stands in it.
type AgentData state.Ref

// Attached reports whether the entity runs a tree.
func (d AgentData) Attached() bool { return state.Open(state.Ref(d)) != nil }

// TreeName gives the name of the tree, or "" if there is none.
func (d AgentData) TreeName() string { return read(state.Ref(d), state.Storage.TreeName) }

// Active gives the paths of the nodes that are entered, in tree order.
func (d AgentData) Active() []string { return read(state.Ref(d), state.Storage.ActivePaths) }

// BlackboardData is the keys of an agent.
type BlackboardData state.Ref

// Values gives a shallow copy of each key's value, by the key's name.
func (d BlackboardData) Values() map[string]any { return read(state.Ref(d), state.Storage.KeyValues) }

// SquadData is the keys that a squad's members share.
type SquadData state.Ref

// Values gives a shallow copy of each key's value, by the key's name.
func (d SquadData) Values() map[string]any { return BlackboardData(d).Values() }

// NodeMemoryData is an agent's own memory for each node that declares some.
type NodeMemoryData state.Ref

// Values gives a shallow copy of each node's memory, by the node's path.
func (d NodeMemoryData) Values() map[string]any {
	return read(state.Ref(d), state.Storage.MemoryValues)
}

func read[T any](r state.Ref, method func(state.Storage) T) (result T) {
	if storage := state.Open(r); storage != nil {
		result = method(storage)
	}
	return result
}
