// Package model is the tree that both foreign formats are read into. It has their semantics, not Kinome's:
// a tree is ticked from the top, composites may be reactive, and a node may be skipped.
package model
