package btsystem

import (
	"fmt"
	"strings"
	"sync"

	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/values"
)

// program is a tree with its subtrees pasted in, and the layout of each agent's row.
// A squad's program has keys and no nodes.
type program struct {
	keys      *keyTable
	nodes     []*node // in tree order
	masks     []masks // one for each 64 nodes
	wordCount uint32
	places    []*Place // each node, then its attachments
	cells     []*cell  // the tree's keys, then subtrees' own
	outside   *Place   // stands for the game's own code, which sees the tree's own keys

	routineServices []*Place // the first 64 services, in tree order
	routineAt       uint32   // the offset of the routine in the tick row, if there are any

	tree     *Tree
	bindings bindings
	schemas  map[*Schema]int // each one's size when this was linked

	template            []uint64 // a new agent's row, and then its tick row
	rowWords, tickWords int      // their lengths
	boxes               []box

	revived      []typedLocation // values with entities or transient fields
	entityCells  []*cell
	initializers []*Place // with InitMemory
	restorers    []*Place // with Restored
	abandoners   []*Place // with Abandoned
	hasPeriodic  bool
	hasDeviation bool // of a service, which so draws random numbers
	hasParallel  bool
	hasResume    bool
	tended       []*cell // with an upkeep

	shape    func() *image.Shape
	hashPlan func() *hashPlan
}

// box is a value that holds pointers, and so lives outside the row, where the collector sees it.
type box struct {
	typ     *values.Type
	initial pointer
}

type typedLocation struct {
	typ      *values.Type
	location location
}

// masks say which nodes of one word have some feature.
type masks struct {
	periodic       uint64 // services, or decorators that tick
	self           uint64 // looked at while entered
	gate           uint64 // looked at while listening
	listeningHooks uint64 // hooks for listening
}

// node is a task or composite in a program. What turns read most comes first.
type node struct {
	Place
	position
	features
	shortcuts
	hookLists
	outline
}

// position says where a node lies in its tree, and in an agent's row.
type position struct {
	index, end uint32 // the branch is nodes[index:end]
	word       uint32 // which nodeBits it is in
	bit        uint64 // and which bit of them it has
	wordAt     uint32 // the offset of those nodeBits
	stateAt    uint32 // the offset of its nodeState
	courseAt   uint32 // the offset of its course
	recheckAt  uint32 // the offset of the time of its observers' next look, or 0
	parent     *node
}

// features are worked out once, so that a turn can skip what a node does not need.
type features struct {
	flow           Flow
	isSideBySide   bool // with its siblings
	isScope        bool // nothing listens beneath it unless it is entered (rule 21)
	hasSelector    bool // or another composite that hears gates, in its branch, so that gates may listen beneath it
	gated          bool // has a gate, and stands where that can listen
	watched        bool // has something to look at while entered
	recheckOnEntry bool // entering may change what a Self observer says
	onlyTestsKeys  bool // all its conditions are keyTests
	slotIsRunAbove bool // a dynamic call that is always refused (rule 33)
	mayResume      bool // is at or beneath a Resume
	hasPrelude     bool // something may come in place of its usual start
}

// shortcuts spare a search the lists of a node that has little in them.
type shortcuts struct {
	hasChecks, hasShapers          bool
	hasTryPrelude, hasEntryPrelude bool // see prepareTry and prepareEntry
	hasEntryWork, hasExitWork      bool // see workOnEntry and endAndLeave
	mindsListening                 bool // its gate listens to some effect even after it has succeeded

	firstTried *node             // the first child of a Selector or a Sequence
	after      [Failed + 1]*node // the sibling that such a parent tries after each result, if any
	// nearGates are the bits of the nodes beneath, if those are all in its own word and have no hooks for listening.
	nearGates uint64
}

// hookLists sort a node's attachments by their hooks. Each is nil if it is empty.
type hookLists struct {
	checks             conditions // all of them
	gateChecks         conditions // LowerPriority and Both observers
	selfChecks         conditions // Self and Both observers
	withEnterOrExit    []*Place   // in order of entering
	periodic           []*Place   // services, and decorators with Tick
	routineBits        uint64     // those that are among the program's routineServices
	beyondRoutine      []*Place   // the others
	resultShapers      []*Place   // decorators with ChangeResult or Repeat
	withReady          []*Place
	withListeningHooks []*Place
	withKeyChanged     []*Place
	withBeforeRound    []*Place
	restarters         []*Place // conditions that restart it by passing
	nearestResume      *Place   // on it or above it
	renewal            *renewal // of a call in which something starts anew
	subtreeMemory      []*Place // told when this subtree is entered again
	rollCells          []*cell  // drawn when it is entered, for its own and its attachments' random Values
}

// outline is the node as it was declared.
type outline struct {
	children             []*node
	childPlaces          []*Place
	attachments          []*Place
	decorators, services []*Place
	lane                 *lane
	childIndex, depth    int
	need                 int  // of a Parallel
	delayed              bool // of a SimpleParallel

	label      string
	hasName    bool
	callOrigin Origin     // of the call that this node is the root of
	subtree    *Tree      // that is called here
	constants  []*cell    // that the call maps
	slotKey    Key[*Tree] // of a dynamic call
	isFresh    bool       // a call whose own keys start anew

	// computedMappings are in words, so that a reload notices an edit of one.
	computedMappings []string
}

func (n *node) isLeaf() bool { return n.end == n.index+1 }

func (n *node) isSearched() bool { return n.flow == FlowSelector || n.flow == FlowSequence }

func (n *node) runsSideBySide() bool { return n.flow == FlowParallel || n.flow == FlowSimpleParallel }

// stopsAt reports whether a child's result ends a Selector or a Sequence (rule 10).
func (n *node) stopsAt(r Result) bool { return (n.flow == FlowSelector) == (r == Succeeded) }

// childTowards gives the child that is, or lies above, a node beneath n.
func (n *node) childTowards(target *node) *node {
	for target.parent != n {
		target = target.parent
	}
	return target
}

func (p *program) title() string {
	if p.tree == nil {
		return "the squad"
	}
	return fmt.Sprintf("tree %q", p.tree.name)
}

func (p *program) hasAllKeys() bool {
	for schema, size := range p.schemas {
		if schema.size() != size {
			return false
		}
	}
	return true
}

func (p *program) owns(place *Place) bool {
	return place != nil && place.id < len(p.places) && p.places[place.id] == place
}

func (p *program) find(pathOrName string) *Place {
	var named *Place
	for _, place := range p.places {
		name := place.Name()
		if named == nil && name == pathOrName {
			named = place
		}
		if strings.Contains(pathOrName, name) && len(pathOrName) > len(name) && place.Path() == pathOrName {
			return place
		}
	}
	return named
}

func newProgram(t *Tree, b bindings) *program {
	p := &program{tree: t, bindings: b, schemas: map[*Schema]int{}}
	p.shape, p.hashPlan = sync.OnceValue(p.describe), sync.OnceValue(p.planHash)
	return p
}
