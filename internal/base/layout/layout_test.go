package layout_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/base/layout"
)

type node struct {
	size     layout.Size
	folded   bool
	children []*node
}

func box(children ...*node) *node { return &node{size: layout.Size{W: 40, H: 20}, children: children} }

func arrange(root *node, sideways bool) layout.Drawing[*node] {
	return layout.Arrange(root, layout.Spec[*node]{
		Children:   func(n *node) []*node { return n.children },
		Size:       func(n *node) layout.Size { return n.size },
		Folded:     func(n *node) bool { return n.folded },
		SiblingGap: 10, LevelGap: 30, Sideways: sideways,
	})
}

func TestAParentIsCentredOverItsChildren(t *testing.T) {
	d := arrange(box(box(), box()), false)
	assert.Equal(t, layout.Size{W: 90, H: 70}, d.Size)
	assert.Equal(t, layout.Point{X: 25}, d.Boxes[0].Point)
	assert.Equal(t, layout.Point{X: 50, Y: 50}, d.Boxes[2].Point)
	assert.Equal(t, [4]layout.Point{{45, 20}, {45, 35}, {70, 35}, {70, 50}}, d.Boxes[2].Edge)
}

func TestSidewaysPutsTheRootOnTheLeft(t *testing.T) {
	d := arrange(box(box(), box()), true)
	assert.Equal(t, layout.Size{W: 110, H: 50}, d.Size)
	assert.Equal(t, layout.Point{Y: 15}, d.Boxes[0].Point)
	assert.Equal(t, [4]layout.Point{{40, 25}, {55, 25}, {55, 40}, {70, 40}}, d.Boxes[2].Edge)
}

func TestALeafTucksInAboveItsNeighboursChildren(t *testing.T) {
	assert.InDelta(t, 140, arrange(box(box(), box(box(), box(), box())), false).W, 1e-9)
}

func TestASmallBranchSitsMidwayBetweenLargeOnes(t *testing.T) {
	wide := func() *node { return box(box(), box(), box(), box(), box()) }
	d := arrange(box(wide(), box(), wide()), false)
	assert.InDelta(t, d.Boxes[0].X, d.Boxes[7].X, 1e-9)
}

func TestFoldingHidesAndCountsABranch(t *testing.T) {
	branch := box(box(box()), box())
	branch.folded = true
	d := arrange(box(branch, box()), false)
	require.Len(t, d.Boxes, 3)
	assert.Equal(t, 3, d.Boxes[1].Hidden)
	assert.Zero(t, d.Boxes[2].Hidden)
}

func TestRandomTreesFitTheDrawingAndNeverOverlap(t *testing.T) {
	const slack = 1e-6
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 1))
		all := []*node{box()}
		for len(all) < 200 {
			n := &node{size: layout.Size{W: 10 + r.Float64()*200, H: 10 + r.Float64()*90}}
			parent := all[r.IntN(len(all))]
			parent.children = append(parent.children, n)
			all = append(all, n)
		}
		d := arrange(all[0], seed%2 == 1)
		require.Len(t, d.Boxes, 200)
		for i, a := range d.Boxes {
			require.Equal(t, a.Node.size, a.Size)
			require.True(t, a.X > -slack && a.Y > -slack && a.X+a.W < d.W+slack && a.Y+a.H < d.H+slack, "seed %d", seed)
			for _, b := range d.Boxes[:i] {
				apart := max(a.X-b.X-b.W, b.X-a.X-a.W, a.Y-b.Y-b.H, b.Y-a.Y-a.H)
				if apart < 10-slack || b.Contains(a.Edge[1]) || b.Contains(a.Edge[2]) {
					t.Fatalf("seed %d: %+v is too close to %+v", seed, a, b)
				}
			}
		}
	}
}
