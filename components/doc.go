// Package components declares the donburi components that hold an agent's state.
//
// Each has a value of its own, which leads to the entity's rows in the system's dense storage: the only
// copy of the state. Their methods read it, for logs and tests. To read and write keys, or read a node's
// memory, typed and without allocating, use btsystem.AgentOf.
//
// A value is a reference, as an Entity is. A zeroed one tells of nothing, and a copy goes on telling of the
// entity that it came from, which its Entity method names. Neither affects the agent, the entity's
// other components, or btsystem.AgentOf. An entity that is created as a clone loses its copies in the next update.
//
// Attaching adds the components that an entity lacks. Creating the entity with [Agent], [Blackboard]
// and [NodeMemory] is cheaper. Detaching leaves them in place, empty, and adds [Detached]. Removing one
// by hand does not detach the agent; removing a btsystem.Brain does.
package components
