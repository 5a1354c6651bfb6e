package record

import bt "github.com/kinome/kinome/btsystem"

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

// Crowd lays all agents of a tree over it, by [Place.Index]. Its earlier versions, and those with other
// trees in its dynamic calls, count where their paths agree. The tree is nil if no recorded agent runs it.
func (r *Recorder) Crowd(name string) (*Tree, []Count) {
	r.admitNewcomers()
	var newest *shape
	present := map[*shape][]int{}
	for _, t := range r.bySeat {
		if t == nil || t.shape.tree.Name != name {
			continue
		}
		if present[t.shape] == nil {
			present[t.shape] = make([]int, len(t.shape.places))
		}
		countEntered(t.agent, t.agent.Root(), present[t.shape])
		if newest == nil || t.shape.number > newest.number {
			newest = t.shape
		}
	}
	if newest == nil {
		return nil, nil
	}
	counts, byPath := make([]Count, len(newest.places)), map[string]*Count{}
	for i, p := range newest.tree.Places {
		byPath[p.Path] = &counts[i]
	}
	for _, s := range r.shapes {
		for i, p := range s.tree.Places {
			sum, c := byPath[p.Path], s.spots[i].count
			if sum == nil || s.tree.Name != name {
				continue
			}
			if present[s] != nil {
				c.Now = present[s][i]
			}
			*sum = Count{sum.Now + c.Now, sum.Entered + c.Entered, sum.Succeeded + c.Succeeded, sum.Failed + c.Failed, sum.Aborted + c.Aborted, sum.Refused + c.Refused}
		}
	}
	return newest.tree, counts
}

func countEntered(a bt.Agent, node *bt.Place, counts []int) {
	if a.State(node).Entered {
		counts[node.Index()]++
		for _, child := range node.Children() {
			countEntered(a, child, counts)
		}
	}
}
