package btsystem

import "slices"

func (b *behaviour) hasEnterOrExit() bool {
	return b.kind >= KindDecorator && (b.enter != nil || b.exit != nil)
}

func (b *behaviour) hasListeningHooks() bool {
	return b.startListening != nil || b.stopListening != nil
}

func having(places []*Place, wanted func(*Place) bool) []*Place {
	if !slices.ContainsFunc(places, wanted) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(places), func(p *Place) bool { return !wanted(p) })
}

// classify sorts a node's attachments by their hooks, so that a hook it lacks costs nothing.
func (l *linker) classify(n *node) {
	attached := slices.Concat(n.decorators, n.services)
	checks := having(n.decorators, func(p *Place) bool { return p.check != nil })
	for _, p := range checks {
		p.linkKeyTests()
	}
	n.checks = newConditions(checks)
	n.selfChecks = newConditions(having(checks, func(p *Place) bool { return p.aborts&Self != 0 }))
	if n.parent != nil && mayHaveGates(n.parent.flow, n.parent.behaviour) { // rule 19
		n.gateChecks = newConditions(having(checks, (*Place).isInGate))
		n.withListeningHooks = having(n.gateChecks.all, func(p *Place) bool { return p.hasListeningHooks() })
	}
	n.withEnterOrExit = having(attached, func(p *Place) bool { return p.hasEnterOrExit() })
	n.periodic = having(attached, func(p *Place) bool { return p.run != nil })
	n.resultShapers = having(n.decorators, func(p *Place) bool { return p.changeResult != nil || p.repeat != nil })
	n.withReady = having(n.decorators, func(p *Place) bool { return p.ready != nil })
	n.withKeyChanged = having(append(attached, &n.Place), func(p *Place) bool { return p.keyChanged != nil })
	l.classifyRequests(n)
	n.gated, n.watched = n.gateChecks.all != nil, n.selfChecks.all != nil || n.restarters != nil || n.reconsider != nil
	n.recheckOnEntry = slices.ContainsFunc(n.selfChecks.all, func(p *Place) bool { return p.memory != nil || p.enter != nil || n.rollCells != nil })

	n.onlyTestsKeys = n.reconsider == nil && !slices.ContainsFunc(checks, func(p *Place) bool { return p.keyTests == nil })
	if n.gated || n.watched || n.withKeyChanged != nil {
		n.recheckAt = l.allocateRecheck(n)
	}
	m := &l.masks[n.word]
	m.periodic |= bitIf(n.periodic != nil, n)
	m.self |= bitIf(n.watched, n)
	m.gate |= bitIf(n.gated, n)
	m.listeningHooks |= bitIf(n.withListeningHooks != nil, n)
	l.hasPeriodic, l.hasParallel = l.hasPeriodic || n.periodic != nil, l.hasParallel || n.runsSideBySide()

	switch impl := n.impl.(type) {
	case *parallel:
		n.need = impl.Need
	case *simpleParallel:
		n.delayed = impl.Finish == Delayed
	case *dynamicCall:
		n.slotKey = impl.Slot
		for above := n.parent; above != nil; above = above.parent {
			n.slotIsRunAbove = n.slotIsRunAbove || above.flow == FlowDynamic && above.slotCell() == n.slotCell()
		}
	}
	for _, p := range append(attached, &n.Place) {
		observe(p)
	}
}

// findShortcuts takes the nodes in tree order once all are linked, since those beneath a call add to its lists.
func (l *linker) findShortcuts(n *node) {
	n.hasChecks, n.hasShapers = n.checks.all != nil, n.resultShapers != nil
	n.hasTryPrelude = n.withListeningHooks != nil || n.mayResume
	n.hasEntryPrelude = n.flow == FlowDynamic || n.mayResume || n.subtreeMemory != nil
	n.hasEntryWork = n.hasShapers || n.rollCells != nil || n.withEnterOrExit != nil || n.recheckOnEntry || n.periodic != nil || n.withReady != nil
	n.hasExitWork = n.exit != nil || n.withEnterOrExit != nil || n.isScope || n.renewal != nil
	n.mindsListening = n.gated && (n.hasTryPrelude || n.parent.hasShapers)
	if beneath := within(n.word, n.index+1, n.end); (n.end-1)/64 == n.word && l.masks[n.word].listeningHooks&beneath == 0 {
		n.nearGates = beneath
	}
	if !n.isSearched() {
		return
	}
	n.firstTried = n.children[0]
	goesOn := Succeeded
	if n.stopsAt(Succeeded) {
		goesOn = Failed
	}
	for i, next := range n.children[1:] {
		n.children[i].after[goesOn] = next
	}
}

func (n *node) slotCell() *cell { return n.keys.find(n.slotKey.def.id) }

func bitIf(wanted bool, n *node) uint64 {
	if wanted {
		return n.bit
	}
	return 0
}

// observe has the cells that a place reads tell it of changes.
func observe(p *Place) {
	n := p.node
	isSelf, isGate := p.aborts&Self != 0 || p.reconsider != nil || p.restarts, p.isInGate() && n.gated
	wakes := p.declares && (p.tick != nil || p.ready != nil)
	watchCell := func(c *cell, l subscriber) {
		if isSelf || isGate {
			if len(c.observers) == 0 || c.observers[len(c.observers)-1].word != n.word {
				c.observers = append(c.observers, observers{word: n.word})
			}
			o := &c.observers[len(c.observers)-1]
			o.self, o.gate = o.self|bitIf(isSelf, n), o.gate|bitIf(isGate, n)
			c.noteThresholds(p)
		}
		l.place, l.wakes = p, wakes
		if l.changes != 0 || l.wakes || p.runsOnChange || l.keyBit != 0 {
			c.subscribers = append(c.subscribers, l)
		}
	}
	watch := func(from sources, l subscriber) {
		p.readsWorld = p.readsWorld || from.polled && p.declares && p.outranks == nil // one that ranks has its own interval
		for _, c := range from.cells {
			watchCell(c, l)
		}
	}
	for i, key := range p.observes {
		var l subscriber
		if p.valueChange && p.aborts&Self != 0 {
			l.changes |= changedSelf
		}
		if p.valueChange && isGate {
			l.changes |= changedGate
		}
		if p.keyChanged != nil {
			l.keyBit = 1 << i
		}
		watch(p.keys.sourcesOf(key.definition()), l)
	}
	watch(p.keys.sourcesOf(p.inputs...), subscriber{})
}
