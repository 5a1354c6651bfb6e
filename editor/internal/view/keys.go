package view

import (
	"slices"

	"github.com/kinome/kinome/internal/lang/edit"
)

// Blackboard is the keys that a tree sees.
type Blackboard struct {
	Keys []Key `json:"keys"`
	// Schemas are those of the game's that the tree does not use.
	Schemas []string `json:"schemas,omitempty"`
}

// Key is a key with its uses.
type Key struct {
	Name    string     `json:"name"`
	Type    string     `json:"type"`
	Default string     `json:"default,omitempty"`
	Help    string     `json:"help,omitempty"`
	Words   string     `json:"words,omitempty"`
	Keep    string     `json:"keep,omitempty"`
	TTL     string     `json:"ttl,omitempty"`
	Scope   edit.Scope `json:"scope"`
	Schema  string     `json:"schema,omitempty"`
	Uses    []Use      `json:"uses"`
}

// Use is a part that reads, writes or observes a key.
type Use struct {
	Tree  string `json:"tree"`
	ID    string `json:"id"`
	Title string `json:"title"`
	How   string `json:"how"`
}

// BlackboardOf lists a tree's keys, its own first.
func BlackboardOf(project *edit.Project, t *edit.Tree) Blackboard {
	board := Blackboard{Keys: []Key{}, Schemas: t.UnusedSchemas()}
	for i, family := range project.Families(t) {
		k := t.Keys()[i]
		board.Keys = append(board.Keys, Key{
			Name: k.Name, Type: k.Type.Name, Default: k.Default, Help: k.Help, Scope: k.Scope, Schema: k.Schema, Uses: usesOf(family),
			Words: t.Words(k), Keep: k.Keep, TTL: k.TTL,
		})
	}
	return board
}

func usesOf(family edit.Family) []Use {
	uses, refs := []Use{}, map[*edit.Tree]string{}
	for _, t := range family.Trees {
		refs[t] = t.Ref()
	}
	for _, use := range family.Uses {
		add := func(applies bool, how string) {
			if applies && use.Part != nil {
				uses = append(uses, Use{refs[use.Part.Tree], use.Part.ID, use.Part.Title(), how})
			}
		}
		add(use.Observed, "observes")
		add(use.Read && !use.Observed, "reads")
		add(use.Written, "writes")
	}
	return slices.Compact(uses)
}
