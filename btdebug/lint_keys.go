package btdebug

import (
	"fmt"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

func unusedKeys(trees []*bt.Tree) []bt.Problem {
	use := keyUse{used: map[string]bool{}, read: map[*bt.Tree]bool{}}
	for _, t := range trees {
		if !use.add(t) {
			return nil
		}
	}
	var problems []bt.Problem
	for _, t := range trees {
		for _, key := range t.Schema().Keys() {
			if !use.used[key.Name()] {
				use.used[key.Name()] = true
				problems = append(problems, bt.Problem{
					Tree:   t.Name(),
					Cause:  fmt.Sprintf(`no node uses the key "%s"`, display.Short(key.Name())),
					Remedy: "use it, or remove it from the schema",
				})
			}
		}
	}
	return problems
}

type keyUse struct {
	used map[string]bool
	read map[*bt.Tree]bool
}

// add notes the keys that a tree uses, and reports whether that is surely all of them.
func (u keyUse) add(t *bt.Tree) bool {
	if u.read[t] {
		return true
	}
	u.read[t] = true
	for n := range branch(t.Root()) {
		for _, p := range append(attachments(n), n) {
			traits := p.Traits()
			if p.Origin().File != "" || !traits.Complete {
				return false
			}
			for _, key := range slices.Concat(traits.Reads, traits.Writes) {
				u.used[key.Name()] = true
			}
		}
		// In the caller, a mapped key goes by the caller's name for it.
		if n.Subtree() != nil && !u.add(n.Subtree()) {
			return false
		}
	}
	return true
}
