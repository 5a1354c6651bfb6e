package reference

import "slices"

// constant is a key that a fresh call maps to a constant.
type constant struct {
	key     string
	value   Value
	callers int // how many of the node's decorators are the caller's
}

// renew is rule 51, for the calls that lie inside the decorator at an index; -1 for all.
func (a *agent) renew(n *node, index int) {
	for _, c := range n.constants {
		if index >= c.callers || a.values[c.key] == c.value {
			continue
		}
		a.write(sameName, map[string]Value{c.key: c.value})
		n.renewed = n.renewed || n.gateReads(c.key)
		for _, gate := range n.beneath {
			if gate.listening && gate.gateReads(c.key) {
				a.listen(gate, a.isOpen(gate))
			}
		}
	}
}

func (n *node) gateReads(key string) bool {
	return slices.ContainsFunc(n.decorators, func(d *decorator) bool {
		return d.observes(LowerPriority) && (d.keys(d.Key) == key || d.keys(d.Value.Key) == key)
	})
}
