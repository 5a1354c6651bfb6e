// Package btecs joins behaviour trees to the rest of a donburi game.
//
//   - To run the trees from donburi's scheduler, see [Fixed].
//   - To let a system of the game carry out a task, see [RunComponent] and [Finish].
//   - To let conditions observe a component's field, see [Mirror].
//   - To turn events into messages, see [Forward]; to publish one from a tree, see [Publish].
//
// These nodes name Go things that a tree file cannot, so each has a function that makes a
// node type of it for a registry, such as [RunComponentDefinition].
package btecs
