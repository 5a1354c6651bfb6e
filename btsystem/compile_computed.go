package btsystem

import (
	"fmt"
	"slices"

	"github.com/kinome/kinome/internal/base/values"
)

// checkComputed checks the keys that a computed Value observes.
func (k *Compiler) checkComputed(f *computation) bool {
	sound := true
	for _, key := range f.Observes {
		sound = k.checkKey(definitionOf(key)) && sound
	}
	return sound
}

// checkWrites refuses a computed Value in a place where the node writes.
func (k *Compiler) checkWrites(b *behaviour) {
	_, written := taggedKeys(b.impl)
	for _, key := range written {
		if key.definition().computed != nil {
			k.report(fmt.Sprintf("it writes to $%s, which is worked out whenever it is read", key.Name()), "give it a key")
		}
	}
}

// checkReadOnly refuses a call whose subtree is known to write a key that is mapped to a computed Value.
func (k *Compiler) checkReadOnly(call *branch) {
	for _, m := range call.mappings {
		if m.to.computed == nil {
			continue
		}
		if writer := (writerSearch{}).in(call.tree.root, m.inner.id); writer != nil {
			k.report(
				fmt.Sprintf("it maps key %q to $%s, which is read-only, but %s in tree %q writes that key", m.inner.name, m.to.name, writer.displayName(), call.tree.name),
				"write the value to a key first, and map that key",
			)
		}
	}
}

// writerSearch remembers where it has looked, since a subtree may be called many times.
type writerSearch map[keyInBranch]bool

type keyInBranch struct {
	branch *branch
	id     uint32
}

// in gives a part of the branch that states that it writes the key, or nil.
func (seen writerSearch) in(b *branch, id uint32) *behaviour {
	if seen[keyInBranch{b, id}] {
		return nil
	}
	seen[keyInBranch{b, id}] = true
	isWanted := func(key AnyKey) bool { return definitionOf(key) != nil && key.definition().id == id }
	for _, part := range append(slices.Clip(b.attachments), b.behaviour) {
		if slices.ContainsFunc(part.allTraits().Writes, isWanted) {
			return part
		}
	}
	for _, child := range b.children {
		if writer := seen.in(child, id); writer != nil {
			return writer
		}
	}
	for _, inner := range b.namesInSubtree(id) {
		if writer := seen.in(b.tree.root, inner); writer != nil {
			return writer
		}
	}
	return nil
}

// namesInSubtree gives the ids by which the tree that b calls, if any, knows one of the caller's keys.
func (b *branch) namesInSubtree(id uint32) (ids []uint32) {
	if b.tree == nil {
		return nil
	}
	if !b.maps(&keyDef{id: id}) {
		ids = append(ids, id)
	}
	for _, m := range b.mappings {
		if m.to.id == id {
			ids = append(ids, m.inner.id)
		}
	}
	return ids
}

// sources are what a key's value comes from at some place.
type sources struct {
	cells  []*cell
	polled bool // it also comes from something that tells nobody of changes
}

// sourcesOf follows computed Values down to the cells that hold something.
func (s *keyTable) sourcesOf(defs ...*keyDef) (found sources) {
	for _, def := range defs {
		found.add(s, def)
	}
	return found
}

func (found *sources) add(s *keyTable, def *keyDef) {
	if f := def.computed; f != nil {
		found.polled = found.polled || f.Polled
		for _, key := range f.Observes {
			found.add(s, key.definition())
		}
		return
	}
	switch c := s.find(def.id); {
	case c == nil:
	case c.caller != nil:
		found.polled = found.polled || c.sources.polled
		found.addCells(c.sources.cells...)
	default:
		found.addCells(c)
	}
}

func (found *sources) addCells(cells ...*cell) {
	for _, c := range cells {
		if !slices.Contains(found.cells, c) {
			found.cells = append(found.cells, c)
		}
	}
}

// computedCell stands for a subtree's key that its call maps to a computed Value. It has no storage.
func (l *linker) computedCell(call *node, b *branch, def *keyDef, outer *keyTable) *cell {
	caller := &Place{behaviour: b.behaviour, keys: outer, node: call, id: call.id}
	l.addRolls(caller, []*keyDef{def})
	return &cell{location: nowhere, key: def, owner: call, caller: caller, sources: outer.sourcesOf(def)}
}

// addRolls gives a place a cell for each of its Values that is random.
func (l *linker) addRolls(p *Place, inputs []*keyDef) {
	for _, def := range inputs {
		hasRoll := p.rolls.find(def.computed) != nil
		if def.computed == nil || !def.computed.Random || hasRoll {
			continue
		}
		n, number := p.node, values.For[uint64]()
		c := l.cell(&keyDef{typ: number, initial: number.Zero})
		c.owner, c.local, c.isHidden = n, fmt.Sprintf("random(%d)", len(n.rollCells)+1), true
		n.rollCells = append(n.rollCells, c)
		p.rolls = &roll{def.computed, c, p.rolls}
	}
}
