package native

import (
	"slices"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// maxKeys bounds the keys that calls pass up to their callers.
const maxKeys = 50000

// maxNameLength bounds the names that are copied to every caller.
const maxNameLength = 500

// binding says what a key of a called tree stands for: one of the caller's keys, a constant, or nothing if it is private.
type binding struct {
	inner *key
	to    model.Value
}

// key gives the tree's key for a name in the source.
func (c *converter) key(t *tree, name string) *key {
	if t.isTop {
		name = strings.TrimPrefix(name, model.RootMark)
	}
	if t.byName[name] == nil {
		k := &key{source: name, initial: t.Defaults[name]}
		k.learn(evidenceOf(k.initial))
		t.byName[name], t.keys = k, append(t.keys, k)
		c.keyCount++
	}
	return t.byName[name]
}

func isOwn(name string) bool { return strings.HasPrefix(name, model.OwnMark) }

func (c *converter) settleKeys() {
	s := &survey{converter: c, written: map[string]bool{}}
	for _, s.tree = range c.order {
		s.tree.Root.Walk(s.node)
		if len(s.tree.Name) > maxNameLength || slices.ContainsFunc(s.tree.keys, func(k *key) bool { return len(k.source) > maxNameLength }) {
			s.tree.At.Fail("the name of the tree or of one of its keys is longer than %d bytes; shorten it", maxNameLength)
		}
		if c.keyCount > maxKeys {
			s.tree.At.Fail("the trees have more than %d keys between them; import the project in parts", maxKeys)
		}
	}
	c.nameKeys()
	c.keepPrivate()
	s.noteUnwritten()
}

// nameKeys keeps the source's names wherever it can. Keys of the importer's own get names that no tree has.
func (c *converter) nameKeys() {
	for _, t := range c.order {
		for _, k := range t.keys {
			c.keyNames[bare(k.source)] = 1
		}
	}
	types := map[string]model.Type{}
	for _, source := range c.Trees {
		t := c.trees[source.Name]
		for _, k := range t.keys {
			switch name := bare(k.source); {
			case isOwn(name):
				k.name = c.keyNames.Take(strings.Split(name, model.OwnMark)[1])
			case name != model.Shorten(name) || strings.HasPrefix(name, "$"):
				k.name = c.keyNames.Take(strings.ReplaceAll(name, "$", "_"))
				c.Note(t.Origin(), "its key %q is renamed %q, since a tree file refuses that name", name, k.name)
			case name != k.source && t.byName[name] != nil:
				k.name = c.keyNames.Take("root_" + name)
			case types[name] != "" && types[name] != k.typ():
				k.name = c.keyNames.Take(name)
				c.Note(t.Origin(), "its key %q is renamed %q, since another tree has one of that name and another type", name, k.name)
			default:
				k.name, types[name] = name, k.typ()
			}
			if k.exact.has(holdsText) && k.exact.has(numeric) && k.exact.has(inScript) {
				c.Note(t.Origin(), "the key %q holds both text and numbers; here it is a string, and scripts add and compare it as text", k.name)
			}
			if k.typ() == model.DurationType {
				c.Note(t.Origin(), "the key %q is a duration here, not a number of milliseconds", k.name)
			}
		}
	}
}

// keepPrivate gives a call a key of its own for each private key that Kinome would look up in a caller (rule 33).
func (c *converter) keepPrivate() {
	callers := map[string]int{}
	for _, t := range c.order {
		for _, k := range t.keys {
			if len(t.calls) > 0 {
				callers[k.name]++
			}
		}
	}
	for _, t := range c.order {
		for _, call := range t.calls {
			for i, b := range c.bindings[call] {
				others := callers[b.inner.name] - min(len(c.trees[call.Tree].calls), 1)
				if b.to == (model.Value{}) && others > 0 {
					k := c.ownKey(t, strings.ReplaceAll(call.Tree, " ", "_")+"_"+b.inner.name, 0)
					k.initial = b.inner.initial
					k.unite(b.inner)
					c.bindings[call][i].to = model.Key(k.source)
				}
			}
		}
	}
}

// ownKey makes up a key once the others have their names.
func (c *converter) ownKey(t *tree, purpose string, e evidence) *key {
	k := c.key(t, c.OwnKey(""))
	k.name = c.keyNames.Take(purpose)
	k.learn(e)
	return k
}
