package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/stubs"
	"github.com/kinome/kinome/treefile/importer/internal/behavior3"
	"github.com/kinome/kinome/treefile/importer/internal/btcpp"
	"github.com/kinome/kinome/treefile/importer/internal/model"
	"github.com/kinome/kinome/treefile/importer/internal/native"
	"github.com/kinome/kinome/treefile/importer/internal/source"
)

// Options adjust an import. The zero Options work.
type Options struct {
	// FS holds the file and its includes. If it is nil, they are the operating system's files.
	FS fs.FS
	// Poll makes reactive composites tick all their earlier children in every update, as the source does,
	// where otherwise they get observers and notes. The trees are larger, and their agents never sleep.
	Poll bool
}

// Result is an imported file.
type Result struct {
	// YAML is the tree file. The main tree is its first.
	YAML []byte
	// Notes say what behaves differently, what was left out, and what the game has to supply.
	Notes []Note
	// Trees and Nodes count the source's trees and reachable nodes, without those of its includes.
	Trees, Nodes int
}

// Note is a remark on one place in the source.
type Note struct {
	// File, Line and Column give the place, counted from 1.
	File         string
	Line, Column int
	// Node names the node or tree there.
	Node string
	// Text says what differs.
	Text string
}

// String gives the note as "file:line:column: node: text".
func (n Note) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", n.File, n.Line, n.Column, n.Node, n.Text)
}

// Import converts a file, whose format it tells from the contents. An error starts with the place that it is about.
func Import(path string, options Options) (_ *Result, err error) {
	defer source.Catch(&err)
	project := read(&source.Reader{FS: options.FS}, path)
	result := &Result{YAML: native.Convert(project, filepath.Base(path), options.Poll), Trees: project.OwnTrees, Nodes: project.OwnNodes}
	// Tree files have limits of their own.
	if problems, ok := errors.AsType[bt.Problems](stubs.Check("result", result.YAML)); ok {
		return nil, fmt.Errorf("%s: the result is more than a tree file may hold; simplify the source or import it in parts: %w", path, problems[0])
	}
	for _, n := range project.Notes() {
		result.Notes = append(result.Notes, Note{File: n.At.File, Line: n.At.Line, Column: n.At.Column, Node: n.Label, Text: n.Text})
	}
	return result, nil
}

func read(files *source.Reader, path string) *model.Project {
	const formats = "behavior3 JSON, or BehaviorTree.CPP or Groot XML"
	f := files.Read(path, "")
	switch text := bytes.TrimLeft(f.Text, " \t\n"); {
	case len(text) == 0:
		f.At(0).Fail("the file is empty; import takes %s", formats)
	case text[0] == '{' || text[0] == '[':
		return behavior3.Read(f)
	case text[0] != '<':
		f.At(len(f.Text)-len(text)).Fail("the file is neither JSON nor XML; import takes %s", formats)
	}
	return btcpp.Read(files, f)
}
