package layout

// An outline is how far a branch reaches to either side in each of its rows, from the top.
type outline []span

type span struct{ left, right float64 }

// union widens o, in place, to take in other shifted by offset.
func (o outline) union(other outline, offset float64) outline {
	for depth, s := range other {
		s = span{s.left + offset, s.right + offset}
		if depth == len(o) {
			o = append(o, s)
			continue
		}
		o[depth] = span{min(o[depth].left, s.left), max(o[depth].right, s.right)}
	}
	return o
}

// clearance is the least distance from left's origin to right's that keeps a gap in every row they share.
func clearance(left, right outline, gap float64) float64 {
	distance := left[0].right - right[0].left
	for depth := range min(len(left), len(right)) {
		distance = max(distance, left[depth].right-right[depth].left)
	}
	return distance + gap
}

// spread gives the offsets of sibling branches from their parent's centre. It averages packing from the left and
// from the right, so that small branches between two large ones do not huddle at one side.
func spread(branches []outline, gap float64) []float64 {
	offsets := make([]float64, len(branches))
	if len(branches) == 0 {
		return offsets
	}
	last := len(branches) - 1
	fromLeft := outline(nil).union(branches[0], 0)
	fromRight := outline(nil).union(branches[last], 0)
	for i := 1; i <= last; i++ {
		at := clearance(fromLeft, branches[i], gap)
		fromLeft = fromLeft.union(branches[i], at)
		offsets[i] += at / 2

		at = -clearance(branches[last-i], fromRight, gap)
		fromRight = fromRight.union(branches[last-i], at)
		offsets[last-i] += at / 2
	}
	middle := (offsets[0] + offsets[last]) / 2
	for i := range offsets {
		offsets[i] -= middle
	}
	return offsets
}
