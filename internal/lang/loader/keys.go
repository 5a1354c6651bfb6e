package loader

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/limits"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// key is one declaration of a key. Its Type.Go is nil if the declaration is broken.
type key struct {
	catalogue.Key
	at              *document.Node // nil for one of the game's
	schemaName      string         // of one of the game's
	hasDefault      bool
	hasKeep, hasTTL bool
	slot            *document.Node // the name of its default, for a key of type tree
	used            bool
	was             []string
}

func (k *key) place() string {
	if k.at == nil {
		return "in the game's schema " + document.Quote(k.schemaName)
	}
	return "at " + k.at.Place()
}

// keySet is the keys of a schema, a file or a tree, inherited ones included.
type keySet struct {
	list  []*key
	index map[string]int
	own   []*key
	built *bt.Schema // shared by the trees of a file, unless slots' defaults differ between them
}

func (s *keySet) get(name string) *key {
	if i, ok := s.index[name]; ok {
		return s.list[i]
	}
	return nil
}

func (s *keySet) describe() []catalogue.Key {
	var keys []catalogue.Key
	for _, k := range s.list {
		keys = append(keys, k.Key)
	}
	return keys
}

// schema is an entry of `schemas`, or one of the game's.
type schema struct {
	at, body  *document.Node
	file      *file
	keys      *keySet
	resolving bool
}

func (l *loader) declareSchemas() {
	l.gameKeys = map[string][]*key{}
	for _, name := range l.options.Registry.SchemaNames() {
		set := gameKeySet(name, l.options.Registry.Schema(name))
		for _, k := range set.list {
			l.gameKeys[k.Name] = append(l.gameKeys[k.Name], k)
		}
		l.schemas[name] = &schema{keys: set}
	}
	var declared []*schema
	for _, f := range l.order {
		for _, entry := range l.Report.Entries(f.sections["schemas"], "schemas") {
			s := &schema{at: entry.Key, body: entry.Value, file: f}
			declared = append(declared, s)
			// A catalogue repeats the game's schemas. The game's then stands, and the copy is only checked.
			if old := l.schemas[s.at.Text]; old == nil {
				l.schemas[s.at.Text] = s
			} else if old.file != nil {
				l.Report.Add(s.at, fmt.Sprintf("duplicate schema %s, first at %s", s.at, old.at.Place()), "rename one")
			}
		}
	}
	for _, s := range declared {
		l.resolve(s, nil)
	}
	for _, f := range l.order {
		f.keys = l.keySet(f, nil, f.sections, nil)
	}
}

func gameKeySet(schemaName string, keys []catalogue.Key) *keySet {
	set := &keySet{index: map[string]int{}}
	for i, k := range keys {
		set.list = append(set.list, &key{Key: k, schemaName: schemaName, hasDefault: !k.StartsAtZero()})
		set.index[k.Name] = i
	}
	return set
}

func (l *loader) resolve(s *schema, chain []string) *keySet {
	if s.keys == nil {
		s.resolving = true
		s.keys = l.keySet(s.file, nil, l.Report.Fields(s.body, "a schema", "extends", "keys"), append(chain, s.at.Text))
		s.resolving = false
	}
	return s.keys
}

// keySet reads the `extends` and `keys` among fields, on top of base. chain is the schemas being resolved.
func (l *loader) keySet(f *file, base *keySet, fields map[string]*document.Node, chain []string) *keySet {
	if base != nil && fields["extends"].Empty() && fields["keys"].Empty() {
		return base
	}
	set := &keySet{index: map[string]int{}}
	inherit := func(parent *keySet, at *document.Node) {
		if parent != nil && l.spend(inheritWork*len(parent.list), at) {
			for _, k := range parent.list {
				l.addKey(set, k, at)
			}
		}
	}
	if at := fields["keys"]; at != nil {
		inherit(base, at)
	} else {
		inherit(base, fields["extends"])
	}
	for _, n := range fields["extends"].AsList() {
		inherit(l.parentSchema(f, n, chain), n)
	}
	if n := fields["keys"]; !n.Empty() && n.Kind != document.Mapping {
		f.incomplete = true // each of its keys would be reported again
	}
	for _, entry := range l.Report.Entries(fields["keys"], "keys") {
		k := l.declareKey(entry.Key, entry.Value)
		l.agreeWithGame(k)
		l.addKey(set, k, k.at)
		set.own = append(set.own, k)
	}
	return set
}

func (l *loader) parentSchema(f *file, n *document.Node, chain []string) *keySet {
	name, ok := l.Report.Text(n, "a schema's name")
	switch s := l.schemas[name]; {
	case !ok, s == nil && f.incomplete:
	case s == nil:
		l.Report.AddUnknown(n, name, "unknown schema "+n.String(),
			maps.Keys(l.schemas), l.remedyForUnknownSchema())
	case s.resolving:
		l.Report.Add(n, "the schemas extend each other in a cycle: "+strings.Join(chain[slices.Index(chain, name):], " → ")+" → "+name, "remove one `extends`")
	case len(chain) > limits.Depth:
		l.Report.Add(n, fmt.Sprintf("schemas extend each other too deeply: the depth limit is %d", limits.Depth), "merge some")
	default:
		l.checkIncluded(f, s.file, n)
		return l.resolve(s, chain)
	}
	f.incomplete = true // the missing keys would each be reported again
	return nil
}

// checkIncluded keeps every file loadable by itself, whatever else a game loads with it.
func (l *loader) checkIncluded(f, other *file, name *document.Node) {
	if !f.sees(other) {
		l.Report.Add(name, fmt.Sprintf("%s is in %s, which this file does not include", name, other.path), "add that file to `include`")
	}
}

// addKey lets a later declaration of the same type give a new default, or new limits.
func (l *loader) addKey(set *keySet, k *key, at *document.Node) {
	switch old := set.get(k.Name); {
	case old == nil:
		set.index[k.Name] = len(set.list)
		set.list = append(set.list, k)
	case old.Type.Go == nil || k.Type.Go == nil:
	case old.Type.Name != k.Type.Name || old.Type.Go != k.Type.Go:
		l.reportTwoTypes(at, k, old)
	case k.hasDefault:
		k.Help = cmp.Or(k.Help, old.Help)
		set.list[set.index[k.Name]] = k.withLimits(old, k).withFormerNamesOf(old)
	default:
		set.list[set.index[k.Name]] = old.withLimits(old, k).withFormerNamesOf(k)
	}
}

func (l *loader) reportTwoTypes(at *document.Node, k, other *key) {
	l.Report.Add(at, fmt.Sprintf("the key %s has type %s here, but type %s %s", document.Quote(k.Name), k.Type.Name, other.Type.Name, other.place()),
		"give both one type, or rename one")
}

func (l *loader) declareKey(name, body *document.Node) *key {
	k := &key{Key: catalogue.Key{Name: name.Text}, at: name}
	if strings.HasPrefix(name.Text, "$") {
		l.Report.Add(name, "a key's name cannot start with $", "write the $ only where the key is read")
	}
	fields := map[string]*document.Node{"type": body}
	if body.Kind == document.Mapping {
		fields = l.Report.Fields(body, "a key", "type", "default", "help", "keep", "ttl", "was")
	}
	if fields["type"].Empty() {
		l.Report.Add(name, "the key "+name.String()+" has no type", "write it as `Name: bool` or `Name: {type: int, default: 3}`")
		return k
	}
	var ok bool
	if k.Type, ok = l.keyType(fields["type"]); !ok {
		return k
	}
	k.Default, k.Help = k.Type.Zero(), textOf(fields["help"])
	l.readLimits(k, fields["keep"], fields["ttl"])
	k.was = l.texts(fields["was"], "was")
	switch n := fields["default"]; {
	case n.Empty():
	case k.Type.Go == catalogue.TreeType && !n.Is("none"):
		k.slot, k.hasDefault = n, true
	default:
		if value, ok := (&Scope{load: l}).Constant(n, k.Type, "the default of "+name.String()); ok {
			k.Default, k.hasDefault = value, true
		}
	}
	return k
}

// agreeWithGame checks a key against the game's of that name. Any one of them will do, since
// unrelated schemas may share a name.
func (l *loader) agreeWithGame(k *key) {
	candidates := l.gameKeys[k.Name]
	if len(candidates) == 0 || k.Type.Go == nil {
		return
	}
	k.used = true // by the game's code, for all that a file can tell
	var sameType *key
	for _, game := range candidates {
		if game.Type.Name != k.Type.Name || game.Type.Go != k.Type.Go {
			continue
		}
		sameType, k.Help = game, cmp.Or(k.Help, game.Help)
		k.Limits = k.withLimits(game, k).Limits
		k.was = union(k.was, game.formerNames())
		if !k.hasDefault {
			k.Default, k.Schema = game.Default, game.Schema
			return
		}
		if !game.hasDefault || k.slot == nil && reflect.DeepEqual(catalogue.Plain(game.Default), catalogue.Plain(k.Default)) {
			return
		}
	}
	if sameType == nil {
		l.reportTwoTypes(k.at, k, candidates[0])
		return
	}
	l.Report.Add(k.at, fmt.Sprintf("the key %s has another default, %v, %s", k.at, catalogue.Plain(sameType.Default), sameType.place()),
		"give the default in one place")
}
