package native

import (
	"cmp"
	"fmt"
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
		k.learn(evidenceOfConstant[k.initial.Type])
		t.byName[name], t.keys = k, append(t.keys, k)
		c.keyCount++
	}
	return t.byName[name]
}

func isOwn(name string) bool { return strings.HasPrefix(name, model.OwnMark) }

func (c *converter) settleKeys() error {
	s := &survey{converter: c, written: map[string]bool{}}
	for _, s.tree = range c.order {
		s.tree.Root.Walk(s.node)
		if len(s.tree.Name) > maxNameLength || slices.ContainsFunc(s.tree.keys, func(k *key) bool { return len(k.source) > maxNameLength }) {
			return s.tree.At.Errorf("the name of the tree or of one of its keys is longer than %d bytes; shorten it", maxNameLength)
		}
		if c.keyCount > maxKeys {
			return s.tree.At.Errorf("the trees have more than %d keys between them; import the project in parts", maxKeys)
		}
	}
	c.nameKeys()
	c.keepPrivate()
	s.noteUnwritten()
	return nil
}

// survey finds a tree's keys and the evidence of their types.
type survey struct {
	*converter
	tree    *tree
	written map[string]bool
	read    []model.Note // a key's name, and where a built-in node reads it
}

func (s *survey) node(n *model.Node) {
	switch n.Op {
	case model.Set, model.Add:
		s.written[bare(n.Key)] = true
		s.pair(n, s.key(s.tree, n.Key), n.Value)
	case model.Clear:
		s.key(s.tree, n.Key)
	case model.Wait, model.Timeout:
		s.reads(n, n.Value, holdsTime)
	case model.Loop:
		s.reads(n, n.Value, holdsCount)
	case model.Random:
		for _, weight := range n.Args {
			s.reads(n, weight.Value, holdsFraction)
		}
	case model.Custom:
		s.use(n, n.Use)
	case model.Call:
		s.call(n)
	}
	for _, root := range append(slices.Clip(n.Cases), n.Cond) {
		if root != nil {
			root.Walk(func(c *model.Cond) { s.cond(n, c) })
		}
	}
}

func (s *survey) cond(n *model.Node, c *model.Cond) {
	switch c.Op {
	case model.IsSet:
		s.reads(n, c.Left, holdsTruth)
	case model.Compare:
		s.pair(n, s.reads(n, c.Left, inScript), c.Right)
	case model.Declared:
		s.use(n, c.Use)
	}
}

func bare(name string) string { return strings.TrimPrefix(name, model.RootMark) }

func (s *survey) reads(n *model.Node, v model.Value, e evidence) *key {
	if v.Key == "" {
		return nil
	}
	k := s.key(s.tree, v.Key)
	k.learn(e)
	if !isOwn(v.Key) && k.initial == (model.Value{}) {
		s.read = append(s.read, model.Note{Origin: n.Origin, Text: bare(v.Key)})
	}
	return k
}

// pair records that k is assigned v, or compared with it.
func (s *survey) pair(n *model.Node, k *key, v model.Value) {
	switch {
	case v.Key != "":
		k.unite(s.reads(n, v, 0))
	case isOwn(k.source) && v.Type == model.IntType:
		k.learn(holdsCount)
	default:
		k.learn(evidenceOfConstant[v.Type])
	}
}

func (s *survey) use(n *model.Node, u model.Use) {
	for _, name := range u.Keys {
		s.key(s.tree, name).learn(inScript)
	}
	for _, a := range u.Args {
		if a.Value.Key == "" {
			continue
		}
		k, port := s.key(s.tree, a.Value.Key), s.declare(u.Type).property(a.Name).Port
		k.learn(evidenceOfPort[port.Type])
		s.written[bare(k.source)] = true
		if port.Foreign != "" && k.help == "" {
			k.help = "Stands in for " + port.Foreign + "."
			s.Note(n.Origin, "the key %q holds a %q, which Kinome lacks: give it the game's own type", bare(k.source), port.Foreign)
		}
	}
}

func (s *survey) call(n *model.Node) {
	callee, given := s.trees[n.Tree], map[string]model.Value{}
	for _, a := range n.Args {
		if given[a.Name] = a.Value; callee.byName[a.Name] == nil {
			s.Note(n.Origin, "no node of %q refers to %q, so that argument is left out", n.Tree, a.Name)
		}
	}
	for _, inner := range callee.keys {
		to, isGiven := given[inner.source]
		switch {
		case isGiven:
			s.written[inner.source] = true
		case isOwn(inner.source):
			continue
		case strings.HasPrefix(inner.source, model.RootMark), n.Share == model.ShareAll,
			n.Share == model.SharePublic && !strings.HasPrefix(inner.source, "_"):
			to = model.Key(inner.source)
		}
		if s.keyCount++; s.keyCount > maxKeys {
			return
		}
		if to.Key != "" {
			outer := s.key(s.tree, to.Key)
			outer.help = cmp.Or(outer.help, inner.help)
			inner.unite(outer)
		} else {
			inner.learn(evidenceOfConstant[to.Type])
		}
		s.bindings[n] = append(s.bindings[n], binding{inner, to})
	}
}

func (s *survey) noteUnwritten() {
	var names []string
	var first model.Origin
	for _, read := range s.read {
		if !s.written[read.Text] {
			s.written[read.Text], names, first = true, append(names, fmt.Sprintf("%q", read.Text)), cmp.Or(first, read.Origin)
		}
	}
	if len(names) > 0 {
		s.Note(first, "no node writes these keys, so they are zero until the game sets them (a script's enum names are among them): %s", strings.Join(names, ", "))
	}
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
			case name != k.source && t.byName[name] != nil:
				k.name = c.keyNames.Take("root_" + name)
			case types[name] != "" && types[name] != k.typ():
				k.name = c.keyNames.Take(name)
				c.Note(t.Origin(), "its key %q is renamed %q, since another tree has one of that name and another type", name, k.name)
			default:
				k.name, types[name] = name, k.typ()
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
