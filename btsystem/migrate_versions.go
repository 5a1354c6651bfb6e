package btsystem

import (
	"maps"
	"reflect"
	"slices"
	"sync"
	"weak"
)

// A reload makes one tree a version of another, for one system. The versions know of that and the system
// does not, so an old one is collected as soon as the game lets go of it, however many reloads there are.

// edition stands for a system's trees between two reloads.
type edition struct{ system weak.Pointer[System] }

func (s *System) beginEdition() { s.edition = &edition{weak.Make(s)} }

// lineage is shared by all versions of a tree or a key.
type lineage[T any] struct {
	newest *T
	// mergedInto is set once the newest has been replaced by one that has a lineage of its own.
	mergedInto *lineage[T]
}

// versions is embedded in what can be reloaded.
type versions[T any] struct {
	lineages map[weak.Pointer[System]]*lineage[T]
}

// versionsLock guards all those maps, since systems on several goroutines share trees. A lineage is one system's.
var versionsLock sync.RWMutex

// versioned is a pointer to a Tree or a keyDef.
type versioned[T any] interface {
	*T
	lineageIn(*System) *lineage[T]
	join(*System, *lineage[T])
}

// lineageIn gives nil if no reload of the system has involved this version.
func (v *versions[T]) lineageIn(s *System) *lineage[T] {
	versionsLock.RLock()
	first := v.lineages[s.edition.system]
	versionsLock.RUnlock()
	last := first
	for last != nil && last.mergedInto != nil {
		last = last.mergedInto
	}
	if last != first {
		first.mergedInto = last
	}
	return last
}

func (v *versions[T]) join(s *System, l *lineage[T]) {
	versionsLock.Lock()
	defer versionsLock.Unlock()
	if v.lineages == nil {
		v.lineages = map[weak.Pointer[System]]*lineage[T]{}
	}
	if count := len(v.lineages); count&(count-1) == 0 { // now and then, so that many systems take linear time
		maps.DeleteFunc(v.lineages, func(s weak.Pointer[System], _ *lineage[T]) bool { return s.Value() == nil })
	}
	v.lineages[s.edition.system] = l
}

// supersede makes fresh the newest version of old.
func supersede[T any, P versioned[T]](s *System, old, fresh P) {
	l := old.lineageIn(s)
	if l == nil {
		l = &lineage[T]{}
		old.join(s, l)
	}
	if own := fresh.lineageIn(s); own != nil && own != l && own.newest == (*T)(fresh) {
		l.newest, l.mergedInto = nil, own
		return
	}
	l.newest = fresh
	fresh.join(s, l)
}

func newestOf[T any, P versioned[T]](s *System, version P) *T {
	if l := version.lineageIn(s); l != nil {
		return l.newest
	}
	return version
}

// newest gives what a tree stands for after the system's reloads.
func (s *System) newest(t *Tree) *Tree {
	if s.edition == nil || t == nil {
		return t
	}
	return newestOf(s, t)
}

var treeType = reflect.TypeFor[*Tree]()

// writeTree sees no change in another version of the tree that the key holds.
func (a *agent) writeTree(c *cell, t *Tree) {
	s, held := a.pool.system, (**Tree)(a.at(c.location))
	before := s.newest(*held)
	*held = s.newest(t)
	if *held != before {
		a.changed(c)
	}
}

// supersedeKeys notes what each declaration of a tree's keys has become, for the squads that were made from them.
func (s *System) supersedeKeys(old, fresh *Schema) {
	renamed := byFormerName(fresh.all())
	for _, before := range old.all() {
		after := fresh.find(before.name)
		if heir := renamed[before.name]; heir != nil && old.find(heir.name) == nil {
			after = heir
		}
		if after == nil {
			continue
		}
		if before.overrides != nil && after.overrides != nil && before != after {
			supersede(s, before, after)
		}
		if before, after := before.original(), after.original(); before != after {
			supersede(s, before, after)
		}
	}
}

// original gives the first declaration of a key that later ones give other defaults.
func (d *keyDef) original() *keyDef {
	for d.overrides != nil {
		d = d.overrides
	}
	return d
}

// linkNewestKeys lays out a squad with the newest version of each of its schema's keys.
func (s *System) linkNewestKeys(shared *Schema) *program {
	size, defs := shared.size(), shared.all()
	newest := slices.Clone(defs)
	for i := 0; s.edition != nil && i < len(defs); i++ {
		newest[i] = newestOf(s, defs[i])
	}
	if slices.Equal(defs, newest) {
		return linkSquad(shared)
	}
	schema := schemaOf(newest)
	for i, def := range defs {
		if def == newest[i] {
			schema.upkeeps[def.id] = shared.upkeepOf(def)
		}
	}
	p := linkSquad(schema)
	p.schemas = map[*Schema]int{shared: size}
	return p
}

// squadSchema gives the schema that a squad was made with.
func (p *program) squadSchema() *Schema { return slices.Collect(maps.Keys(p.schemas))[0] }

// schemaOf makes a schema of keys that are declared elsewhere.
func schemaOf(defs []*keyDef) *Schema {
	s := &Schema{byName: map[string]*keyDef{}, upkeeps: map[uint32]*upkeep{}}
	for _, def := range defs {
		if other := s.byName[def.name]; other == nil || other.id != def.id {
			s.own, s.byName[def.name] = append(s.own, def), def
			s.upkeeps[def.id] = def.home.upkeepOf(def)
		}
	}
	return s
}
