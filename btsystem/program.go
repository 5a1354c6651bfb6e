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
	keys      *scope
	nodes     []*node // in tree order
	masks     []masks // one for each 64 nodes
	wordCount uint32
	places    []*Place
	cells     []*cell

	tree     *Tree
	bindings bindings
	schemas  map[*Schema]int // each one's size when this was linked

	template  []uint64 // a new agent's row
	tickWords int      // the length of its tick row
	boxes     []box

	revived      []typedSlot // values with entities or transient fields
	entityCells  []*cell
	initializers []*Place
	restorers    []*Place
	hasPeriodic  bool
	hasParallel  bool

	shape func() *image.Shape
}

// box is a value that holds pointers, and so lives outside the row, where the collector sees it.
type box struct {
	typ     *values.Type
	initial pointer
}

type typedSlot struct {
	typ  *values.Type
	slot slot
}

// masks say which nodes of one word have some feature.
type masks struct {
	periodic uint64 // services, or decorators that tick
	self     uint64 // looked at while entered
	gate     uint64 // looked at while listening
	hearers  uint64 // hooks for listening
}

// node is a task or composite in a program.
type node struct {
	Place
	index, end uint32 // the branch is nodes[index:end]
	word       uint32
	bit        uint64
	wordAt     uint32 // its word's offset in the row
	stateAt    uint32
	recheckAt  uint32
	parent     *node
	sibling    *node // the next
	flow       Flow

	isSideBySide   bool // with its siblings
	isScope        bool
	hasSelector    bool // in its branch, so that gates may listen beneath it
	gated          bool
	watched        bool // has something to look at while entered
	recheckOnEntry bool
	slotIsRunAbove bool

	checks, selfChecks, gateChecks []*Place
	hooked                         []*Place // attachments with Enter or Exit, in order of entering
	periodic                       []*Place
	shapers                        []*Place // decorators with ChangeResult or Repeat
	readies                        []*Place
	hearers                        []*Place // with hooks for listening
	keyHearers                     []*Place
	subtreeMemory                  []*Place // told when this subtree is entered again

	children             []*node
	childPlaces          []*Place
	attachments          []*Place
	decorators, services []*Place
	childIndex, depth    int
	need                 int
	delayed              bool

	label      string
	hasName    bool
	callOrigin Origin
	subtree    *Tree
	slotKey    Key[*Tree]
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
	p.shape = sync.OnceValue(p.describe)
	return p
}
