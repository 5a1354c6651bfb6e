package native

import (
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/base/limits"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// tree is a source tree, with what has been worked out about it.
type tree struct {
	*model.Tree
	isTop, isCalled, isPlaced bool
	keys                      []*key
	byName                    map[string]*key
	calls                     []*model.Node

	root        *node
	traits      traits
	size, depth int
	// For its callers.
	condition *model.Cond
	opening   opening
}

type converter struct {
	*model.Project
	poll      bool
	trees     map[string]*tree
	order     []*tree // callees first
	bindings  map[*model.Node][]binding
	facts     map[*model.Node]*facts
	keyNames  model.Names
	keyCount  int
	length    int // of the file so far, at least
	types     []*declared
	typeOf    map[*model.Declaration]*declared
	typeNames model.Names
}

// Convert gives the tree file. With poll, reactive composites tick their earlier children in every update.
func Convert(p *model.Project, sourceName string, poll bool) []byte {
	c := &converter{
		Project: p, poll: poll, trees: map[string]*tree{}, bindings: map[*model.Node][]binding{},
		facts: map[*model.Node]*facts{}, keyNames: model.Names{}, typeOf: map[*model.Declaration]*declared{}, typeNames: model.Names{},
	}
	c.findCalls()
	for _, t := range c.Trees {
		c.placeAfterCallees(c.trees[t.Name], nil)
	}
	c.settleKeys()
	for _, t := range c.order {
		c.translate(t)
	}
	if len(p.Trees) > 0 && c.about(p.Trees[0].Root).runs {
		p.Note(p.Trees[0].Origin(), "when a Kinome tree ends it starts again by itself, in the same update unless it had only just begun")
	}
	return c.write(sourceName)
}

func (c *converter) findCalls() {
	called := c.Called()
	for i, source := range c.Trees {
		t := &tree{Tree: source, isTop: i == 0 || !called[source.Name], isCalled: called[source.Name], byName: map[string]*key{}}
		t.Root.Walk(func(n *model.Node) {
			if n.Op == model.Call {
				t.calls = append(t.calls, n)
			}
		})
		c.trees[t.Name] = t
	}
}

func (c *converter) placeAfterCallees(t *tree, path []string) {
	if t.isPlaced {
		return
	}
	path = append(path, t.Name)
	for _, call := range t.calls {
		if i := slices.Index(path, call.Tree); i >= 0 {
			call.Origin.At.Fail("a cycle of subtree calls: %q; remove one call", strings.Join(path[i:], " > ")+" > "+call.Tree)
		}
		if len(path) > limits.Depth {
			call.Origin.At.Fail("subtree calls are nested more than %d deep; flatten them", limits.Depth)
		}
		c.placeAfterCallees(c.trees[call.Tree], path)
	}
	t.isPlaced, c.order = true, append(c.order, t)
}

func (c *converter) translate(t *tree) {
	onSkip := either
	if t.isCalled {
		onSkip = calleeSkip
	}
	translator := &translator{c, t}
	t.root = translator.node(t.Root, onSkip)
	t.condition, t.opening = translator.asCondition(t.Root, calleeSkip), translator.openingOf(t.Root, calleeSkip)
	if len(t.opening.conds) > maxCopied {
		t.opening = opening{}
	}
	t.size, t.depth = t.root.measure()
	if t.size > limits.Nodes || t.depth > limits.Depth {
		t.At.Fail("tree %q comes to %d nodes, %d deep, with its subtrees pasted in; Kinome allows %d and %d, so split or flatten it",
			t.Name, t.size, t.depth, limits.Nodes, limits.Depth)
	}
	if c.length += t.root.length(0); c.length > document.MaxBytes {
		t.At.Fail("with tree %q the result is larger than the %d MB that a tree file may have; import the project in parts", t.Name, document.MaxBytes>>20)
	}
	t.traits = t.root.traits()
}
