package conformance

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ref "github.com/kinome/kinome/conformance/internal/reference"
)

// reload replaces every tree with those of a program.
func (r *rig) reload(fresh *program) {
	old := r.all()
	*r.program = *fresh // the stubs of the old trees, too, write the new ones into slots
	for i, tree := range fresh.all() {
		r.system.Reload(old[i], tree)
	}
	r.program = fresh
}

func (r *rig) recompiled() *program {
	fresh, err := compile(r.scenario, r.spy, r.probed)
	require.NoError(r.t, err)
	return fresh
}

func TestReloadOfAnEqualTreeChangesNothing(t *testing.T) {
	forAll(t, func(r *rig) { r.matchesReference(func() { r.reload(r.recompiled()) }) })
}

func TestReloadOfAnEditedTree(t *testing.T) {
	forAll(t, func(r *rig) {
		r.play(func() {
			if r.editSometimes() {
				r.reload(r.recompiled())
			}
		})
		r.isNotStuck()
		r.endsCleanly()
		requireEntersAndExitsPairUp(r.t, r.trace)
	})
}

// editSometimes may change one of the scenario's trees, and reports whether it did.
func (r *rig) editSometimes() (edited bool) {
	s := r.scenario.clone()
	text := rapid.Custom(func(t *rapid.T) editedTree {
		if !oneIn(t, 3) {
			return ""
		}
		root := pick(t, s.Root, s.Root, s.Root, s.Trees[subtrees[0]], s.Trees[subtrees[1]])
		for range 1 + below(t, 3) {
			edit(t, root, r.turn)
		}
		return editedTree(branchText(root, ""))
	}).Draw(r.t, fmt.Sprint("after update ", r.turn))
	if text == "" {
		return false
	}
	if _, err := compile(s, r.spy, false); err != nil {
		r.t.Log("which does not compile")
		return false
	}
	r.scenario = s
	return true
}

type editedTree string

func (e editedTree) GoString() string { return "\n" + string(e) }

func (s scenario) clone() scenario {
	trees := map[string]*ref.Node{}
	for name, root := range s.Trees {
		trees[name] = cloneBranch(root)
	}
	s.Root, s.Trees = cloneBranch(s.Root), trees
	return s
}

func cloneBranch(n *ref.Node) *ref.Node {
	c := *n
	c.Decorators, c.Services, c.Children = slices.Clone(n.Decorators), slices.Clone(n.Services), nil
	for _, child := range n.Children {
		c.Children = append(c.Children, cloneBranch(child))
	}
	return &c
}

// edit changes one node of a tree as a designer might. The result need not compile.
func edit(t *rapid.T, root *ref.Node, turn int) {
	n := pick(t, flatten(root)...)
	fresh := func(gate bool) *ref.Node {
		branch := drawNode(t, spot{depth: below(t, 2), gate: gate})
		nameBranch(branch, fmt.Sprint("e", turn, "."))
		return branch
	}
	switch kind := below(t, 9); {
	case kind == 0:
		n.Decorators = insert(t, n.Decorators, drawDecorator(t, spot{gate: oneIn(t, 2)}))
	case kind == 1:
		n.Decorators, n.Services = remove(t, n.Decorators), remove(t, n.Services)
	case kind == 2 && len(n.Decorators) > 0:
		d := &n.Decorators[below(t, len(n.Decorators))]
		d.Time, d.Aborts = drawTimeOperand(t), pick(t, d.Aborts, ref.None, ref.Self, ref.Both)
	case kind == 3:
		name := n.Name
		if *n = *fresh(false); n == root || oneIn(t, 2) { // a renamed root runs on, which would unpair its lines
			n.Name = name
		}
	case len(n.Children) == 0:
		n.Time, n.Services = drawTimeOperand(t), append(n.Services, ref.Service{Name: "added", Interval: tick})
	case kind == 4:
		n.Need, n.Delayed = below(t, len(n.Children)+1), !n.Delayed
	case kind == 5:
		n.Children = insert(t, n.Children, fresh(n.Type == ref.Selector))
	case kind == 6:
		slices.Reverse(n.Children)
	default:
		n.Children = remove(t, n.Children)
	}
	drawScores(t, n)
	keepOverridesInRange(root)
}

func insert[T any](t *rapid.T, list []T, item T) []T {
	return slices.Insert(list, below(t, len(list)+1), item)
}

func remove[T any](t *rapid.T, list []T) []T {
	if len(list) == 0 {
		return nil
	}
	i := below(t, len(list))
	return slices.Delete(list, i, i+1)
}
