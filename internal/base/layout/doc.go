// Package layout places the nodes of a tree: sizes in, positions out.
//
// The drawing is tidy. Nodes of one depth share a row, children keep their order, a parent is centred over its
// first and last child, equal branches get equal shapes, and branches are packed as closely as their outlines allow.
package layout
