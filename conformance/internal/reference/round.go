package reference

// roundsAtOnce is the limit of rule 49.
const roundsAtOnce = 10_000

// ItemsOf gives the list that a key's value stands for, whose length it is.
func ItemsOf(list Value) (items []int) {
	for i := range int(list) {
		items = append(items, (int(list)+i)%3)
	}
	return items
}

func (a *agent) items(d *decorator) []int { return ItemsOf(a.values[d.keys(d.Key)]) }

// writeItem reports whether a ForEach has an item at its index.
func (a *agent) writeItem(d *decorator) bool {
	items := a.items(d)
	if d.rounds < len(items) {
		a.write(d.keys, map[string]Value{d.Into: Value(items[d.rounds])})
	}
	return d.rounds < len(items)
}

// repeats is rules 12 and 48.
func (a *agent) repeats(d *decorator, r Result) (again bool) {
	d.rounds++
	switch d.Type {
	case Loop:
		again = d.rounds != d.Count && r != d.Until
	case ForEach:
		again, d.begun = d.rounds < len(a.items(d)) && r == Succeeded, false
	}
	if !again {
		d.rounds = 0
	}
	return again
}

// planRepeat is rules 14 and 49, for a repeat that the decorator at an index has asked for.
func (a *agent) planRepeat(n *node, index int) {
	n.silenceBeneath() // rule 21
	a.renew(n, index)
	n.goRoundAgain(n.roundBeganIn)
	if n.decorators[index].AtOnce && n.roundBeganIn == a.turn && a.hurried < roundsAtOnce-1 {
		a.hurried++
		n.next.from = a.turn
	}
}

// callsOffRound gives each ForEach its item, and finishes the node if a list no longer has one (rule 48).
func (a *agent) callsOffRound(n *node) bool {
	for i, d := range n.decorators {
		if d.Type != ForEach || d.begun {
			continue
		}
		d.begun = a.writeItem(d)
		if !d.begun {
			r := Failed
			if d.rounds > 0 {
				r = Succeeded
			}
			d.rounds, n.goingBack = 0, nil
			a.finishBefore(n, r, i)
			return true
		}
	}
	return false
}
