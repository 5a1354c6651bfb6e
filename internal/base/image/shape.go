// Package image describes trees and agents without reference to the engine's
// storage. State moves through it to another tree, and to and from a save.
package image

import (
	"fmt"
	"time"
	"unsafe"

	"github.com/kinome/kinome/internal/base/values"
)

// Shape is what matching needs to know of a tree with its subtrees pasted in.
type Shape struct {
	Tree   string
	Places []Place // each node before its attachments and its children
	Keys   []Key
}

// Place is a node, decorator or service.
type Place struct {
	Kind, Flow uint8
	Type, Name string
	// Parent is the index of the node above, or of the node that it is attached to; -1 at the root.
	Parent int
	// Print is a hash of its description and its attachments', and ChildrenPrint of all beneath it.
	Print, ChildrenPrint uint64
	Gated                bool
	// KeysPrint is a hash of the keys that it uses, with mappings applied. It is 0 if the shape comes from a save.
	KeysPrint uint64
	// Runs is the name of the tree that a dynamic call has pasted in.
	Runs string
	// Memory is nil if it has none, or if the shape comes from a save.
	Memory *values.Type
}

// Key is an entry of a blackboard.
type Key struct {
	Name, Type string
	// Value is nil, and Was empty, if the shape comes from a save.
	Value *values.Type
	Was   []string
	// Owner is the index of the call whose subtree has this key to itself, or -1.
	Owner int
	// Constant is the text of the value that the call maps it to, if it does.
	Constant string
	// Hidden is true if it is the engine's own, so that nobody misses it.
	Hidden bool
}

// ConstantText gives a [Key.Constant].
func ConstantText(t *values.Type, value unsafe.Pointer) string {
	return "=" + fmt.Sprint(t.At(value).Interface())
}

// State is one agent's state, in the order of its Shape.
type State struct {
	Places []PlaceState
	Keys   []unsafe.Pointer // nil for a value that is not to be had
	// Changed lists the keys that a load could not carry whole.
	Changed []int
}

// SwitchedOff is the one of [PlaceState.Flags] that the game sets.
const SwitchedOff = 1 << 6

// PlaceState is the state of one place. The engine gives the small numbers their meaning.
type PlaceState struct {
	Steps, Entered, Listening, Dirty, Timed bool

	Flags                        uint16
	Follow, Detail, Last, Passed uint8
	CalledHooks                  uint8
	Link                         int // the index of a place; 0 for none
	Wake, Recheck, RanAt         time.Duration
	Unheard                      uint64
	Memory                       unsafe.Pointer // nil if there is none to be had
}
