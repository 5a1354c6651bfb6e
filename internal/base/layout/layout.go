package layout

// Point is a position. X grows to the right and Y downwards.
type Point struct{ X, Y float64 }

// Size is a width and a height.
type Size struct{ W, H float64 }

// Spec describes a tree of any node type, and the spacing wanted.
type Spec[N any] struct {
	Children func(N) []N
	Size     func(N) Size
	// Folded says whether a node's children are left out. If it is nil, none are.
	Folded func(N) bool
	// SiblingGap is the least space between neighbours in a row, and LevelGap the space between rows.
	SiblingGap, LevelGap float64
	// Sideways puts the root on the left and the rows in columns, which suits many wide, low boxes.
	Sideways bool
}

// Box is a placed node. Its Point is the top left corner.
type Box[N any] struct {
	Node N
	Point
	Size
	// Parent is an index into the drawing's Boxes, or -1 for the root.
	Parent int
	// Hidden is the number of nodes folded away beneath this one.
	Hidden int
	// Edge is a line of right angles from the parent to this box, which crosses no box. The root's is zero.
	Edge [4]Point
}

// Contains reports whether p is in the box.
func (b Box[N]) Contains(p Point) bool {
	return p.X >= b.X && p.X < b.X+b.W && p.Y >= b.Y && p.Y < b.Y+b.H
}

// Drawing is a placed tree that reaches from (0, 0) to its Size.
type Drawing[N any] struct {
	// Boxes are in tree order, so the root is first.
	Boxes []Box[N]
	Size
}

// Arrange places root and all that is not folded away beneath it.
func Arrange[N any](root N, spec Spec[N]) Drawing[N] {
	a := arranger[N]{spec: spec}
	whole := a.add(root, -1, 0)
	drawing := a.place(whole)
	if spec.Sideways {
		drawing.transpose()
	}
	return drawing
}

// An arranger always works top down. A sideways drawing is transposed on the way in and out.
type arranger[N any] struct {
	spec       Spec[N]
	boxes      []Box[N]
	depths     []int
	offsets    []float64 // of each box's centre from its parent's
	rowHeights []float64
}

// add appends a branch's boxes, and gives its outline around the centre of its top box.
func (a *arranger[N]) add(node N, parent, depth int) outline {
	size := a.spec.Size(node)
	if a.spec.Sideways {
		size = Size{size.H, size.W}
	}
	self := len(a.boxes)
	a.boxes = append(a.boxes, Box[N]{Node: node, Size: size, Parent: parent})
	a.depths = append(a.depths, depth)
	a.offsets = append(a.offsets, 0)
	if depth == len(a.rowHeights) {
		a.rowHeights = append(a.rowHeights, 0)
	}
	a.rowHeights[depth] = max(a.rowHeights[depth], size.H)

	top := outline{{-size.W / 2, size.W / 2}}
	if a.spec.Folded != nil && a.spec.Folded(node) {
		a.boxes[self].Hidden = a.countBeneath(node)
		return top
	}
	children := a.spec.Children(node)
	indices := make([]int, len(children))
	outlines := make([]outline, len(children))
	for i, child := range children {
		indices[i] = len(a.boxes)
		outlines[i] = a.add(child, self, depth+1)
	}
	var beneath outline
	for i, offset := range spread(outlines, a.spec.SiblingGap) {
		a.offsets[indices[i]] = offset
		beneath = beneath.union(outlines[i], offset)
	}
	return append(top, beneath...)
}

func (a *arranger[N]) countBeneath(node N) int {
	count := 0
	for _, child := range a.spec.Children(node) {
		count += 1 + a.countBeneath(child)
	}
	return count
}

// place turns offsets and depths into positions and edges.
func (a *arranger[N]) place(whole outline) Drawing[N] {
	var left, right, bottom float64
	rowTops := make([]float64, len(whole))
	for depth, row := range whole {
		left, right = min(left, row.left), max(right, row.right)
		if depth > 0 {
			rowTops[depth] = bottom + a.spec.LevelGap
		}
		bottom = rowTops[depth] + a.rowHeights[depth]
	}
	centres := make([]float64, len(a.boxes))
	centres[0] = -left
	for i := range a.boxes {
		box := &a.boxes[i]
		box.Y = rowTops[a.depths[i]]
		if box.Parent >= 0 {
			parent, from := &a.boxes[box.Parent], centres[box.Parent]
			centres[i] = from + a.offsets[i]
			bend := box.Y - a.spec.LevelGap/2
			box.Edge = [4]Point{{from, parent.Y + parent.H}, {from, bend}, {centres[i], bend}, {centres[i], box.Y}}
		}
		box.X = centres[i] - box.W/2
	}
	return Drawing[N]{Boxes: a.boxes, Size: Size{right - left, bottom}}
}

func (d *Drawing[N]) transpose() {
	d.W, d.H = d.H, d.W
	for i := range d.Boxes {
		box := &d.Boxes[i]
		box.X, box.Y, box.W, box.H = box.Y, box.X, box.H, box.W
		for j, p := range box.Edge {
			box.Edge[j] = Point{p.Y, p.X}
		}
	}
}
