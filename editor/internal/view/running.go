package view

import (
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit"
)

// DrawRunning lays out a tree as a game or a recording describes it. Its parts' IDs are their paths.
func DrawRunning(t *record.Tree, sideways bool, folded []string) Drawing {
	describe := func(node *record.Place) *Card {
		c := &Card{Node: runningPart(node)}
		for _, p := range node.Decorators {
			c.Decorators = append(c.Decorators, runningPart(p))
		}
		for _, p := range node.Services {
			c.Services = append(c.Services, runningPart(p))
		}
		if node.Subtree != "" {
			c.Role = "tree " + node.Subtree
		}
		return c
	}
	drawing := draw(t.Root, describe, func(p *record.Place) []*record.Place { return p.Children }, sideways, folded)
	drawing.Locked = "as it runs, read-only"
	return drawing
}

func runningPart(p *record.Place) Part {
	text := strings.TrimPrefix(strings.TrimPrefix(p.Description, p.Type), ": ")
	part := Part{ID: p.Path, Path: p.Path, Kind: catalogue.KindName(p.Kind), Type: p.Type, Title: p.Name, Icon: p.Icon, Lines: wrap(text)}
	if p.Aborts != bt.None {
		part.Aborts = p.Aborts.String()
	}
	return part
}

// RunningDetails describes a part of such a tree, which has no fields.
func RunningDetails(t *record.Tree, id string) (Details, error) {
	i := slices.IndexFunc(t.Places, func(p *record.Place) bool { return p.Path == id })
	if i < 0 {
		return Details{}, edit.Missing("that part is no longer in the tree")
	}
	p := t.Places[i]
	details := Details{Part: runningPart(p), Help: p.Description, Fields: []Field{}, Ancestors: []string{}}
	for above := p.Parent; above != nil; above = above.Parent {
		details.Ancestors = slices.Insert(details.Ancestors, 0, above.Path)
	}
	return details, nil
}

// RunningKeys lists the keys of such a tree.
func RunningKeys(t *record.Tree) Blackboard {
	board := Blackboard{Keys: []Key{}}
	for _, k := range t.Keys {
		if !k.Hidden {
			board.Keys = append(board.Keys, Key{Name: k.Name, Type: k.Type, Scope: "game", Uses: []Use{}})
		}
	}
	return board
}
