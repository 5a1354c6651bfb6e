package loader

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
)

// Type returns the node type that a name stands for in the loaded files, or nil.
func (r *Result) Type(name string, kind bt.Kind) *catalogue.Type {
	t, declared := r.load.options.Registry.Type(name, kind), r.load.types[name]
	if declared != nil && (t == nil || t.Builtin) {
		return &declared.Type
	}
	return t
}

// Types returns all the node types that the loaded files can use, sorted by name.
func (r *Result) Types() []*catalogue.Type {
	types := slices.DeleteFunc(r.load.options.Registry.Types(), func(t *catalogue.Type) bool { return r.Type(t.Name, t.Kind) != t })
	for name, declared := range r.load.types {
		if t := r.Type(name, declared.Kind); t == &declared.Type {
			types = append(types, t)
		}
	}
	slices.SortStableFunc(types, func(a, b *catalogue.Type) int { return cmp.Compare(a.Name, b.Name) })
	return types
}

// KeyType returns the key type that a name stands for in the loaded files.
func (r *Result) KeyType(name string) (catalogue.KeyType, bool) { return r.load.keyTypeSpelt(name) }

// KeyTypeNames lists the key types that the loaded files can use, sorted.
func (r *Result) KeyTypeNames() []string { return slices.Sorted(maps.Keys(r.load.keyTypes)) }

// IsTreeFile reports whether [Find] takes a file for a tree file.
func IsTreeFile(fsys fs.FS, name string) bool { return isTreeFile(fsys, name) }

// DeclaredDefault returns the text of the default that a file gives a property of a declared type.
func (r *Result) DeclaredDefault(typeName, property string) string {
	if t := r.load.types[typeName]; t != nil && t.defaults[property] != nil {
		return t.defaults[property].Text
	}
	return ""
}

// ScopeOf returns the scope of a tree, which may have problems. It is nil if the tree has no root, or is the game's.
func (r *Result) ScopeOf(name string) *Scope {
	if t := r.load.trees[name]; t != nil {
		return t.scope
	}
	return nil
}
