// Package components declares the donburi components that hold an agent's state.
//
// They point into dense storage that the system allocates, and that is the only
// copy of the state. Their methods read it, for queries, logs and tests; to
// change it, or to read keys without allocating, use package btsystem.
//
// Attaching adds the components that an entity lacks. Creating the entity with
// [Agent], [Blackboard] and [NodeMemory] is cheaper. Detaching leaves them in
// place, empty. Removing one by hand does not detach the agent.
package components
