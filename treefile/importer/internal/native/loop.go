package native

import (
	"math"
	"slices"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// mayGoOnAtOnce reports whether n may go on after a child that has taken no time.
func (t *translator) mayGoOnAtOnce(n *model.Node) bool {
	lingers := func(child *model.Node) bool { return t.about(child).lingers }
	if round := n.Children[0]; n.Op == model.Loop && n.Status == model.Failure && round.Op == model.Sequence {
		return !slices.ContainsFunc(round.Children, lingers)
	}
	return slices.ContainsFunc(n.Children, func(child *model.Node) bool { return !lingers(child) })
}

func (t *translator) loop(n *model.Node) *node {
	const mostAtOnce = 10000 // rule 49
	count, isConstant := n.Value.Float()
	isEndless, spins := count < 0 || count >= math.MaxInt32, count != 1 && t.mayGoOnAtOnce(n)
	if spins && isEndless {
		t.Note(n.Origin, "a round that ends at once is followed by the next in the next update, not within the same tick (rule 14)")
	} else if spins && isConstant && count > mostAtOnce {
		t.Note(n.Origin, "only %d rounds follow each other within an update (rule 49)", mostAtOnce)
	}
	if isEndless {
		return forever(n.Status)
	}
	d := loop(t.valueFor(n, n.Value, model.IntType), n.Status)
	if spins {
		d.properties = append(d.properties, field{"at-once", plain("true")})
	}
	return d
}
