package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit"
)

// Found is the first hits of a search, and the number of the rest.
type Found struct {
	Hits []Hit `json:"hits"`
	More int   `json:"more,omitempty"`
}

// Hit is a tree or a part.
type Hit struct {
	File   string `json:"file"`
	Tree   string `json:"tree"`
	ID     string `json:"id,omitempty"`
	Kind   string `json:"kind,omitempty"`
	Title  string `json:"title"`
	Detail string `json:"detail,omitempty"`
}

// Search finds the trees and parts that have all of some words, a tree perhaps in its file's name.
// Those that have them in their titles come first, and among equals those of the open tree.
func Search(project *edit.Project, text, open string) Found {
	const mostHits = 200
	words := strings.Fields(strings.ToLower(text))
	matches := func(texts ...string) bool {
		all := strings.ToLower(strings.Join(texts, "\n"))
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(all, word) })
	}
	trees, titled, others := []Hit{}, []Hit{}, []Hit{}
	for _, t := range project.Trees() {
		ref := t.Ref()
		if matches(t.Name, t.File.Path) && !t.InGame() {
			trees = append(trees, Hit{File: t.File.Path, Tree: ref, Title: t.Name})
		}
		for _, p := range t.Parts() {
			summary, note := p.Summary(), p.Note()
			hit := Hit{t.File.Path, ref, p.ID, catalogue.KindName(p.Kind), p.Title(), cmp.Or(summary, note)}
			switch {
			case len(words) == 0:
			case matches(p.Title()):
				titled = append(titled, hit)
			case matches(p.Title(), summary):
				others = append(others, hit)
			case matches(p.Title(), p.TypeName(), summary):
				hit.Detail = strings.TrimSuffix(p.TypeName()+": "+summary, ": ")
				others = append(others, hit)
			case matches(p.Title(), p.TypeName(), summary, note):
				hit.Detail = note
				others = append(others, hit)
			}
		}
	}
	isElsewhere := func(h Hit) int { return map[bool]int{true: 1}[h.Tree != open] }
	for _, hits := range [][]Hit{titled, others} {
		slices.SortStableFunc(hits, func(a, b Hit) int { return isElsewhere(a) - isElsewhere(b) })
	}
	hits := append(append(trees, titled...), others...)
	shown := min(len(hits), mostHits)
	return Found{hits[:shown], len(hits) - shown}
}
