// Package view describes a folder for the page, in the shapes that editor/web/protocol.ts gives.
package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit"
)

// Workspace is the files, their trees and their problems.
type Workspace struct {
	Folder   string    `json:"folder"`
	Revision int       `json:"revision"`
	Files    []File    `json:"files"`
	Problems []Problem `json:"problems"`
	Undo     string    `json:"undo,omitempty"`
	Redo     string    `json:"redo,omitempty"`
}

// File is a tree file.
type File struct {
	Path     string          `json:"path"`
	Version  string          `json:"version"`
	Trees    []Tree          `json:"trees"`
	Scenario bool            `json:"scenario,omitempty"`
	Locked   string          `json:"locked,omitempty"`
	Unsaved  *folder.Unsaved `json:"unsaved,omitempty"`
}

// Tree is a tree in a list.
type Tree struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Nodes int    `json:"nodes"`
}

// Problem is an error or a warning.
type Problem struct {
	Severity string        `json:"severity"`
	Message  string        `json:"message"`
	File     string        `json:"file"`
	Line     int           `json:"line,omitempty"`
	Column   int           `json:"column,omitempty"`
	Tree     string        `json:"tree,omitempty"`
	ID       string        `json:"id,omitempty"`
	Path     string        `json:"path,omitempty"`
	Title    string        `json:"title,omitempty"`
	Remedies []edit.Remedy `json:"remedies,omitempty"`
}

// OfFolder describes the workspace.
func OfFolder(f *folder.Folder) Workspace {
	w := Workspace{Folder: f.Path, Revision: f.Revision, Files: []File{}, Problems: []Problem{}}
	w.Undo, w.Redo = f.Labels()
	for _, file := range f.Project.Files() {
		w.Files = append(w.Files, describeFile(f, file))
	}
	for path, unsaved := range f.Unsaved() {
		if f.Project.File(path) == nil {
			w.Files = append(w.Files, File{Path: path, Trees: []Tree{}, Locked: "It is deleted, but is still on the disk.", Unsaved: unsaved})
		}
	}
	slices.SortFunc(w.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })

	if err := f.CatalogueError(); err != nil {
		w.Problems = append(w.Problems, Problem{Severity: "error", Message: "the catalogue has changed and cannot be read, so its last version is used: " + err.Error()})
	}
	unreadable := f.Unreadable()
	for _, path := range slices.Sorted(maps.Keys(unreadable)) {
		w.Problems = append(w.Problems, Problem{Severity: "error", File: path, Message: fmt.Sprintf("cannot read %q: %v", path, unreadable[path])})
	}
	for _, p := range f.Project.Problems() {
		problem := Problem{Severity: p.Severity, Message: p.Message(), File: p.File, Line: p.Line, Column: p.Column, Remedies: f.Project.Remedies(p)}
		if p.InTree != nil {
			problem.Tree = p.InTree.Ref()
		}
		if p.Part != nil {
			problem.ID, problem.Path, problem.Title = p.Part.ID, p.Part.Path, p.Part.Title()
		}
		w.Problems = append(w.Problems, problem)
	}
	return w
}

func describeFile(f *folder.Folder, file *edit.File) File {
	described := File{Path: file.Path, Version: file.Hash(), Trees: []Tree{}, Scenario: file.IsScenario(), Locked: file.Locked, Unsaved: f.Unsaved()[file.Path]}
	for _, t := range f.Project.Load(file).Trees() {
		if !t.InGame() {
			described.Trees = append(described.Trees, Tree{Name: t.Ref(), Title: t.Name, Nodes: countNodes(t.Root())})
		}
	}
	return described
}

func countNodes(p *edit.Part) int {
	if p == nil {
		return 0
	}
	count := 1
	for _, child := range p.Children {
		count += countNodes(child)
	}
	return count
}

// Catalogue is the types that a tree can use.
type Catalogue struct {
	Types    []NodeType `json:"types"`
	KeyTypes []string   `json:"keyTypes"`
}

// NodeType is an entry of the palette.
type NodeType struct {
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	Help      string `json:"help,omitempty"`
	Icon      string `json:"icon,omitempty"`
	Category  string `json:"category,omitempty"`
	Game      bool   `json:"game,omitempty"`
	Condition bool   `json:"condition,omitempty"`
	Needy     bool   `json:"needy,omitempty"`
}

// CatalogueOf lists the types that a tree can use.
func CatalogueOf(tree *edit.Tree) Catalogue {
	c := Catalogue{KeyTypes: tree.Load.KeyTypes()}
	for _, t := range tree.Load.Result().Types() {
		// A Stub loads only in a scenario, and its name alone means the task.
		if t.Builtin && strings.HasPrefix(t.Name, "Stub") && (!tree.File.IsScenario() || t.Kind != bt.KindTask) {
			continue
		}
		c.Types = append(c.Types, NodeType{
			Name: t.Name, Kind: catalogue.KindName(t.Kind), Help: t.Help, Icon: t.Icon, Category: t.Category,
			Game: !t.Builtin, Condition: edit.IsCondition(t),
			Needy: slices.ContainsFunc(t.Properties, func(p catalogue.Property) bool { return p.Required }),
		})
	}
	// The game's own headings are not among the categories, and so come first.
	slices.SortStableFunc(c.Types, func(a, b NodeType) int {
		return cmp.Or(slices.Index(catalogue.Categories, a.Category)-slices.Index(catalogue.Categories, b.Category), cmp.Compare(a.Category, b.Category))
	})
	return c
}
