package moment

import (
	"slices"

	"github.com/kinome/kinome/internal/lang/edit"
)

// Tracker follows a tree and its keys through edits. It compares the tree with what it was, rather than
// listening to the edits, so it also follows undo and a change in a text editor.
type Tracker struct {
	// Tree is as it was when it was last followed.
	Tree *edit.Tree

	rootID string
	keys   []declaration
}

type declaration struct{ name, typeName string }

// Track starts to follow a tree.
func Track(t *edit.Tree) Tracker {
	tracker := Tracker{Tree: t}
	if t.Root() != nil {
		tracker.rootID = t.Root().ID
	}
	for _, k := range t.Keys() {
		tracker.keys = append(tracker.keys, declaration{k.Name, k.Type.Name})
	}
	return tracker
}

// Follow finds the tree again, and gives the new names of its keys by their old ones.
// A key counts as renamed if another of its type has come where it stood.
func (t *Tracker) Follow(project *edit.Project) (renamed map[string]string, found bool) {
	trees := project.Trees()
	i := slices.IndexFunc(trees, func(other *edit.Tree) bool { return other.Name == t.Tree.Name && other.File.Path == t.Tree.File.Path })
	if i < 0 {
		i = slices.IndexFunc(trees, func(other *edit.Tree) bool { return other.Root() != nil && other.Root().ID == t.rootID })
	}
	if i < 0 || trees[i] == t.Tree {
		return nil, i >= 0
	}
	old := t.keys
	*t, renamed = Track(trees[i]), map[string]string{}
	has := func(keys []declaration, name string) bool {
		return slices.ContainsFunc(keys, func(k declaration) bool { return k.name == name })
	}
	for i, k := range old[:min(len(old), len(t.keys))] {
		if now := t.keys[i]; now.typeName == k.typeName && !has(t.keys, k.name) && !has(old, now.name) {
			renamed[k.name] = now.name
		}
	}
	return renamed, true
}
