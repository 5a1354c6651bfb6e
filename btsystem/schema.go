package btsystem

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/base/values"
)

// Schema is the set of keys that a tree's agents have.
type Schema struct {
	parents []*Schema
	mu      sync.Mutex
	own     []*keyDef
	byName  map[string]*keyDef
	upkeeps map[uint32]*upkeep // by key
}

// keyDef is a declared key or, if it has no name, a constant.
type keyDef struct {
	id      uint32 // the same for all keys of one name and type
	typ     *values.Type
	initial unsafe.Pointer
	name    string
	public  AnyKey

	formerNames []string
	home        *Schema // that declares it
	overrides   *keyDef // the parent schema's declaration of the same key, if there is one
	versions[keyDef]
	// computed is set for the read-only key that stands for a computed Value.
	computed *computation
}

// is reports whether two definitions name the same key.
func (d *keyDef) is(other *keyDef) bool { return d.id == other.id && d.computed == other.computed }

func (d *keyDef) isConstant() bool { return d.id == 0 }

type keyIdentity struct {
	name string
	typ  reflect.Type
}

var (
	keyIDs    sync.Map
	lastKeyID atomic.Uint32
	// declarations lets a tree see cheaply that no schema has grown.
	declarations atomic.Uint64
)

func newKeyDef(name string, typ *values.Type, initial unsafe.Pointer) *keyDef {
	id, ok := keyIDs.Load(keyIdentity{name, typ.Go})
	if !ok {
		id, _ = keyIDs.LoadOrStore(keyIdentity{name, typ.Go}, lastKeyID.Add(1))
	}
	def := &keyDef{id: id.(uint32), typ: typ, initial: initial, name: name}
	def.public = keyOf[untyped](def)
	return def
}

// NewSchema makes a schema that has the keys of its parents, and those declared in it.
// A key may be declared again in a child, with the same type, to change its default.
func NewSchema(parents ...*Schema) *Schema {
	if slices.Contains(parents, nil) {
		misuse("NewSchema was given a nil parent")
	}
	return &Schema{parents: slices.Clone(parents)}
}

// NewKey declares a key, which starts at the initial value if one is given and at zero
// otherwise. It panics if the schema already has another key of that name.
func NewKey[T any](s *Schema, name string, initial ...T) Key[T] {
	if s == nil || len(initial) > 1 {
		misuse("NewKey(%q) takes a schema that is not nil, and at most one initial value", name)
	}
	value := new(T)
	if len(initial) == 1 {
		*value = initial[0]
	}
	def := newKeyDef(name, values.For[T](), unsafe.Pointer(value))
	def.public = keyOf[T](def)
	declared, err := s.declare(def)
	if err != nil {
		misuse("%v", err)
	}
	if declared != def && !def.typ.Equal(declared.initial, def.initial) {
		misuse("key %q is declared twice, with different defaults", name)
	}
	return keyOf[T](declared)
}

// Declare is [NewKey] for loaders, which learn types at run time: the key has the type of
// initial. Declaring a name again with the same type gives the first key.
func (s *Schema) Declare(name string, initial any) (AnyKey, error) {
	if initial == nil {
		return nil, fmt.Errorf("key %q has no type: its initial value is nil", name)
	}
	withEnum, hasEnum := initial.(enum.Initial)
	if hasEnum {
		initial = withEnum.Value
	}
	constant := constantOf(reflect.ValueOf(initial))
	if hasEnum {
		constant.typ = constant.typ.WithEnum(withEnum.Type)
	}
	def, err := s.declare(newKeyDef(name, constant.typ, constant.initial))
	if err != nil {
		return nil, err
	}
	return def.public, nil
}

func constantOf(v reflect.Value) *keyDef {
	def := &keyDef{typ: values.Of(v.Type())}
	def.initial = def.typ.New()
	def.typ.At(def.initial).Set(v)
	return def
}

func (s *Schema) declare(def *keyDef) (*keyDef, error) {
	if def.name == "" {
		return nil, errors.New("a key needs a name")
	}
	def.home, def.overrides = s, s.find(def.name)
	if other := def.overrides; other != nil && other.id != def.id {
		return nil, fmt.Errorf("key %q is declared as %s and as %s; rename one of them", def.name, other.typ.Go, def.typ.Go)
	}
	if def.overrides != nil {
		def.formerNames = def.overrides.formerNames
	}
	if err := def.typ.Clone(def.typ.New(), def.initial); err != nil {
		return nil, fmt.Errorf("agents would share the default of key %q: %w", def.name, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if other := s.byName[def.name]; other != nil {
		return other, nil
	}
	if s.byName == nil {
		s.byName = map[string]*keyDef{}
	}
	s.own, s.byName[def.name] = append(s.own, def), def
	declarations.Add(1)
	return def, nil
}

// Key finds a key by name.
func (s *Schema) Key(name string) (AnyKey, bool) {
	if def := s.find(name); def != nil {
		return def.public, true
	}
	return nil, false
}

// Keys lists the keys in the order of declaration, those of the parents first.
func (s *Schema) Keys() []AnyKey {
	var keys []AnyKey
	for _, def := range s.all() {
		keys = append(keys, def.public)
	}
	return keys
}

func (s *Schema) find(name string) *keyDef {
	s.mu.Lock()
	def := s.byName[name]
	s.mu.Unlock()
	for i := 0; def == nil && i < len(s.parents); i++ {
		def = s.parents[i].find(name)
	}
	return def
}

// all lists each key once. Parents that disagree on a type give two keys of one name.
func (s *Schema) all() []*keyDef {
	var defs []*keyDef
	at := map[uint32]int{}
	for _, parent := range s.parents {
		for _, def := range parent.all() {
			if _, seen := at[def.id]; !seen {
				at[def.id] = len(defs)
				defs = append(defs, def)
			}
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, def := range s.own {
		if i, seen := at[def.id]; seen {
			defs[i] = def
		} else {
			defs = append(defs, def)
		}
	}
	return defs
}

// size grows whenever a key is declared in the schema or above it.
func (s *Schema) size() int {
	s.mu.Lock()
	n := len(s.own) + len(s.upkeeps)
	s.mu.Unlock()
	for _, parent := range s.parents {
		n += parent.size()
	}
	return n
}

// foreignKeys remembers which keys of a subtree's schema its caller's lacks, since one may be called many times.
type foreignKeys map[[2]*Schema]*schemaDifference

type schemaDifference struct {
	keys     []*keyDef
	clashing []*keyDef // those whose name the caller has, with another type
}

func (f foreignKeys) of(inner, caller *Schema) *schemaDifference {
	if d := f[[2]*Schema{inner, caller}]; d != nil {
		return d
	}
	d := &schemaDifference{}
	f[[2]*Schema{inner, caller}] = d
	if inner == caller {
		return d
	}
	for _, def := range inner.all() {
		if own := caller.find(def.name); own == nil || own.id != def.id {
			d.keys = append(d.keys, def)
			if own != nil {
				d.clashing = append(d.clashing, def)
			}
		}
	}
	return d
}
