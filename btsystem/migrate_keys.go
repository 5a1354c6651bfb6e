package btsystem

import (
	"fmt"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/carry"
	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/values"
)

// Was says which names a key has had, so that saves and reloads carry their values over.
// It gives the key back. Call it where the key is declared, before any tree uses it:
//
//	var Skill = bt.Was(bt.NewKey[int](Keys, "Skill"), "Level")
func Was[K AnyKey](key K, formerNames ...string) K {
	def := definitionOf(key)
	if def == nil {
		misuse("Was was given a zero Key")
	}
	for _, name := range formerNames {
		if !slices.Contains(def.formerNames, name) {
			def.formerNames = append(slices.Clip(def.formerNames), name)
		}
	}
	return key
}

// FormerKeyNames gives the names that a key of the schema has had: see [Was].
func (forTools) FormerKeyNames(s *Schema, key string) []string {
	if def := s.find(key); def != nil {
		return slices.Clone(def.formerNames)
	}
	return nil
}

// FormerTreeNames gives the names that the tree has had: see [CompileOptions].
func (forTools) FormerTreeNames(t *Tree) []string { return slices.Clone(t.formerNames) }

func byFormerName(defs []*keyDef) map[string]*keyDef {
	found := map[string]*keyDef{}
	for _, def := range defs {
		for _, name := range def.formerNames {
			found[name] = def
		}
	}
	return found
}

// keyAddress is a key's name and, for a subtree's own key, the call in the new tree.
type keyAddress struct {
	name  string
	owner int
}

// matchKeys matches by name. A key that has been renamed goes first, since a new one may have taken its old name.
func (m *migration) matchKeys(shape *image.Shape) {
	m.oldKey, m.newKey = slices.Repeat([]int{-1}, len(shape.Keys)), slices.Repeat([]int{-1}, len(m.from.Keys))
	olds := m.oldKeysByAddress(shape)
	matched := make([]bool, len(shape.Keys))
	claim := func(at int, name string, anyType bool) {
		key := &shape.Keys[at]
		for _, old := range olds[keyAddress{name, key.Owner}] {
			if matched[at] || m.newKey[old] >= 0 || !anyType && !sameType(&m.from.Keys[old], key) {
				continue
			}
			matched[at], m.newKey[old] = true, at
			if m.from.Keys[old].Constant == key.Constant {
				m.oldKey[at] = old
			}
		}
	}
	for at, key := range shape.Keys {
		for i := 0; i < len(key.Was) && olds[keyAddress{key.Name, key.Owner}] == nil; i++ {
			claim(at, key.Was[i], true)
		}
	}
	for _, anyType := range []bool{false, true} { // the calls of one node may have two keys of a name
		for at, key := range shape.Keys {
			claim(at, key.Name, anyType)
		}
	}
}

// oldKeysByAddress leaves out the keys of calls that are gone, or run another tree.
func (m *migration) oldKeysByAddress(shape *image.Shape) map[keyAddress][]int {
	olds := map[keyAddress][]int{}
	for i, key := range m.from.Keys {
		address := keyAddress{key.Name, -1}
		if key.Owner >= 0 {
			address.owner = m.newPlace[key.Owner]
			if address.owner < 0 || m.from.Places[key.Owner].Runs != shape.Places[address.owner].Runs {
				continue
			}
		}
		olds[address] = append(olds[address], i)
	}
	return olds
}

func sameType(old, fresh *image.Key) bool {
	if old.Value == nil {
		return old.Type == fresh.Type
	}
	return old.Value.Go == fresh.Value.Go
}

func (m *migration) hasSameKeys() bool {
	for at, old := range m.oldKey {
		if old < 0 || !sameType(&m.from.Keys[old], &m.to.shape().Keys[at]) {
			return false
		}
	}
	return len(m.oldKey) == len(m.newKey)
}

// editedKey is a key to which a reload has given another type or default, or whose enum may have lost words.
type editedKey struct {
	*converter
	from, to *cell
	// oldDefault is its text, or "" if the default has not been edited.
	oldDefault string
}

func (s *System) editedKeys(from *program, m *migration) (edited []editedKey) {
	k := s.newConverter()
	for at, old := range m.oldKey {
		if old < 0 {
			continue
		}
		e := editedKey{converter: k, from: from.cells[old], to: m.to.cells[at]}
		before, after := e.from.key, e.to.key
		if text := k.text(before.typ, before.initial); text != k.text(after.typ, after.initial) || before.typ.Go != after.typ.Go {
			e.oldDefault = text
		}
		if e.oldDefault != "" || e.needsConverting() {
			edited = append(edited, e)
		}
	}
	return edited
}

func (e *editedKey) needsConverting() bool {
	return e.from.key.typ.Go != e.to.key.typ.Go || e.to.key.typ.Enum != nil
}

// carry gives the key's value in the new tree, or nil for its default, and whether that is news to observers.
func (e *editedKey) carry(value pointer, takeDefault bool) (carried pointer, changed bool) {
	before, after := e.from.key.typ, e.to.key.typ
	if takeDefault && e.oldDefault != "" && e.text(before, value) == e.oldDefault {
		return nil, e.oldDefault != e.text(after, e.to.key.initial)
	}
	if !e.needsConverting() {
		return value, false
	}
	packed, err := e.packer.Pack(before, value)
	if err != nil {
		return nil, true
	}
	form := e.packer.FormOf(before)
	e.unpacker.Forms = e.packer.Forms
	carried, losses, _ := e.unpacker.Unpack(packed, form, after) // only an entity or the allowance could give an error
	return carried, len(losses) > 0
}

// converter carries values by the rules of a load. Entities and trees stand for themselves.
type converter struct {
	packer   carry.Packer[Tree]
	unpacker carry.Unpacker[Tree]
}

func (s *System) newConverter() *converter {
	trees := map[string]*Tree{}
	k := &converter{}
	k.packer.ID = func(e donburi.Entity) (*uint64, error) { return new(uint64(e)), nil }
	k.packer.Name = func(t *Tree) string {
		t = s.newest(t)
		trees[t.name] = t
		return t.name // which is also that of a version whose own reload is yet to come
	}
	k.unpacker.Entity = func(id uint64) (donburi.Entity, error) { return donburi.Entity(id), nil }
	k.unpacker.Tree = func(name string) *Tree { return trees[name] }
	k.unpacker.Allowance = math.MaxInt64
	return k
}

// text is the same for equal values, lists and maps too. It is "" for one that cannot be looked into.
func (k *converter) text(t *values.Type, value pointer) string {
	if t.Plain && t.Equal(value, t.Zero) {
		value = t.Zero
	}
	packed, err := k.packer.Pack(t, value)
	if err != nil {
		return ""
	}
	if list, isList := packed.([]any); isList && len(list) == 0 {
		packed = nil
	}
	return fmt.Sprintf("%#v", packed)
}
