package loader

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/internal/lang/document"
)

// takeFormerNames reads `was` from a tree that is written as its root node, unless that has a property of the name.
func (l *loader) takeFormerNames(t *tree) {
	was, typeName := t.root.Get("was"), t.root.Get("type")
	if was == nil || typeName == nil {
		return
	}
	if typ, isStubOnly := l.peekType(t.root, bt.KindTask); isStubOnly || typ != nil && typ.HasProperty("was") {
		return
	}
	root := *t.root
	root.Fields = slices.DeleteFunc(slices.Clone(root.Fields), func(f document.Field) bool { return f.Value == was && f.Key.Is("was") })
	t.root, t.was = &root, l.texts(was, "was")
}

// formerNames gives the names that a key has had, by its file and by the game.
func (k *key) formerNames() []string {
	if k.Schema == nil {
		return k.was
	}
	return slices.Concat(k.was, seam.Of[bt.System]().FormerKeyNames(k.Schema, k.Name))
}

// withFormerNamesOf gives k, or a copy if another declaration of the key adds to its names.
func (k *key) withFormerNamesOf(other *key) *key {
	if len(other.formerNames()) == 0 {
		return k
	}
	both := *k
	both.was = union(k.was, other.formerNames())
	return &both
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
