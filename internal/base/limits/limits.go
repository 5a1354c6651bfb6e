// Package limits has the sizes past which a tree does not compile. They may be raised, never lowered.
package limits

// The limits of a tree, with its subtrees pasted in.
const (
	Nodes = 65000
	Depth = 256
	// Parts counts decorators, services and subtrees' own keys together.
	Parts = 200_000
	// Attachments counts the decorators and services of one node.
	Attachments = 250
)
