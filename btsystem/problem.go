package btsystem

import (
	"fmt"
	"strings"
)

// Problem is a fault in a tree.
type Problem struct {
	Tree string
	// Path leads from the root to the node, as [Place.Path] does.
	Path          string
	Origin        Origin
	Cause, Remedy string
}

// Error gives the place, the cause and the remedy on one line.
func (p Problem) Error() string {
	var text strings.Builder
	if p.Origin.File != "" {
		fmt.Fprintf(&text, "%s:%d:%d: ", p.Origin.File, p.Origin.Line, p.Origin.Column)
	}
	switch {
	case p.Path != "":
		fmt.Fprintf(&text, "tree %q, node %q: ", p.Tree, p.Path)
	case p.Tree != "":
		fmt.Fprintf(&text, "tree %q: ", p.Tree)
	}
	text.WriteString(p.Cause)
	if p.Remedy != "" {
		text.WriteString("; " + p.Remedy)
	}
	return text.String()
}

// Problems is the error of [Compile]: all that is wrong with a tree.
type Problems []Problem

// Error gives one line for each problem.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// fault is a problem that has no place yet.
type fault struct{ cause, remedy string }
