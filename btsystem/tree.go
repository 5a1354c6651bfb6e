package btsystem

import (
	"sync"
	"sync/atomic"

	"github.com/kinome/kinome/internal/base/values"
)

// Tree is a compiled tree. It is immutable, and any number of agents, systems and goroutines can share it.
type Tree struct {
	immutable //nolint:unused // package values looks for its method
	name      string
	schema    *Schema
	root      *branch
	id        uint64

	isNamed   bool // by its options, rather than after its root
	*ancestry      // a pointer, so that Trees can be compared

	linking sync.Mutex
	linked  atomic.Pointer[program]
	// checkedAt is the count of key declarations when linked was last found to be complete.
	checkedAt atomic.Uint64
}

// ancestry says which earlier trees a tree stands for.
type ancestry struct {
	formerNames []string
	versions[Tree]
}

type immutable = values.Immutable //nolint:unused // an alias keeps the field unexported

var lastTreeID atomic.Uint64

// Name gives the name that the tree was compiled with.
func (t *Tree) Name() string { return t.name }

// String gives the tree's name, or "none" for a nil tree.
func (t *Tree) String() string {
	if t == nil {
		return "none"
	}
	return t.name
}

// Schema gives the tree's keys.
func (t *Tree) Schema() *Schema { return t.schema }

// Root gives the root node, with static subtrees pasted in.
func (t *Tree) Root() *Place { return &t.program().nodes[0].Place }

// Find gives the place with that path or, failing that, the first with that name. It gives nil if there is none.
func (t *Tree) Find(pathOrName string) *Place { return t.program().find(pathOrName) }

// program pastes the tree together on first use, and again if keys have been declared since:
// package-level keys may be initialised after a tree that uses their schema.
func (t *Tree) program() *program {
	now := declarations.Load()
	if p := t.linked.Load(); p != nil && t.checkedAt.Load() == now {
		return p
	}
	if t.root == nil {
		misuse("a zero Tree was used; make trees with Compile")
	}
	t.linking.Lock()
	defer t.linking.Unlock()
	p := t.linked.Load()
	if p == nil || !p.hasAllKeys() {
		p = link(t, nil)
		t.linked.Store(p)
	}
	t.checkedAt.Store(now)
	return p
}
