package record

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/witness"
)

// Count says how many recorded agents are in a node now, and what has happened there since recording began.
type Count struct {
	Now, Entered, Succeeded, Failed, Aborted, Refused int
}

func (c *Count) add(kind bt.EventKind, result bt.Result) {
	switch {
	case kind == bt.EventEnter:
		c.Entered++
	case kind == bt.EventRefuse:
		c.Refused++
	case result == bt.Succeeded:
		c.Succeeded++
	case result == bt.Failed:
		c.Failed++
	case result == bt.Aborted:
		c.Aborted++
	}
}

// Census asks about the agents of a Tree. If its dynamic calls run various trees, a version that calls Within is wanted.
type Census struct {
	Tree   string `json:"tree"`
	Within string `json:"within,omitempty"`
}

// Crowd lays all agents of a tree over one version of it, by [Place.Index]. Its earlier versions, and those with other
// trees in its dynamic calls, count where their paths agree. The tree is nil if no recorded agent runs it.
func (r *Recorder) Crowd(of Census) (*Tree, []Count) {
	r.admitNewcomers()
	present := map[*shape][]int{}
	for _, t := range r.bySeat {
		if t == nil || t.shape.tree.Name != of.Tree {
			continue
		}
		if present[t.shape] == nil {
			present[t.shape] = make([]int, len(t.shape.places))
		}
		countEntered(t.agent, t.agent.Root(), present[t.shape])
	}
	if len(present) == 0 {
		return nil, nil
	}
	var versions []*shape
	for _, s := range r.shapes {
		if s.tree.Name == of.Tree {
			versions = append(versions, s)
		}
	}
	rank := func(s *shape) []int {
		calls := slices.ContainsFunc(s.tree.Places, func(p *Place) bool { return of.Within != "" && p.Subtree == of.Within })
		return []int{witness.Yes(calls), witness.Yes(present[s] != nil), s.number}
	}
	best := slices.MaxFunc(versions, func(a, b *shape) int { return slices.Compare(rank(a), rank(b)) }).tree
	counts, byPath := make([]Count, len(best.Places)), map[string]*Count{}
	for i, p := range best.Places {
		byPath[p.Path] = &counts[i]
	}
	for _, s := range versions {
		for i, p := range s.tree.Places {
			sum, c := byPath[p.Path], s.spots[i].count
			if sum == nil {
				continue
			}
			if present[s] != nil {
				c.Now = present[s][i]
			}
			*sum = Count{sum.Now + c.Now, sum.Entered + c.Entered, sum.Succeeded + c.Succeeded, sum.Failed + c.Failed, sum.Aborted + c.Aborted, sum.Refused + c.Refused}
		}
	}
	return best, counts
}

func countEntered(a bt.Agent, node *bt.Place, counts []int) {
	if a.State(node).Entered {
		counts[node.Index()]++
		for _, child := range node.Children() {
			countEntered(a, child, counts)
		}
	}
}
