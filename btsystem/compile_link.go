package btsystem

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/kinome/kinome/internal/base/values"
)

// linker pastes a checked tree together. Nothing can go wrong here.
type linker struct {
	*program
	foreign foreignKeys
	extent
	tickRow extent
	subtree *node // the root of the innermost subtree

	timeZeroAt uint32 // see allocateRecheck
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
	l.reserve(uintptr(words)*unsafe.Sizeof(nodeBits{}), 8)
	if words > 1 {
		l.reserve(8, 8) // the summary
	}
	l.declareKeys(t.schema)
	l.node(t.root, nil, l.keys, t.schema)
	l.finish()
	l.template[wordStepsIndex] = 1 // the root is to be tried
	return l.program
}

func linkSquad(s *Schema) *program {
	l := &linker{program: newProgram(nil, nil), extent: extent{size: unsafe.Sizeof(nodeBits{})}} // words points at one
	l.declareKeys(s)
	l.finish()
	return l.program
}

func (l *linker) declareKeys(s *Schema) {
	l.schemas[s] = s.size()
	cells := map[uint32]*cell{}
	for _, def := range s.all() {
		cells[def.id] = l.cell(def)
		if notes := l.linkUpkeep(cells[def.id], s.upkeepOf(def)); notes != nil {
			cells[notes.key.id] = notes
		}
	}
	l.keys = newKeyTable(nil, cells)
}

// finish builds the template, and lets game code reach private keys by their long names.
func (l *linker) finish() {
	l.outside = &Place{behaviour: &behaviour{typeName: "the game"}, node: &node{}}
	if len(l.nodes) > 0 {
		l.outside.node = l.nodes[0]
	}
	l.allocateStates()
	for _, n := range l.nodes {
		l.findShortcuts(n)
	}
	l.rowWords, l.tickWords = l.words(), l.tickRow.words()
	l.template = make([]uint64, l.rowWords+l.tickWords)
	private := map[uint32]*cell{}
	for _, c := range l.cells {
		if c.location >= 0 && !c.isEntity {
			c.key.typ.Copy(l.initialValue(c.location), c.key.initial)
		}
		if c.owner != nil {
			name, formerNames := c.owner.Path()+"."+c.local, c.key.formerNames
			for c.key = newKeyDef(name, c.key.typ, c.key.initial); private[c.key.id] != nil; {
				name += "'"
				c.key = newKeyDef(name, c.key.typ, c.key.initial)
			}
			private[c.key.id], c.key.formerNames = c, formerNames
		}
	}
	if len(private) > 0 {
		l.keys = newKeyTable(l.keys, private)
	}
	l.outside.keys = l.keys
}

func (l *linker) cell(def *keyDef) *cell {
	c := &cell{key: def, index: len(l.cells), location: l.allocate(def.typ, def.initial, def.typ.Go.Size() <= largestTickedKey)}
	c.isEntity = def.typ.Go == values.Entity
	c.isList = def.typ.Go.Kind() == reflect.Slice
	c.needsCare = c.isList
	c.isTree = def.typ.Go == treeType
	if c.isEntity {
		c.referenceAt = inTickRow + location(l.tickRow.reserve(4, 4))
		l.entityCells = append(l.entityCells, c)
	}
	l.cells = append(l.cells, c)
	return c
}

// enter gives the keys inside a call of t (rule 33).
func (l *linker) enter(call *node, b *branch, t *Tree, outer *keyTable, outerSchema *Schema) *keyTable {
	cells := map[uint32]*cell{}
	private := func(def *keyDef, initial pointer, constant bool) {
		c := l.cell(&keyDef{typ: def.typ, initial: initial, formerNames: def.formerNames})
		c.owner, c.local, c.constant, c.ofSlot = call, def.name, constant, b.flow == FlowDynamic
		cells[def.id] = c
		l.linkUpkeep(c, t.schema.upkeepOf(def))
		if b.fresh {
			call.isFresh = true
			call.needRenewal().keys = append(call.needRenewal().keys, freshKey{c, len(call.decorators)})
		}
	}
	for _, m := range b.mappings {
		switch {
		case m.to.isConstant():
			private(m.inner, m.to.initial, true)
			call.constants = append(call.constants, cells[m.inner.id])
		case m.to.computed != nil:
			cells[m.inner.id] = l.computedCell(call, b, m.to, outer)
			call.computedMappings = append(call.computedMappings, m.inner.name+"="+m.to.name)
		default:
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
	return newKeyTable(outer, cells)
}

func (l *linker) node(b *branch, parent *node, keys *keyTable, schema *Schema) {
	n := &node{position: position{index: uint32(len(l.nodes)), parent: parent}}
	n.depth, n.isScope, n.subtree = 1, true, b.tree
	n.word, n.bit = n.index/64, 1<<(n.index%64)
	n.wordAt = n.word * uint32(unsafe.Sizeof(nodeBits{}))
	n.Place = Place{node: n, id: len(l.places)}
	l.nodes, l.places = append(l.nodes, n), append(l.places, &n.Place)
	if parent != nil {
		n.depth, n.isScope, n.childIndex = parent.depth+1, !parent.isSearched(), len(parent.children)
		n.isSideBySide = parent.runsSideBySide()
		parent.children, parent.childPlaces = append(parent.children, n), append(parent.childPlaces, &n.Place)
	}
	if parent == nil || n.isSideBySide {
		n.lane = l.newLane()
	} else {
		n.lane = parent.lane
	}
	n.wakeAt = n.lane.wakeAt
	defer func(outer *node) { l.subtree = outer }(l.subtree)
	if parent != nil && parent.flow == FlowDynamic {
		l.subtree, n.label = n, parent.subtree.name
	}
	if b.tree != nil {
		n.callOrigin, n.label = b.origin, cmp.Or(n.label, b.tree.name)
	}
	n.isFresh = b.fresh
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
		n.subtree = l.bindings[n.address()]
		if n.subtree != nil {
			children, keys, schema = []*branch{n.subtree.root}, l.enter(n, b, n.subtree, keys, schema), n.subtree.schema
		}
	}
	for _, child := range children {
		l.node(child, n, keys, schema)
	}
	n.end = uint32(len(l.nodes))
	n.hasSelector = mayHaveGates(n.flow, n.behaviour) || slices.ContainsFunc(n.children, func(child *node) bool { return child.hasSelector })
	numberTwins(n.childPlaces)
	numberTwins(n.attachments)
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

func (l *linker) attach(n *node, b *branch, keys *keyTable) {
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
	l.addRolls(p, p.named)
	if p.run != nil {
		l.allocateSchedule(p)
	}
	if p.memory != nil {
		p.memoryAt = l.allocateMemory(p)
	}
	if p.keyChanged != nil {
		p.unheardAt = l.reserve(8, 8)
	}
	if p.hasEnterOrExit() || p.hasListeningHooks() || p.initMemory != nil {
		p.calledAt = l.reserve(1, 1)
	}
	if p.initMemory != nil {
		l.initializers = append(l.initializers, p)
		if l.subtree != nil {
			l.subtree.subtreeMemory = append(l.subtree.subtreeMemory, p)
		}
	}
	if p.abandoned != nil {
		l.abandoners = append(l.abandoners, p)
	}
	if p.perCall && l.subtree != nil {
		l.subtree.needRenewal().memory = append(l.subtree.needRenewal().memory, p)
	}
	if p.restored != nil {
		l.restorers = append(l.restorers, p)
	}
}
