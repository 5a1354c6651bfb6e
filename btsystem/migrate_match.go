package btsystem

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/values"
)

// describe gives the program's shape.
func (p *program) describe() *image.Shape {
	shape := &image.Shape{Places: make([]image.Place, len(p.places))}
	if p.tree != nil {
		shape.Tree = p.tree.name
	}
	for i, place := range slices.Backward(p.places) {
		entry := &shape.Places[i]
		entry.Kind, entry.Flow, entry.Memory = uint8(place.kind), uint8(place.Flow()), place.memory
		entry.Type, entry.Name, entry.Parent = place.typeName, place.Name(), place.node.id
		entry.Print = chain(entry.Print, printOf(entry.Name, place.Description(), place.aborts, place.valueChange))
		for _, key := range place.Keys() {
			entry.KeysPrint = chain(entry.KeysPrint, values.HashText(key.Name()))
		}
		if !place.isNode() {
			shape.Places[entry.Parent].Print = chain(shape.Places[entry.Parent].Print, entry.Print)
			continue
		}
		n := place.node
		for _, mapping := range n.computedMappings {
			entry.Print = chain(entry.Print, printOf(mapping, "", None, false))
		}
		entry.Parent, entry.Gated = -1, n.gated
		if n.parent != nil {
			entry.Parent = n.parent.id
			above := &shape.Places[entry.Parent]
			above.ChildrenPrint = chain(chain(above.ChildrenPrint, entry.Print), entry.ChildrenPrint)
		}
		if n.flow == FlowDynamic && n.subtree != nil {
			entry.Runs = n.subtree.name
		}
	}
	for _, c := range p.cells {
		key := image.Key{Name: c.key.name, Type: c.key.typ.Name(), Value: c.key.typ, Was: c.key.formerNames, Owner: -1, Hidden: c.isHidden}
		if c.owner != nil {
			key.Name, key.Owner = c.local, c.owner.id
		}
		if c.constant {
			key.Constant = image.ConstantText(c.key.typ, c.key.initial)
		}
		shape.Keys = append(shape.Keys, key)
	}
	return shape
}

func printOf(name, description string, mode AbortMode, valueChange bool) uint64 {
	h := fnv.New64a()
	_, _ = fmt.Fprintf(h, "%s\x00%s\x00%d%t", name, description, mode, valueChange)
	return h.Sum64()
}

func chain(a, b uint64) uint64 { return mix(mix(a) ^ b) }

// migration says what becomes of each part of an old tree in a new one.
type migration struct {
	from *image.Shape
	to   *program

	newPlace []int // by old place; -1 if it is gone
	oldPlace []int // by new place; -1 if it is new
	oldKey   []int // by new cell; -1 if it starts afresh
	newKey   []int // by old key; -1 if it is gone
	// editedKeys are those whose values a reload cannot simply copy.
	editedKeys []editedKey
	// oldParts lists the attachments and children of each old node.
	oldParts [][]int
	// hasNewBranch is true for a new place with a node or a gate in its branch that the old tree lacked.
	hasNewBranch []bool
	identical    bool
}

func match(from *image.Shape, to *program) *migration {
	from, shape := withRenamedTrees(from, to), to.shape()
	m := &migration{
		from: from, to: to, oldParts: partsOf(from),
		newPlace: slices.Repeat([]int{-1}, len(from.Places)), oldPlace: slices.Repeat([]int{-1}, len(shape.Places)),
	}
	if len(from.Places) > 0 && len(shape.Places) > 0 && m.areAlike(0, 0) {
		m.pair(0, 0, partsOf(shape))
	}
	m.matchKeys(shape)

	m.hasNewBranch = make([]bool, len(shape.Places))
	m.identical = len(from.Places) == len(shape.Places) && m.hasSameKeys()
	for i, place := range slices.Backward(shape.Places) {
		old := m.oldPlace[i]
		m.identical = m.identical && old == i && from.Places[old].Print == place.Print &&
			cmp.Or(from.Places[old].KeysPrint, place.KeysPrint) == place.KeysPrint
		if place.Kind <= uint8(KindComposite) && (old < 0 || place.Gated && !from.Places[old].Gated) {
			m.hasNewBranch[i] = true
		}
		if m.hasNewBranch[i] && place.Parent >= 0 {
			m.hasNewBranch[place.Parent] = true
		}
	}
	return m
}

// withRenamedTrees gives an old shape in which the calls of renamed trees, which are named after them, have the new names.
func withRenamedTrees(from *image.Shape, to *program) *image.Shape {
	renamed := map[string]string{}
	for _, n := range to.nodes {
		if n.subtree != nil {
			for _, former := range n.subtree.formerNames {
				renamed[former] = n.subtree.name
			}
		}
	}
	if len(renamed) == 0 {
		return from
	}
	inUse := map[string]bool{}
	for _, place := range from.Places {
		inUse[place.Runs], inUse[place.Name] = true, true
	}
	rename := func(name string) string {
		if now, ok := renamed[name]; ok && !inUse[now] {
			return now
		}
		return name
	}
	shape := *from
	shape.Places = slices.Clone(from.Places)
	for i := range shape.Places {
		place := &shape.Places[i]
		place.Name, place.Runs = rename(place.Name), rename(place.Runs)
	}
	return &shape
}

func partsOf(shape *image.Shape) [][]int {
	parts := make([][]int, len(shape.Places))
	for i, place := range shape.Places {
		if place.Parent >= 0 {
			parts[place.Parent] = append(parts[place.Parent], i)
		}
	}
	return parts
}

// areAlike reports whether a place can take over another's state.
func (m *migration) areAlike(old, fresh int) bool {
	a, b := &m.from.Places[old], &m.to.shape().Places[fresh]
	return a.Kind == b.Kind && a.Flow == b.Flow && a.Type == b.Type && (a.Memory == nil || a.Memory == b.Memory)
}

// likeness is what two siblings must share to be matched in one pass.
type likeness struct {
	kind          uint8
	typ, name     string
	own, children uint64
}

func likenessOf(p *image.Place, pass int) likeness {
	l := likeness{kind: p.Kind, typ: p.Type, name: p.Name}
	if pass == 0 || pass == 1 && p.ChildrenPrint != 0 {
		l.children = p.ChildrenPrint
	}
	if pass == 0 || pass == 2 || pass == 1 && p.ChildrenPrint == 0 {
		l.own = p.Print
	}
	return l
}

// pair matches two places, and then their parts: first the unchanged ones at either end,
// then unchanged ones anywhere, those with the same children, those that are the same
// but for their children, and last any of the same type and name, in order.
func (m *migration) pair(old, fresh int, freshParts [][]int) {
	m.newPlace[old], m.oldPlace[fresh] = fresh, old
	before, after := m.from.Places, m.to.shape().Places
	if before[old].Runs != after[fresh].Runs {
		// Another tree in a slot shares nothing with the last.
		isNode := func(i int) bool { return before[i].Kind <= uint8(KindComposite) }
		m.pairParts(slices.DeleteFunc(slices.Clone(m.oldParts[old]), isNode), freshParts[fresh], freshParts)
		return
	}
	m.pairParts(m.oldParts[old], freshParts[fresh], freshParts)
}

func (m *migration) pairParts(olds, freshes []int, freshParts [][]int) {
	before, after := m.from.Places, m.to.shape().Places
	pairIfUnchanged := func(old, fresh int) bool {
		unchanged := likenessOf(&before[old], 0) == likenessOf(&after[fresh], 0) && m.areAlike(old, fresh)
		if unchanged {
			m.pair(old, fresh, freshParts)
		}
		return unchanged
	}
	for len(olds) > 0 && len(freshes) > 0 && pairIfUnchanged(olds[0], freshes[0]) {
		olds, freshes = olds[1:], freshes[1:]
	}
	for len(olds) > 0 && len(freshes) > 0 && pairIfUnchanged(olds[len(olds)-1], freshes[len(freshes)-1]) {
		olds, freshes = olds[:len(olds)-1], freshes[:len(freshes)-1]
	}
	for pass := 0; pass < 4 && len(olds) > 0 && len(freshes) > 0; pass++ {
		waiting := map[likeness][]int{}
		for _, fresh := range freshes {
			if l := likenessOf(&after[fresh], pass); m.oldPlace[fresh] < 0 {
				waiting[l] = append(waiting[l], fresh)
			}
		}
		for _, old := range olds {
			l := likenessOf(&before[old], pass)
			if queue := waiting[l]; m.newPlace[old] < 0 && len(queue) > 0 && m.areAlike(old, queue[0]) {
				waiting[l] = queue[1:]
				m.pair(old, queue[0], freshParts)
			}
		}
	}
}
