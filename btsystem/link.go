package btsystem

import (
	"cmp"
	"slices"
	"strconv"
	"unsafe"

	"github.com/kinome/kinome/internal/values"
)

// linker pastes a checked tree together. Nothing can go wrong here.
type linker struct {
	*program
	foreign foreignKeys
	extent
	tickRow extent
	subtree *node // the root of the innermost subtree
}

// bindings say which tree each dynamic call has pasted in, by the call's address.
type bindings map[string]*Tree

// address gives the child indexes that lead to n, which no change beneath another node alters.
func (n *node) address() string {
	if n.parent == nil {
		return ""
	}
	return n.parent.address() + strconv.Itoa(n.childIndex) + "/"
}

func link(t *Tree, b bindings) *program {
	l := &linker{program: newProgram(t, b), foreign: foreignKeys{}}
	size := t.root.size
	for _, bound := range b {
		size += bound.root.size
	}
	words := (size + 63) / 64
	l.masks, l.wordCount = make([]masks, words), uint32(words)
	if l.reserve(uintptr(words)*unsafe.Sizeof(word{}), 8); words > 1 {
		l.reserve(8, 8) // the summary
	}
	l.declareKeys(t.schema)
	l.node(t.root, nil, l.keys, t.schema)
	l.finish()
	l.template[wordStepsIndex] = 1 // the root is to be tried
	return l.program
}

func linkSquad(s *Schema) *program {
	l := &linker{program: newProgram(nil, nil), extent: extent(unsafe.Sizeof(word{}))} // words points at one
	l.declareKeys(s)
	l.finish()
	return l.program
}

func (l *linker) declareKeys(s *Schema) {
	l.schemas[s] = s.size()
	cells := map[uint32]*cell{}
	for _, def := range s.all() {
		cells[def.id] = l.cell(def)
	}
	l.keys = newScope(nil, cells)
}

// finish builds the template, and lets game code reach private keys by their long names.
func (l *linker) finish() {
	l.template, l.tickWords = make([]uint64, l.words()), l.tickRow.words()
	private := map[uint32]*cell{}
	for _, c := range l.cells {
		if c.slot >= 0 && !c.isEntity {
			c.key.typ.Copy(unsafe.Add(unsafe.Pointer(&l.template[0]), c.slot), c.key.initial)
		}
		if c.owner != nil {
			name := c.owner.Path() + "." + c.local
			for c.key = newKeyDef(name, c.key.typ, c.key.initial); private[c.key.id] != nil; {
				name += "'"
				c.key = newKeyDef(name, c.key.typ, c.key.initial)
			}
			private[c.key.id] = c
		}
	}
	if len(private) > 0 {
		l.keys = newScope(l.keys, private)
	}
}

// extent is the size of a row so far.
type extent uintptr

func (e *extent) reserve(size, align uintptr) uint32 {
	at := (uintptr(*e) + align - 1) &^ (align - 1)
	*e = extent(at + size)
	return uint32(at)
}

func (e extent) words() int { return int(e+7) / 8 }

func (l *linker) slot(t *values.Type, initial pointer, ticks bool) (at slot) {
	switch size, align := max(t.Go.Size(), 1), uintptr(t.Go.Align()); {
	case !t.Raw:
		at, l.boxes = ^slot(len(l.boxes)), append(l.boxes, box{t, initial})
	case ticks:
		at = inTickRow + slot(l.tickRow.reserve(size, align))
	default:
		at = slot(l.reserve(size, align))
	}
	if t.NeedsReviving(true) {
		l.revived = append(l.revived, typedSlot{t, at})
	}
	return at
}

func (l *linker) cell(def *keyDef) *cell {
	c := &cell{key: def, index: len(l.cells), slot: l.slot(def.typ, def.initial, false), isEntity: def.typ.Go == values.Entity}
	if c.isEntity {
		c.linkAt = l.reserve(4, 4)
		l.entityCells = append(l.entityCells, c)
	}
	l.cells = append(l.cells, c)
	return c
}

// enter gives the keys inside a call of t (rule 33).
func (l *linker) enter(call *node, b *branch, t *Tree, outer *scope, outerSchema *Schema) *scope {
	cells := map[uint32]*cell{}
	private := func(def *keyDef, initial pointer, constant bool) {
		c := l.cell(&keyDef{typ: def.typ, initial: initial})
		c.owner, c.local, c.constant, c.ofSlot = call, def.name, constant, b.flow == FlowDynamic
		cells[def.id] = c
	}
	for _, m := range b.mappings {
		if m.to.isConstant() {
			private(m.inner, m.to.initial, true)
		} else {
			cells[m.inner.id] = outer.find(m.to.id)
		}
	}
	l.schemas[t.schema] = t.schema.size()
	for _, def := range l.foreign.of(t.schema, outerSchema).keys {
		if cells[def.id] == nil && outer.find(def.id) == nil {
			private(def, def.initial, false)
		}
	}
	if len(cells) == 0 {
		return outer
	}
	return newScope(outer, cells)
}

func (l *linker) node(b *branch, parent *node, keys *scope, schema *Schema) *node {
	n := &node{index: uint32(len(l.nodes)), parent: parent, depth: 1, isScope: true, subtree: b.tree}
	n.word, n.bit, n.stateAt = n.index/64, 1<<(n.index%64), l.reserve(unsafe.Sizeof(nodeState{}), unsafe.Alignof(nodeState{}))
	n.Place = Place{node: n, id: len(l.places)}
	l.nodes, l.places = append(l.nodes, n), append(l.places, &n.Place)
	if parent != nil {
		n.depth, n.isScope, n.childIndex = parent.depth+1, !parent.isSearched(), len(parent.children)
		parent.children, parent.childPlaces = append(parent.children, n), append(parent.childPlaces, &n.Place)
	}
	defer func(outer *node) { l.subtree = outer }(l.subtree)
	if parent != nil && parent.flow == FlowDynamic {
		l.subtree, n.label = n, parent.subtree.name
	}
	if b.tree != nil {
		n.callOrigin, n.label = b.origin, cmp.Or(n.label, b.tree.name)
	}
	name := b.name
	for l.attach(n, b, keys); b.tree != nil; l.attach(n, b, keys) {
		keys, schema = l.enter(n, b, b.tree, keys, schema), b.tree.schema
		b, l.subtree = b.tree.root, n
		name = cmp.Or(name, b.name)
	}
	n.behaviour, n.keys, n.flow = b.behaviour, keys, b.flow
	n.label, n.hasName = cmp.Or(name, n.label, b.typeName), name != ""
	l.store(&n.Place)
	l.classify(n)

	children := b.children
	if n.flow == FlowDynamic {
		if n.subtree = l.bindings[n.address()]; n.subtree != nil {
			children, keys, schema = []*branch{n.subtree.root}, l.enter(n, b, n.subtree, keys, schema), n.subtree.schema
		}
	}
	for i, child := range children {
		if linked := l.node(child, n, keys, schema); i > 0 {
			n.children[i-1].sibling = linked
		}
	}
	n.end = uint32(len(l.nodes))
	n.hasSelector = n.flow == FlowSelector || slices.ContainsFunc(n.children, func(child *node) bool { return child.hasSelector })
	numberTwins(n.childPlaces)
	numberTwins(n.attachments)
	return n
}

func numberTwins(siblings []*Place) {
	if len(siblings) > 1 {
		seen := map[string]int{}
		for _, p := range siblings {
			p.twins = seen[p.Name()]
			seen[p.Name()]++
		}
	}
}

func (l *linker) attach(n *node, b *branch, keys *scope) {
	for _, attached := range b.attachments {
		p := &Place{behaviour: attached, keys: keys, node: n, id: len(l.places)}
		list := &n.services
		if p.kind == KindDecorator {
			list = &n.decorators
		}
		p.order = len(*list)
		*list, n.attachments, l.places = append(*list, p), append(n.attachments, p), append(l.places, p)
		l.store(p)
	}
}

// store gives a place the storage that its hooks call for.
func (l *linker) store(p *Place) {
	if p.run != nil {
		p.wakeAt = l.reserve(16, 8)
	}
	if p.memory != nil {
		p.memoryAt = l.slot(p.memory, p.memory.Zero, p.tick != nil)
	}
	if p.keyChanged != nil {
		p.unheardAt = l.reserve(8, 8)
	}
	if p.isHooked() || p.isHearer() || p.initMemory != nil {
		p.marksAt = l.reserve(1, 1)
	}
	if p.initMemory != nil {
		l.initializers = append(l.initializers, p)
		if l.subtree != nil {
			l.subtree.subtreeMemory = append(l.subtree.subtreeMemory, p)
		}
	}
	if p.restored != nil {
		l.restorers = append(l.restorers, p)
	}
}

func (b *behaviour) isHooked() bool {
	return b.kind >= KindDecorator && (b.enter != nil || b.exit != nil)
}

func (b *behaviour) isHearer() bool { return b.startListening != nil || b.stopListening != nil }

func having(places []*Place, wanted func(*Place) bool) []*Place {
	if !slices.ContainsFunc(places, wanted) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(places), func(p *Place) bool { return !wanted(p) })
}

// classify sorts a node's attachments by their hooks, so that a hook it lacks costs nothing.
func (l *linker) classify(n *node) {
	attached := slices.Concat(n.decorators, n.services)
	n.checks = having(n.decorators, func(p *Place) bool { return p.check != nil })
	n.selfChecks = having(n.checks, func(p *Place) bool { return p.aborts&Self != 0 })
	if n.parent != nil && n.parent.flow == FlowSelector { // rule 19
		n.gateChecks = having(n.checks, func(p *Place) bool { return p.isInGate() })
		n.hearers = having(n.gateChecks, func(p *Place) bool { return p.isHearer() })
	}
	n.hooked = having(attached, func(p *Place) bool { return p.isHooked() })
	n.periodic = having(attached, func(p *Place) bool { return p.run != nil })
	n.shapers = having(n.decorators, func(p *Place) bool { return p.changeResult != nil || p.repeat != nil })
	n.readies = having(n.decorators, func(p *Place) bool { return p.ready != nil })
	n.keyHearers = having(append(attached, &n.Place), func(p *Place) bool { return p.keyChanged != nil })
	n.gated, n.watched = n.gateChecks != nil, n.selfChecks != nil || n.reconsider != nil
	n.recheckOnEntry = slices.ContainsFunc(n.selfChecks, func(p *Place) bool { return p.memory != nil || p.enter != nil })

	if n.gated || n.watched || n.keyHearers != nil {
		n.recheckAt = l.reserve(8, 8)
	}
	// One node at a time runs or waits beneath the root, or a child of a parallel, so they share a timer.
	if n.parent == nil || n.parent.runsSideBySide() {
		n.wakeAt = l.reserve(8, 8)
	} else {
		n.wakeAt = n.parent.wakeAt
	}
	m := &l.masks[n.word]
	m.periodic |= bitIf(n.periodic != nil, n)
	m.self |= bitIf(n.watched, n)
	m.gate |= bitIf(n.gated, n)
	m.hearers |= bitIf(n.hearers != nil, n)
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
	isSelf, isGate := p.aborts&Self != 0 || p.reconsider != nil, p.isInGate() && n.gated
	wakes := p.declares && (p.tick != nil || p.ready != nil)
	watch := func(c *cell, l listener) {
		if isSelf || isGate {
			if len(c.observers) == 0 || c.observers[len(c.observers)-1].word != n.word {
				c.observers = append(c.observers, observers{word: n.word})
			}
			o := &c.observers[len(c.observers)-1]
			o.self, o.gate = o.self|bitIf(isSelf, n), o.gate|bitIf(isGate, n)
		}
		if l.place, l.wakes = p, wakes; l.changes != 0 || l.wakes || l.keyBit != 0 {
			c.listeners = append(c.listeners, l)
		}
	}
	for i, key := range p.observes {
		var l listener
		if p.valueChange && isSelf {
			l.changes |= changedSelf
		}
		if p.valueChange && isGate {
			l.changes |= changedGate
		}
		if p.keyChanged != nil {
			l.keyBit = 1 << i
		}
		watch(p.keys.find(key.definition().id), l)
	}
	for _, def := range p.inputs {
		watch(p.keys.find(def.id), listener{})
	}
}
