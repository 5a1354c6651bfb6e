package reference

// Run gives the lines of a scenario's trace. It does not change the scenario.
func Run(s Scenario) []string {
	a := newAgent(s)
	for a.turn = 1; a.turn <= len(s.Steps); a.turn++ {
		for _, event := range s.Events {
			if event.Update == a.turn {
				a.apply(event)
			}
		}
		a.takeTurn()
	}
	return a.trace
}

func (a *agent) apply(event Event) {
	a.write(sameName, event.Set)
	for _, n := range a.nodes {
		if event.Switch != "" && n.Name == event.Switch {
			n.off = !n.off
		}
	}
}

// takeTurn is rules 6 to 8.
func (a *agent) takeTurn() {
	a.hurried = 0
	for _, n := range a.nodes {
		if n.entered && !n.aborting {
			a.runServices(n, false)
		}
	}
	for a.turnEnded = false; !a.turnEnded; {
		a.watch()
		if !a.step() {
			return
		}
	}
}

// step takes the first step in tree order, if there is one.
func (a *agent) step() bool {
	for _, n := range a.nodes {
		planned := n.next
		switch {
		case n.waiting && n.tickedIn < a.turn:
			a.startIfReady(n, nil)
		case n.isTask() && n.running && n.tickedIn < a.turn:
			a.tick(n)
		case planned == nil || planned.from > a.turn:
			continue
		case n.entered:
			n.next = nil
			a.repeat(n)
		default:
			n.next = nil
			a.try(n, planned)
		}
		return true
	}
	return false
}

// runServices is rule 16.
func (a *agent) runServices(n *node, onEntry bool) {
	for _, s := range n.services {
		due := s.ranIn == 0 || a.isOver(timer{s.ranIn, s.Interval}) || onEntry && s.EveryEntry
		if due && s.ranIn != a.turn {
			s.ranIn = a.turn
			a.log("service", s.Name, "")
			a.write(s.keys, s.Set)
		}
	}
}
